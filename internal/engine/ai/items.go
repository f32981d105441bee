package ai

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
)

const (
	// handTried is how many of the hand a decision looks at for something new.
	handTried = 4
	// ownWeighed is how many legal items it weighs where the country itself is the holder.
	ownWeighed = 8
	// holdersTried is how many holders it comes to at most, of which it searches holdersSearched.
	holdersTried    = 3
	holdersSearched = 2
)

// itemSearch is one decision's looking for an order of a kind.
type itemSearch struct {
	*planner
	k    *kind
	best plan
	// buying has it weigh what the country can pay for, and wishing has it note other orders as goals.
	buying, wishing bool
	// short says that it has met an order that the country cannot pay for.
	short bool
}

// busy reports whether a holder has work of a kind, or is about to.
func (p *planner) busy(kind uint16, h state.Row) bool {
	for i := range p.orders {
		if c := &p.orders[i].command; c.Holder == h && c.Verb == verbs.Build && c.Item.Kind == kind {
			return true
		}
	}
	_, ordered := p.e.Held[kind].Orders.Table.Index(h)
	return ordered
}

// bestItem returns the best of a few orders that the country can pay for.
func (p *planner) bestItem(k *kind) plan {
	if !p.inFunds(k) {
		k.passed = k.passed || p.round == 0
		return plan{}
	}
	s := itemSearch{planner: p, k: k, buying: true}
	s.run(p.round == 0)
	return s.best
}

// run makes the search. The first of a turn also looks for goals.
func (s *itemSearch) run(first bool) {
	k := s.k
	if s.dealItems(k); first && !k.whole {
		s.tryLeads()
	}
	// In a longer list the same goal would seldom be seen again, unless it is a lead.
	if s.wishing = first && (k.Scope == defs.ScopeCountry || len(k.dealt) <= ownWeighed); !s.wishing && !s.buying {
		return
	}
	if k.Scope == defs.ScopeCountry {
		s.searchCountry()
		return
	}
	for i, searched := 0, 0; i < min(holdersTried, s.count(k.Scope)) && searched < holdersSearched; i++ {
		if h := s.nearby(k.Scope, i); h != 0 && !s.busy(k.index, h) {
			searched++
			if s.searchHolder(h, first); s.best.weight > 0 || s.short {
				return
			}
		}
	}
}

func (s *itemSearch) searchCountry() {
	k := s.k
	if len(k.dealt) == 0 || s.busy(k.index, s.country) {
		return
	}
	if len(k.dealt) > ownWeighed || !k.whole {
		s.try(s.country, defs.BuildingID(k.draw(s.dice.Roll())))
	}
	s.walk(s.country, handSize, ownWeighed)
}

// searchHolder tries an improvement, two offers drawn by weight, and the next legal one of the hand.
// If it is thorough, and has found nothing else, it goes through the whole hand for that.
func (s *itemSearch) searchHolder(h state.Row, thorough bool) {
	k, found := s.k, false
	if id := s.drawImprovement(k, h); id != 0 {
		found = s.try(h, id)
	}
	if len(k.dealt) == 0 {
		return
	}
	if len(k.dealt) > 1 || !k.whole {
		a, b := k.draw(s.dice.Roll()), k.draw(s.dice.Roll())
		found = s.try(h, defs.BuildingID(a)) || found
		found = a != b && s.try(h, defs.BuildingID(b)) || found
	}
	if thorough && !found {
		s.walk(h, handSize, 1)
	} else {
		s.walk(h, handTried, 1)
	}
}

// walk tries so many of the hand from a random place on, until it has found enough.
func (s *itemSearch) walk(h state.Row, tries, wanted int) {
	dealt := s.k.dealt
	next := int(luck.Below(uint64(len(dealt)), s.dice.Roll()))
	for tries = min(tries, len(dealt)); tries > 0 && wanted > 0; tries-- {
		if next++; next == len(dealt) {
			next = 0
		}
		if s.try(h, defs.BuildingID(dealt[next].id)) {
			wanted--
		}
	}
}

// try reports whether an order for a free holder is legal, and keeps it if it is the best or a goal.
func (s *itemSearch) try(h state.Row, id defs.BuildingID) bool {
	if !s.wishing && !s.mayAfford(&s.k.Items[id], 1) {
		s.short = true
		return false
	}
	legal := s.mayBuild(s.k, h, id)
	if legal {
		s.consider(h, id)
	}
	return legal
}

// consider takes a legal order, with the frame at it.
func (s *itemSearch) consider(h state.Row, id defs.BuildingID) {
	k := s.k
	if !s.buying || s.lacks(k.Items[id].Cost) {
		if s.short = true; s.wishing {
			s.wish(s.building(k, h, id), fixed.Max)
		}
	} else if weight := s.appraise(h, state.Item{Kind: k.index, ID: id}).weight; weight > s.best.weight {
		s.best = plan{s.building(k, h, id), weight}
	}
}

// tryLeads tries each lead at a few holders, until it is legal at one.
func (s *itemSearch) tryLeads() {
	k, short := s.k, s.short
	s.findLeads(k)
	s.wishing = true
	for _, lead := range k.leads {
		for i := range min(leadHolders, s.count(k.Scope)) {
			if h, id := s.nearby(k.Scope, i), defs.BuildingID(lead); h != 0 && s.mayBuild(k, h, id) && !s.busy(k.index, h) {
				s.consider(h, id)
				break
			}
		}
	}
	s.short = short
}

// mayBuild reports whether a free holder could be given an order, cost aside. It leaves the frame at the order.
func (p *planner) mayBuild(k *kind, h state.Row, id defs.BuildingID) bool {
	item := state.Item{Kind: k.index, ID: id}
	return !k.Items[id].Disabled && verbs.MayBuild(rules.At(p.f, k.Scope, h, p.e.Level(h, item)+1), h, item)
}

func (p *planner) building(k *kind, h state.Row, id defs.BuildingID) verbs.Command {
	return verbs.Command{Verb: verbs.Build, Scope: k.Scope, Country: p.country, Holder: h, Item: state.Item{Kind: k.index, ID: id}}
}

// drawImprovement picks an item that a holder could raise, or one that replaces it. Among
// hundreds of types a blind draw would hardly ever find either.
func (p *planner) drawImprovement(k *kind, h state.Row) (id defs.BuildingID) {
	key, highest, held := p.dice.Roll(), uint64(0), &p.e.Held[k.index]
	for i, standing := range held.Get(h) {
		// Ranking by hash, not by number, keeps the order of mods out of it.
		n, rank := &k.notes[standing], luck.Mix(key, k.Ranks[standing])
		if rank >= highest && (n.heir != 0 || n.maxLevel > 1 && held.At(h, i).Level < n.maxLevel) {
			id, highest = standing, rank
		}
	}
	heir := k.notes[id].heir
	if heir == 0 || key&1 != 0 && p.e.Level(h, state.Item{Kind: k.index, ID: id}) < k.notes[id].maxLevel {
		return id
	}
	for highest = 0; heir != 0; heir = k.notes[heir].sibling {
		if rank := luck.Mix(key, k.Ranks[heir]); rank >= highest {
			id, highest = heir, rank
		}
	}
	return id
}
