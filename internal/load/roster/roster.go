// Package roster is the inside of a defs.Registry. It is apart so that only the
// loader, which checks definitions against each other, can make one.
package roster

import "github.com/cadastre-sim/cadastre/internal/text/ident"

// Of numbers items from 1.
type Of[ID ~uint16, T any] struct {
	items []T
	ids   map[string]ID
}

// New keeps items. Their string IDs must differ in more than ASCII case, and their
// number must fit an ID.
func New[ID ~uint16, T any](items []T, id func(*T) string) Of[ID, T] {
	ids := make(map[string]ID, len(items))
	for i := range items {
		ids[ident.Fold(id(&items[i]))] = ID(i + 1)
	}
	return Of[ID, T]{items, ids}
}

// Items returns the items in order. Do not write to them.
func (r Of[ID, T]) Items() []T { return r.items }

// Number returns the number of a string ID in any ASCII case, or 0.
func (r Of[ID, T]) Number(id string) ID { return r.ids[ident.Fold(id)] }
