package systems

import (
	"cmp"
	"math"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
)

// A ledger keeps room for goods that rules name and nothing uses yet: for spareGoods, or as many
// as are in use. Where there are over manyGoods, it keeps leastGoods beyond what awake rules name.
const spareGoods, manyGoods, leastGoods = 64, 256, 8

// UseGood gives a good its accounts, if it has none. It must have no loose stock.
func UseGood(e *Engine, good defs.GoodID) {
	if e.Ledger.Slot(good) < 0 {
		openGood(e, good)
	}
}

func openGood(e *Engine, good defs.GoodID) {
	l := &e.Ledger
	if l.Len() == l.Cap() {
		resizeLedger(e, e.grow(&l.Pool, l.Len()))
	}
	l.Open(good)
	// Slots follow history, which no observer may see.
	rank := func(good defs.GoodID) int32 { return cmp.Or(e.Rules.Goods[good].Named, math.MaxInt32) }
	i := len(e.announced)
	for i > 0 && rank(e.announced[i-1]) > rank(good) {
		i--
	}
	e.announced = slices.Insert(e.announced, i, good)
}

// fitLedger leaves a world that has been made room for more of the goods that rules name.
func fitLedger(e *Engine, likely map[rules.Use]bool) {
	used, unused, awake := e.Ledger.Len(), 0, 0
	for _, good := range e.Rules.Stocked {
		if e.Ledger.Slot(good) < 0 {
			unused++
			awake += only(likely[rules.Use{Way: rules.Stocks, ID: uint16(good)}], 1)
		}
	}
	if unused > manyGoods {
		unused = min(unused, awake+leastGoods)
	}
	resizeLedger(e, used+min(unused, max(used, spareGoods)))
}

func resizeLedger(e *Engine, goods int) {
	e.Ledger.SetCap(goods)
	e.announced = room(e.announced, goods)
	for i := range e.team.workers {
		e.team.workers[i].accounts = newAccounts(goods)
	}
}
