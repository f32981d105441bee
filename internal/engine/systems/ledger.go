package systems

import (
	"cmp"
	"math"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
)

// spareGoods is the least room that a ledger keeps for goods that rules name and nothing uses yet.
const spareGoods = 64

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
func fitLedger(e *Engine) {
	used, unused := e.Ledger.Len(), 0
	for _, good := range e.Rules.Stocked {
		unused += only(e.Ledger.Slot(good) < 0, 1)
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
