package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// choosing reports whether a player has yet to answer an event for a holder.
func choosing(e *Engine, id defs.EventID, h state.Holder) bool {
	if e.Choices.Table.Len() == 0 {
		return false
	}
	_, pending := e.Choices.Table.Index(state.NewKey(id, h))
	return pending
}

// offer gives the running event's options to whoever controls its holder.
func offer(f *frame, id defs.EventID) {
	e, h := f.Host.Engine, state.Holder(f.This)
	ev := &e.Rules.events[id]
	switch c := Controller(e, ev.scope, h); {
	case c == 0:
		take(f, ev, firstAvailable(f, ev))
	case e.Countries.AI[c]:
		take(f, ev, drawOption(f, ev))
	default:
		openChoice(e, state.NewKey(id, h), ev.timeout, state.CountryID(f.Params[0]))
		e.tell(ChoiceOffered, ev.scope, h, ev.id, 0, whole(ev.timeout))
	}
}

func openChoice(e *Engine, key state.Key, days int32, previous state.CountryID) {
	c := &e.Choices
	if c.Table.Len() == c.Table.Cap() {
		c.Table.Reserve(e.grow(poolChoices, c.Table.Len()))
		e.reserveBeside(poolChoices)
	}
	row, _ := c.Table.Add(key)
	c.Previous[row], c.Timer[row] = previous, c.Due.Add(e.Date+defs.Date(max(1, days)), key)
}

// answer ends a pending choice with the option that choose gives, if any.
func answer(e *Engine, key state.Key, choose func(*frame, *eventRule) *optionRule) {
	c, ev := &e.Choices, &e.Rules.events[key.First()]
	row, _ := c.Table.Index(key)
	f := enter(e, ev.rule, state.Holder(key.Second()), 0)
	f.Params[0] = int64(c.Previous[row])
	c.Due.Remove(c.Timer[row])
	c.Table.Remove(key)
	if ev.disabled {
		take(f, ev, nil)
	} else {
		take(f, ev, choose(f, ev))
	}
	leave(e)
	resumeChoice(e, key)
}

// forAI reports whether a pending choice is an AI country's.
func forAI(e *Engine, key state.Key) bool {
	return e.Countries.AI[Controller(e, e.Rules.events[key.First()].scope, state.Holder(key.Second()))]
}

// take runs an option, or none if it is nil.
func take(f *frame, ev *eventRule, option *optionRule) {
	chosen := Change{Kind: ChoiceMade, ID: ev.id}
	if option != nil {
		chosen.Option = option.id
	}
	f.Host.deliver(chosen, ev.scope, state.Holder(f.This))
	if option != nil && option.do != nil {
		option.do(f)
	}
}

func firstAvailable(f *frame, ev *eventRule) *optionRule {
	for i := range ev.options {
		if passes(f, ev.options[i].when.holds) {
			return &ev.options[i]
		}
	}
	return nil
}

// drawOption picks by weight in one pass: each option displaces the pick so far
// with the probability of its share of the weights so far.
func drawOption(f *frame, ev *eventRule) *optionRule {
	picked, dice := firstAvailable(f, ev), Dice{key: roll(f)}
	var total fixed.Num
	for i := range ev.options {
		option := &ev.options[i]
		if weight := option.weight.of(f); weight > 0 && passes(f, option.when.holds) {
			if total = total.Add(weight); below(uint64(total), dice.roll()) < uint64(weight) {
				picked = option
			}
		}
	}
	return picked
}
