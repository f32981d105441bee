package systems

import (
	"slices"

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
