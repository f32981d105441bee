package ai

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

const (
	// reserveMonths is how long a stock must last to count as a supply.
	reserveMonths = 24
	// glutMonths is the turnover beyond which a stock is a glut.
	glutMonths = 36
	// provincesSampled is how many stand for the rest in an estimate of payments.
	provincesSampled = 4
)

// budget is what a turn knows of the country's income. Each figure is worked out when it is
// first needed, since most take a pass over the country.
type budget struct {
	// books is by good.
	books []book
	// pending is what the orders under way will take, as of the turn pendingAt.
	pending, order flows
	pendingAt      uint64
	// spent is what the orders that are listed will cost.
	spent flows
}

// book has the country's figures for a good, each with the turn that it is of.
type book struct {
	paid, guess, scripted       fixed.Num
	paidAt, guessAt, scriptedAt uint64
}

func newBudget(r *rules.Rules) budget {
	return budget{books: make([]book, len(r.Goods)), pending: newFlows(r), order: newFlows(r), spent: newFlows(r)}
}

// stock returns what the country will have of a good once the orders that are listed are paid for.
func (p *planner) stock(good defs.GoodID) fixed.Num {
	stock := p.e.Ledger.Holding(p.country, good)
	if p.spent.lines[good].used {
		return stock.Sub(p.spent.of(good))
	}
	return stock
}

// lacks reports whether the country cannot pay a cost in the frame.
func (p *planner) lacks(cost []rules.Price) bool {
	for i := range cost {
		if due := cost[i].Due(p.f); due > 0 && p.stock(cost[i].Good) < due {
			return true
		}
	}
	return false
}

// charge adds a cost in the frame to a bill.
func (p *planner) charge(bill *flows, cost []rules.Price) {
	for i := range cost {
		if due := cost[i].Due(p.f); due > 0 {
			bill.add(cost[i].Good, due)
		}
	}
}

// steady returns the country's constant monthly flows of a good, and the part that is converted.
func (p *planner) steady(good defs.GoodID) (supply, demand, converted fixed.Num) {
	l := &p.e.Ledger
	if i, ok := l.Account(p.country, good); ok {
		return l.Income[i].Plus(l.Output[i]).Num(), l.Demand[i].Num(), l.Output[i].Num()
	}
	return 0, 0, 0
}

// paid returns what stats pay the country of a good in a month.
func (p *planner) paid(good defs.GoodID) fixed.Num {
	if !p.ofStats[good] {
		return 0
	}
	e, b := p.e, &p.books[good]
	if b.paidAt != p.stamp {
		var sum state.Sum
		for _, paying := range e.Paying {
			for _, id := range paying {
				if e.Rules.Stats[id].Pays == good {
					sum = sum.Plus(rules.SumStat(p.f, id, p.country))
				}
			}
		}
		b.paid, b.paidAt = sum.Num(), p.stamp
	}
	return b.paid
}

// guessPaid estimates that from a few of its provinces.
func (p *planner) guessPaid(good defs.GoodID) fixed.Num {
	e, b, provinces := p.e, &p.books[good], p.e.Provinces.Realms.Of(p.country)
	if len(provinces) <= 2*provincesSampled || !p.ofStats[good] {
		return p.paid(good)
	}
	if b.guessAt != p.stamp {
		var sum, sample state.Sum
		for scope, paying := range e.Paying {
			for _, id := range paying {
				if e.Rules.Stats[id].Pays != good {
					continue
				} else if defs.Scope(scope) != defs.ScopeProvince {
					sum = sum.Plus(rules.SumStat(p.f, id, p.country))
					continue
				}
				for i, n := 0, uint64(len(provinces)); i < provincesSampled; i++ {
					sample.Add(rules.ReadStat(p.f, id, provinces[(p.key>>32+uint64(i)*n/provincesSampled)%n]))
				}
			}
		}
		b.guess, b.guessAt = sum.With(sample.Num().MulDiv(fixed.Num(len(provinces)), provincesSampled)).Num(), p.stamp
	}
	return b.guess
}

// income returns all that the country gets of a good in a month, less all that it needs.
func (p *planner) income(good defs.GoodID) fixed.Num { return p.unpaid(good).Add(p.paid(good)) }

// unpaid returns the part of that which stats do not pay.
func (p *planner) unpaid(good defs.GoodID) fixed.Num {
	e, b := p.e, &p.books[good]
	if works := &e.Works[state.Scripted]; b.scriptedAt != p.stamp && works.Len() > 0 && p.scripted[good] {
		p.order.clear()
		names := func(fl rules.Flow) bool { return fl.Good == good }
		for start, end := range works.Of(p.country) {
			for _, w := range works.List[start:end] {
				if inputs, outputs := e.Rules.Recipe(w.Item); slices.ContainsFunc(inputs, names) || slices.ContainsFunc(outputs, names) {
					p.addRecipe(&p.order, w.Holder, w.Item, w.Level, fixed.One)
				}
			}
		}
		b.scripted, b.scriptedAt = p.order.of(good), p.stamp
	} else if b.scriptedAt != p.stamp {
		b.scripted = 0
	}
	supply, demand, _ := p.steady(good)
	return supply.Sub(demand).Add(b.scripted)
}

// committed returns what the orders under way, and those that are listed, will take of a good each month, as a negative number.
func (p *planner) committed(good defs.GoodID) fixed.Num {
	if p.pendingAt != p.stamp {
		p.pending.clear()
		p.pendingAt = p.stamp
		for i := range p.kinds {
			k := &p.kinds[i]
			for j := 0; p.e.Held[k.index].Open && j < p.count(k.Scope); j++ {
				h := p.holder(k.Scope, uint64(j))
				if id, _ := p.e.Ordered(k.index, h); id != 0 {
					p.order.clear()
					p.measureOrder(&p.order, h, state.Item{Kind: k.index, ID: id})
					p.commit(&p.order)
				}
			}
		}
		for i := range p.orders {
			p.order.clear()
			p.measureCommand(&p.order, &p.orders[i].command)
			p.commit(&p.order)
		}
	}
	return p.pending.of(good)
}

// commit counts what an order takes among those under way, if this turn has counted them.
func (p *planner) commit(order *flows) {
	if p.pendingAt != p.stamp {
		return
	}
	for _, good := range order.goods {
		p.pending.add(good, min(0, order.of(good)))
	}
}

// spare estimates how much more of a good the country could use each month: its
// steady surplus, and its reserves spread over two years.
func (p *planner) spare(good defs.GoodID) fixed.Num {
	supply, demand, converted := p.steady(good)
	return max(0, supply.Sub(demand)).Add(max(0, p.stock(good).Sub(converted)) / reserveMonths)
}

// glut returns 1, or less in proportion as the stock of a good is over glutMonths of its
// turnover, counting so much more a month.
func (p *planner) glut(good defs.GoodID, more fixed.Num) fixed.Num {
	supply, demand, _ := p.steady(good)
	stock, enough := p.stock(good), max(supply, demand).Add(more).MulInt(glutMonths)
	if stock > enough {
		enough = enough.Add(p.paid(good).Abs().MulInt(glutMonths))
	}
	if stock <= enough {
		return fixed.One
	}
	return enough.Div(stock)
}
