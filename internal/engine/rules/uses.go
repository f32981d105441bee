package rules

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/profile"
)

// Use is something that a script brings into being, and that therefore needs room.
type Use struct {
	Way UseWay
	// ID is a variable, the index of a kind, a scope, a good, a modifier or an event.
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

// foreseen reports whether an index may have anybody, once there are entities of every kind.
func (x *index) foreseen(f *Frame) bool {
	switch x.form {
	case living:
		return true
	case intersection:
		return !slices.ContainsFunc(x.parts, func(part *index) bool { return !part.foreseen(f) })
	}
	return x.estimate(f) > 0
}

// Foresee returns the uses of the rules that are awake in a world, and of those that they
// fire or make holders for. It is a forecast: any other rule may wake later.
func Foresee(f *Frame) map[Use]bool {
	r, seen := f.Host.Rules, map[Use]bool{}
	defer func(fuel int64) { f.Fuel = fuel }(f.Fuel)
	awake := func(p *Plan) bool { return p == nil || p.index == nil || p.index.foreseen(f) }
	var pending []Use
	run := func(kind defs.Kind, id string) {
		pending = append(pending, r.uses[profile.Site{Kind: kind, ID: id}]...)
	}
	waiting := make([][]defs.EventID, len(r.Scopes))
	for _, events := range r.Pulses {
		for _, id := range events {
			switch ev := &r.Events[id]; {
			case !awake(&ev.Plan):
			case r.Scopes[ev.Scope].Entity != nil && f.Host.Tables[ev.Scope].Len() == 0:
				waiting[ev.Scope] = append(waiting[ev.Scope], id)
			default:
				run(defs.KindEvent, ev.ID)
			}
		}
	}
	for i := range r.Actions {
		if a := &r.Actions[i]; !a.Disabled && awake(a.When.Plan) {
			run(defs.KindAction, a.ID)
		}
	}
	for i := range r.Kinds {
		kind := &r.Kinds[i]
		for _, id := range kind.Buildable {
			if item := &kind.Items[id]; awake(item.When.Plan) {
				seen[Use{Gives, uint16(i)}] = true
				run(kind.Name, item.ID)
			}
		}
	}
	for len(pending) > 0 {
		u := pending[0]
		if pending = pending[1:]; seen[u] {
			continue
		}
		if seen[u] = true; u.Way == fires {
			run(defs.KindEvent, r.Events[u.ID].ID)
		} else if u.Way == Spawns {
			for _, id := range waiting[u.ID] {
				pending = append(pending, Use{fires, uint16(id)})
			}
		}
	}
	return seen
}
