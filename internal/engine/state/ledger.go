package state

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
)

// Ledger has an account for each country in each good that is in use. The account
// of country c in the good at slot s is at index Row(c)+s of every column. Rows have
// room for more goods, and after the last comes one account that stays empty.
type Ledger struct {
	Pool
	// Goods is by slot.
	Goods []defs.GoodID
	// slots is by good: its slot plus one, or 0.
	slots       []uint16
	rows, width int

	Stock []fixed.Num
	// Loose has the stocks, other than 0, of the goods that are not in use.
	Loose Store[defs.GoodID, fixed.Num]
	// Income, Demand and Output total the constant monthly flows: what needs no
	// input, and what the buildings that do need input take and give at full share.
	Income, Demand, Output []Sum
	// Next is where the monthly economy writes the stocks to come, and Paid what
	// scattered stats pay.
	Next []fixed.Num
	Paid []Sum
}

// NewLedger returns a ledger with no goods in use, and no room for any.
func NewLedger(countries, defined int) Ledger {
	l := Ledger{slots: make([]uint16, defined+1)}
	l.Reserve(countries)
	return l
}

// Len returns the number of goods in use.
func (l *Ledger) Len() int { return len(l.Goods) }

// Cap returns how many goods fit.
func (l *Ledger) Cap() int { return l.width }

// Reserve makes room for the countries up to a number.
func (l *Ledger) Reserve(countries int) { l.arrange(max(l.rows, countries+1), l.width) }

// SetCap gives the rows room for that many goods, which is no fewer than are in use.
func (l *Ledger) SetCap(goods int) { l.arrange(l.rows, goods) }

func (l *Ledger) arrange(rows, width int) {
	if rows == l.rows && width == l.width {
		return
	}
	for _, column := range [...]*[]Sum{&l.Income, &l.Demand, &l.Output, &l.Paid} {
		*column = arranged(l, *column, rows, width)
	}
	l.Stock, l.Next = arranged(l, l.Stock, rows, width), arranged(l, l.Next, rows, width)
	l.rows, l.width, l.Goods = rows, width, append(make([]defs.GoodID, 0, width), l.Goods...)
}

func arranged[T any](l *Ledger, column []T, rows, width int) []T {
	moved := make([]T, rows*width+1)
	for row := range l.rows {
		copy(moved[row*width:], column[row*l.width:][:len(l.Goods)])
	}
	return moved
}

// Row returns the index of a country's first account.
func (l *Ledger) Row(c Row) int { return int(c) * l.width }

// Slot returns the slot of a good, or -1 if it is not in use.
func (l *Ledger) Slot(good defs.GoodID) int32 { return int32(l.slots[good]) - 1 }

// Account returns the index of a country's account in a good, if that is in use. Otherwise
// it returns that of the empty account, which may be read.
func (l *Ledger) Account(c Row, good defs.GoodID) (int, bool) {
	if slot := int(l.slots[good]); slot != 0 {
		return l.Row(c) + slot - 1, true
	}
	return len(l.Stock) - 1, false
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

// Open brings into use a good that is not, and has no loose stock. There must be room.
func (l *Ledger) Open(good defs.GoodID) {
	l.Goods = append(l.Goods, good)
	l.slots[good] = uint16(len(l.Goods))
}
