package persist

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// events are those that are delayed, and those that wait for a player's choice. A choice
// that finds the same one on offer waits in the engine, as an order does.
type events struct{}

var _ = register(events{})

// pending is a delayed event or a choice.
type pending struct {
	event  defs.EventID
	holder state.Row
	days   int32
	args   state.Args
}

func (events) prepare(*restorer) {}

func (r *restorer) pending(e entry) (p pending, ok bool) {
	scope, h := r.subject(e)
	p = pending{event: defs.EventID(r.numbering(defs.KindEvent).number(e.cell(0))), holder: h, days: int32(e.part(snapshot.Due).N)}
	if p.event == 0 || !r.fits(e.cell(0), scope, r.Rules.Events[p.event].Scope) {
		return p, false
	}
	p.args[0] = e.part(snapshot.Previous).N
	return p, true
}

func (events) restore(r *restorer) {
	r.each(snapshot.Delayed, func(e entry) bool {
		p, ok := r.pending(e)
		if ok {
			systems.Schedule(r.Engine, p.holder, p.event, max(1, p.days), &state.Args{})
		} else {
			r.Fired++
			r.places = append(r.places, r.Fired)
		}
		return ok
	})
	r.each(snapshot.Choices, func(e entry) bool {
		p, ok := r.pending(e)
		if ok && !systems.RestoreChoice(r.Engine, p.event, p.holder, state.WaitingChoice{Days: p.days, Args: p.args}) {
			r.note(r.saved.Names[e.cell(0)], "has two choices pending for one holder; the second waits until the first is made")
		}
		return ok
	})
}

func (w *World) pendingAt(all *state.DelayedEvents, t state.Timer) pending {
	p := all.Value(t)
	return pending{p.Event, p.Holder.Row(), w.DaysLeft(all.Date(t)), all.Args.Get(int(t))}
}

// waitingChoices yields each with its place in its queue, from 1.
func (w *World) waitingChoices(yield func(int, pending) bool) {
	for _, key := range slices.Sorted(maps.Keys(w.Choices.Waiting)) {
		for i, choice := range w.Choices.Waiting[key] {
			if !yield(i+1, pending{defs.EventID(key.First()), state.Row(key.Second()), choice.Days, choice.Args}) {
				return
			}
		}
	}
}

func (c *capturer) pending(list *snapshot.Column, p pending) {
	rule := &c.Rules.Events[p.event]
	item := list.Add(1, c.out.Name(rule.ID), 0, int64(p.days), p.args[0])
	list.Column(snapshot.Subject).SetValue(item, c.holder(rule.Scope, p.holder))
}

func (events) capture(c *capturer) {
	list, left, next := c.out.Own(snapshot.Delayed), c.left.Own(snapshot.Delayed), 0
	carryBefore := func(place uint64) {
		for ; next < len(c.places) && c.places[next] < place; next++ {
			c.carry(list, 1, left, next+1)
		}
	}
	timers := c.Delayed.InOrder()
	slices.SortFunc(timers, func(a, b state.Timer) int { return cmp.Compare(c.Delayed.Value(a).Place, c.Delayed.Value(b).Place) })
	for _, t := range timers {
		carryBefore(c.Delayed.Value(t).Place)
		c.pending(list, c.pendingAt(&c.Delayed, t))
	}
	carryBefore(math.MaxUint64)
	c.own(snapshot.Choices, func(list *snapshot.Column) {
		for _, t := range c.PendingChoices() {
			c.pending(list, c.pendingAt(&c.Choices.DelayedEvents, t))
		}
		for _, p := range c.waitingChoices {
			c.pending(list, p)
		}
	})
}

func (events) waiting(w *World, add func(defs.Kind, string)) {
	for _, p := range w.waitingChoices {
		add(defs.KindEvent, w.Rules.Events[p.event].ID)
	}
}

// hashPending takes the place of a choice in its queue, or 0.
func (w *World) hashPending(p pending, place int) uint64 {
	rule := &w.Rules.Events[p.event]
	holder := w.hash(rule.Scope, p.holder)
	if place > 0 {
		holder = luck.Mix(holder, uint64(place))
	}
	return record(holder, rule.Hash, p.days)
}

func (w *World) hashChoice(p pending, place int) uint64 {
	return luck.Mix(w.hashPending(p, place), w.hash(defs.ScopeCountry, state.Row(p.args[0])))
}

func (events) sum(w *World, sums *Sums) {
	var sum uint64
	// The order of delayed events decides what happens, so it counts here.
	for _, t := range w.Delayed.InOrder() {
		sum = luck.Mix(sum, w.hashPending(w.pendingAt(&w.Delayed, t), 0))
	}
	for _, t := range w.Choices.First {
		for place := 0; t != 0; t, place = w.Choices.Value(t).Next, place+1 {
			sum += w.hashChoice(w.pendingAt(&w.Choices.DelayedEvents, t), place)
		}
	}
	for place, p := range w.waitingChoices {
		sum += w.hashChoice(p, place)
	}
	sums[eventsPart] += sum
}
