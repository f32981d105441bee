package ai

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
)

// actionsWeighed is how many legal actions of the hand a decision draws among.
const actionsWeighed = 8

// mostLegal counts the leads and the one drawn by weight too.
const mostLegal = actionsWeighed + mostLeads + 1

// drawAction draws by weight among some legal actions and a building. Where the weights come
// to less than 1, the rest goes to the building too, or else to doing nothing.
func (p *Planner) drawAction(round int, building plan) plan {
	m := &p.actions
	if len(m.hand)+len(m.leads) == 0 {
		return building
	}
	p.legal = p.legal[:0]
	if round == 0 {
		for _, id := range m.leads {
			p.weighAction(defs.ActionID(id), round, leadHolders)
		}
	}
	enough := len(p.legal) + actionsWeighed
	next, tries := int(luck.Below(uint64(len(m.hand)), p.dice.Roll())), len(m.hand)
	for ; tries > 0 && len(p.legal) < enough; tries-- {
		if next++; next == len(m.hand) {
			next = 0
		}
		p.weighAction(defs.ActionID(m.hand[next].id), round, 1)
	}
	if tries > 0 || !m.whole {
		p.weighAction(defs.ActionID(m.draw(p.dice.Roll())), round, 1)
	}
	// Divided so, the weights of a decision cannot overflow.
	const most = fixed.Max / (mostLegal + 1)
	total := min(building.weight, most)
	for i := range p.legal {
		total += min(p.legal[i].weight, most)
	}
	left := fixed.Num(luck.Below(uint64(max(total, fixed.One)), p.dice.Roll()))
	for i := range p.legal {
		if left -= min(p.legal[i].weight, most); left < 0 {
			return p.legal[i]
		}
	}
	return building
}

// weighAction adds an action to the legal ones, with the best of the arguments that it tries. It
// draws so many holders, until it is legal at one.
func (p *Planner) weighAction(id defs.ActionID, round, holders int) {
	rule := &p.e.Rules.Actions[id]
	rounds := p.rounds(rule.Scope)
	if round >= rounds || slices.ContainsFunc(p.legal, func(x plan) bool { return x.command.Action == id }) {
		return
	}
	c := verbs.Command{Verb: verbs.Act, Country: p.country, Action: id, Scope: rule.Scope}
	var best plan
	found := false
	for i := min(holders, p.count(rule.Scope)); i > 0 && !found; i-- {
		if c.Holder = p.drawHolder(rule.Scope); c.Holder == 0 {
			continue
		}
		p.eachArgs(&c, p.lap*uint64(rounds)+uint64(round), func() {
			// A weight is most often cheaper to work out than a condition, and often 0.
			if p.actionWeight(&c) <= best.weight {
				return
			}
			legal, affordable := p.judge(&c)
			if found = found || legal; !legal {
				return
			}
			if weight := p.appraiseAction(&c).weight; !affordable {
				p.wish(&c, weight)
			} else if weight > best.weight {
				best = plan{c, weight}
			}
		})
	}
	if best.weight > 0 {
		p.legal = append(p.legal, best)
	}
}

func (p *Planner) actionWeight(c *verbs.Command) fixed.Num {
	return p.e.Rules.Actions[c.Action].Weight.Of(p.e.With(c.Scope, c.Holder, &c.Args))
}
