package systems

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// picking is the event whose holders are being picked. Each share of the candidates
// leaves those that it keeps at the start of its own part of the engine's picked.
type picking struct {
	event      *rules.Event
	key        uint64
	candidates []state.Row
	condition  rules.Test
	kept       [maxShares]int32
}

// pick returns the holders for which an event's condition and chance both succeed.
func pick(e *Engine, ev *rules.Event) []state.Row {
	p := &e.picking
	p.event, p.key = ev, e.LuckOfDay(ev.Luck)
	p.candidates, p.condition = candidates(e, ev)
	shares := e.share(sift, len(p.candidates), rules.Effort(len(p.candidates))*ev.Effort)
	if CheckFuel(e, ev.ID); e.Halt != nil {
		return nil
	}
	picked := e.picked[:p.kept[0]]
	for share := 1; share < shares; share++ {
		picked = append(picked, e.picked[e.team.start(share):cap(e.picked)][:p.kept[share]]...)
	}
	return picked
}

// sift is the task of pick. Neither a condition nor a chance has effects, so a
// constant chance, which is the cheaper, goes first.
func sift(e *Engine, h *worker, share, lo, hi int) {
	p := &e.picking
	ev, t := p.event, &e.Tables[p.event.Scope]
	hashes := t.Hash
	holders, room := p.candidates[lo:hi], e.picked[lo:hi]
	if chance := ev.Chance.Constant; ev.Chance.Computed == nil && chance < fixed.One {
		holders = room[:keepLucky(room, holders, hashes, p.key, chance)]
	}
	kept, f := 0, h.frame
	for _, holder := range holders {
		f.This = int64(t.Ref(holder))
		if rules.Passes(f, p.condition) && (ev.Chance.Computed == nil || luck.Succeeds(ev.Chance.Of(f), luck.Mix(p.key, hashes[holder]))) {
			room[kept] = holder
			kept++
		}
	}
	p.kept[share] = int32(kept)
}

// keepLucky fetches hashes in a loop of their own, where the reads overlap: those of
// a rare type's holders lie far apart.
func keepLucky(room, holders []state.Row, hashes []uint64, key uint64, chance fixed.Num) (kept int) {
	var fetched [64]uint64
	for len(holders) > 0 {
		batch := holders[:min(len(holders), len(fetched))]
		for i, h := range batch {
			fetched[i] = hashes[h]
		}
		for i, hash := range fetched[:len(batch)] {
			if luck.Succeeds(chance, luck.Mix(key, hash)) {
				room[kept] = batch[i]
				kept++
			}
		}
		holders = holders[len(batch):]
	}
	return kept
}

// candidates returns the holders of the event's rarest need, or else all that it is for
// today, and what is left of its condition for them.
func candidates(e *Engine, ev *rules.Event) ([]state.Row, rules.Test) {
	var rarest rules.Holding
	for i, need := range ev.Needs {
		if i == 0 || e.Count(need) < e.Count(rarest) {
			rarest = need
		}
	}
	switch {
	case ev.Spread && (len(ev.Needs) == 0 || len(holdersOfToday(e, ev)) < e.Count(rarest)):
		return holdersOfToday(e, ev), ev.When
	case len(ev.Needs) == 0:
		return e.All(ev.Scope), ev.When
	}
	holders := e.AppendHolders(e.picked[:0], rarest)
	if ev.Spread {
		hashes, day := e.Tables[ev.Scope].Hash, dayOf(e.Date, ev.Pulse)
		holders = slices.DeleteFunc(holders, func(h state.Row) bool { return !isTheDay(hashes[h], ev.Pulse, day) })
	}
	return holders, ev.Rest
}
