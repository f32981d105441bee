package rules

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/profile"
)

// Use is something that a script brings into being, and that therefore needs room.
type Use struct {
	Way UseWay
	// ID is a variable, the index of a kind, a scope, a good, a modifier, an item or an event.
	ID uint16
}

// UseWay says what a script does in a [Use].
type UseWay uint8

// The ways. Room is made in this order, since each may be by the rows of the first.
const (
	Spawns UseWay = iota
	Gives
	Writes
	// Stocks is for a good that a rule names, and Modifies for a modifier that it adds, or 0 for any.
	Stocks
	Modifies
	// Raises is for an item that it adds or that can be ordered, of a kind that it Gives, or 0 for any.
	Raises
	fires
)

// use notes something that the open definition does.
func (c *compiler) use(way UseWay, id uint16) {
	c.uses[c.current] = append(c.uses[c.current], Use{way, id})
	if way == Modifies {
		c.added[defs.ModifierID(id)] = true
	}
}

// MayAdd reports whether some rule's script, awake or not, could add a modifier.
func (r *Rules) MayAdd(id defs.ModifierID) bool { return r.added[id] || r.added[0] }

// prospect is a forecast of what rules will use.
type prospect struct {
	f    *Frame
	seen map[Use]bool
	// hopeful has a rule wake if one that is awake may bring about what it waits for.
	hopeful bool
}

// foreseen reports whether an index may have anybody, once there are entities of every kind.
func (p *prospect) foreseen(x *index) bool {
	switch {
	case x.form == living:
		return true
	case x.form == intersection:
		return !slices.ContainsFunc(x.parts, func(part *index) bool { return !p.foreseen(part) })
	case p.hopeful && len(x.parts) > 0:
		return slices.ContainsFunc(x.parts, p.foreseen)
	}
	return p.hopeful && p.mayFill(x) || x.estimate(p.f) > 0
}

// mayFill reports whether play may give holders to an index that has no parts. A date that
// has yet to come does not count, since it may be centuries away.
func (p *prospect) mayFill(x *index) bool {
	switch x.form {
	case varied, marked:
		return p.seen[Use{Writes, x.id}]
	case holding:
		if x.holding.Class == Modifiers {
			return p.seen[Use{Modifies, x.holding.ID}] || p.seen[Use{Modifies, 0}]
		}
		return x.holding.Class == Items && p.seen[Use{Gives, x.holding.Kind}]
	case steady:
		return slices.ContainsFunc(x.clause.gauge.vars, func(id defs.VarID) bool { return p.seen[Use{Writes, uint16(id)}] })
	}
	return x.form != ofTerrain
}

func (p *prospect) awake(plan *Plan) bool {
	return plan == nil || plan.index == nil || p.foreseen(plan.index)
}

// run notes the uses of a definition's scripts, and of the events that they fire.
func (p *prospect) run(kind defs.Kind, id string) {
	r := p.f.Host.Rules
	for pending := slices.Clone(r.uses[profile.Site{Kind: kind, ID: id}]); len(pending) > 0; {
		u := pending[0]
		if pending = pending[1:]; p.seen[u] {
			continue
		}
		if p.seen[u] = true; u.Way == fires && u.ID != 0 {
			pending = append(pending, r.uses[profile.Site{Kind: defs.KindEvent, ID: r.Events[u.ID].ID}]...)
		}
	}
}

// pass runs each rule that is awake, as far as is known.
func (p *prospect) pass() {
	w, r := p.f.Host.World, p.f.Host.Rules
	for _, events := range r.Pulses {
		for _, id := range events {
			ev := &r.Events[id]
			peopled := r.Scopes[ev.Scope].Entity == nil || w.Tables[ev.Scope].Len() > 0 || p.seen[Use{Spawns, uint16(ev.Scope)}]
			if peopled && p.awake(&ev.Plan) {
				p.run(defs.KindEvent, ev.ID)
			}
		}
	}
	for i := range r.Actions {
		if a := &r.Actions[i]; !a.Disabled && p.awake(a.When.Plan) {
			p.run(defs.KindAction, a.ID)
		}
	}
	for i := range r.Kinds {
		kind, gives := &r.Kinds[i], Use{Gives, uint16(i)}
		for _, id := range kind.Buildable {
			if item := &kind.Items[id]; p.awake(item.When.Plan) {
				p.seen[gives], p.seen[Use{Raises, uint16(id)}] = true, true
				p.run(kind.Name, item.ID)
			}
		}
	}
	if p.hopeful {
		p.runHooks()
	}
}

// runHooks runs the hooks of what is held or may be given, and the events that a computed fire may start.
func (p *prospect) runHooks() {
	w, r := p.f.Host.World, p.f.Host.Rules
	for i := range r.Kinds {
		if kind := &r.Kinds[i]; p.seen[Use{Gives, uint16(i)}] || w.Held[i].Len() > 0 {
			for id := range kind.Items {
				p.run(kind.Name, kind.Items[id].ID)
			}
		}
	}
	for id := range r.Modifiers {
		m := &r.Modifiers[id]
		if m.OnExpire != nil && p.foreseen(&index{indexKey: indexKey{holding: Holding{Class: Modifiers, Scope: m.Scope, ID: uint16(id)}}}) {
			p.run(defs.KindModifier, m.ID)
		}
	}
	for id := range r.Events {
		// Any may be waiting in a loaded game.
		if ev := &r.Events[id]; ev.Pulse == defs.OnFire && (p.seen[Use{fires, 0}] || w.Delayed.Len()+w.Choices.Len() > 0) {
			p.run(defs.KindEvent, ev.ID)
		}
	}
}

// Foresee returns the uses of the rules that are awake in a world, and of those that they
// fire or make holders for. If hopeful, it adds those of the rules and hooks that they may
// wake in turn. It is a forecast: any other rule may wake later.
func Foresee(f *Frame, hopeful bool) map[Use]bool {
	const mostPasses = 32
	defer func(fuel int64) { f.Fuel = fuel }(f.Fuel)
	p := prospect{f, map[Use]bool{}, hopeful}
	for range mostPasses {
		before := len(p.seen)
		if p.pass(); len(p.seen) == before {
			break
		}
	}
	return p.seen
}
