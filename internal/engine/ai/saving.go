package ai

import (
	"cmp"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
)

const (
	// A turn keeps up to mostWishes in mind, and then only the wishesKept weightiest.
	mostWishes = 24
	wishesKept = 4
	// A country waits patience months for each time over that a goal outweighs what it could
	// have now, and never more than longestWait.
	patience    = 6
	longestWait = 120
	// A wait of up to shortWait months is judged by a sample of the income.
	shortWait = 12
)

// savings is what a turn might save up for.
type savings struct {
	wishes []wish
	// scouted says that they include the leads.
	scouted bool
	// bill is the cost of the order that is in question.
	bill flows
}

// wish is a legal command that the country cannot pay for, or a lead. Most never stand in the way of
// an order, so until it is weighed its weight is only the most that it can be.
type wish struct {
	plan
	weighed bool
}

func newSavings(r *rules.Rules) savings {
	return savings{wishes: make([]wish, 0, mostWishes), bill: newFlows(r)}
}

func (s *savings) forgetWishes() { s.wishes, s.scouted = s.wishes[:0], false }

// wish keeps a command in mind that weighs so much at most.
func (p *planner) wish(c verbs.Command, most fixed.Num) {
	// The same action for several holders would crowd out the rest.
	for i := range p.wishes {
		if w := &p.wishes[i]; c.Verb == verbs.Act && w.command.Action == c.Action {
			if most > w.weight {
				*w = wish{plan: plan{c, most}}
			}
			return
		}
	}
	if len(p.wishes) == mostWishes {
		for i := range p.wishes {
			p.weighWish(&p.wishes[i])
		}
		slices.SortStableFunc(p.wishes, func(a, b wish) int { return cmp.Compare(b.weight, a.weight) })
		p.wishes = p.wishes[:wishesKept]
	}
	p.wishes = append(p.wishes, wish{plan: plan{c, most}})
}

func (p *planner) weighWish(w *wish) {
	if !w.weighed {
		w.weight, w.weighed = p.weigh(&w.command), true
	}
}

// savesFor returns the weightiest wish for which the country would rather keep what a pick costs, or nil.
func (p *planner) savesFor(pick *plan) (goal *wish) {
	p.bill.clear()
	if p.charge(&p.bill, p.terms(&pick.command)); len(p.bill.goods) == 0 {
		return nil
	}
	p.scout()
	least := pick.weight
	for i := range p.wishes {
		w := &p.wishes[i]
		if w.weight <= least || !p.delays(&w.command) {
			continue
		}
		if p.weighWish(w); w.weight <= least {
			continue
		}
		months := min(w.weight.Sub(pick.weight).Div(pick.weight).MulInt(patience), longestWait*fixed.One)
		if months >= fixed.One && p.payableIn(&w.command, months) {
			goal, least = w, w.weight
		}
	}
	return goal
}

// delays reports whether paying the bill leaves too little of some good for a command.
func (p *planner) delays(c *verbs.Command) bool {
	cost := p.terms(c)
	for i := range cost {
		if good := cost[i].Good; p.bill.lines[good].used && p.stock(good).Sub(p.bill.of(good)) < cost[i].Due(p.f) {
			return true
		}
	}
	return false
}

// payableIn reports whether the country's income would pay for a command within so many months.
// It judges the goods that stats pay last, since that takes longest.
func (p *planner) payableIn(c *verbs.Command, months fixed.Num) bool {
	cost := p.terms(c)
	for _, paid := range [...]bool{false, true} {
		for i := range cost {
			good := cost[i].Good
			if p.ofStats[good] != paid {
				continue
			}
			due := cost[i].Due(p.f)
			if lack := due.Sub(p.stock(good)); due > 0 && lack > 0 {
				if !p.earns(good, lack, months) {
					return false
				}
				p.terms(c) // working out the income moves the frame
			}
		}
	}
	return true
}

// earns reports whether the country will get so much of a good within so many months. A sample of its
// provinces decides, unless that would make it give up a long wait: a few may pay most of its income.
func (p *planner) earns(good defs.GoodID, amount, months fixed.Num) bool {
	if enough := p.unpaid(good).Add(p.guessPaid(good)).Mul(months) >= amount; enough || months <= shortWait*fixed.One {
		return enough
	}
	return p.income(good).Mul(months) >= amount
}
