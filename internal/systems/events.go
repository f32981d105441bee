package systems

import (
	"math/bits"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/state"
)

// RunEvents runs the events of a pulse, in numeric order. Each picks all its
// holders before it runs on any.
func RunEvents(e *Engine, pulse defs.Pulse) {
	for i := nextAwake(e, pulse, 0); i >= 0; i = nextAwake(e, pulse, i+1) {
		id := e.Rules.pulses[pulse][i]
		for _, h := range pick(e, &e.Rules.events[id]) {
			if e.Halt == nil && !choosing(e, id, h) {
				happen(e, id, h, 0)
				Drain(e)
			}
		}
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

func holderCount(e *Engine, scope defs.Scope, n need) int {
	switch n.kind {
	case defs.KindBuilding:
		return e.Buildings.Count(defs.BuildingID(n.id))
	case defs.KindModifier:
		return e.Modifiers[scope].Count(defs.ModifierID(n.id))
	}
	return e.TradeGoods.Count(defs.GoodID(n.id))
}

// candidates returns the holders of the event's rarest need, or else all holders.
func candidates(e *Engine, ev *eventRule) []state.Holder {
	if len(ev.needs) == 0 {
		return e.All(ev.scope)
	}
	rarest := ev.needs[0]
	for _, n := range ev.needs[1:] {
		if holderCount(e, ev.scope, n) < holderCount(e, ev.scope, rarest) {
			rarest = n
		}
	}
	switch rarest.kind {
	case defs.KindBuilding:
		return e.Buildings.AppendFilter(e.picked[:0], defs.BuildingID(rarest.id))
	case defs.KindModifier:
		return e.Modifiers[ev.scope].AppendFilter(e.picked[:0], defs.ModifierID(rarest.id))
	}
	return e.TradeGoods.AppendFilter(e.picked[:0], defs.GoodID(rarest.id))
}

// pick returns the holders for which an event's condition and chance both succeed.
// Neither has effects, so a constant chance, which is the cheaper, goes first.
func pick(e *Engine, ev *eventRule) []state.Holder {
	key, hashes := luckOfDay(e, e.Rules.lucky[ev.rule].hash), e.Holders[ev.scope].Hash
	holders := candidates(e, ev)
	if chance := ev.chance.constant; ev.chance.computed == nil && chance < fixed.One {
		lucky := e.picked[:0]
		for _, h := range holders {
			if succeeds(chance, mix(key, hashes[h])) {
				lucky = append(lucky, h)
			}
		}
		holders = lucky
	}
	picked, f := e.picked[:0], e.frame
	for _, h := range holders {
		f.This = int64(h)
		if passes(f, ev.rest) && (ev.chance.computed == nil || succeeds(ev.chance.of(f), mix(key, hashes[h]))) {
			picked = append(picked, h)
		}
	}
	checkFuel(e, ev.id)
	return picked
}

// startFired starts an event that a script fired, which ignores its chance.
func startFired(e *Engine, id defs.EventID, h state.Holder) {
	ev, f := &e.Rules.events[id], e.at(h, 0)
	f.Host.previous = 0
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
		f.Host.previous = previous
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
	f.Host.previous = previous
	announce(e)
	if ev.do != nil {
		ev.do(f)
	}
	if len(ev.options) > 0 {
		offer(f, id)
	}
	leave(e)
}
