package state

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
)

// Ledger has an account for each country in each good that is in use. The account
// of country c in the good at slot s is at index c×len(Goods)+s of every column.
type Ledger struct {
	// Goods is by slot.
	Goods []defs.GoodID
	// slots is by good: its slot plus one, or 0.
	slots []uint16
	rows  int

	Stock []fixed.Num
	// Loose has the stocks, other than 0, of the goods that are not in use.
	Loose Store[defs.GoodID, fixed.Num]
	// Income, Demand and Output total the constant monthly flows: what needs no
	// input, and what the buildings that do need input take and give at full share.
	Income, Demand, Output []Sum
	// Next is where the monthly economy writes the stocks to come.
	Next []fixed.Num
}

// NewLedger returns a ledger with the goods in use at slots 0 onward.
func NewLedger(countries, defined int, inUse []defs.GoodID) Ledger {
	l := Ledger{slots: make([]uint16, defined+1), rows: countries + 1}
	l.Open(inUse...)
	return l
}

// Reserve makes room for the countries up to a number.
func (l *Ledger) Reserve(countries int) {
	l.rows = max(l.rows, countries+1)
	n := l.rows * len(l.Goods)
	l.Stock, l.Next = Lengthen(l.Stock, n), Lengthen(l.Next, n)
	l.Income, l.Demand, l.Output = Lengthen(l.Income, n), Lengthen(l.Demand, n), Lengthen(l.Output, n)
}

// Row returns the index of a country's first account.
func (l *Ledger) Row(c Row) int { return int(c) * len(l.Goods) }

// Account returns the index of a country's account in a good, if it is in use.
func (l *Ledger) Account(c Row, good defs.GoodID) (int, bool) {
	slot := int(l.slots[good])
	return l.Row(c) + slot - 1, slot != 0
}

// Holding returns a country's stock of a good.
func (l *Ledger) Holding(c Row, good defs.GoodID) fixed.Num {
	if i, ok := l.Account(c, good); ok {
		return l.Stock[i]
	}
	if stock := l.Loose.Find(c, good); stock != nil {
		return *stock
	}
	return 0
}

// AppendStocked appends the goods of which a country's stock is not 0, in ascending order.
func (l *Ledger) AppendStocked(goods []Row, c Row) []Row {
	start := len(goods)
	for slot, stock := range l.Stock[l.Row(c):][:len(l.Goods)] {
		if stock != 0 {
			goods = append(goods, Row(l.Goods[slot]))
		}
	}
	for _, good := range l.Loose.Get(c) {
		goods = append(goods, Row(good))
	}
	slices.Sort(goods[start:])
	return goods
}

// Open brings goods into use, before any has a loose stock. If any is new it allocates, and moves every account.
func (l *Ledger) Open(goods ...defs.GoodID) {
	before := len(l.Goods)
	for _, good := range goods {
		if l.slots[good] == 0 {
			l.Goods = append(l.Goods, good)
			l.slots[good] = uint16(len(l.Goods))
		}
	}
	after := len(l.Goods)
	if after == before {
		return
	}
	for _, column := range []*[]Sum{&l.Income, &l.Demand, &l.Output} {
		widen(column, l.rows, before, after)
	}
	widen(&l.Stock, l.rows, before, after)
	widen(&l.Next, l.rows, before, after)
}

func widen[T any](column *[]T, rows, before, after int) {
	wide := make([]T, rows*after)
	for row := range rows {
		copy(wide[row*after:], (*column)[row*before:][:before])
	}
	*column = wide
}
