package ai

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
)

// turnsPerPurchase is how often a country that cannot pay for anything twice over looks for something to buy.
// It could give only one order, so waiting costs it little, and leaves it more to choose from.
const turnsPerPurchase = 4

// findCheapest lists offers such that a country that can pay for none of them can pay for no other.
func (k *shelf) findCheapest(offers []defs.BuildingID) {
	var floor *rules.Item
	k.cheapest = k.cheapest[:0]
	for _, id := range offers {
		if rule := &k.Items[id]; k.mayWant(id) && planOf(&rule.When) == nil && (floor == nil || k.notes[id].least < k.notes[k.cheapest[0]].least) {
			floor, k.cheapest = rule, append(k.cheapest[:0], id)
		}
	}
	for _, id := range offers {
		if k.mayWant(id) && (floor == nil || !costsAsMuch(&k.Items[id], floor)) {
			k.cheapest = append(k.cheapest, id)
		}
	}
}

// costsAsMuch reports whether an item's least cost has as much of each good as another's.
func costsAsMuch(item, other *rules.Item) bool {
	for i, least := range other.LeastCost {
		j := slices.IndexFunc(item.Cost, func(p rules.Price) bool { return p.Good == other.Cost[i].Good })
		if least > 0 && (j < 0 || item.LeastCost[j] < least) {
			return false
		}
	}
	return true
}

// inFunds reports whether the country has enough for a search of a kind to be worth making.
func (p *planner) inFunds(k *kind) bool {
	if len(k.cheapest) > skipLimit {
		return true
	}
	times := int64(2)
	if p.round == 0 && p.lap%turnsPerPurchase == 0 || p.count(k.Scope) == 1 {
		times = 1
	}
	for _, id := range k.cheapest {
		if rule := &k.Items[id]; p.mayAfford(rule, times) && rules.CouldHoldFor(p.f, planOf(&rule.When), p.country) {
			return true
		}
	}
	return false
}

// mayAfford reports whether the country has so many times the least that an item can cost.
func (p *planner) mayAfford(rule *rules.Item, times int64) bool {
	for i, least := range rule.LeastCost {
		if least > 0 && p.stock(rule.Cost[i].Good) < least.MulInt(times) {
			return false
		}
	}
	return true
}
