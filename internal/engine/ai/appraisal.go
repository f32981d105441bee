package ai

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
)

const (
	// horizon makes a building that repays its cost in ten years weigh 1.
	horizon = 120
	// leastWeight passes over what would take more than fifty years.
	leastWeight = fixed.One / 5
	// neighborsWeighed bounds the work of valuing a bonus to neighbours.
	neighborsWeighed = 8
)

// appraise returns the weight of a build order: the building's own ai_weight, or
// else what it would add to the country's income over the horizon, for its cost.
func (p *Planner) appraise(c *verbs.Command) fixed.Num {
	e := p.e
	rule, t := e.Rules.Item(c.Item), verbs.TermsOf(&e.World, *c)
	level, old := e.Level(c.Holder, c.Item)+1, state.Item{Kind: c.Item.Kind, ID: rule.Replaces}
	rival := e.Rules.Kinds[old.Kind].Single && level == 1 && len(e.Held[old.Kind].Get(c.Holder)) > 0
	if rival {
		old.ID = e.Held[old.Kind].Get(c.Holder)[0]
	}
	if rule.Weight != nil {
		// What it has of a single kind stays, unless the other is wanted more.
		weight, present := rule.Weight(t.Frame), e.Rules.Item(old).Weight
		if rival && present != nil && present(e.At(c.Scope, c.Holder, e.Level(c.Holder, old))) >= weight {
			return 0
		}
		return fixed.Num(weight)
	}
	var cost fixed.Num
	for i := range t.Cost {
		cost = cost.Add(p.worth(t.Cost[i].Good, t.Cost[i].Due(t.Frame)))
	}
	gain := p.gain(c.Holder, c.Item, level-1, level)
	if level == 1 && old.ID != 0 {
		gain = gain.Add(p.gain(c.Holder, old, e.Level(c.Holder, old), 0))
	}
	if weight := gain.MulInt(horizon).Div(max(cost, fixed.One)); weight >= leastWeight {
		return weight
	}
	return 0
}

// worth prices an amount of a good.
func (p *Planner) worth(good defs.GoodID, amount fixed.Num) fixed.Num {
	return amount.Mul(rules.PriceOf(p.e.Frame, p.country, good))
}

// gain returns the monthly worth of taking an item from one level to another.
func (p *Planner) gain(h state.Row, item state.Item, from, to int32) fixed.Num {
	e := p.e
	gain := p.recipeWorth(h, item, to).Sub(p.recipeWorth(h, item, from))
	if to > from {
		// Whatever it cannot get, it takes from the country's other buildings.
		inputs, _ := e.Rules.Recipe(item)
		for i := range inputs {
			need := inputs[i].Of(e.At(e.Held[item.Kind].Scope, h, to))
			if spare := p.spare(inputs[i].Good); spare < need {
				gain = min(gain, gain.MulDiv(max(0, spare.MulInt(2).Sub(need)), need))
			}
		}
	}
	if len(e.Rules.Item(item).Bonuses) > 0 {
		gain = gain.Add(p.tryBonuses(h, item, from, to))
	}
	return gain
}

// recipeWorth prices a month's outputs less its inputs, at full share.
func (p *Planner) recipeWorth(h state.Row, item state.Item, level int32) (worth fixed.Num) {
	if level == 0 {
		return 0
	}
	f := p.e.At(p.e.Held[item.Kind].Scope, h, level)
	inputs, outputs := p.e.Rules.Recipe(item)
	for i := range outputs {
		worth = worth.Add(p.worth(outputs[i].Good, outputs[i].At(f, level)))
	}
	for i := range inputs {
		worth = worth.Sub(p.worth(inputs[i].Good, max(0, inputs[i].At(f, level))))
	}
	return worth
}

// spare estimates how much more of a good the country could use each month: its
// steady surplus, and its reserves spread over two years.
func (p *Planner) spare(good defs.GoodID) fixed.Num {
	l := &p.e.Ledger
	i, _ := l.Account(p.country, good)
	surplus := l.Income[i].Plus(l.Output[i]).Num().Sub(l.Demand[i].Num())
	reserves := l.Stock[i].Sub(l.Output[i].Num())
	return max(0, surplus).Add(max(0, reserves) / 24)
}

// tryBonuses measures the income as if an item had another level. So conditions,
// groups, bounds and stats that feed other stats all count as they would in play.
func (p *Planner) tryBonuses(h state.Row, item state.Item, from, to int32) fixed.Num {
	rule, key, f, scope := p.e.Rules.Item(item), p.dice.Roll(), p.e.Frame, p.e.Held[item.Kind].Scope
	p.trial.Set(&p.e.World, rule.Bonuses, h, from, to)
	p.reached = append(p.reached[:0], reached{scope, h})
	if rule.ToNeighbors {
		near := p.e.Provinces.Borders.Of(h)
		for _, n := range near[:min(len(near), neighborsWeighed)] {
			p.reach(defs.ScopeProvince, n)
		}
	}
	p.trial.Reached(p.reach)
	before := p.income(rule, key)
	f.Host.Trial = &p.trial
	after := p.income(rule, key)
	f.Host.Trial = nil
	return after.Sub(before)
}

// reached is a holder of the country whose income is worked out in full.
type reached struct {
	scope  defs.Scope
	holder state.Row
}

func (p *Planner) reach(scope defs.Scope, h state.Row) {
	if x := (reached{scope, h}); len(p.reached) <= neighborsWeighed && p.e.Tables[scope].Owner[h] == p.country && !slices.Contains(p.reached, x) {
		p.reached = append(p.reached, x)
	}
}

// income estimates the part of the country's income that an item's bonuses can reach.
// A few other provinces, picked by key, stand for the rest of the country.
func (p *Planner) income(item *rules.Item, key uint64) (income fixed.Num) {
	provinces := p.e.Provinces.Realms.Of(p.country)
	rest := len(provinces)
	for _, x := range p.reached {
		if income = income.Add(p.holderIncome(x.scope, x.holder)); x.scope == defs.ScopeProvince {
			rest--
		}
	}
	if !item.ToRealm {
		return income
	}
	// A country's own item is weighed seldom, and often helps only some of its land.
	samples, taken, sum := 1, 0, fixed.Num(0)
	if p.reached[0].scope == defs.ScopeCountry {
		samples = neighborsWeighed
	} else {
		income = income.Add(p.holderIncome(defs.ScopeCountry, p.country))
	}
	first := int(luck.Below(uint64(len(provinces)), key))
	for i := 0; i < len(provinces) && taken < samples; i++ {
		if other := provinces[(first+i)%len(provinces)]; !slices.Contains(p.reached, reached{defs.ScopeProvince, other}) {
			sum, taken = sum.Add(p.holderIncome(defs.ScopeProvince, other)), taken+1
		}
	}
	return income.Add(sum.MulDiv(fixed.Num(rest), fixed.Num(taken)))
}

// holderIncome prices what a stat can change: payments, and scripted recipes.
func (p *Planner) holderIncome(scope defs.Scope, h state.Row) fixed.Num {
	e := p.e
	var income state.Sum
	for id := range rules.Payers(e.Frame, scope) {
		income.Add(p.worth(e.Rules.Stats[id].Pays, rules.ReadStat(e.Frame, id, h)))
	}
	if e.Works[state.Scripted].Len() == 0 {
		return income.Num()
	}
	for _, kind := range e.Tables[scope].Kinds {
		held, recipes := &e.Held[kind], e.Rules.Kinds[kind].Recipes
		for i, id := range held.Get(h) {
			if recipes[id].Work == state.Scripted {
				income.Add(p.recipeWorth(h, state.Item{Kind: kind, ID: id}, held.At(h, i).Level))
			}
		}
	}
	return income.Num()
}
