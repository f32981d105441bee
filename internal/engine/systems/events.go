package systems

import (
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/profile"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// noArgs is the arguments of a rule that has no parameters. Nothing writes to it.
var noArgs state.Args

// RunEvents runs the events of a pulse, in numeric order. Each picks all its
// holders before it runs on any.
func RunEvents(e *Engine, pulse defs.Pulse) { runEvents(e, pulse, nil) }

// RunJoin runs the join events of some mods.
func RunJoin(e *Engine, mods []string) {
	events := e.Rules.Pulses[defs.OnJoin]
	mask := make([]uint64, (len(events)+63)/64)
	for i, id := range events {
		if mod, _, _ := strings.Cut(e.Rules.Events[id].ID, ":"); slices.Contains(mods, mod) {
			mask[i/64] |= 1 << (i % 64)
		}
	}
	RenewLimits(e)
	runEvents(e, defs.OnJoin, mask)
}

// RunPeriodic is RunEvents for the month or the year. Unless it is the first day of that,
// only the events that are spread run, for the holders whose day it is.
func RunPeriodic(e *Engine, pulse defs.Pulse, first bool) {
	switch {
	case first:
		runEvents(e, pulse, nil)
	case slices.ContainsFunc(e.Rules.Spread[pulse], func(word uint64) bool { return word != 0 }):
		runEvents(e, pulse, e.Rules.Spread[pulse])
	}
}

func runEvents(e *Engine, pulse defs.Pulse, mask []uint64) {
	if pulse != defs.OnStart && pulse != defs.OnJoin {
		e.Profile.Begin(profile.Events)
	}
	for i := nextAwake(e, pulse, mask, 0); i >= 0; i = nextAwake(e, pulse, mask, i+1) {
		id := e.Rules.Pulses[pulse][i]
		ev := &e.Rules.Events[id]
		outer, t := e.Profile.Enter(ev.Site), &e.Tables[ev.Scope]
		picked, made := pick(e, ev), t.Made
		if sweepEvent(e, id, picked) {
			picked = nil
		}
		for _, h := range picked {
			if e.Halt == nil && t.Survives(h, made) && e.Choice(id, h, &noArgs, 0) == 0 {
				happen(e, id, h, &noArgs)
				Drain(e)
			}
		}
		e.Profile.Leave(outer)
	}
}

// FireDelayedEvents starts the events that are due, in the order they were fired.
func FireDelayedEvents(e *Engine) {
	e.Profile.Begin(profile.Delayed)
	for t := e.Delayed.Next(e.Date, 0); t != 0 && e.Halt == nil; {
		next, args := e.Delayed.Next(e.Date, t), e.Delayed.Args.Get(int(t))
		if lapsed, due := e.Lapsed(&e.Delayed, t), e.Delayed.Remove(t); !lapsed {
			startFired(e, due.Event, due.Holder.Row(), &args)
			Drain(e)
		}
		t = next
	}
}

// startFired starts an event that a script fired, which ignores its chance.
func startFired(e *Engine, id defs.EventID, h state.Row, args *state.Args) {
	ev := &e.Rules.Events[id]
	if !ev.Disabled && e.Choice(id, h, args, rules.AllArgs) == 0 && rules.Passes(e.With(ev.Scope, h, args), ev.When) {
		happen(e, id, h, args)
	}
	CheckFuel(e, ev.ID)
}

// startPulse starts the events of a pulse that one holder has had. That can happen
// more than once a day, so each chance is a counted roll.
func startPulse(e *Engine, pulse defs.Pulse, scope defs.Scope, holder state.Ref, args *state.Args) {
	h := holder.Row()
	for i := nextAwake(e, pulse, nil, 0); i >= 0 && e.Tables[scope].Alive(holder); i = nextAwake(e, pulse, nil, i+1) {
		id := e.Rules.Pulses[pulse][i]
		ev := &e.Rules.Events[id]
		if ev.Scope != scope {
			continue
		}
		f := enter(e, ev.Rule, h, args)
		starts := e.Choice(id, h, args, 0) == 0 && rules.Passes(f, ev.When)
		if starts {
			chance := ev.Chance.Of(f)
			starts = chance >= fixed.One || luck.Succeeds(chance, rules.Roll(f))
		}
		leave(e)
		if starts {
			happen(e, id, h, args)
		}
	}
}

// happen runs an event's script and offers its options.
func happen(e *Engine, id defs.EventID, h state.Row, args *state.Args) {
	ev := &e.Rules.Events[id]
	f := enter(e, ev.Rule, h, args)
	announce(e)
	if ev.Do != nil {
		ev.Do(f)
	}
	switch {
	case len(ev.Options) == 0 && !ev.News, !e.Tables[ev.Scope].Alive(state.Ref(f.This)):
	case ev.News:
		e.tellEvent(News, id, h, args, 0)
	case !e.LapsedArgs(id, args):
		offer(e, id)
	}
	leave(e)
}
