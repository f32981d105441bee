package savefile

import (
	"fmt"
	"slices"

	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// scopeSize covers the empty columns of a kind of entity.
var scopeSize = footprint{3, 16 << 10}

// tables codes the section TABL: each scope by its string ID, and the fields that
// no earlier section has, by theirs. It writes nothing if there are none.
func (c *coder) tables() {
	w := c.world
	layouts := make([][]part, len(w.Scopes))
	for i := 0; i < len(layouts) && !c.reading; i++ {
		layouts[i] = layoutOf(&w.Scopes[i].Table, func(column *snapshot.Column) bool {
			return i < len(fixedFields) && slices.Contains(fixedFields[i], column.Field) && fits(column)
		})
	}
	if !c.reading && len(layouts) == len(fixedFields) && len(slices.Concat(layouts...)) == 0 {
		return
	}
	n := c.count(len(w.Scopes), scopeSize)
	for i := 0; i < n && c.err == nil; i++ {
		var id string
		if i < len(w.Scopes) {
			id = w.Scopes[i].ID
		}
		if c.text(&id); i == len(w.Scopes) {
			w.AddScope(id)
			layouts = append(layouts, nil)
		}
		s := w.Scopes[i]
		if id != s.ID {
			c.fail(fmt.Errorf("scope %d is %.80q, not %q", i, id, s.ID))
		}
		size := c.layout(&s.Table, &layouts[i])
		if i >= len(fixedFields) {
			if rows := c.count(s.Rows, size); c.reading {
				s.Rows = rows
			}
		} else {
			c.spend(uint64(s.Rows) * size.memory)
		}
		c.rows(layouts[i], s.Rows)
	}
}

// layoutOf lists the columns that are required or have something, but for those that are written elsewhere.
func layoutOf(t *snapshot.Table, written func(*snapshot.Column) bool) (layout []part) {
	for i := range t.Columns {
		if column := &t.Columns[i]; (column.Required || !column.Empty()) && !written(column) {
			layout = append(layout, part{Column: column, items: layoutOf(&column.Table, func(*snapshot.Column) bool { return false })})
		}
	}
	return layout
}

// layout codes the names and forms of some of a table's fields, and returns the footprint of a row.
func (c *coder) layout(t *snapshot.Table, layout *[]part) footprint {
	const cellSize = 16
	seen := map[*snapshot.Column]bool{}
	list(c, layout, footprint{2, 64}, func(c *coder, p *part) {
		var name string
		var form snapshot.Form
		if !c.reading {
			name, form = p.Name, p.Form
		}
		c.text(&name)
		unsigned(c, &form)
		switch p.Column = t.Named(name); {
		case c.err != nil:
		case p.Column == nil || p.Form != form:
			// To skip it would lose it at the next save.
			c.fail(fmt.Errorf("it has a field %.80q of form %d that this release does not know: it needs a newer Cadastre", name, form))
		case seen[p.Column] || c.reading && !p.Empty():
			c.fail(fmt.Errorf("the field %q is there twice", name))
		case form == snapshot.List:
			p.size = c.layout(&p.Table, &p.items)
		}
		seen[p.Column] = true
	})
	return footprint{uint64(max(1, len(*layout))), cellSize * uint64(max(1, len(*layout)))}
}
