package ai

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
)

const (
	// A stock that will be gone in ruinMonths is running out.
	ruinMonths = 12
	// In debt, a turn inspects so many holders for each decision, and otherwise one in all.
	inspectedInDebt = 4
	// itemsInspected bounds the items that are measured at one holder.
	itemsInspected = 8
)

// shed goes through the country's holders in turn, and lists the demolition of one item that ruins it.
func (p *planner) shed() {
	e, debt := p.e, p.inDebt()
	for _, i := range p.demolishable {
		k := &p.kinds[i]
		if !e.Held[k.index].Open || !debt && !k.mayLose {
			continue
		}
		n := uint64(1)
		if debt {
			n = uint64(min(p.count(k.Scope), inspectedInDebt*p.roundsFor(k.Scope)))
		}
		for j := range n {
			if c, ruinous := p.inspect(k, p.holder(k.Scope, p.lap*n+j), debt); ruinous {
				p.list(&c)
				return
			}
		}
	}
}

// inDebt reports whether the country has less than none of a good that stats pay.
func (p *planner) inDebt() bool {
	owed := func(id defs.StatID) bool { return p.stock(p.e.Rules.Stats[id].Pays) < 0 }
	return slices.ContainsFunc(p.e.Paying, func(paying []defs.StatID) bool { return slices.ContainsFunc(paying, owed) })
}

// inspect returns the command to demolish a ruinous item of a holder, if it finds one.
func (p *planner) inspect(k *kind, h state.Row, debt bool) (c verbs.Command, found bool) {
	if h == 0 {
		return c, false
	}
	held, highest := p.e.Held[k.index].Get(h), uint64(0)
	for _, id := range held {
		if !debt && !k.notes[id].mayLose {
			continue
		}
		// Ranking by hash, not by number, keeps the order of mods out of it.
		rank, item := luck.Mix(p.key, k.Ranks[id]), state.Item{Kind: k.index, ID: id}
		if rank >= highest && luck.Below(uint64(len(held)), rank) < itemsInspected && p.ruins(h, item) != 0 {
			c, found, highest = verbs.Command{Verb: verbs.Demolish, Scope: k.Scope, Country: p.country, Holder: h, Item: item}, true, rank
		}
	}
	return c, found
}

// ruins returns a good of which an item takes what the country cannot give, or 0. Either the
// country owes the good and earns none, or it is running out and the item is an unwanted loss.
// It leaves the flows of demolishing it in p.change.
func (p *planner) ruins(h state.Row, item state.Item) defs.GoodID {
	e, freed, level := p.e, &p.change, p.e.Level(h, item)
	freed.clear()
	p.measure(freed, h, item, level, 0)
	var saved state.Sum
	for _, good := range freed.goods {
		saved.Add(freed.of(good).Mul(p.price(good)))
	}
	weight := e.Rules.Item(item).Weight
	loss := saved.Num() > 0 && (weight == nil || weight.Of(rules.At(p.f, e.Held[item.Kind].Scope, h, level)) <= 0)
	for _, good := range freed.goods {
		stock := p.stock(good)
		if freed.of(good) <= 0 || stock >= 0 && !loss {
			continue
		}
		if income := p.income(good); income <= 0 && stock.Add(income.MulInt(ruinMonths)) < 0 {
			return good
		}
	}
	return 0
}
