package persist

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// Dormant counts the records that one missing definition left behind.
type Dormant struct {
	Kind  defs.Kind
	ID    string
	Count int
}

// leftItem is a dormant item of a list.
type leftItem struct {
	list *snapshot.Column
	item int
}

// remark is what a dormant item does not say itself.
type remark struct {
	// missing is what it waits for, if that is not its own definition.
	missing Dormant
	// entry is the live variable that reads none in its stead.
	entry state.Timed
	// place is that of an event in the order of firing. A choice whose event is defined has a queue too.
	place uint64
	queue state.Key
}

// gone reports whether play has done away with a dormant item.
func (w *World) gone(left *snapshot.Column, item int) bool {
	if entry := w.remarks[leftItem{left, item}].entry; entry.Var != 0 && !w.Unwritten[entry] {
		return true
	}
	for i := range left.Columns {
		switch c := &left.Columns[i]; c.Field {
		case snapshot.Subject, snapshot.Key:
			if w.destroyed(c.Value(item)) {
				return true
			}
		case snapshot.Args:
			for arg := range c.Of(item) {
				if w.destroyed(c.Column(snapshot.Typed).Value(arg)) {
					return true
				}
			}
		}
	}
	return false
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
	for index, s := range w.left.Scopes {
		scope, live := w.liveAs[uint32(index)]
		if !live {
			if s.Rows > 0 {
				counts[Dormant{Kind: defs.KindEntity, ID: s.ID}] = s.Rows
			}
			continue
		}
		for i := range s.Columns {
			switch c := &s.Columns[i]; {
			case c.Empty():
			case c.Form == snapshot.List:
				for row, item := range c.Each() {
					if w.original(scope, state.Row(row)) && !w.gone(c, item) {
						add(w.blame(c, item))
					}
				}
			case c.Form == snapshot.Definition:
				for _, h := range w.All(scope) {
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
	if missing := w.remarks[leftItem{list, item}].missing; missing.ID != "" {
		return missing.Kind, missing.ID
	}
	for i := range list.Columns {
		if c := &list.Columns[i]; c.Form == snapshot.Definition && c.Field != snapshot.Declared {
			if kind := list.Column(snapshot.Declared); kind != nil {
				return defs.Kind(w.left.Names[kind.Int(item)]), w.left.Names[c.Int(item)]
			}
			return c.Kind, w.left.Names[c.Int(item)]
		}
	}
	return "", ""
}
