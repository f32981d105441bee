package systems

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

type heldModifier struct {
	state.Expiring
	days int32
}

func (r *restorer) timed(scope defs.Scope, h state.Holder, modifiers []snapshot.Modifier) []snapshot.Modifier {
	e := r.e
	return leftOver(modifiers, func(saved snapshot.Modifier) bool {
		id := r.modifiers.number(saved.ID)
		rule := &e.Rules.modifiers[id]
		if id == 0 || !r.fits(saved.ID, scope, rule.scope) {
			return false
		}
		if saved.Stacks > rule.maxStacks {
			r.note(rule.id, "is above its max_stacks, and keeps its stacks")
		}
		r.held = append(r.held, heldModifier{state.Expiring{Holder: h, Stacks: saved.Stacks, ID: id}, saved.Days})
		return true
	})
}

// lasting ranks durations: as an unsigned number, 0 days less one is the longest of all.
func lasting(days int32) uint32 { return uint32(days - 1) }

// placeModifiers adds the longest first. So those that expire on one day lie together
// in their pool and in the timers, much as when one event has added them.
func (r *restorer) placeModifiers() {
	e, order := r.e, make([]state.Key, len(r.held))
	for i, m := range r.held {
		order[i] = state.NewKey(^lasting(m.days), uint32(i))
	}
	slices.Sort(order)
	var room [expiryBatch]state.Expiring
	for keys := range slices.Chunk(order, expiryBatch) {
		batch := room[:0]
		for _, key := range keys {
			batch = append(batch, r.held[key.Second()].Expiring)
		}
		prefetchTotals(e, batch)
		prefetchRows(e.Modifiers[defs.ScopeProvince], batch)
		for _, key := range keys {
			r.placeModifier(r.held[key.Second()])
		}
	}
}

func (r *restorer) placeModifier(saved heldModifier) {
	if stacks := Stacks(r.e, saved.Holder, saved.ID); stacks > 0 {
		if r.note(r.e.Rules.modifiers[saved.ID].id, merged); stacks >= saved.Stacks {
			return
		}
	}
	setStacks(r.e, saved.Holder, saved.ID, saved.Stacks, saved.days)
}
