package rules

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// Term is one bonus that reaches a stat.
type Term struct {
	Source string
	Scope  defs.Scope
	Holder state.Row
	Value  fixed.Num
	// Unmet says that its condition fails, and Outranked that its group has a larger.
	Percent, Unmet, Outranked bool
}

// Explain works a stat out from the instances alone, with nothing accumulated.
func (w *World) Explain(h state.Row, id defs.StatID) (value, base fixed.Num, terms []Term) {
	defer w.Return(w.Borrow())
	rule := &w.Rules.Stats[id]
	x := explainer{w: w, stat: id, best: map[int32]int{}}
	if rule.Scope == defs.ScopeProvince {
		x.visit(defs.ScopeProvince, h, func(b *Bonus) bool { return b.Column == state.Own && b.Route.Way == defs.OnSelf })
		for _, n := range w.Provinces.Borders.Of(h) {
			x.visit(defs.ScopeProvince, n, func(b *Bonus) bool { return b.Column == state.Around || b.Route.Way == defs.OnNeighbors })
		}
	}
	c, realm := w.Tables[rule.Scope].Owner[h], func(b *Bonus) bool { return b.Column == state.Realm }
	x.visit(defs.ScopeCountry, c, realm)
	for _, p := range w.Provinces.Realms.Of(c) {
		x.visit(defs.ScopeProvince, p, realm)
	}
	var total state.Total
	for _, t := range x.terms {
		if !t.Unmet && !t.Outranked {
			total.Term(t.Percent).Add(t.Value)
		}
	}
	base = rule.base.Of(w.At(rule.Scope, h, 0))
	return rule.combine(total.Add.With(base).Num(), total.Percent.With(hundred).Num()), base, x.terms
}

type explainer struct {
	w     *World
	stat  defs.StatID
	terms []Term
	// best is the index of each group's largest term.
	best map[int32]int
}

// visit weighs those of a holder's bonuses to the stat that reach it.
func (x *explainer) visit(scope defs.Scope, h state.Row, reaches func(*Bonus) bool) {
	x.w.EachSource(scope, h, func(source *Source, scale fixed.Num) {
		for i := range source.Bonuses {
			if b := &source.Bonuses[i]; b.Stat == x.stat && reaches(b) {
				x.weigh(b, Term{Source: source.ID, Scope: scope, Holder: h, Percent: b.Percent}, scale)
			}
		}
	})
}

func (x *explainer) weigh(b *Bonus, t Term, scale fixed.Num) {
	f := x.w.With(t.Scope, t.Holder, &state.Args{int64(scale)})
	t.Value, t.Unmet = b.Of(f).Mul(scale), !Passes(f, b.When)
	if b.group != 0 && !t.Unmet {
		best, contested := x.best[b.group]
		if t.Outranked = contested && !outranks(t.Value, x.terms[best].Value); !t.Outranked {
			x.best[b.group] = len(x.terms)
			if contested {
				x.terms[best].Outranked = true
			}
		}
	}
	x.terms = append(x.terms, t)
}
