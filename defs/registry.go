package defs

import (
	"fmt"
	"iter"
	"slices"

	"github.com/cadastre-sim/cadastre/internal/ident"
)

type definition interface{ header() Header }

// Registry numbers the definitions of one kind from 1. It cannot be changed, so
// any number of worlds and goroutines may share it. The zero Registry is empty.
type Registry[ID ~uint16, T definition] struct {
	items []T
	ids   map[string]ID
}

// NewRegistry numbers items in the order given. It refuses a repeated string ID,
// and more than [MaxPerKind] items.
func NewRegistry[ID ~uint16, T definition](items []T) (Registry[ID, T], error) {
	if len(items) > MaxPerKind {
		return Registry[ID, T]{}, fmt.Errorf("%d definitions of one kind are over the limit of %d", len(items), MaxPerKind)
	}
	ids := make(map[string]ID, len(items))
	for i, item := range items {
		id := ident.Fold(item.header().ID)
		if _, taken := ids[id]; taken {
			return Registry[ID, T]{}, fmt.Errorf("%q is defined twice", id)
		}
		ids[id] = ID(i + 1)
	}
	return Registry[ID, T]{slices.Clone(items), ids}, nil
}

// Len returns the number of definitions, which is also the highest ID.
func (r Registry[ID, T]) Len() int { return len(r.items) }

// Lookup returns the number of a string ID such as "base:farm", in any ASCII case.
func (r Registry[ID, T]) Lookup(id string) (ID, bool) {
	number, ok := r.ids[ident.Fold(id)]
	return number, ok
}

// Get returns a copy of a definition, or the zero value for an ID that names
// none. The slices inside it are shared: do not write to them.
func (r Registry[ID, T]) Get(id ID) T {
	if id == 0 || int(id) > len(r.items) {
		var none T
		return none
	}
	return r.items[id-1]
}

// All yields the definitions in ascending order of ID.
func (r Registry[ID, T]) All() iter.Seq2[ID, T] {
	return func(yield func(ID, T) bool) {
		for i, item := range r.items {
			if !yield(ID(i+1), item) {
				return
			}
		}
	}
}

func (r Registry[ID, T]) headers() []Header {
	headers := make([]Header, len(r.items))
	for i, item := range r.items {
		headers[i] = item.header()
	}
	return headers
}
