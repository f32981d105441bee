package systems

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/state"
)

// dueToday returns the keys that are due, sorted, so that their order does not
// depend on when each was added. The list survives the growth of a pool.
func dueToday(e *Engine, wheel *state.Wheel[state.Key]) []state.Key {
	if e.Halt != nil {
		return nil
	}
	keys := wheel.AppendDue(e.due[:0], e.Date)
	slices.Sort(keys)
	return keys
}

// ExpireModifiers removes the modifiers that are due, by holder and then by
// number, provinces first. Each one's hook runs before the next is removed.
func ExpireModifiers(e *Engine) {
	e.profile.begin(PhaseExpiry)
	for scope := range e.Expiry {
		wheel := &e.Expiry[scope]
		for _, key := range dueToday(e, wheel) {
			h, id := state.Holder(key.First()), defs.ModifierID(key.Second())
			m := e.Modifiers[scope].Find(h, id)
			if m == nil || m.Timer == 0 || wheel.Date(m.Timer) != e.Date {
				continue // an earlier hook removed or renewed it
			}
			stacks := m.Stacks
			restack(e, h, id, m, 0, 0)
			if e.Rules.modifiers[id].onExpire != nil {
				enqueue(e, job{kind: jobExpired, id: uint16(id), holder: h, level: stacks})
				Drain(e)
			}
		}
	}
}

// FinishConstructions raises the buildings that are due, by province.
func FinishConstructions(e *Engine) {
	e.profile.begin(PhaseConstruction)
	for _, key := range dueToday(e, &e.Constructions.Due) {
		p := state.ProvinceID(key)
		id := closeConstruction(e, p)
		if old := e.Rules.buildings[id].replaces; old != 0 && Level(e, p, id) == 0 {
			RemoveBuilding(e, p, old)
		}
		raise(e, p, id)
		Drain(e)
	}
}

// FireDelayedEvents starts the events that are due, in the order they were fired.
func FireDelayedEvents(e *Engine) {
	e.profile.begin(PhaseDelayed)
	for t := e.Delayed.Next(e.Date, 0); t != 0 && e.Halt == nil; {
		next := e.Delayed.Next(e.Date, t)
		due := e.Delayed.Remove(t)
		startFired(e, due.Event, due.Holder)
		Drain(e)
		t = next
	}
}

// TimeOutChoices takes the first available option of each choice that is due, by
// event and then by holder.
func TimeOutChoices(e *Engine) {
	e.profile.begin(PhaseChoices)
	for _, key := range dueToday(e, &e.Choices.Due) {
		if e.Halt != nil {
			return
		}
		f, ev := closeChoice(e, key)
		if ev.disabled {
			take(f, ev, nil)
		} else {
			take(f, ev, firstAvailable(f, ev))
		}
		leave(e)
		Drain(e)
	}
}
