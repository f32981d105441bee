package ai

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
)

const (
	// handTried is how many of the hand a decision looks at for something new.
	handTried = 4
	// ownWeighed is how many legal items it weighs where the country itself is the holder.
	ownWeighed = 8
)

func (p *Planner) busy(k *kind, h state.Row) bool {
	id, _ := p.e.Ordered(k.index, h)
	return id != 0
}

// freeHolder draws a holder, and returns 0 if it is at work.
func (p *Planner) freeHolder(k *kind) state.Row {
	if h := p.drawHolder(k.Scope); h != 0 && !p.busy(k, h) {
		return h
	}
	return 0
}

// bestItem returns the best of a few orders that the country can pay for: leads, improvements,
// an offer drawn by weight, and the next legal ones of the hand.
func (p *Planner) bestItem(k *kind, round int) (best plan) {
	found, own := 0, k.Scope == defs.ScopeCountry
	try := func(h state.Row, id defs.BuildingID) bool {
		c, legal, affordable := p.legalOrder(k, h, id)
		if !legal {
			return false
		}
		found++
		// Only a turn's first decision looks for goals.
		if !affordable && round > 0 {
			return true
		}
		if weight := p.appraise(&c).weight; !affordable {
			p.wish(&c, weight)
		} else if weight > best.weight {
			best = plan{c, weight}
		}
		return true
	}
	for i := 0; round == 0 && !k.whole && i < len(k.leads); i++ {
		p.tryLead(k, k.leads[i], try)
	}
	// A holder that is drawn is seldom in cache, so each serves for two orders.
	first, second := p.freeHolder(k), p.freeHolder(k)
	found = 0
	for _, h := range [...]state.Row{first, second} {
		if h != 0 && !own {
			if id := p.drawImprovement(k, h); id != 0 {
				try(h, id)
			}
		}
	}
	if len(k.hand) == 0 {
		return best
	}
	if first != 0 && (!own || len(k.hand) > ownWeighed || !k.whole) {
		try(first, defs.BuildingID(k.draw(p.dice.Roll())))
	}
	next := int(luck.Below(uint64(len(k.hand)), p.dice.Roll()))
	walk := func(h state.Row, tries, wanted int) {
		for tries = min(tries, len(k.hand)); h != 0 && tries > 0 && wanted > 0; tries-- {
			if next++; next == len(k.hand) {
				next = 0
			}
			if try(h, defs.BuildingID(k.hand[next].id)) {
				wanted--
			}
		}
	}
	if own {
		walk(second, handSize, ownWeighed)
		return best
	}
	if walk(second, handTried, 1); found == 0 && round == 0 {
		walk(p.freeHolder(k), handSize, 1)
	}
	return best
}

// tryLead tries an item at a few holders, until it is legal at one.
func (p *Planner) tryLead(k *kind, id uint16, try func(state.Row, defs.BuildingID) bool) {
	for tries := min(leadHolders, p.count(k.Scope)); tries > 0; tries-- {
		if h := p.freeHolder(k); h != 0 && try(h, defs.BuildingID(id)) {
			return
		}
	}
}

// legalOrder returns the command to build an item, and judges it.
func (p *Planner) legalOrder(k *kind, h state.Row, id defs.BuildingID) (c verbs.Command, legal, affordable bool) {
	c = verbs.Command{Verb: verbs.Build, Scope: k.Scope, Country: p.country, Holder: h, Item: state.Item{Kind: k.index, ID: id}}
	legal, affordable = p.judge(&c)
	return c, legal, affordable
}

// drawImprovement picks an item that a holder could raise, or one that replaces it. Among
// hundreds of types a blind draw would hardly ever find either.
func (p *Planner) drawImprovement(k *kind, h state.Row) (id defs.BuildingID) {
	key, highest, held := p.dice.Roll(), uint64(0), &p.e.Held[k.index]
	for i, standing := range held.Get(h) {
		if n := &k.notes[standing]; n.heir == 0 && held.At(h, i).Level >= n.maxLevel {
			continue
		}
		// Ranking by hash, not by number, keeps the order of mods out of it.
		if rank := luck.Mix(key, k.Ranks[standing]); rank >= highest {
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
