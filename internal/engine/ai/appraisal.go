package systems

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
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
func (p *planner) appraise(c *Command) fixed.Num {
	e := p.e
	rule, t := &e.Rules.buildings[c.Building], termsOf(e, c)
	if rule.weight != nil {
		return fixed.Num(rule.weight(t.f))
	}
	var cost fixed.Num
	for i := range t.cost {
		cost = cost.Add(t.cost[i].due(t.f).Mul(e.Rules.goods[t.cost[i].good].price))
	}
	level := t.f.Host.level
	gain := p.gain(c.Province, c.Building, level-1, level)
	if level == 1 && rule.replaces != 0 {
		gain = gain.Add(p.gain(c.Province, rule.replaces, Level(e, c.Province, rule.replaces), 0))
	}
	if weight := gain.MulInt(horizon).Div(max(cost, fixed.One)); weight >= leastWeight {
		return weight
	}
	return 0
}

// gain returns the monthly worth of taking a building from one level to another.
func (p *planner) gain(province state.ProvinceID, id defs.BuildingID, from, to int32) fixed.Num {
	e := p.e
	gain := recipeWorth(e, province, id, to).Sub(recipeWorth(e, province, id, from))
	if to > from {
		// Whatever it cannot get, it takes from the country's other buildings.
		inputs, _ := e.Rules.recipe(id)
		for i := range inputs {
			need := inputs[i].of(e.at(province, to))
			if spare := p.spare(inputs[i].slot); spare < need {
				gain = min(gain, gain.MulDiv(max(0, spare.MulInt(2).Sub(need)), need))
			}
		}
	}
	if len(e.Rules.buildings[id].bonuses) > 0 {
		gain = gain.Add(p.tryBonuses(province, id, from, to))
	}
	return gain
}

// recipeWorth prices a month's outputs less its inputs, at full share.
func recipeWorth(e *Engine, p state.ProvinceID, id defs.BuildingID, level int32) (worth fixed.Num) {
	if level == 0 {
		return 0
	}
	f := e.at(p, level)
	inputs, outputs := e.Rules.recipe(id)
	for i := range outputs {
		worth = worth.Add(outputs[i].at(f).Mul(e.Rules.goods[outputs[i].good].price))
	}
	for i := range inputs {
		worth = worth.Sub(max(0, inputs[i].at(f)).Mul(e.Rules.goods[inputs[i].good].price))
	}
	return worth
}

// spare estimates how much more of a good the country could use each month: its
// steady surplus, and its reserves spread over two years.
func (p *planner) spare(slot int32) fixed.Num {
	l := &p.e.Ledger
	i := l.Row(p.country) + int(slot)
	surplus := l.Income[i].Plus(l.Output[i]).Num().Sub(l.Demand[i].Num())
	reserves := l.Stock[i].Sub(l.Output[i].Num())
	return max(0, surplus).Add(max(0, reserves) / 24)
}

// tryBonuses applies a building's bonuses for a moment and measures the income. So
// conditions, groups, bounds and stats that feed other stats all count as they
// would in play.
func (p *planner) tryBonuses(province state.ProvinceID, id defs.BuildingID, from, to int32) fixed.Num {
	e, rule := p.e, &p.e.Rules.buildings[id]
	links := &e.trialLinks
	if b := e.Buildings.Find(province, id); b != nil {
		links = &b.Links
	}
	key := p.dice.roll()
	before := p.income(province, rule.reaches, key)
	shiftBonuses(e, rule.bonuses, province, links, from, to)
	after := p.income(province, rule.reaches, key)
	shiftBonuses(e, rule.bonuses, province, links, to, from)
	return after.Sub(before)
}

// income estimates the part of the country's income that bonuses from a province
// can reach. One other province, picked by key, stands for the rest of the country.
func (p *planner) income(source state.ProvinceID, reaches [3]bool, key uint64) fixed.Num {
	e := p.e
	income, counted := provinceIncome(e, source), 1
	var near []state.ProvinceID
	if reaches[defs.OnNeighbors] {
		near = e.Borders.Of(source)
	}
	for _, n := range near[:min(len(near), neighborsWeighed)] {
		if e.Provinces.Owner[n] == p.country {
			income, counted = income.Add(provinceIncome(e, n)), counted+1
		}
	}
	if !reaches[defs.OnOwner] {
		return income
	}
	provinces := e.Realms.Of(p.country)
	first := int(below(uint64(len(provinces)), key))
	for i := range min(len(provinces), neighborsWeighed+2) {
		if other := provinces[(first+i)%len(provinces)]; other != source && !slices.Contains(near, other) {
			income = income.Add(provinceIncome(e, other).MulInt(int64(len(provinces) - counted)))
			break
		}
	}
	return income.Add(statIncome(e, defs.ScopeCountry, state.Holder(p.country)))
}

// provinceIncome prices what a stat can change: payments, and scripted recipes.
func provinceIncome(e *Engine, p state.ProvinceID) fixed.Num {
	var scripted state.Sum
	if e.Works[state.Scripted].Len() > 0 {
		for i, id := range e.Buildings.Get(p) {
			if e.Rules.recipes[id].work == state.Scripted {
				scripted.Add(recipeWorth(e, p, id, e.Buildings.At(p, i).Level))
			}
		}
	}
	return scripted.With(statIncome(e, defs.ScopeProvince, p)).Num()
}

func statIncome(e *Engine, scope defs.Scope, h state.Holder) fixed.Num {
	var income state.Sum
	for _, id := range e.Rules.paying[scope] {
		income.Add(readStat(e.frame, id, h).Mul(e.Rules.goods[e.Rules.stats[id].pays].price))
	}
	return income.Num()
}
