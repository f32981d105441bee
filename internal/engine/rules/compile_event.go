package rules

import (
	"cmp"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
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
	possible := c.findNeeds(&ev, d.When)
	if possible && d.On != defs.OnFire && !d.Disabled && (ev.Chance.Computed != nil || ev.Chance.Constant > 0) {
		first := &c.Scopes[d.Scope].First[d.On]
		*first = cmp.Or(*first, ev.Rule)
		ev.Position = int32(len(c.Pulses[d.On]))
		c.Pulses[d.On] = append(c.Pulses[d.On], id)
		for _, need := range ev.Needs {
			source := c.Source(need)
			source.Wakes = append(source.Wakes, id)
		}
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

// findNeeds sets an event's needs and the rest of its condition. It returns false
// for a condition that can never hold.
func (c *compiler) findNeeds(ev *Event, when *defs.Script) bool {
	if when == nil {
		return true
	}
	var rest []*script.Node
	for _, clause := range root(when).Clauses() {
		if clause.Op == script.OpConst && clause.Value == 0 {
			return false
		}
		n, ok := c.needOf(clause)
		if ok {
			ev.Needs = append(ev.Needs, n)
		}
		if !ok || clause.Op != script.OpHost {
			rest = append(rest, clause)
		}
	}
	if ev.Rest = ev.When; len(ev.Needs) == 1 {
		ev.Rest = charged(c, c.Compiler().Every(rest))
	}
	return true
}

// needOf recognises has(x), and a comparison of level(x) that 0 would fail.
func (c *compiler) needOf(clause *script.Node) (Holding, bool) {
	call := clause
	if clause.IsComparison() && clause.Args[1].Op == script.OpConst {
		if call = clause.Args[0]; !isOwn(call, dialect.Level) || script.Holds(clause.Op, 0, fixed.Num(clause.Args[1].Value)) {
			return Holding{}, false
		}
	} else if !isOwn(call, dialect.Has) {
		return Holding{}, false
	}
	return c.HoldingOf(call), call.Args[1].Op == script.OpConst
}
