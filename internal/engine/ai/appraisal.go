package ai

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
)

const (
	// horizon makes a building that repays its cost in ten years weigh 1.
	horizon = 120
	// leastWeight passes over what would take more than fifty years.
	leastWeight = fixed.One / 5
)

// objection is what lowered a weight, or took it away.
type objection uint8

const (
	unopposed objection = iota
	unwanted
	outweighed
	noGain
	tooSlow
	shortOfInput
	tooMuchUpkeep
)

// appraisal is the weight of a build order, and how it came about.
type appraisal struct {
	weight fixed.Num
	// gain is the worth of a month, and cost that of the price. Neither is known with an ai_weight.
	gain, cost fixed.Num
	objection  objection
	// good is what the objection is about.
	good defs.GoodID
}

func weightOf(gain, cost fixed.Num) fixed.Num { return gain.MulInt(horizon).Div(max(cost, fixed.One)) }

// appraise weighs a build order by the item's own ai_weight, or else by what it would add
// to the country's income over the horizon, for its cost. It leaves the flows in p.change.
func (p *planner) appraise(h state.Row, item state.Item) (a appraisal) {
	e, rule, change := p.e, p.e.Rules.Item(item), &p.change
	change.clear()
	scope := e.Held[item.Kind].Scope
	f := rules.At(p.f, scope, h, e.Level(h, item)+1)
	if rule.Weight != nil {
		if a.weight = rule.Weight.Of(f); a.weight <= 0 {
			return appraisal{objection: unwanted}
		}
		// What it has of a single kind stays, unless the other is wanted more.
		if old := p.displaced(h, item); old.ID != 0 && e.Rules.Kinds[old.Kind].Single {
			if present := e.Rules.Item(old).Weight; present != nil && present.Of(rules.At(p.f, scope, h, e.Level(h, old))) >= a.weight {
				return appraisal{objection: outweighed}
			}
		}
		p.measureOrder(change, h, item)
	} else {
		for i := range rule.Cost {
			a.cost = a.cost.Add(rule.Cost[i].Due(f).Mul(p.price(rule.Cost[i].Good)))
		}
		p.measureOrder(change, h, item)
		var gain state.Sum
		for _, good := range change.goods {
			if amount := change.of(good); amount != 0 {
				gain.Add(amount.Mul(p.price(good)).Mul(p.appetite(rule, good, amount)))
			}
		}
		if a.gain = gain.Num(); a.gain <= 0 {
			a.objection = noGain
			return a
		}
		if a.weight = weightOf(a.gain, a.cost); a.weight < leastWeight {
			a.weight, a.objection = 0, tooSlow
			return a
		}
	}
	p.heedNeeds(&a)
	if rule.Weight == nil && a.weight < leastWeight {
		a.weight = 0
	}
	return a
}

// appraiseAction takes an action's weight, and heeds the upkeep that its script would add.
// It leaves the flows in p.change.
func (p *planner) appraiseAction(c *verbs.Command, weight fixed.Num) appraisal {
	a := appraisal{weight: weight}
	if p.change.clear(); weight <= 0 {
		return appraisal{objection: unwanted}
	}
	p.measureCommand(&p.change, c)
	p.heedNeeds(&a)
	return a
}

// weigh appraises a command of either sort.
func (p *planner) weigh(c *verbs.Command) fixed.Num {
	if c.Verb == verbs.Act {
		return p.appraiseAction(c, p.actionWeight(c)).weight
	}
	return p.appraise(c.Holder, c.Item).weight
}

// measureCommand adds what an order or an action would change each month.
func (p *planner) measureCommand(t *flows, c *verbs.Command) {
	if c.Verb == verbs.Build {
		p.measureOrder(t, c.Holder, c.Item)
	} else if c.Verb == verbs.Act && p.e.Rules.Actions[c.Action].Rehearsal != nil {
		p.measureScript(t, rules.With(p.f, c.Scope, c.Holder, &c.Args), p.e.Rules.Actions[c.Action].Rehearsal)
	}
}

// heedNeeds lowers a weight for what the order would take each month.
func (p *planner) heedNeeds(a *appraisal) {
	full := a.weight
	for _, good := range p.change.goods {
		need := p.change.of(good).Neg()
		if need <= 0 {
			continue
		}
		input := p.change.lines[good].input
		if p.change.lines[good].paid || input && p.paid(good) != 0 {
			if p.income(good).Add(p.committed(good)) <= need {
				a.weight, a.objection, a.good = 0, tooMuchUpkeep, good
				return
			}
		} else if spare := p.spare(good); input && spare < need {
			// Whatever it cannot get, it takes from the country's other buildings.
			if weight := full.MulDiv(max(0, spare.MulInt(2).Sub(need)), need); weight < a.weight {
				a.weight, a.objection, a.good = weight, shortOfInput, good
			}
		}
	}
}

func (p *planner) price(good defs.GoodID) fixed.Num { return rules.PriceOf(p.f, p.country, good) }

// appetite returns the share of its price that more or less of a good is worth to the country.
// There is no glut of what the item itself is paid in.
func (p *planner) appetite(rule *rules.Item, good defs.GoodID, amount fixed.Num) fixed.Num {
	for i := range rule.Cost {
		if rule.Cost[i].Good == good {
			return fixed.One
		}
	}
	return p.glut(good, amount.Abs())
}
