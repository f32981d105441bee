package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// picking is the event whose holders are being picked. Each share of the candidates
// leaves those that it keeps at the start of its own part of the engine's picked.
type picking struct {
	event      *eventRule
	luck       uint64
	candidates []state.Holder
	kept       [maxShares]int32
}

// pick returns the holders for which an event's condition and chance both succeed.
func pick(e *Engine, ev *eventRule) []state.Holder {
	p := &e.picking
	p.event, p.luck, p.candidates = ev, luckOfDay(e, ev.luck), candidates(e, ev)
	shares := e.share(sift, len(p.candidates), Effort(len(p.candidates))*ev.effort)
	if checkFuel(e, ev.id); e.Halt != nil {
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
func sift(e *Engine, h *hand, share, lo, hi int) {
	p := &e.picking
	ev, hashes := p.event, e.Holders[p.event.scope].Hash
	holders, room := p.candidates[lo:hi], e.picked[lo:hi]
	if chance := ev.chance.constant; ev.chance.computed == nil && chance < fixed.One {
		holders = room[:keepLucky(room, holders, hashes, p.luck, chance)]
	}
	kept, f := 0, h.frame
	for _, holder := range holders {
		f.This = int64(holder)
		if passes(f, ev.rest) && (ev.chance.computed == nil || succeeds(ev.chance.of(f), mix(p.luck, hashes[holder]))) {
			room[kept] = holder
			kept++
		}
	}
	p.kept[share] = int32(kept)
}

// keepLucky fetches hashes in a loop of their own, where the reads overlap: those of
// a rare type's holders lie far apart.
func keepLucky(room, holders []state.Holder, hashes []uint64, luck uint64, chance fixed.Num) (kept int) {
	var fetched [64]uint64
	for len(holders) > 0 {
		batch := holders[:min(len(holders), len(fetched))]
		for i, h := range batch {
			fetched[i] = hashes[h]
		}
		for i, hash := range fetched[:len(batch)] {
			if succeeds(chance, mix(luck, hash)) {
				room[kept] = batch[i]
				kept++
			}
		}
		holders = holders[len(batch):]
	}
	return kept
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

func holderCount(e *Engine, scope defs.Scope, n need) int {
	switch n.kind {
	case defs.KindBuilding:
		return e.Buildings.Count(defs.BuildingID(n.id))
	case defs.KindModifier:
		return e.Modifiers[scope].Count(defs.ModifierID(n.id))
	}
	return e.TradeGoods.Count(defs.GoodID(n.id))
}
