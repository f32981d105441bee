package rules

import (
	"cmp"
	"slices"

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

// Explain works a stat out from the instances alone, with nothing accumulated. The terms
// are the holder's own, then its neighbours', then its country's, and then the rest.
func (w *World) Explain(h state.Row, id defs.StatID) (value, base fixed.Num, terms []Term) {
	defer w.Return(w.Borrow())
	rule, f := &w.Rules.Stats[id], w.Frame
	var total state.Total
	best := map[int32]int{} // the index of each group's largest term
	for _, x := range w.reaching(h, id) {
		b, t := x.bonus, x.Term
		t.Unmet = !b.applies(f, t.Holder, w.Tables[rule.Scope].Ref(h), x.scale)
		if t.Value = b.Of(f).Mul(x.scale); b.group != 0 && !t.Unmet {
			rival, contested := best[b.group]
			if t.Outranked = contested && !state.Outranks(t.Value, terms[rival].Value); !t.Outranked {
				if best[b.group] = len(terms); contested {
					terms[rival].Outranked = true
				}
			}
		}
		terms = append(terms, t)
	}
	for _, t := range terms {
		if !t.Unmet && !t.Outranked {
			total.Term(t.Percent).Add(t.Value)
		}
	}
	base = rule.base.Of(w.At(rule.Scope, h, 0))
	return rule.combine(total.Add.With(base).Num(), total.Percent.With(hundred).Num()), base, terms
}

// arrival is one way in which a bonus reaches a holder.
type arrival struct {
	Term
	bonus *Bonus
	scale fixed.Num
	// place is that of its source among all that the source's holder has.
	place int
}

// reaching follows each path of a stat backward from a holder.
func (w *World) reaching(h state.Row, id defs.StatID) (found []arrival) {
	rule := &w.Rules.Stats[id]
	for _, path := range rule.paths {
		for _, reached := range w.passingTo(path, rule.Scope, h) {
			for _, holder := range w.listed(path.Route.Reverse(), reached) {
				place := 0
				w.EachSource(path.Route.From, holder, func(source *Source, scale fixed.Num) {
					place++
					for i := range source.Bonuses {
						if b := &source.Bonuses[i]; b.Stat == id && b.Path == path {
							found = append(found, arrival{Term{Source: source.ID, Scope: path.Route.From, Holder: holder, Percent: b.Percent}, b, scale, place})
						}
					}
				})
			}
		}
	}
	slices.SortFunc(found, func(a, b arrival) int {
		if order := cmp.Or(cmp.Compare(a.bonus.remoteness(), b.bonus.remoteness()), cmp.Compare(a.Scope, b.Scope)); order != 0 {
			return order
		}
		return cmp.Or(w.Tables[a.Scope].Compare(a.Holder, b.Holder), cmp.Compare(a.place, b.place), cmp.Compare(a.bonus.Index, b.bonus.Index))
	})
	return found
}

// passingTo returns the holders at the end of a path's route from which it goes on to h.
func (w *World) passingTo(path Path, scope defs.Scope, h state.Row) []state.Row {
	switch {
	case path.Pass == ToWorld:
		return w.All(path.Route.To)
	case path.Pass == ToOwner:
		return w.listed(Owned(path.Route.To), h)
	case path.Pass == ToLocation:
		return w.listed(Present(path.Route.To), h)
	case path.Column == state.Place:
		return w.listed(Present(scope).Reverse(), h)
	case path.Column == state.Around:
		return w.Provinces.Borders.Of(h)
	case path.Column == state.Realm:
		return w.listed(Owned(scope).Reverse(), h)
	}
	return []state.Row{h}
}

// listed returns a copy of a route's targets, in order.
func (w *World) listed(route Route, source state.Row) []state.Row {
	start := len(w.Frame.Lists)
	rows := slices.Clone(InOrder(w.Frame, route, source))
	w.Frame.Lists = w.Frame.Lists[:start]
	return rows
}

func (p *Path) remoteness() int {
	switch {
	case p.Column == state.Own && p.Route.Way == defs.OnSelf:
		return 0
	case p.Column == state.Around || p.Column == state.Own && p.Route.Way == defs.OnNeighbors:
		return 1
	case p.Route.From == defs.ScopeCountry && p.Route.Way == defs.OnSelf:
		return 2
	}
	return 3
}
