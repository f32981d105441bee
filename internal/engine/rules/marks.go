package rules

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// A mark is a value of a variable that some condition asks for, or a key if the variable has
// keys. A world counts the entries that are at each. A holder is marked by the hash of its
// ID, since worlds share the rules.

// Marks are those of one variable.
type Marks struct {
	// Number is its place in a world's Marked.
	Number int
	// Gates is by mark. Marks count from 1, and the default is never one.
	Gates   []GateID
	byValue map[int64]uint32
}

// Marked is the entries of one variable that are at each of its marks.
type Marked struct {
	Count []int32
	// Slots has them, if the marks are Listed.
	Slots state.Chains
}

// Listed reports whether a world keeps a list for each mark. For a few, a pass over the variable will do.
func (m *Marks) Listed() bool { return len(m.Gates) > 4 }

// markedType returns the type of what a variable's marks are.
func (v *Var) markedType() defs.Type {
	if v.Keyed {
		return v.Key
	}
	return v.Type
}

// MarkOf returns the mark of a value or a key, or 0. The variable must have marks.
func (w *World) MarkOf(v *Var, value int64) uint32 {
	if typ := v.markedType(); typ.Form == defs.TypeHolder {
		value = int64(w.Tables[typ.Scope].Hash[state.Row(value)])
	}
	return v.Marks.byValue[value]
}

// marked returns an index of the holders that are at a mark. Once the rules are compiled,
// there can be no new ones, and it may return all that are not at the default.
func (p *planner) marked(id defs.VarID, value int64) *index {
	r, v := p.rules, &p.rules.Vars[id]
	if v.Marks == nil || v.Marks.byValue[value] == 0 {
		if r.compiled {
			return p.leaf(indexKey{form: varied, id: uint16(id)})
		}
		if v.Marks == nil {
			v.Marks = &Marks{Number: len(r.Marked), Gates: []GateID{0}, byValue: map[int64]uint32{}}
			r.Marked = append(r.Marked, id)
		}
		v.Marks.byValue[value], v.Marks.Gates = uint32(len(v.Marks.Gates)), append(v.Marks.Gates, 0)
	}
	return p.leaf(indexKey{form: marked, id: uint16(id), mark: v.Marks.byValue[value]})
}

// countMarked is estimate for a mark.
func (w *World) countMarked(id defs.VarID, mark uint32) int {
	marks := w.Rules.Vars[id].Marks
	if n := int(w.Marked[marks.Number].Count[mark]); n == 0 || marks.Listed() {
		return n
	}
	return w.Varied(id)
}

// appendMarked appends the holders at a mark that is Listed, in no order.
func (w *World) appendMarked(rows []state.Row, id defs.VarID, mark uint32) []state.Row {
	v, start := &w.Rules.Vars[id], len(rows)
	if rows = w.Marked[v.Marks.Number].Slots.Append(rows, state.Row(mark)); v.Keyed {
		for i, slot := range rows[start:] {
			rows[start+i] = w.Values[id].Holder[slot]
		}
	}
	return rows
}
