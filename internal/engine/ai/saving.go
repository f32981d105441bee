package ai

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
)

const (
	// goalsKept is how many orders that it cannot pay for a turn keeps in mind.
	goalsKept = 4
	// A country waits patience months for each time over that a goal outweighs what it could
	// have now, and never more than longestWait.
	patience    = 6
	longestWait = 120
)

// wish keeps in mind a legal command that the country cannot pay for, or a lead.
func (p *Planner) wish(c *verbs.Command, weight fixed.Num) {
	// The same thing for several holders would crowd out the rest.
	if i := slices.IndexFunc(p.goals, func(g plan) bool { return g.command.Item == c.Item && g.command.Action == c.Action }); i >= 0 {
		if p.goals[i].weight >= weight {
			return
		}
		p.goals = slices.Delete(p.goals, i, i+1)
	}
	i := len(p.goals)
	for i > 0 && p.goals[i-1].weight < weight {
		i--
	}
	if weight > 0 && i < goalsKept {
		p.goals = slices.Insert(p.goals[:min(len(p.goals), goalsKept-1)], i, plan{*c, weight})
	}
}

// savesFor returns the index of the goal for which the country would rather keep what a pick costs, or -1.
func (p *Planner) savesFor(pick *plan) int {
	if len(verbs.TermsOf(&p.e.World, pick.command).Cost) == 0 {
		return -1
	}
	p.scout()
	for i := range p.goals {
		goal := &p.goals[i]
		if goal.weight <= pick.weight {
			break
		}
		months := min(goal.weight.Sub(pick.weight).Div(pick.weight).MulInt(patience), longestWait*fixed.One)
		if months >= fixed.One && p.delays(&pick.command, &goal.command) && p.payableIn(&goal.command, months) {
			return i
		}
	}
	return -1
}

// delays reports whether paying for one command leaves too little of some good for another.
func (p *Planner) delays(c, goal *verbs.Command) bool {
	w := &p.e.World
	cost, wanted := verbs.TermsOf(w, *c).Cost, verbs.TermsOf(w, *goal).Cost
	for i := range cost {
		for j := range wanted {
			if cost[i].Good != wanted[j].Good {
				continue
			}
			spent := cost[i].Due(verbs.TermsOf(w, *c).Frame)
			if spent > 0 && w.Ledger.Holding(p.country, cost[i].Good).Sub(spent) < wanted[j].Due(verbs.TermsOf(w, *goal).Frame) {
				return true
			}
		}
	}
	return false
}

// payableIn reports whether the country's income would pay for a command within so many months.
func (p *Planner) payableIn(c *verbs.Command, months fixed.Num) bool {
	w := &p.e.World
	cost := verbs.TermsOf(w, *c).Cost
	for i := range cost {
		due := cost[i].Due(verbs.TermsOf(w, *c).Frame)
		if lack := due.Sub(w.Ledger.Holding(p.country, cost[i].Good)); due > 0 && lack > 0 && p.income(cost[i].Good).Mul(months) < lack {
			return false
		}
	}
	return true
}
