package genesis

import (
	"cmp"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/worldgen"
)

type ticket[ID ~uint16] struct {
	number ID
	id     string
	weight fixed.Num
}

// lottery draws definitions by weight. Its tickets are in order of string ID.
type lottery[ID ~uint16] struct {
	tickets []ticket[ID]
	totals  []uint64
}

func newLottery[ID ~uint16](tickets []ticket[ID]) lottery[ID] {
	tickets = slices.DeleteFunc(tickets, func(t ticket[ID]) bool { return t.weight <= 0 })
	slices.SortFunc(tickets, func(a, b ticket[ID]) int { return cmp.Compare(a.id, b.id) })
	weights := make([]int64, len(tickets))
	for i, t := range tickets {
		weights[i] = int64(t.weight)
	}
	return lottery[ID]{tickets, worldgen.RunningTotals(weights)}
}

// noTicket is the index of no ticket.
const noTicket = -1

// draw returns the index of a ticket other than except, or noTicket.
func (l lottery[ID]) draw(dice worldgen.Dice, except int) int {
	if len(l.tickets) == 0 {
		return noTicket
	}
	var from, to uint64
	if except > 0 {
		from = l.totals[except-1]
	}
	if except != noTicket {
		to = l.totals[except]
	}
	total := l.totals[len(l.totals)-1] - (to - from)
	if total == 0 {
		return noTicket
	}
	n := dice.Below(total)
	if n >= from {
		n += to - from
	}
	i, _ := slices.BinarySearch(l.totals, n+1)
	return i
}

// printTickets sets up the lotteries. They stay empty without a [generate] table.
func (b *builder) printTickets() {
	if b.set.Generate == nil {
		return
	}
	var all, land []ticket[defs.TerrainID]
	for number, t := range b.set.Terrains.All() {
		all = append(all, ticket[defs.TerrainID]{number, t.ID, t.Weight})
		if !barren(t) {
			land = append(land, all[len(all)-1])
		}
	}
	var goods []ticket[defs.GoodID]
	for number, g := range b.set.Goods.All() {
		goods = append(goods, ticket[defs.GoodID]{number, g.ID, g.Weight})
	}
	b.anyTerrain, b.landTerrain, b.tradeGoods = newLottery(all), newLottery(land), newLottery(goods)
}
