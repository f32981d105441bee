package state

import (
	"iter"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
)

// Payments is a pool that gives each holder a short list of amounts, in ascending order of their goods.
type Payments struct {
	Pool
	// first is by holder. Payment 0 ends a list.
	first []int32
	all   []payment
	free  int32
	used  int
}

type payment struct {
	amount fixed.Num
	next   int32
	good   defs.GoodID
}

// Reserve makes room for the rows below size, and for capacity payments in all.
func (p *Payments) Reserve(size, capacity int) {
	if p.first = Lengthen(p.first, size); p.all == nil || capacity > p.Cap() {
		p.all = append(make([]payment, 0, 1+capacity), Lengthen(p.all, 1)...)
	}
}

// Len returns the number of payments.
func (p *Payments) Len() int { return p.used }

// Cap returns how many payments fit.
func (p *Payments) Cap() int { return max(0, cap(p.all)-1) }

// Add adds to what a holder has paid of a good. There must be room for one more payment.
func (p *Payments) Add(h Row, good defs.GoodID, amount fixed.Num) {
	link := &p.first[h]
	for *link != 0 && p.all[*link].good < good {
		link = &p.all[*link].next
	}
	if paid := &p.all[*link]; *link != 0 && paid.good == good {
		paid.amount = paid.amount.Add(amount)
		return
	}
	i := p.free
	if i == 0 {
		i = int32(len(p.all))
		p.all = p.all[:i+1]
	}
	p.free = p.all[i].next
	p.all[i], *link = payment{amount, *link, good}, i
	p.used++
}

// Of yields what a holder has paid.
func (p *Payments) Of(h Row) iter.Seq2[defs.GoodID, fixed.Num] {
	return func(yield func(defs.GoodID, fixed.Num) bool) {
		if p.used == 0 {
			return
		}
		for i := p.first[h]; i != 0; i = p.all[i].next {
			if !yield(p.all[i].good, p.all[i].amount) {
				return
			}
		}
	}
}

// Clear forgets what a holder has paid.
func (p *Payments) Clear(h Row) {
	for p.first[h] != 0 {
		i := p.first[h]
		p.first[h], p.all[i].next, p.free = p.all[i].next, p.free, i
		p.used--
	}
}
