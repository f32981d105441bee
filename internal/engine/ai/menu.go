package ai

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
)

// mostPrior keeps the sum of a menu's priors within 64 bits.
const mostPrior = 1 << 46

// catalog is what is on offer to all countries. It does not change while turns are planned.
type catalog struct {
	// shelves is in the order of names, which keeps the order of mods out of it.
	shelves []shelf
	// offered has the indexes of those that have something on their menu, and demolishable of those that have the command.
	offered, demolishable []int
	// deeds has the actions.
	deeds menu
	// scripted says, by good, whether a scripted recipe names it, and ofStats whether a stat may pay it.
	scripted, ofStats []bool
	// version is that of the offers in the menus, once they are stocked.
	version uint64
	stocked bool
}

func newCatalog(r *rules.Rules) catalog {
	c := catalog{shelves: newShelves(r), deeds: newMenu(len(r.Offered)), scripted: make([]bool, len(r.Goods))}
	c.offered, c.ofStats = make([]int, 0, len(c.shelves)), make([]bool, len(r.Goods))
	for i := range r.Stats {
		c.ofStats[r.Stats[i].Pays] = true
	}
	for i := range c.shelves {
		if c.shelves[i].CanDemolish {
			c.demolishable = append(c.demolishable, i)
		}
	}
	for i := range r.Kinds {
		for id, recipe := range r.Kinds[i].Recipes {
			if recipe.Work != state.Scripted {
				continue
			}
			for _, fl := range slices.Concat(r.Recipe(state.Item{Kind: uint16(i), ID: defs.BuildingID(id)})) {
				c.scripted[fl.Good] = true
			}
		}
	}
	return c
}

// offer is a definition whose condition could hold for somebody.
type offer struct {
	// plan is nil unless its condition has clauses on the world or the country.
	plan *rules.Plan
	// prior is its weight, as far as that is known without a country.
	prior uint64
	// weight is set if that is computed, and cost is at list prices.
	weight rules.Value
	cost   uint64
	id     uint16
}

// menu is the offers of one kind, or the actions, in the order of their string IDs.
type menu struct {
	offers []offer
	// totals has the running totals of the priors.
	totals []uint64
	// planned says that some offer has a plan.
	planned bool
	// source has the IDs that it was stocked from.
	source []uint16
	// weightiest, dearest and computed have indexes of offers.
	weightiest, dearest, computed []uint16
}

func newMenu(size int) menu {
	ids := func() []uint16 { return make([]uint16, 0, size) }
	return menu{offers: make([]offer, 0, size), totals: make([]uint64, 0, size), source: ids(), weightiest: ids(), dearest: ids(), computed: ids()}
}

// renew empties the menu for other offers, and returns false if they are those that it has.
func (m *menu) renew(source []uint16) bool {
	if slices.Equal(source, m.source) {
		return false
	}
	m.offers, m.totals, m.planned, m.source = m.offers[:0], m.totals[:0], false, append(m.source[:0], source...)
	return true
}

func (m *menu) add(o offer, when *rules.Condition, prior fixed.Num) {
	var total uint64
	o.prior = uint64(min(max(prior, 1), mostPrior))
	if o.plan = planOf(when); o.plan != nil {
		m.planned = true
	}
	if n := len(m.totals); n > 0 {
		total = m.totals[n-1]
	}
	m.offers, m.totals = append(m.offers, o), append(m.totals, total+o.prior)
}

// planOf returns a condition's plan if it has clauses on the world or the country.
func planOf(when *rules.Condition) *rules.Plan {
	if plan := when.Plan; plan != nil && (plan.OfWorld != nil || plan.OfOwner != nil) {
		return plan
	}
	return nil
}

// restock brings the menus up to date with what the planner of conditions offers.
func (c *catalog) restock(e *systems.Engine) {
	version := systems.OffersVersion(e)
	if c.stocked && version == c.version {
		return
	}
	c.version, c.stocked, c.offered = version, true, c.offered[:0]
	for i := range c.shelves {
		k := &c.shelves[i]
		if len(k.Buildable) > 0 {
			k.restock(systems.Offers(e, k.index))
		}
		if len(k.offers)+len(k.replaced) > 0 {
			c.offered = append(c.offered, i)
		}
	}
	offered := systems.OfferedActions(e)
	if !c.deeds.renew(state.CastIDs[uint16](offered)) {
		return
	}
	for _, id := range offered {
		a := &e.Rules.Actions[id]
		c.deeds.add(offer{id: uint16(id), weight: a.Weight.Computed, cost: listCost(e.Rules, a.Cost)}, &a.When, constantOrOne(a.Weight))
	}
	c.deeds.rank()
}

func constantOrOne(a rules.Amount) fixed.Num {
	if a.Computed != nil {
		return fixed.One
	}
	return a.Constant
}
