package defs

import (
	"iter"

	"github.com/cadastre-sim/cadastre/internal/load/roster"
)

// Registry numbers the definitions of one kind from 1. It cannot be changed, so
// any number of worlds and goroutines may share it. The zero Registry is empty.
type Registry[ID ~uint16, T any] roster.Of[ID, T]

func (r Registry[ID, T]) items() []T { return roster.Of[ID, T](r).Items() }

// Len returns the number of definitions, which is also the highest ID.
func (r Registry[ID, T]) Len() int { return len(r.items()) }

// Lookup returns the number of a string ID such as "base:farm", in any ASCII case.
func (r Registry[ID, T]) Lookup(id string) (ID, bool) {
	number := roster.Of[ID, T](r).Number(id)
	return number, number != 0
}

// Get returns a copy of a definition, or the zero value for an ID that names
// none. The slices inside it are shared: do not write to them.
func (r Registry[ID, T]) Get(id ID) T {
	if id == 0 || int(id) > len(r.items()) {
		var none T
		return none
	}
	return r.items()[id-1]
}

// All yields the definitions in ascending order of ID.
func (r Registry[ID, T]) All() iter.Seq2[ID, T] {
	return func(yield func(ID, T) bool) {
		for i, item := range r.items() {
			if !yield(ID(i+1), item) {
				return
			}
		}
	}
}

func headers[ID ~uint16, T interface{ header() Header }](r Registry[ID, T]) []Header {
	headers := make([]Header, len(r.items()))
	for i, item := range r.items() {
		headers[i] = item.header()
	}
	return headers
}
