package persist

import (
	"iter"
	"maps"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// This file matches the scopes of a snapshot with those of the rules, and an entity's place
// in a snapshot with its row. A restored holder's row is its place, so dormant records keep
// their places, and are translated at each capture.

// savedScope is a live scope as the world's snapshot had it.
type savedScope struct {
	index uint32
	// left has its dormant records.
	left *snapshot.Scope
}

// matchScopes leaves a kind of entity dormant, whole, if it is missing or another has its place.
func (r *restorer) matchScopes() {
	r.savedAs, r.liveAs = make([]*savedScope, len(r.Tables)), map[uint32]defs.Scope{}
	r.left.Scopes = append(r.left.Scopes, r.saved.Scopes[defs.ScopeWorld+1:]...)
	kinds := r.numbering(defs.KindEntity)
	for _, renamed := range [...]bool{false, true} {
		for index, s := range r.saved.Scopes {
			scope, found := defs.Scope(index), adoption{}
			if index > int(defs.ScopeWorld) {
				if found = kinds.find(s.ID); found.number == 0 {
					continue
				}
				scope = defs.ScopeWorld + defs.Scope(found.number)
			}
			if renamed != (found.message != "") {
				continue
			}
			if r.savedAs[scope] != nil {
				r.note(s.ID, found.message+", which has entities of its own; these are dormant")
				continue
			}
			if renamed {
				r.note(s.ID, found.message)
			}
			if scope > defs.ScopeWorld {
				r.left.Scopes[index] = &snapshot.Scope{ID: s.ID, Table: snapshot.NewTable(snapshot.FieldsIn(snapshot.InEntity))}
			}
			r.left.Scopes[index].Rows = s.Rows
			r.savedAs[scope], r.liveAs[uint32(index)] = &savedScope{index: uint32(index), left: r.left.Scopes[index]}, scope
		}
	}
}

// original reports whether a row still has the holder that it was restored with, whose generation is 0.
func (w *World) original(scope defs.Scope, h state.Row) bool {
	saved := w.savedAs[scope]
	return saved != nil && int(h) <= saved.left.Rows && w.Tables[scope].Alive(state.Ref(h))
}

// destroyed reports whether a dormant record's value is an entity that has been destroyed since.
func (w *World) destroyed(v snapshot.Value) bool {
	if v.Form != snapshot.Holder || v.N == 0 {
		return false
	}
	scope, live := w.liveAs[v.Of]
	return live && !w.original(scope, state.Row(v.N))
}

// makeTables gives none to a kind that has no entities, unless a value turns out to need it.
func (c *capturer) makeTables() {
	c.tables, c.kept, c.positions = map[defs.Scope]uint32{}, map[uint32]uint32{}, make([][]uint32, len(c.Tables))
	for i := range c.Tables {
		scope := defs.Scope(i)
		rows := c.All(scope)
		if scope <= defs.ScopeWorld {
			c.tables[scope] = uint32(scope)
		} else if len(rows) == 0 {
			continue
		}
		t := c.out.Scopes[c.table(scope)]
		t.Rows = len(rows)
		if t.Reserve(t.Rows); scope > defs.ScopeWorld {
			c.positions[scope] = make([]uint32, c.Tables[scope].Size())
			for place, h := range rows {
				c.positions[scope][h] = uint32(place + 1)
			}
		}
	}
	for index, s := range c.left.Scopes {
		if _, live := c.liveAs[uint32(index)]; !live {
			c.kept[uint32(index)] = uint32(len(c.out.Scopes))
			c.out.AddScope(s.ID).Rows = s.Rows
		}
	}
}

func (c *capturer) table(scope defs.Scope) uint32 {
	index, made := c.tables[scope]
	if !made {
		index = uint32(len(c.out.Scopes))
		c.tables[scope] = index
		c.out.AddScope(c.Rules.Scopes[scope].Name)
	}
	return index
}

// scopes yields the table of each live scope that has a field.
func (c *capturer) scopes(f *snapshot.Field) iter.Seq2[defs.Scope, *snapshot.Scope] {
	return func(yield func(defs.Scope, *snapshot.Scope) bool) {
		for scope := range c.Tables {
			index, made := c.tables[defs.Scope(scope)]
			if t := c.out.Scopes[index]; made && t.Column(f) != nil && !yield(defs.Scope(scope), t) {
				return
			}
		}
	}
}

// holder returns a holder, or none, as the snapshot has it.
func (c *capturer) holder(scope defs.Scope, h state.Row) snapshot.Value {
	v := snapshot.Value{Form: snapshot.Holder, Of: uint32(scope), N: int64(h)}
	if scope > defs.ScopeWorld {
		if v.Of = c.table(scope); h != 0 {
			v.N = int64(c.positions[scope][h])
		}
	}
	return v
}

// key packs a number and a holder, so that keys sort by the number and then in the order made.
func (c *capturer) key(first uint32, scope defs.Scope, h state.Row) state.Key {
	return state.NewKey(first, uint32(c.holder(scope, h).N))
}

// inOrder returns holders in the order in which they were made.
func (w *World) inOrder(scope defs.Scope, holders iter.Seq[state.Row]) []state.Row {
	rows := slices.Collect(holders)
	w.Tables[scope].Sort(rows)
	return rows
}

// current returns a dormant record's value as the snapshot has it. A destroyed entity is none.
func (c *capturer) current(v snapshot.Value) snapshot.Value {
	if v.Form != snapshot.Holder {
		return v
	}
	scope, live := c.liveAs[v.Of]
	switch {
	case !live:
		v.Of = c.kept[v.Of]
		return v
	case c.destroyed(v):
		return c.holder(scope, 0)
	}
	return c.holder(scope, state.Row(v.N))
}

// carryKinds fills the tables of the dormant kinds.
func (c *capturer) carryKinds() {
	for _, index := range slices.Sorted(maps.Keys(c.kept)) {
		from, to := c.left.Scopes[index], c.out.Scopes[c.kept[index]]
		for i := range from.Columns {
			left, column := &from.Columns[i], &to.Columns[i]
			for row, item := range left.Each() {
				c.carry(column, row, left, item)
			}
			for row := 1; row <= from.Rows && left.Form != snapshot.List && !left.Empty(); row++ {
				if left.Form == snapshot.Text {
					column.SetText(row, left.Text(row))
				} else {
					column.SetValue(row, c.current(left.Value(row)))
				}
			}
		}
	}
}
