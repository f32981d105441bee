package ai

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// A turn takes up to handSize offers from a menu, and passes over up to skipLimit.
const (
	handSize  = 32
	skipLimit = 512
)

// hand is what a country considers of a menu in one turn.
type hand struct {
	from  *menu
	dealt []*offer
	// total adds up their priors, and whole says that no other offer is open to it.
	total uint64
	whole bool
	leads []uint16
}

func newHand(from *menu) hand {
	return hand{from: from, dealt: make([]*offer, 0, min(cap(from.offers), handSize)), leads: make([]uint16, 0, mostLeads)}
}

// deal fills the hand with offers that are open, going on from where the last lap started. If open is nil, all are.
func (h *hand) deal(lap uint64, open func(*offer) bool) {
	h.dealt, h.leads, h.total, h.whole = h.dealt[:0], h.leads[:0], 0, true
	offers := h.from.offers
	n, i, seen, wrapped := len(offers), 0, 0, 0
	if n > handSize {
		i = int(lap * handSize % uint64(n))
	}
	dealt, total := h.dealt, uint64(0)
	for ; seen < n && len(dealt) < handSize && seen-len(dealt) < skipLimit; seen++ {
		if o := &offers[i]; open == nil || open(o) {
			dealt, total = append(dealt, o), total+o.prior
		}
		if i++; i == n {
			i, wrapped = 0, len(dealt)
		}
	}
	// Back in order, a whole hand is the same whatever was passed over.
	if h.dealt, h.total, h.whole = dealt, total, seen == n; wrapped < len(dealt) && wrapped > 0 {
		slices.Reverse(dealt[:wrapped])
		slices.Reverse(dealt[wrapped:])
		slices.Reverse(dealt)
	}
}

// draw picks by prior, from beyond the hand too. A whole hand must not be empty.
func (h *hand) draw(roll uint64) uint16 {
	if m := h.from; !h.whole {
		i, _ := slices.BinarySearch(m.totals, luck.Below(m.totals[len(m.totals)-1], roll)+1)
		return m.offers[i].id
	}
	i := 0
	for left := luck.Below(h.total, roll); left >= h.dealt[i].prior; i++ {
		left -= h.dealt[i].prior
	}
	return h.dealt[i].id
}

// dealItems deals the hand of a kind, once in a turn.
func (p *planner) dealItems(k *kind) {
	if k.dealtAt == p.stamp {
		return
	}
	var open func(*offer) bool
	if k.dealtAt = p.stamp; k.planned || k.Scope == defs.ScopeCountry {
		open = func(o *offer) bool { return p.isOpen(k, o) }
	}
	k.deal(p.lap, open)
}

// deal deals a turn's hand of actions, and returns how many decisions it has.
func (p *planner) deal() (rounds int) {
	for _, i := range p.offered {
		k := &p.kinds[i]
		if k.rounds, k.passed = 0, p.round > 0; k.Scope != defs.ScopeCountry || !p.busy(k.index, p.country) {
			k.rounds = p.roundsFor(k.Scope)
			rounds = max(rounds, k.rounds)
		}
	}
	open := func(o *offer) bool {
		rule := &p.e.Rules.Actions[o.id]
		own := p.roundsFor(rule.Scope)
		if p.f.This = int64(p.country); own == 0 || !rules.Passes(p.f, rule.Open) {
			return false
		}
		rounds = max(rounds, own)
		return true
	}
	p.actions.deal(p.lap, open)
	p.actions.findLeads(p.lap, actionsWeighed, open, func(o *offer) fixed.Num { return p.guessWeight(o, p.e.Rules.Actions[o.id].Scope, 0) })
	return rounds
}

// could is false only if an offer's condition holds for nothing of the country's.
func (p *planner) could(o *offer) bool {
	return o.plan == nil || rules.CouldHoldFor(p.f, o.plan, p.country)
}

// isOpen reports whether the country might order an item.
func (p *planner) isOpen(k *kind, o *offer) bool {
	item := state.Item{Kind: k.index, ID: defs.BuildingID(o.id)}
	if k.Scope == defs.ScopeCountry && (p.e.Level(p.country, item) >= k.notes[o.id].maxLevel || p.e.Obstacle(p.country, item) != 0) {
		return false
	}
	return p.could(o)
}
