package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// Term is one bonus that reaches a stat.
type Term struct {
	Source string
	Scope  defs.Scope
	Holder state.Holder
	Value  fixed.Num
	// Unmet says that its condition fails, and Outranked that its group has a larger.
	Percent, Unmet, Outranked bool
}

// Explain works a stat out from the instances alone, with nothing accumulated.
func Explain(e *Engine, h state.Holder, id defs.StatID) (value, base fixed.Num, terms []Term) {
	defer borrowFrame(e)()
	rule := &e.Rules.stats[id]
	x := explainer{e: e, stat: id, best: map[int32]int{}}
	if rule.scope == defs.ScopeProvince {
		x.visit(defs.ScopeProvince, h, defs.OnSelf)
		for _, n := range e.Borders.Of(h) {
			x.visit(defs.ScopeProvince, n, defs.OnNeighbors)
		}
	}
	c := Controller(e, rule.scope, h)
	x.visit(defs.ScopeCountry, state.Holder(c), defs.OnOwner)
	for _, p := range e.Realms.Of(c) {
		x.visit(defs.ScopeProvince, p, defs.OnOwner)
	}
	var total state.Total
	for _, t := range x.terms {
		if !t.Unmet && !t.Outranked {
			term(&total, t.Percent).Add(t.Value)
		}
	}
	base = rule.base.of(e.at(h, 0))
	return rule.combine(total.Add.With(base).Num(), total.Percent.With(hundred).Num()), base, x.terms
}

type explainer struct {
	e     *Engine
	stat  defs.StatID
	terms []Term
	// best is the index of each group's largest term.
	best map[int32]int
}

func (x *explainer) visit(scope defs.Scope, h state.Holder, route defs.Reach) {
	e := x.e
	if scope == defs.ScopeProvince {
		for _, id := range e.Buildings.Get(h) {
			x.weigh(&e.Rules.buildings[id].holding, scope, h, Level(e, h, id), route)
		}
	}
	for _, id := range e.Modifiers[scope].Get(h) {
		x.weigh(&e.Rules.modifiers[id].holding, scope, h, Stacks(e, h, id), route)
	}
}

func (x *explainer) weigh(source *holding, scope defs.Scope, h state.Holder, level int32, route defs.Reach) {
	for _, b := range source.bonuses {
		if b.stat != x.stat || b.route != route {
			continue
		}
		f := x.e.at(h, level)
		t := Term{Source: source.id, Scope: scope, Holder: h, Value: b.of(f).MulInt(int64(level)), Percent: b.percent, Unmet: !passes(f, b.when)}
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
}
