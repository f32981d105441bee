package sim

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

func (w *World) statRow(h Holder, id defs.StatID) state.Row {
	if !defined(id, w.Set().Stats.Len()) {
		return 0
	}
	return w.row(w.engine.Rules.Stats[id].Scope, h)
}

// Stat returns a stat with every bonus that reaches it now.
func (w *World) Stat(h Holder, id defs.StatID) fixed.Num {
	return w.engine.Stat(w.statRow(h, id), id)
}

// Explanation shows how a stat comes to its value.
type Explanation struct {
	Value, Base fixed.Num
	// Bonuses has the holder's own, then its neighbours', then its country's, then the rest.
	Bonuses []Bonus
}

// Bonus is one bonus that reaches a stat.
type Bonus struct {
	// Source is the string ID of what gives it, and Holder is who has it.
	Source string
	Holder Holder
	// Value is already multiplied by the level or the stacks.
	Value   fixed.Num
	Percent bool
	// It does not count if its condition is Unmet, or if a larger bonus of its
	// group has Outranked it.
	Unmet, Outranked bool
}

// Explain works a stat out afresh, bonus by bonus.
func (w *World) Explain(h Holder, id defs.StatID) Explanation {
	row := w.statRow(h, id)
	if row == 0 {
		return Explanation{}
	}
	value, base, terms := w.engine.Explain(row, id)
	return Explanation{value, base, convert(terms, func(t rules.Term) Bonus {
		return Bonus{t.Source, w.holderAt(t.Scope, t.Holder), t.Value, t.Percent, t.Unmet, t.Outranked}
	})}
}
