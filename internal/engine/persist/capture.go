package persist

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// capturer fills a snapshot, whose names begin with those of the dormant records.
type capturer struct {
	*World
	out *snapshot.World
	// tables has the place of each scope in out, and kept that of each dormant kind by its place in left.
	tables map[defs.Scope]uint32
	kept   map[uint32]uint32
	// positions has, for each kind of entity, the place of each row in the order made.
	positions [][]uint32
}

// namer returns the cell for a definition's string ID, and looks up each only once.
func namer[ID ~uint16](c *capturer, defined int, id func(ID) string) func(ID) int64 {
	cells := make([]int64, defined)
	return func(n ID) int64 {
		if cells[n] == 0 {
			cells[n] = c.out.Name(id(n))
		}
		return cells[n]
	}
}

// holders has add list the live items of every holder that has some fields, and puts
// the dormant ones after them.
func (c *capturer) holders(add func(t *snapshot.Scope, row int, scope defs.Scope, h state.Row), fields ...*snapshot.Field) {
	for scope, t := range c.scopes(fields[0]) {
		var dormant []*snapshot.Column
		for _, f := range fields {
			if saved := c.savedAs[scope]; saved != nil && !saved.left.Column(f).Empty() {
				dormant = append(dormant, saved.left.Column(f))
			}
		}
		for i, h := range c.All(scope) {
			add(t, i+1, scope, h)
			if dormant == nil || !c.original(scope, h) {
				continue
			}
			for _, left := range dormant {
				for item := range left.Of(int(h)) {
					c.carry(t.Column(left.Field), i+1, left, item)
				}
			}
		}
	}
}

// each is holders for one field.
func (c *capturer) each(f *snapshot.Field, add func(list *snapshot.Column, row int, scope defs.Scope, h state.Row)) {
	c.holders(func(t *snapshot.Scope, row int, scope defs.Scope, h state.Row) { add(t.Column(f), row, scope, h) }, f)
}

// own is each for a list that only the world has.
func (c *capturer) own(f *snapshot.Field, add func(list *snapshot.Column)) {
	c.each(f, func(list *snapshot.Column, _ int, _ defs.Scope, _ state.Row) { add(list) })
}

// carry adds a dormant item to a row's list, unless it is gone.
func (c *capturer) carry(list *snapshot.Column, row int, left *snapshot.Column, item int) {
	if !c.gone(left, item) {
		list.Copy(list.Add(row), &left.Table, item, c.current)
	}
}
