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

// drawAction draws by weight among some legal actions and a building. Where the weights come
// to less than 1, the rest goes to the building too, or else to doing nothing.
func (p *Planner) drawAction(round int, building plan) plan {
	m := &p.actions
	if len(m.hand) == 0 {
		return building
	}
	p.legal = p.legal[:0]
	next, tries := int(luck.Below(uint64(len(m.hand)), p.dice.Roll())), len(m.hand)
	for ; tries > 0 && len(p.legal) < actionsWeighed; tries-- {
		if next++; next == len(m.hand) {
			next = 0
		}
		p.weighAction(defs.ActionID(m.hand[next].id), round)
	}
	if tries > 0 || !m.whole {
		id := defs.ActionID(m.draw(p.dice.Roll()))
		if !slices.ContainsFunc(p.legal, func(x plan) bool { return x.command.Action == id }) {
			p.weighAction(id, round)
		}
	}
	// Divided so, the weights of a decision cannot overflow.
	const most = fixed.Max / (actionsWeighed + 2)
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

// weighAction adds an action to the legal ones, on a holder that it draws and with the best
// of the arguments that it tries.
func (p *Planner) weighAction(id defs.ActionID, round int) {
	rule := &p.e.Rules.Actions[id]
	if round >= p.rounds(rule.Scope) {
		return
	}
	c := verbs.Command{Verb: verbs.Act, Country: p.country, Action: id, Scope: rule.Scope, Holder: p.drawHolder(rule.Scope)}
	if c.Holder == 0 {
		return
	}
	var best plan
	p.eachArgs(&c, rule.Params, func() {
		if legal, affordable := p.judge(&c); !legal {
			return
		} else if weight := p.actionWeight(&c); !affordable {
			p.wish(&c, weight)
		} else if weight > best.weight {
			best = plan{c, weight}
		}
	})
	if best.weight > 0 {
		p.legal = append(p.legal, best)
	}
}

func (p *Planner) actionWeight(c *verbs.Command) fixed.Num {
	return p.e.Rules.Actions[c.Action].Weight.Of(p.e.With(c.Scope, c.Holder, &c.Args))
}
