package ai

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
)

const (
	// A turn takes up to handSize offers from a menu, and passes over up to skipLimit.
	handSize  = 32
	skipLimit = 512
	// mostPrior keeps the sum of a menu's priors within 64 bits.
	mostPrior = 1 << 46
)

// offer is a definition whose condition could hold for somebody.
type offer struct {
	// when is nil if it has no condition.
	when *rules.Condition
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
	// hand has those that the country considers in this turn, and whole says that no other is open to it.
	hand  []offer
	whole bool
	// source has the IDs that it was stocked from.
	source []uint16
	// weightiest, dearest and computed have indexes of offers, and leads the IDs of this turn's.
	weightiest, dearest, computed, leads []uint16
}

func newMenu(size int) menu {
	ids := func() []uint16 { return make([]uint16, 0, size) }
	return menu{
		offers: make([]offer, 0, size), totals: make([]uint64, 0, size), hand: make([]offer, 0, min(size, handSize)),
		source: ids(), weightiest: ids(), dearest: ids(), computed: ids(), leads: make([]uint16, 0, mostLeads),
	}
}

// renew empties the menu for other offers, and returns false if they are those that it has.
func (m *menu) renew(source []uint16) bool {
	if slices.Equal(source, m.source) {
		return false
	}
	m.offers, m.totals, m.source = m.offers[:0], m.totals[:0], append(m.source[:0], source...)
	return true
}

func (m *menu) add(o offer, when *rules.Condition, prior fixed.Num) {
	var total uint64
	o.when, o.prior = when, uint64(min(max(prior, 1), mostPrior))
	if when.Holds == nil {
		o.when = nil
	}
	if n := len(m.totals); n > 0 {
		total = m.totals[n-1]
	}
	m.offers, m.totals = append(m.offers, o), append(m.totals, total+o.prior)
}

// deal fills the hand with offers that are open, going on from where the last lap started.
func (m *menu) deal(lap uint64, open func(*offer) bool) {
	m.hand, m.whole = m.hand[:0], true
	n := len(m.offers)
	if n == 0 {
		return
	}
	i, seen, wrapped := int(lap*handSize%uint64(n)), 0, 0
	for ; seen < n && len(m.hand) < handSize && seen-len(m.hand) < skipLimit; seen++ {
		if open(&m.offers[i]) {
			m.hand = append(m.hand, m.offers[i])
		}
		if i++; i == n {
			i, wrapped = 0, len(m.hand)
		}
	}
	// Back in order, a whole hand is the same whatever was passed over.
	if m.whole = seen == n; wrapped < len(m.hand) && wrapped > 0 {
		slices.Reverse(m.hand[:wrapped])
		slices.Reverse(m.hand[wrapped:])
		slices.Reverse(m.hand)
	}
}

// draw picks by prior, from beyond the hand too. A whole hand must not be empty.
func (m *menu) draw(roll uint64) uint16 {
	if !m.whole {
		i, _ := slices.BinarySearch(m.totals, luck.Below(m.totals[len(m.totals)-1], roll)+1)
		return m.offers[i].id
	}
	var total uint64
	for i := range m.hand {
		total += m.hand[i].prior
	}
	i := 0
	for left := luck.Below(total, roll); left >= m.hand[i].prior; i++ {
		left -= m.hand[i].prior
	}
	return m.hand[i].id
}

// restock brings the menus up to date with what the planner of conditions offers.
func (p *Planner) restock() {
	e := p.e
	version := systems.OffersVersion(e)
	if p.stocked && version == p.version {
		return
	}
	p.version, p.stocked, p.offered = version, true, p.offered[:0]
	for i := range p.kinds {
		k := &p.kinds[i]
		if k.rounds = 0; len(k.Buildable) > 0 {
			k.restock(systems.Offers(e, k.index))
		}
		if len(k.offers)+len(k.replaced) > 0 {
			p.offered = append(p.offered, k)
		}
	}
	offered := systems.OfferedActions(e)
	if !p.actions.renew(state.CastIDs[uint16](offered)) {
		return
	}
	for _, id := range offered {
		a := &e.Rules.Actions[id]
		p.actions.add(offer{id: uint16(id), weight: a.Weight.Computed, cost: listCost(e.Rules, a.Cost)}, &a.When, constantOrOne(a.Weight))
	}
	p.actions.rank()
}

func constantOrOne(a rules.Amount) fixed.Num {
	if a.Computed != nil {
		return fixed.One
	}
	return a.Constant
}

// deal deals the hands of a turn, and returns how many decisions it has.
func (p *Planner) deal() (rounds int) {
	e := p.e
	p.restock()
	for _, k := range p.offered {
		if k.rounds = 0; k.Scope == defs.ScopeCountry && p.busy(k, p.country) {
			continue
		}
		k.rounds = p.rounds(k.Scope)
		if rounds = max(rounds, k.rounds); k.rounds == 0 {
			continue
		}
		k.deal(p.lap, func(o *offer) bool { return p.isOpen(k, o) })
		if !k.whole {
			p.findLeads(k)
		}
	}
	open := func(o *offer) bool {
		own := p.rounds(e.Rules.Actions[o.id].Scope)
		if own == 0 || !p.could(o) {
			return false
		}
		rounds = max(rounds, own)
		return true
	}
	p.actions.deal(p.lap, open)
	p.actions.findLeads(p.lap, actionsWeighed, open, func(o *offer) fixed.Num { return p.guessWeight(o, e.Rules.Actions[o.id].Scope, 0) })
	return rounds
}

// could is false only if an offer's condition holds for nothing of the country's.
func (p *Planner) could(o *offer) bool {
	return o.when == nil || rules.CouldHoldFor(p.e.Frame, o.when.Plan, p.country)
}

// isOpen reports whether the country might order an item.
func (p *Planner) isOpen(k *kind, o *offer) bool {
	item := state.Item{Kind: k.index, ID: defs.BuildingID(o.id)}
	if k.Scope == defs.ScopeCountry && (p.e.Level(p.country, item) >= k.Items[o.id].MaxLevel || p.e.Obstacle(p.country, item) != 0) {
		return false
	}
	return p.could(o)
}
