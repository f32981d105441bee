package rules

import (
	"cmp"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
)

func (c *compiler) event(id defs.EventID, d defs.Event) Event {
	c.open(defs.KindEvent, d.ID)
	ev := Event{
		ID: d.ID, Hash: Identify(d.ID).Hash, Rule: c.rule(defs.KindEvent, d.ID, d.Scope), Scope: d.Scope, Pulse: d.On,
		Disabled: d.Disabled, Timeout: int32(d.Timeout), Site: c.site, Spread: d.Spread, Params: c.params(d.Params),
		News: len(d.Options) == 0 && c.Set.Description("event."+d.ID) != nil,
		When: c.condition(d.When).Holds, Chance: c.amount(d.Chance, fixed.One), Do: c.statements(d.Do),
	}
	for _, o := range d.Options {
		ev.Options = append(ev.Options, Option{o.ID, c.condition(o.When), c.amount(o.AIWeight, fixed.One), c.statements(o.Do)})
		c.Needs.Choices, c.Needs.Rolls = true, true
	}
	c.Needs.Rolls = c.Needs.Rolls || d.On == defs.OnOwnerChanged
	c.Needs.Params = max(c.Needs.Params, len(d.Params))
	for i, p := range d.Params {
		if IsEntity(p.Type) {
			ev.mortal |= 1 << i
		}
	}
	c.Needs.Rolls = c.Needs.Rolls || d.On == defs.OnSpawned || d.On == defs.OnArrived
	ev.Luck, ev.Effort = c.Runnable[ev.Rule].Hash, effortOfPicking(d, ev.Chance)
	if ev.Chance.Computed != nil && isPeriodic(d.On) {
		ev.Chances = c.Compiler().Batch(root(d.Chance), ofThis)
	}
	if d.On != defs.OnFire {
		ev.Plan = c.planEvent(&d, ev.When)
	}
	if !ev.Plan.index.isNobody() && d.On != defs.OnFire && !d.Disabled && (ev.Chance.Computed != nil || ev.Chance.Constant > 0) {
		first := &c.Scopes[d.Scope].First[d.On]
		*first = cmp.Or(*first, ev.Rule)
		c.Pulses[d.On] = append(c.Pulses[d.On], id)
	}
	return ev
}

func (c *compiler) markSpread() {
	c.Spread = make([][]uint64, len(c.Pulses))
	for pulse, events := range c.Pulses {
		c.Spread[pulse] = make([]uint64, (len(events)+63)/64)
		for i, id := range events {
			if ev := &c.Events[id]; ev.Spread {
				c.Spread[pulse][i/64] |= 1 << (i % 64)
				c.Scopes[ev.Scope].Spread[pulse] = true
			}
		}
	}
}
