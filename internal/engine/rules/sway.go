package rules

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// StatSet has a bit for each stat. Some share one, so it may seem to hold more than it does.
type StatSet uint64

// AllStats holds every stat.
const AllStats = ^StatSet(0)

func statBit(id defs.StatID) StatSet { return 1 << (id % 64) }

// noteSways finds which stats each stat rests on, and which the recipes of each scope do. So a
// [Trial] need not work out what it cannot change.
func (c *compiler) noteSways() {
	var (
		ofNode   func(root *script.Node) StatSet
		ofPrices StatSet
		priced   bool
	)
	ofScripts := func(scripts ...*defs.Script) (set StatSet) {
		for _, s := range scripts {
			if s != nil {
				set |= ofNode(root(s))
			}
		}
		return set
	}
	// What is still being worked out counts as all, since prices can lead in a circle.
	ofStat := func(id defs.StatID) StatSet {
		stat := &c.Stats[id]
		if stat.RestsOn == 0 {
			stat.RestsOn = AllStats
			stat.RestsOn = statBit(id) | ofScripts(c.readsOf[id]...)
		}
		return stat.RestsOn
	}
	ofNode = func(root *script.Node) (set StatSet) {
		for n := range root.All() {
			switch {
			case n.Op != script.OpHost:
			case n.Code == dialect.Stat:
				set |= ofStat(defs.StatID(n.Value))
			case n.Code == dialect.TravelDays:
				return AllStats
			case n.Code == dialect.Price && priced:
				set |= ofPrices
			case n.Code == dialect.Price:
				var all StatSet
				ofPrices, priced = AllStats, true
				for _, good := range c.Set.Goods.All() {
					all |= ofScripts(good.PriceAmount)
				}
				ofPrices, set = all, set|all
			}
		}
		return set
	}
	for id := range c.Set.Stats.All() {
		ofStat(id)
	}
	for _, flow := range c.scriptedFlows {
		c.Scopes[flow.scope].RecipesRestOn |= ofNode(flow.root)
	}
}

// Changes returns the stats to which the trial gives bonuses, and those of them that go beyond its source.
func (t *Trial) Changes() (all, outward StatSet) {
	for _, x := range t.tried {
		bit := statBit(x.bonus.Stat)
		if all |= bit; x.bonus.Column != state.Own || x.row != t.source {
			outward |= bit
		}
	}
	return all, outward
}
