package ai

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
)

// actionsWeighed is how many legal actions of the hand a decision draws among.
const actionsWeighed = 8

// mostLegal counts the leads and the one drawn by weight too.
const mostLegal = actionsWeighed + mostLeads + 1

// drawAction draws by weight among some legal actions and a building. Where the weights come
// to less than 1, the rest goes to the building too, or else to doing nothing.
func (p *planner) drawAction(round int, building *plan) *plan {
	m := &p.actions
	if len(m.dealt)+len(m.leads) == 0 {
		return building
	}
	p.legal = p.legal[:0]
	if round == 0 {
		for _, id := range m.leads {
			p.weighAction(defs.ActionID(id), round, leadHolders, true)
		}
	}
	enough := len(p.legal) + actionsWeighed
	next, tries := int(luck.Below(uint64(len(m.dealt)), p.dice.Roll())), len(m.dealt)
	for ; tries > 0 && len(p.legal) < enough; tries-- {
		if next++; next == len(m.dealt) {
			next = 0
		}
		// A lead of the country itself has no other holder to be tried at.
		if id := m.dealt[next].id; p.e.Rules.Actions[id].Scope != defs.ScopeCountry || round == 0 && !slices.Contains(m.leads, id) {
			p.weighAction(defs.ActionID(id), round, 1, true)
		}
	}
	if tries > 0 || !m.whole {
		p.weighAction(defs.ActionID(m.draw(p.dice.Roll())), round, 1, false)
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
			return &p.legal[i]
		}
	}
	return building
}

// weighAction adds an action to the legal ones, with the best of the arguments that it tries. It
// tries so many holders, until it is legal at one. Open says that the turn has found it open to the country.
func (p *planner) weighAction(id defs.ActionID, round, holders int, open bool) {
	rule := &p.e.Rules.Actions[id]
	rounds := p.roundsFor(rule.Scope)
	if round >= rounds {
		return
	}
	for i := range p.legal {
		if p.legal[i].command.Action == id {
			return
		}
	}
	c := verbs.Command{Verb: verbs.Act, Country: p.country, Action: id, Scope: rule.Scope}
	sure := open && rule.Decided
	place, best, found := len(p.legal), fixed.Num(0), false
	for i := 0; i < min(holders, p.count(rule.Scope)) && !found; i++ {
		if c.Holder = p.nearby(rule.Scope, i); c.Holder == 0 {
			continue
		}
		p.eachArgs(&c, p.lap*uint64(rounds)+uint64(round), func() {
			if round > 0 && len(rule.Cost) > 0 && p.lacks(p.terms(&c)) {
				return // only a turn's first decision looks for goals
			}
			// A weight is most often cheaper to work out than a condition, and often 0.
			weight := p.actionWeight(&c)
			if weight <= best || !sure && !verbs.MayAct(p.f, rule) {
				return
			}
			if found = true; p.lacks(rule.Cost) {
				p.wish(c, weight)
			} else if weight = p.appraiseAction(&c, weight).weight; weight > best {
				p.legal, best = append(p.legal[:place], plan{c, weight}), weight
			}
		})
	}
}

func (p *planner) actionWeight(c *verbs.Command) fixed.Num {
	return p.e.Rules.Actions[c.Action].Weight.Of(rules.With(p.f, c.Scope, c.Holder, &c.Args))
}
