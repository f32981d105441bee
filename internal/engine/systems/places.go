package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// placeOfVar compiles the reading and writing of a variable that has no key. It is not
// inlined, since Go would then inline nothing into its closures.
//
//go:noinline
func placeOfVar(id defs.VarID) rules.Place {
	return rules.Place{
		Get: func(f *rules.Frame, h, _ int64) int64 { return int64(f.Host.Var(state.Row(h), id)) },
		Set: func(f *rules.Frame, h, _, v int64) { setCell(engineOf(f), state.Row(h), id, fixed.Num(v)) },
		Add: func(f *rules.Frame, h, _ int64, more fixed.Num) {
			setCell(engineOf(f), state.Row(h), id, f.Host.Var(state.Row(h), id).Add(more))
		},
	}
}

// setCell is SetVar, with a short way for a column that nothing watches.
func setCell(e *Engine, h state.Row, id defs.VarID, n fixed.Num) {
	rule, column := &e.Rules.Vars[id], e.DenseVars[id]
	if h == 0 || column == nil || !rule.Simple || rule.Watched || e.OnChange != nil {
		SetVar(e, h, id, n)
		return
	}
	if old, n := column[h], min(max(n, rule.Min), rule.Max); old != n {
		column[h] = n
		e.DenseVaried[id] += int32(only(old == rule.Initial, 1) - only(n == rule.Initial, 1))
		wrote(e, e.Rules.Topics.Var(id), rule.Scope, h)
	}
}

// placeOfEntry is placeOfVar for a keyed variable.
//
//go:noinline
func placeOfEntry(id defs.VarID) rules.Place {
	return rules.Place{
		Get: func(f *rules.Frame, h, key int64) int64 { return f.Host.Value(state.Row(h), id, state.Row(key)) },
		Set: func(f *rules.Frame, h, key, v int64) {
			e := engineOf(f)
			if slot := e.Values[id].Find(state.Row(h), state.Row(key)); !overwrite(e, id, slot, fixed.Num(v)) {
				SetValue(e, state.Row(h), id, state.Row(key), v)
			}
		},
		Add: func(f *rules.Frame, h, key int64, more fixed.Num) {
			e := engineOf(f)
			values, n := e.Values[id], e.Rules.Vars[id].Initial
			slot := values.Find(state.Row(h), state.Row(key))
			if slot != 0 {
				n = fixed.Num(values.Value[slot])
			}
			if n = n.Add(more); !overwrite(e, id, slot, n) {
				SetValue(e, state.Row(h), id, state.Row(key), int64(n))
			}
		},
	}
}

// overwrite is SetValue for an entry that is there and stays, where nothing else follows from that.
// In any other case it does nothing, and returns false.
func overwrite(e *Engine, id defs.VarID, slot state.Slot, n fixed.Num) bool {
	rule, values := &e.Rules.Vars[id], e.Values[id]
	if n = min(max(n, rule.Min), rule.Max); slot == 0 || n == rule.Initial ||
		rule.Days > 0 || rule.Symmetric || rule.ByValue || e.OnChange != nil || len(e.Unwritten) > 0 {
		return false
	}
	if values.Value[slot] = int64(n); e.Writes != nil {
		countWrite(e, e.Rules.Topics.Var(id), rule.Scope, values.Holder[slot])
	}
	return true
}
