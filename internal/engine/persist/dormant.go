package persist

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// Dormant counts the records that one missing definition left behind.
type Dormant struct {
	Kind  defs.Kind
	ID    string
	Count int
}

// waiter is a piece with records that count as dormant, although the engine has them.
type waiter interface {
	waiting(w *World, add func(kind defs.Kind, id string))
}

// Dormant lists what is dormant, by kind and then ID.
func (w *World) Dormant() []Dormant {
	counts := map[Dormant]int{}
	add := func(kind defs.Kind, id string) {
		if kind != "" && id != "" {
			counts[Dormant{Kind: kind, ID: id}]++
		}
	}
	for scope, s := range w.left.Scopes {
		for i := range s.Columns {
			switch c := &s.Columns[i]; {
			case c.Empty():
			case c.Form == snapshot.List:
				for _, item := range c.Each() {
					add(w.blame(c, item))
				}
			case c.Form == snapshot.Definition:
				for _, h := range w.All(defs.Scope(scope)) {
					add(c.Kind, w.left.Names[c.Int(int(h))])
				}
			}
		}
	}
	for _, p := range pieces {
		if p, ok := p.(waiter); ok {
			p.waiting(w, add)
		}
	}
	list := slices.SortedFunc(maps.Keys(counts), func(a, b Dormant) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.ID, b.ID))
	})
	for i := range list {
		list[i].Count = counts[list[i]]
	}
	return list
}

// blame returns the definition that a dormant item waits for.
func (w *World) blame(list *snapshot.Column, item int) (defs.Kind, string) {
	for i := range list.Columns {
		if c := &list.Columns[i]; c.Form == snapshot.Definition {
			return c.Kind, w.left.Names[c.Int(item)]
		}
	}
	return "", ""
}
