package systems

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/profile"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// offer gives the running event's options to whoever controls its holder.
func offer(e *Engine, id defs.EventID) {
	f, ev := e.Frame, &e.Rules.Events[id]
	h := state.Row(f.This)
	switch c := e.Tables[ev.Scope].Owner[h]; {
	case c == 0:
		take(e, id, firstAvailable(f, ev))
	case e.Countries.AI[c]:
		take(e, id, drawOption(f, ev))
	case tooMany(e, &e.Choices.DelayedEvents, &e.sweptChoices, e.Choices.Take):
		halt(e, ev.Rule, "more than %d choices are waiting", e.Choices.Len())
	default:
		openChoice(e, id, h, ev.Timeout, (*state.Args)(&f.Params))
	}
}

func openChoice(e *Engine, id defs.EventID, h state.Row, days int32, args *state.Args) {
	c, ev := &e.Choices, &e.Rules.Events[id]
	if c.Len() == c.Cap() {
		if sweep(e, &c.DelayedEvents, &e.sweptChoices, c.Take); crowded(&c.DelayedEvents) {
			e.reserveChoices(e.grow(&c.Pool, c.Cap()))
		}
	}
	e.Fired++
	c.Push(e.Date+defs.Date(max(1, days)), state.Pending{Place: e.Fired, Holder: e.Tables[ev.Scope].Ref(h), Event: id}, args)
	e.tellEvent(ChoiceOffered, id, h, args, days)
}

// RestoreChoice offers a saved choice. If the same one is on offer it waits, and the
// result is false.
func RestoreChoice(e *Engine, id defs.EventID, h state.Row, choice state.WaitingChoice) bool {
	if e.Choice(id, h, &choice.Args, rules.AllArgs) != 0 {
		key := state.NewKey(id, h)
		e.Choices.Waiting[key] = append(e.Choices.Waiting[key], choice)
		return false
	}
	openChoice(e, id, h, choice.Days, &choice.Args)
	return true
}

// Answer ends a pending choice with the option at an index.
func Answer(e *Engine, choice state.Timer, option int) {
	answer(e, choice, func(_ *rules.Frame, ev *rules.Event) *rules.Option { return &ev.Options[option] })
}

// answer ends a pending choice with the option that choose gives, if any.
func answer(e *Engine, t state.Timer, choose func(*rules.Frame, *rules.Event) *rules.Option) {
	args, choice := e.Choices.Args.Get(int(t)), e.Choices.Take(t)
	id, h := choice.Event, choice.Holder.Row()
	ev := &e.Rules.Events[id]
	if f := enter(e, ev.Rule, h, &args); ev.Disabled {
		take(e, id, nil)
	} else {
		take(e, id, choose(f, ev))
	}
	leave(e)
	if !e.Tables[ev.Scope].Alive(choice.Holder) {
		return
	}
	key := state.NewKey(choice.Event, h)
	for i, waiting := range e.Choices.Waiting[key] {
		if ev.SameArgs(&waiting.Args, &args, rules.AllArgs) {
			e.Choices.Waiting[key], e.choicesPassed = slices.Delete(e.Choices.Waiting[key], i, i+1), true
			openChoice(e, id, h, waiting.Days, &waiting.Args)
			return
		}
	}
}

// TimeOutChoices ends, by event and then by holder, the choices that are due and
// those that have passed to the AI. The AI draws an option by weight, and for anyone
// else the first available one is taken.
func TimeOutChoices(e *Engine) {
	e.Profile.Begin(profile.Choices)
	all := &e.Choices
	if e.Halt != nil || all.Len() == 0 {
		return
	}
	timers := all.AppendTimers(e.timers[:0], e.Date)
	if e.choicesPassed {
		e.choicesPassed = false
		for _, t := range all.First {
			for ; t != 0; t = all.Value(t).Next {
				if all.Date(t) != e.Date && forAI(e, t) {
					timers = append(timers, t)
				}
			}
		}
	}
	slices.SortFunc(timers, e.CompareChoices)
	// An answer may have others swept, and their timers used again for new choices.
	last := e.Fired
	for _, t := range timers {
		switch {
		case e.Halt != nil:
			return
		case !all.Has(t) || all.Value(t).Place > last:
		case e.Lapsed(&all.DelayedEvents, t):
			all.Take(t)
		case forAI(e, t):
			answer(e, t, drawOption)
		case all.Date(t) == e.Date:
			answer(e, t, firstAvailable)
		}
		Drain(e)
	}
}

// forAI reports whether a pending choice is an AI country's.
func forAI(e *Engine, t state.Timer) bool {
	choice := e.Choices.Value(t)
	return e.Countries.AI[e.Tables[e.Rules.Events[choice.Event].Scope].Owner[choice.Holder.Row()]]
}

// take runs an option of the running event, or none if it is nil.
func take(e *Engine, id defs.EventID, option *rules.Option) {
	ev := &e.Rules.Events[id]
	chosen := Change{Kind: ChoiceMade, ID: ev.ID, Event: id, Args: e.Frame.Params}
	if option != nil {
		chosen.Option = option.ID
	}
	e.deliver(chosen, ev.Scope, state.Row(e.Frame.This))
	if option != nil && option.Do != nil {
		option.Do(e.Frame)
	}
}

func firstAvailable(f *rules.Frame, ev *rules.Event) *rules.Option {
	for i := range ev.Options {
		if rules.Passes(f, ev.Options[i].When.Holds) {
			return &ev.Options[i]
		}
	}
	return nil
}

// drawOption picks by weight in one pass: each option displaces the pick so far
// with the probability of its share of the weights so far.
func drawOption(f *rules.Frame, ev *rules.Event) *rules.Option {
	picked, dice := firstAvailable(f, ev), luck.NewDice(rules.Roll(f))
	var total fixed.Num
	for i := range ev.Options {
		option := &ev.Options[i]
		if weight := option.Weight.Of(f); weight > 0 && rules.Passes(f, option.When.Holds) {
			if total = total.Add(weight); luck.Below(uint64(total), dice.Roll()) < uint64(weight) {
				picked = option
			}
		}
	}
	return picked
}
