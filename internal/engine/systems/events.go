package systems

import (
	"math/bits"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// RunEvents runs the events of a pulse, in numeric order. Each picks all its
// holders before it runs on any.
func RunEvents(e *Engine, pulse defs.Pulse) {
	if pulse != defs.OnStart {
		e.profile.begin(PhaseEvents)
	}
	for i := nextAwake(e, pulse, 0); i >= 0; i = nextAwake(e, pulse, i+1) {
		id := e.Rules.pulses[pulse][i]
		outer := e.profile.enter(e.Rules.events[id].site)
		for _, h := range pick(e, &e.Rules.events[id]) {
			if e.Halt == nil && !choosing(e, id, h) {
				happen(e, id, h, 0)
				Drain(e)
			}
		}
		e.profile.leave(outer)
	}
}

// nextAwake returns the position of the first event from i on that could match, or -1.
func nextAwake(e *Engine, pulse defs.Pulse, i int) int {
	for words := e.Awake[pulse]; i/64 < len(words) && e.Halt == nil; i += 64 - i%64 {
		if word := words[i/64] >> (i % 64); word != 0 {
			return i + bits.TrailingZeros64(word)
		}
	}
	return -1
}

// wake works out again whether each of the events could match anything.
func wake(e *Engine, events []defs.EventID) {
	for _, id := range events {
		ev := &e.Rules.events[id]
		word, bit := &e.Awake[ev.pulse][ev.position/64], uint64(1)<<(ev.position%64)
		*word |= bit
		for _, n := range ev.needs {
			if holderCount(e, ev.scope, n) == 0 {
				*word &^= bit
			}
		}
	}
}

// startFired starts an event that a script fired, which ignores its chance.
func startFired(e *Engine, id defs.EventID, h state.Holder) {
	ev, f := &e.Rules.events[id], e.at(h, 0)
	if !ev.disabled && !choosing(e, id, h) && passes(f, ev.when) {
		happen(e, id, h, 0)
	}
	checkFuel(e, ev.id)
}

// startConquered starts the owner_changed events of a province. That can happen
// more than once a day, so each chance is a counted roll.
func startConquered(e *Engine, p state.ProvinceID, previous state.CountryID) {
	const pulse = defs.OnOwnerChanged
	for i := nextAwake(e, pulse, 0); i >= 0; i = nextAwake(e, pulse, i+1) {
		id := e.Rules.pulses[pulse][i]
		ev := &e.Rules.events[id]
		f := enter(e, ev.rule, p, 0)
		f.Params[0] = int64(previous)
		starts := !choosing(e, id, p) && passes(f, ev.when)
		if starts {
			chance := ev.chance.of(f)
			starts = chance >= fixed.One || succeeds(chance, roll(f))
		}
		leave(e)
		if starts {
			happen(e, id, p, previous)
		}
	}
}

// happen runs an event's script and offers its options.
func happen(e *Engine, id defs.EventID, h state.Holder, previous state.CountryID) {
	ev := &e.Rules.events[id]
	f := enter(e, ev.rule, h, 0)
	f.Params[0] = int64(previous)
	announce(e)
	if ev.do != nil {
		ev.do(f)
	}
	if len(ev.options) > 0 {
		offer(f, id)
	}
	leave(e)
}
