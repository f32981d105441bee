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
	if rule.Weight != nil {
		return fixed.Num(rule.Weight(t.Frame))
	}
	var cost fixed.Num
	for i := range t.Cost {
		cost = cost.Add(p.worth(t.Cost[i].Good, t.Cost[i].Due(t.Frame)))
	}
	level := e.Level(c.Holder, c.Item) + 1
	gain := p.gain(c.Holder, c.Item, level-1, level)
	if old := (state.Item{Kind: c.Item.Kind, ID: rule.Replaces}); level == 1 && old.ID != 0 {
		gain = gain.Add(p.gain(c.Holder, old, e.Level(c.Holder, old), 0))
	}
	if weight := gain.MulInt(horizon).Div(max(cost, fixed.One)); weight >= leastWeight {
		return weight
	}
	return 0
}

// worth prices an amount of a good.
func (p *Planner) worth(good defs.GoodID, amount fixed.Num) fixed.Num {
	return amount.Mul(p.e.Rules.Goods[good].Price)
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
			if spare := p.spare(inputs[i].Slot); spare < need {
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
func (p *Planner) spare(slot int32) fixed.Num {
	l := &p.e.Ledger
	i := l.Row(p.country) + int(slot)
	surplus := l.Income[i].Plus(l.Output[i]).Num().Sub(l.Demand[i].Num())
	reserves := l.Stock[i].Sub(l.Output[i].Num())
	return max(0, surplus).Add(max(0, reserves) / 24)
}

// tryBonuses measures the income as if an item had another level. So conditions,
// groups, bounds and stats that feed other stats all count as they would in play.
func (p *Planner) tryBonuses(h state.Row, item state.Item, from, to int32) fixed.Num {
	rule, key, f := p.e.Rules.Item(item), p.dice.Roll(), p.e.Frame
	before := p.income(h, rule, key)
	p.trial.Set(&p.e.World, rule.Bonuses, h, from, to)
	f.Host.Trial = &p.trial
	after := p.income(h, rule, key)
	f.Host.Trial = nil
	return after.Sub(before)
}

// income estimates the part of the country's income that an item's bonuses can reach.
// One other province, picked by key, stands for the rest of the country.
func (p *Planner) income(source state.Row, item *rules.Item, key uint64) fixed.Num {
	e := p.e
	income, counted := p.holderIncome(defs.ScopeProvince, source), 1
	var near []state.Row
	if item.ToNeighbors {
		near = e.Provinces.Borders.Of(source)
	}
	for _, n := range near[:min(len(near), neighborsWeighed)] {
		if e.Tables[defs.ScopeProvince].Owner[n] == p.country {
			income, counted = income.Add(p.holderIncome(defs.ScopeProvince, n)), counted+1
		}
	}
	if !item.ToRealm {
		return income
	}
	provinces := e.Provinces.Realms.Of(p.country)
	first := int(luck.Below(uint64(len(provinces)), key))
	for i := range min(len(provinces), neighborsWeighed+2) {
		if other := provinces[(first+i)%len(provinces)]; other != source && !slices.Contains(near, other) {
			income = income.Add(p.holderIncome(defs.ScopeProvince, other).MulInt(int64(len(provinces) - counted)))
			break
		}
	}
	return income.Add(p.holderIncome(defs.ScopeCountry, p.country))
}

// holderIncome prices what a stat can change: payments, and scripted recipes.
func (p *Planner) holderIncome(scope defs.Scope, h state.Row) fixed.Num {
	e := p.e
	var income state.Sum
	for _, id := range e.Rules.Scopes[scope].Paying {
		income.Add(p.worth(e.Rules.Stats[id].Pays, rules.ReadStat(e.Frame, id, h)))
	}
	if e.Works[state.Scripted].Len() == 0 {
		return income.Num()
	}
	for _, kind := range e.Rules.Scopes[scope].Kinds {
		held, recipes := &e.Held[kind], e.Rules.Kinds[kind].Recipes
		for i, id := range held.Get(h) {
			if recipes[id].Work == state.Scripted {
				income.Add(p.recipeWorth(h, state.Item{Kind: kind, ID: id}, held.At(h, i).Level))
			}
		}
	}
	return income.Num()
}
