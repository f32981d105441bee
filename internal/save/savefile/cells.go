package savefile

import (
	"fmt"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// part is a column as a section has it. Those of a row follow each other.
type part struct {
	*snapshot.Column
	// items and size are for a list.
	items []part
	size  footprint
}

func (c *coder) rows(layout []part, rows int) {
	for row := 1; row <= rows && c.err == nil; row++ {
		c.row(layout, row)
	}
}

func (c *coder) row(layout []part, row int) {
	for i := range layout {
		switch p := &layout[i]; p.Form {
		case snapshot.List:
			c.items(p, row)
		case snapshot.Text:
			text := p.Text(row)
			if c.text(&text); c.reading {
				p.SetText(row, text)
			}
		case snapshot.Any, snapshot.Anyone:
			if v := c.typed(p.Form, p.Value(row)); c.reading {
				p.SetValue(row, v)
			}
		default:
			if n := c.cell(p.Form, p.Int(row)); c.reading {
				p.Set(row, n)
			}
		}
	}
}

func (c *coder) items(p *part, row int) {
	first, last := p.Span(row)
	neighbor := uint32(row)
	for i := range c.count(last+1-first, p.size) {
		if c.err != nil {
			return
		}
		item := first + i
		if c.reading {
			item = p.Add(row)
		}
		if p.Field != snapshot.Neighbors {
			c.row(p.items, item)
			continue
		}
		// Each is a step from the last, since steps are small and repeat.
		step := int32(uint32(p.Cell(item, 0)) - neighbor)
		signed(c, &step)
		if neighbor += uint32(step); c.reading {
			p.Columns[0].Set(item, int64(neighbor))
		}
	}
}

// cell writes n, or returns what it reads.
func (c *coder) cell(form snapshot.Form, n int64) int64 {
	switch form {
	case snapshot.Definition:
		return c.name(n)
	case snapshot.Number:
		signed(c, &n)
		return n
	case snapshot.Whole, snapshot.Days:
		small := int32(n)
		signed(c, &small)
		return int64(small)
	case snapshot.Count:
		large := uint64(n)
		unsigned(c, &large)
		return int64(large)
	}
	small := uint32(n)
	if unsigned(c, &small); form == snapshot.Flag && small > 1 {
		c.fail(fmt.Errorf("a flag is %d, not 0 or 1", small))
	}
	return int64(small)
}

// typed codes a value after as much of its type as its field leaves open.
func (c *coder) typed(field snapshot.Form, v snapshot.Value) snapshot.Value {
	if field == snapshot.Anyone {
		v.Form = snapshot.Holder
	} else {
		unsigned(c, &v.Form)
	}
	switch v.Form {
	case 0:
		return v
	case snapshot.Definition:
		v.Of = uint32(c.name(int64(v.Of)))
	case snapshot.Holder:
		// A file gives the world's one row as 0.
		if unsigned(c, &v.Of); v.Of == uint32(defs.ScopeWorld) {
			v.N = c.cell(v.Form, v.N-1) + 1
			return v
		}
	}
	v.N = c.cell(v.Form, v.N)
	return v
}
