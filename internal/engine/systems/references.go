package systems

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// isBare reports whether a variable is a reference of which a write concerns only its column
// and its inverse: no timer, gate, bonus, observer or dormant value.
func isBare(e *Engine, id defs.VarID) bool {
	rule := &e.Rules.Vars[id]
	return rule.ByValue && rule.Days == 0 && !rule.Watched && !rule.Routed &&
		e.OnChange == nil && len(e.Unwritten) == 0 && e.DenseVars[id] != nil && e.Values[id].Open
}

// setBare is SetValue for a bare reference.
func setBare(e *Engine, h state.Row, id defs.VarID, value int64) {
	cell, back := &e.DenseVars[id][h], &e.Values[id].ByValue
	old := int64(*cell)
	if old == value {
		return
	}
	wrote(e, e.Rules.Topics.Var(id), e.Rules.Vars[id].Scope, h)
	*cell = fixed.Num(value)
	e.DenseVaried[id] += int32(only(old == 0, 1) - only(value == 0, 1))
	back.Unlink(uint32(h), uint32(old))
	back.Link(uint32(h), uint32(value))
}

// dropBare is dropReferences for a bare reference.
func dropBare(e *Engine, id defs.VarID, h state.Row) {
	rule, column, back := &e.Rules.Vars[id], e.DenseVars[id], &e.Values[id].ByValue
	count := back.Count(uint32(h))
	if count == 0 {
		return
	}
	for x := back.First(uint32(h)); x != 0; x = back.Next(x) {
		wrote(e, e.Rules.Topics.Var(id), rule.Scope, state.Row(x))
		if column[x] = 0; rule.Needed {
			e.victims = append(e.victims, victim{e.Tables[rule.Scope].Ref(state.Row(x)), rule.Scope})
		}
	}
	back.Clear(uint32(h))
	e.DenseVaried[id] -= int32(count)
	e.Frame.Fuel -= workPerEntity * int64(count)
}

// dropReferences clears the entries of a variable that have an entity as their key or
// their value, and dooms the holders that needed it.
func dropReferences(e *Engine, id defs.VarID, scope defs.Scope, h state.Row) {
	rule, values, entries := &e.Rules.Vars[id], e.Values[id], e.entries[:0]
	gather := func(back *state.Chains) {
		for slot := back.First(uint32(h)); slot != 0; slot = back.Next(slot) {
			if rule.Keyed {
				entries = append(entries, state.Timed{Holder: values.Holder[slot], Key: values.Key[slot], Var: id})
			} else {
				entries = append(entries, state.Timed{Holder: state.Row(slot), Var: id})
			}
		}
	}
	if rule.ByKey && rule.Key.Scope == scope {
		gather(&values.ByKey)
	}
	if rule.ByValue && rule.Type.Scope == scope {
		gather(&values.ByValue)
	}
	if e.OnChange != nil { // nothing else can tell the order
		slices.SortFunc(entries, e.CompareEntries)
	}
	e.Frame.Fuel -= workPerEntity * int64(len(entries))
	for _, x := range entries {
		if SetValue(e, x.Holder, id, x.Key, int64(rule.Initial)); rule.Needed {
			e.victims = append(e.victims, victim{e.Tables[rule.Scope].Ref(x.Holder), rule.Scope})
		}
	}
}
