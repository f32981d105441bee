package ai

import (
	"cmp"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// A lead is an offer that stands out from a menu, and that is therefore looked at before anything is spent. So
// a country sees again what it is saving for, though it remembers nothing.
const (
	// leadsOfSort is how many a turn takes of the weightiest, of the dearest, and of those whose weight is computed.
	leadsOfSort = 4
	mostLeads   = 3 * leadsOfSort
	// standsOut is how many times the usual weight or cost a lead has.
	standsOut = 3
	// leadHolders is how many holders a lead is tried at.
	leadHolders = 4
)

// scout adds to the wishes the leads of short menus, and what a search of the kinds that were passed over finds.
// Only a turn that is about to spend needs them.
func (p *planner) scout() {
	if p.scouted {
		return
	}
	p.scouted = true
	for _, i := range p.offered {
		k := &p.kinds[i]
		if k.rounds == 0 {
			continue
		}
		s := itemSearch{planner: p, k: k}
		if k.passed {
			s.run(true)
		}
		if k.whole {
			s.tryLeads()
		}
	}
}

func (p *planner) findLeads(k *kind) {
	weighed := handTried
	if k.Scope == defs.ScopeCountry {
		weighed = ownWeighed
	}
	k.findLeads(p.lap, weighed, func(o *offer) bool { return p.isOpen(k, o) }, func(o *offer) fixed.Num { return p.guessWeight(o, k.Scope, fixed.One) })
}

// rank sorts the offers for findLeads. Ties stay in the order of string IDs.
func (m *menu) rank() {
	m.weightiest, m.dearest, m.computed = m.weightiest[:0], m.dearest[:0], m.computed[:0]
	for i := range m.offers {
		if m.weightiest, m.dearest = append(m.weightiest, uint16(i)), append(m.dearest, uint16(i)); m.offers[i].weight != nil {
			m.computed = append(m.computed, uint16(i))
		}
	}
	slices.SortFunc(m.weightiest, func(a, b uint16) int {
		return cmp.Or(cmp.Compare(m.offers[b].prior, m.offers[a].prior), cmp.Compare(a, b))
	})
	slices.SortFunc(m.dearest, func(a, b uint16) int {
		return cmp.Or(cmp.Compare(m.offers[b].cost, m.offers[a].cost), cmp.Compare(a, b))
	})
}

// findLeads lists the leads that are open, unless a decision weighs the whole hand anyway.
func (h *hand) findLeads(lap uint64, weighed int, open func(*offer) bool, weigh func(*offer) fixed.Num) {
	if h.leads = h.leads[:0]; h.whole && len(h.dealt) <= weighed {
		return
	}
	h.takeLeads(h.from.weightiest, open, func(o *offer) uint64 { return o.prior })
	h.takeLeads(h.from.dearest, open, func(o *offer) uint64 { return o.cost })
	type guess struct {
		weight fixed.Num
		id     uint16
	}
	var room [leadsOfSort + 1]guess
	best, n := room[:0], len(h.from.computed)
	for i := range min(n, skipLimit) {
		if n > skipLimit {
			i = int((lap*skipLimit + uint64(i)) % uint64(n))
		}
		o := &h.from.offers[h.from.computed[i]]
		if h.whole && !h.holds(o) {
			continue // it is not open, so its weight need not be worked out
		}
		weight, at := weigh(o), len(best)
		for at > 0 && best[at-1].weight < weight {
			at--
		}
		if weight > 0 && at < leadsOfSort && (h.whole || open(o)) {
			best = slices.Insert(best, at, guess{weight, o.id})[:min(len(best)+1, leadsOfSort)]
		}
	}
	for _, g := range best {
		if h.outstanding(uint64(g.weight), func(o *offer) uint64 { return o.prior }) || g.weight > best[len(best)-1].weight || len(best) < leadsOfSort {
			h.lead(g.id)
		}
	}
}

func (h *hand) holds(o *offer) bool {
	return slices.Contains(h.dealt, o)
}

func (h *hand) takeLeads(order []uint16, open func(*offer) bool, measure func(*offer) uint64) {
	taken := 0
	for _, i := range order[:min(len(order), skipLimit)] {
		if o := &h.from.offers[i]; h.whole && !h.holds(o) || !h.whole && !open(o) {
			continue
		} else if taken++; taken > leadsOfSort || !h.outstanding(measure(o), measure) {
			return
		}
		h.lead(h.from.offers[i].id)
	}
}

// outstanding reports whether a figure is far above that of half the hand.
func (h *hand) outstanding(figure uint64, measure func(*offer) uint64) bool {
	below := 0
	for i := range h.dealt {
		if measure(h.dealt[i]) < figure/standsOut {
			below++
		}
	}
	return 2*below >= len(h.dealt)
}

func (h *hand) lead(id uint16) {
	if !slices.Contains(h.leads, id) {
		h.leads = append(h.leads, id)
	}
}

// listCost returns what a cost is worth at list prices. One that is computed counts as the dearest.
func listCost(r *rules.Rules, cost []rules.Price) uint64 {
	var worth fixed.Num
	for i := range cost {
		if cost[i].Computed != nil {
			return mostPrior
		}
		worth = worth.Add(listWorth(r, cost[i].Good, cost[i].Constant))
	}
	return uint64(min(worth, mostPrior))
}

func listWorth(r *rules.Rules, good defs.GoodID, amount fixed.Num) fixed.Num {
	return max(0, amount).Mul(max(0, constantOrOne(r.Goods[good].ListPrice())))
}

// guessWeight works out a computed weight at one holder, for a first level or with no arguments.
func (p *planner) guessWeight(o *offer, scope defs.Scope, first fixed.Num) fixed.Num {
	h := p.holder(scope, p.key>>33)
	if h == 0 {
		return 0
	}
	return fixed.Num(o.weight(rules.With(p.f, scope, h, &state.Args{int64(first)})))
}
