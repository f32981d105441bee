package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// Level returns the level of a building in a province, or 0.
func Level(e *Engine, p state.ProvinceID, id defs.BuildingID) int32 {
	if b := e.Buildings.Find(p, id); b != nil {
		return b.Level
	}
	return 0
}

// Stacks returns the stacks of a modifier on a holder of its scope, or 0.
func Stacks(e *Engine, h state.Holder, id defs.ModifierID) int32 {
	if m := e.Modifiers[e.Rules.modifiers[id].scope].Find(h, id); m != nil {
		return m.Stacks
	}
	return 0
}

// Yield returns a province's monthly yield of a trade good, or 0.
func Yield(e *Engine, p state.ProvinceID, id defs.GoodID) fixed.Num {
	if yield := e.TradeGoods.Find(p, id); yield != nil {
		return *yield
	}
	return 0
}

// Var returns a variable of a holder of its scope.
func Var(e *Engine, h state.Holder, id defs.VarID) fixed.Num {
	if column := e.DenseVars[id]; column != nil {
		return column[h]
	}
	if h == 0 {
		return 0
	}
	v := &e.Rules.vars[id]
	if stored := e.Vars[v.scope].Find(h, id); stored != nil {
		return *stored
	}
	return v.initial
}

// DaysLeft returns the days until due. That is at least 1, even for a timer that
// a halted tick did not reach.
func DaysLeft(e *Engine, due defs.Date) int32 { return max(1, int32(due-e.Date)) }

// ModifierDays returns the days that a modifier has left, or 0 for a permanent one.
func ModifierDays(e *Engine, scope defs.Scope, m *state.Modifier) int32 {
	if m.Timer == 0 {
		return 0
	}
	return DaysLeft(e, e.Expiry[scope].Date(m.Timer))
}

func isSea(e *Engine, p state.ProvinceID) bool { return e.Provinces.Sea[p] }

// StatScope returns the scope of a stat.
func (r *Rules) StatScope(id defs.StatID) defs.Scope { return r.stats[id].scope }

// VarScope returns the scope of a variable.
func (r *Rules) VarScope(id defs.VarID) defs.Scope { return r.vars[id].scope }

// ModifierScope returns the scope of a modifier.
func (r *Rules) ModifierScope(id defs.ModifierID) defs.Scope { return r.modifiers[id].scope }

// EventScope returns the scope of an event.
func (r *Rules) EventScope(id defs.EventID) defs.Scope { return r.events[id].scope }
