package systems

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/lang/vector"
)

// picking is the event whose holders are being picked. Each share of the candidates
// leaves those that it keeps at the start of its own part of the engine's picked.
type picking struct {
	event      *rules.Event
	key        uint64
	candidates []state.Row
	// condition and ofOwner are what is left to test.
	condition rules.Filter
	ofOwner   rules.Test
	kept      [maxShares]int32
}

// pick returns the holders for which an event's condition and chance both succeed.
func pick(e *Engine, ev *rules.Event) []state.Row {
	p := &e.picking
	p.event, p.key = ev, e.LuckOfDay(ev.Luck)
	if p.candidates = nil; rules.Passes(e.At(ev.Scope, 0, 0), ev.Plan.OfWorld) {
		p.candidates, p.condition = candidates(e, ev)
		askOwners(e, p)
	}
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
	f := h.frame
	if p.ofOwner != nil {
		kept := 0
		for _, holder := range holders {
			f.This, room[kept] = int64(t.Owner[holder]), holder
			kept += vector.One(p.ofOwner(f))
		}
		holders = room[:kept]
	}
	if p.condition.Holds != nil {
		holders = room[:keepPassing(f, room, holders, t, p.condition)]
	}
	if ev.Chance.Computed != nil {
		holders = room[:keepByChance(f, room, holders, t, p)]
	}
	p.kept[share] = int32(copy(room, holders))
}

// open is Batched.Open, if there are enough holders to be worth it.
func open(f *rules.Frame, p *rules.Batched, holders []state.Row) script.Registers {
	if len(holders) < rules.LeastBatched {
		return nil
	}
	return p.Open(f)
}

// keepPassing puts in room the holders that pass. Like the next two, it lets room start where they do.
func keepPassing(f *rules.Frame, room, holders []state.Row, t *state.Table, condition rules.Filter) (kept int) {
	r := open(f, condition.Batch, holders)
	if r == nil {
		for _, h := range holders {
			f.This, room[kept] = int64(t.Ref(h)), h
			kept += vector.One(condition.Holds(f))
		}
		return kept
	}
	for some := range slices.Chunk(holders, vector.Width) {
		for _, i := range condition.Batch.Sieve(f, r, vector.Load(&r[0].Vector, some)) {
			room[kept] = some[i]
			kept++
		}
	}
	f.Close(r)
	return kept
}

func keepByChance(f *rules.Frame, room, holders []state.Row, t *state.Table, p *picking) (kept int) {
	ev := p.event
	r := open(f, ev.Chances, holders)
	if r == nil {
		for _, h := range holders {
			f.This, room[kept] = int64(t.Ref(h)), h
			kept += vector.One(luck.Succeeds(ev.Chance.Of(f), luck.Mix(p.key, t.Hash[h])))
		}
		return kept
	}
	for some := range slices.Chunk(holders, vector.Width) {
		chances := ev.Chances.Value(f, r, vector.Load(&r[0].Vector, some))
		for i, h := range some {
			room[kept] = h
			kept += vector.One(luck.Succeeds(fixed.Num(chances[uint8(i)]), luck.Mix(p.key, t.Hash[h])))
		}
	}
	f.Close(r)
	return kept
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

// candidates returns the holders that the event's index has, or else all that it is for
// today, and what is left of its condition for them.
func candidates(e *Engine, ev *rules.Event) ([]state.Row, rules.Filter) {
	var all []state.Row
	if ev.Spread {
		all = holdersOfToday(e, ev)
	} else {
		all = e.All(ev.Scope)
	}
	holders, rest, narrowed := ev.Plan.Narrow(e.Frame, ev.Scope, len(all), e.picked[:0])
	if !narrowed {
		return all, rest
	}
	if ev.Spread {
		hashes, day := e.Tables[ev.Scope].Hash, dayOf(e.Date, ev.Pulse)
		holders = slices.DeleteFunc(holders, func(h state.Row) bool { return ownDay(hashes[h], ev.Pulse) != day })
	}
	return holders, rest
}

// askOwners tries the clauses that read only the owner once for each country, and keeps the
// candidates of those that pass. Where few candidates will come to be tested, it leaves that to sift.
func askOwners(e *Engine, p *picking) {
	ev, countries, f := p.event, e.All(defs.ScopeCountry), e.Frame
	tested := int64(len(p.candidates))
	if ev.Chance.Computed == nil {
		tested = min(ev.Chance.Constant, fixed.One).MulInt(tested).Int()
	}
	if p.ofOwner = ev.Plan.OfOwner; p.ofOwner == nil || tested <= int64(len(countries)) {
		return
	}
	kept, owners, some := e.picked[:0], e.Tables[ev.Scope].Owner, false
	for c := range len(countries) + 1 {
		f.This = int64(c)
		e.passing[c] = p.ofOwner(f)
		some = some || e.passing[c]
	}
	for _, h := range p.candidates[:only(some, len(p.candidates))] {
		if e.passing[owners[h]] {
			kept = append(kept, h)
		}
	}
	p.candidates, p.ofOwner = kept, nil
}
