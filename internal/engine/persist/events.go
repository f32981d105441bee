package persist

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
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
	if p.event == 0 || h == 0 || !r.fits(e.cell(0), scope, r.Rules.Events[p.event].Scope) {
		return p, false
	}
	r.remark.queue = state.NewKey(p.event, h)
	if e.list.Field == snapshot.Choices {
		p.args[0] = e.part(snapshot.Previous).N
	}
	return p, r.arguments(e, &p)
}

// arguments reports whether those that were saved are just the ones that the event takes.
func (r *restorer) arguments(e entry, p *pending) bool {
	rule, args := &r.Rules.Events[p.event], e.list.Column(snapshot.Args)
	fit := args.Len(e.item) == len(rule.Params)
	for arg := range args.Of(e.item) {
		name, v := ident.Fold(r.saved.Names[args.Cell(arg, 0)]), args.Column(snapshot.Typed).Value(arg)
		i := slices.IndexFunc(rule.Params, func(param rules.Param) bool { return param.Name == name })
		if fit = fit && i >= 0 && r.hasType(v, rule.Params[i].Type); fit {
			p.args[i] = r.value(v, rule.Params[i].Type)
		}
	}
	if !fit {
		r.remark.missing = Dormant{}
		r.note(rule.ID, "takes other arguments now; what was saved with the former ones is dormant")
	}
	return fit && r.remark.missing == Dormant{}
}

// keepPlace gives a dormant event its place in the order of firing.
func (r *restorer) keepPlace() {
	r.Fired++
	r.remark.place = r.Fired
}

func (events) restore(r *restorer) {
	r.each(snapshot.Delayed, func(e entry) bool {
		p, ok := r.pending(e)
		if ok {
			systems.Schedule(r.Engine, p.holder, p.event, max(1, p.days), &p.args)
		} else {
			r.keepPlace()
		}
		return ok
	})
	r.each(snapshot.Choices, func(e entry) bool {
		p, ok := r.pending(e)
		if !ok {
			r.keepPlace()
		} else if !systems.RestoreChoice(r.Engine, p.event, p.holder, state.WaitingChoice{Days: p.days, Args: p.args}) {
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
	keys := slices.SortedFunc(maps.Keys(w.Choices.Waiting), func(a, b state.Key) int {
		if a.First() != b.First() {
			return cmp.Compare(a, b)
		}
		return w.Tables[w.Rules.Events[a.First()].Scope].Compare(state.Row(a.Second()), state.Row(b.Second()))
	})
	for _, key := range keys {
		id, place := defs.EventID(key.First()), 0
		for _, choice := range w.Choices.Waiting[key] {
			if w.LapsedArgs(id, &choice.Args) {
				continue
			}
			if place++; !yield(place, pending{id, state.Row(key.Second()), choice.Days, choice.Args}) {
				return
			}
		}
	}
}

func (c *capturer) pending(list *snapshot.Column, p pending) {
	rule, args := &c.Rules.Events[p.event], list.Column(snapshot.Args)
	item := list.Add(1, c.out.Name(rule.ID), 0, int64(p.days))
	list.Column(snapshot.Subject).SetValue(item, c.holder(rule.Scope, p.holder))
	if len(rule.Params) == 0 && list.Field == snapshot.Choices {
		list.Column(snapshot.Previous).Set(item, p.args[0])
	}
	for i, param := range rule.Params {
		args.Column(snapshot.Typed).SetValue(args.Add(item, c.out.Name(param.Name)), c.value(param.Type, p.args[i]))
	}
}

// queued is a live event's timer, or a dormant one's item, and where it stands in a save.
type queued struct {
	queue state.Key
	place uint64
	timer state.Timer
	item  int
}

// queue lists the live events and the dormant ones in the order in which they were fired.
// Choices are first by event and holder, and those of a missing event are last.
func (c *capturer) queue(f *snapshot.Field, live *state.DelayedEvents) {
	list, left := c.out.Own(f), c.left.Own(f)
	key := func(queue state.Key) state.Key {
		if queue == 0 {
			return math.MaxUint64
		}
		return c.key(queue.First(), c.Rules.Events[queue.First()].Scope, state.Row(queue.Second()))
	}
	all := make([]queued, 0, live.Len()+left.Rows)
	for _, t := range live.InOrder() {
		if p := live.Value(t); !c.Lapsed(live, t) {
			all = append(all, queued{key(state.NewKey(p.Event, p.Holder.Row())), p.Place, t, 0})
		}
	}
	for item := range left.All() {
		if remark := c.remarks[leftItem{left, item}]; !c.gone(left, item) {
			all = append(all, queued{key(remark.queue), remark.place, 0, item})
		}
	}
	slices.SortFunc(all, func(a, b queued) int {
		if f == snapshot.Choices && a.queue != b.queue {
			return cmp.Compare(a.queue, b.queue)
		}
		return cmp.Compare(a.place, b.place)
	})
	for _, q := range all {
		if q.timer == 0 {
			c.carry(list, 1, left, q.item)
		} else {
			c.pending(list, c.pendingAt(live, q.timer))
		}
	}
}

func (events) capture(c *capturer) {
	c.queue(snapshot.Delayed, &c.Delayed)
	c.queue(snapshot.Choices, &c.Choices.DelayedEvents)
	for _, p := range c.waitingChoices {
		c.pending(c.out.Own(snapshot.Choices), p)
	}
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
	hash := record(holder, rule.Hash, p.days)
	for i, param := range rule.Params {
		hash = luck.Mix(hash, w.hashValue(param.Type, p.args[i]))
	}
	return hash
}

func (w *World) hashChoice(p pending, place int) uint64 {
	if len(w.Rules.Events[p.event].Params) > 0 {
		return w.hashPending(p, place)
	}
	return luck.Mix(w.hashPending(p, place), w.hash(defs.ScopeCountry, state.Row(p.args[0])))
}

func (events) sum(w *World, sums *Sums) {
	var sum uint64
	// The order of delayed events decides what happens, so it counts here.
	for _, t := range w.Delayed.InOrder() {
		if !w.Lapsed(&w.Delayed, t) {
			sum = luck.Mix(sum, w.hashPending(w.pendingAt(&w.Delayed, t), 0))
		}
	}
	for _, t := range w.Choices.First {
		for place := 0; t != 0; t = w.Choices.Value(t).Next {
			if !w.Lapsed(&w.Choices.DelayedEvents, t) {
				sum += w.hashChoice(w.pendingAt(&w.Choices.DelayedEvents, t), place)
				place++
			}
		}
	}
	for place, p := range w.waitingChoices {
		sum += w.hashChoice(p, place)
	}
	sums[eventsPart] += sum
}
