package systems

import (
	"slices"

	"github.com/cadastre-sim/cadastre/internal/engine/state"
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
		finishConstruction(e, state.ProvinceID(key))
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

// TimeOutChoices ends, by event and then by holder, the choices that are due and
// those that have passed to the AI. The AI draws an option by weight, and for anyone
// else the first available one is taken.
func TimeOutChoices(e *Engine) {
	e.profile.begin(PhaseChoices)
	all := &e.Choices
	keys := dueToday(e, &all.Due)
	if e.choicesPassed && e.Halt == nil {
		e.choicesPassed = false
		for row, key := range all.Table.Keys() {
			if all.Due.Date(all.Timer[row]) != e.Date && forAI(e, key) {
				keys = append(keys, key)
			}
		}
		slices.Sort(keys)
	}
	for _, key := range keys {
		switch row, _ := all.Table.Index(key); {
		case e.Halt != nil:
			return
		case forAI(e, key):
			answer(e, key, drawOption)
		case all.Due.Date(all.Timer[row]) == e.Date:
			answer(e, key, firstAvailable)
		}
		Drain(e)
	}
}
