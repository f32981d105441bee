package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

func (c *compiler) event(id defs.EventID, d defs.Event) eventRule {
	c.open(defs.KindEvent, d.ID)
	ev := eventRule{
		id: d.ID, hash: identify(d.ID).hash, rule: c.rule(defs.KindEvent, d.ID, d.Scope), scope: d.Scope, pulse: d.On,
		disabled: d.Disabled, timeout: int32(d.Timeout), site: c.site,
		when: c.condition(d.When).holds, chance: c.amount(d.Chance, fixed.One), do: c.statements(d.Do),
	}
	for _, o := range d.Options {
		ev.options = append(ev.options, optionRule{o.ID, c.condition(o.When), c.amount(o.AIWeight, fixed.One), c.statements(o.Do)})
		c.needs.choices, c.needs.rolls = true, true
	}
	c.needs.rolls = c.needs.rolls || d.On == defs.OnOwnerChanged
	ev.luck, ev.effort = c.lucky[ev.rule].hash, effortOfPicking(d, ev.chance)
	possible := c.findNeeds(&ev, d.When)
	if possible && d.On != defs.OnFire && !d.Disabled && (ev.chance.computed != nil || ev.chance.constant > 0) {
		ev.position = int32(len(c.pulses[d.On]))
		c.pulses[d.On] = append(c.pulses[d.On], id)
		for _, n := range ev.needs {
			held := c.needed(n)
			held.wakes = append(held.wakes, id)
		}
	}
	return ev
}

// findNeeds sets an event's needs and the rest of its condition. It returns false
// for a condition that can never hold.
func (c *compiler) findNeeds(ev *eventRule, when *defs.Script) bool {
	if when == nil {
		return true
	}
	var rest []*script.Node
	for _, clause := range root(when).Clauses() {
		if clause.Op == script.OpConst && clause.Value == 0 {
			return false
		}
		n, ok := needOf(clause)
		if ok {
			ev.needs = append(ev.needs, n)
		}
		if !ok || clause.Op != script.OpHost {
			rest = append(rest, clause)
		}
	}
	if ev.rest = ev.when; len(ev.needs) == 1 {
		ev.rest = charged(c, c.backend.compiler().Every(rest))
	}
	return true
}

// needOf recognises has(x), and a comparison of level(x) that 0 would fail.
func needOf(clause *script.Node) (need, bool) {
	call := clause
	if clause.IsComparison() && clause.Args[1].Op == script.OpConst {
		if call = clause.Args[0]; !isOwn(call, dialect.Level) || script.Holds(clause.Op, 0, fixed.Num(clause.Args[1].Value)) {
			return need{}, false
		}
	} else if !isOwn(call, dialect.Has) {
		return need{}, false
	}
	subject := call.Args[1]
	kind, _ := dialect.Describe(subject.Type)
	return need{kind, uint16(subject.Value)}, subject.Op == script.OpConst
}

func (r *Rules) needed(n need) *holding {
	switch n.kind {
	case defs.KindBuilding:
		return &r.buildings[n.id].holding
	case defs.KindModifier:
		return &r.modifiers[n.id].holding
	}
	return &r.goods[n.id].holding
}
