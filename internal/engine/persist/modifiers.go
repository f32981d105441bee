package persist

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

type modifiers struct{}

var _ = register(modifiers{})

func (modifiers) prepare(r *restorer) {
	for scope, list := range r.columns(snapshot.Modifiers) {
		r.needs[systems.PoolName(r.Engine, scope, "modifiers")] += list.Rows
	}
}

type heldModifier struct {
	state.Expiring
	days int32
}

func (modifiers) restore(r *restorer) {
	numbers, held := r.numbering(defs.KindModifier), make([][]heldModifier, len(r.Tables))
	for scope, list := range r.columns(snapshot.Modifiers) {
		held[scope] = make([]heldModifier, 0, list.Rows)
	}
	r.each(snapshot.Modifiers, func(e entry) bool {
		id, stacks := defs.ModifierID(numbers.number(e.cell(0))), int32(e.cell(1))
		rule := &r.Rules.Modifiers[id]
		if id == 0 || !r.fits(e.cell(0), e.scope, rule.Scope) {
			return false
		}
		if stacks > rule.MaxStacks {
			r.note(rule.ID, "is above its max_stacks, and keeps its stacks")
		}
		held[e.scope] = append(held[e.scope], heldModifier{state.NewExpiring(e.holder, id, stacks), int32(e.cell(2))})
		return true
	})
	for scope := range held {
		r.placeModifiers(defs.Scope(scope), held[scope])
	}
}

// lasting ranks durations: as an unsigned number, 0 days less one is the longest of all.
func lasting(days int32) uint32 { return uint32(days - 1) }

// placeModifiers adds the longest first. So those that expire on one day lie together
// in their pool and in the timers, much as when one event has added them.
func (r *restorer) placeModifiers(scope defs.Scope, held []heldModifier) {
	order := make([]state.Key, len(held))
	for i, m := range held {
		order[i] = state.NewKey(^lasting(m.days), uint32(i))
	}
	slices.Sort(order)
	var room [systems.ExpiryBatch]state.Expiring
	for keys := range slices.Chunk(order, len(room)) {
		batch := room[:0]
		for _, key := range keys {
			batch = append(batch, held[key.Second()].Expiring)
		}
		systems.PrefetchModifiers(r.Engine, scope, batch)
		for _, key := range keys {
			r.placeModifier(held[key.Second()])
		}
	}
}

func (r *restorer) placeModifier(saved heldModifier) {
	if stacks := r.Stacks(saved.Holder(), saved.ID()); stacks > 0 {
		if r.note(r.Rules.Modifiers[saved.ID()].ID, merged); stacks >= saved.Stacks() {
			return
		}
	}
	systems.SetStacks(r.Engine, saved.Holder(), saved.ID(), saved.Stacks(), saved.days)
}

func (modifiers) capture(c *capturer) {
	name := namer(c, len(c.Rules.Modifiers), func(id defs.ModifierID) string { return c.Rules.Modifiers[id].ID })
	c.out.Provinces().Column(snapshot.Modifiers).Reserve(c.Tables[defs.ScopeProvince].Modifiers.Len())
	c.each(snapshot.Modifiers, func(list *snapshot.Column, row int, scope defs.Scope, h state.Row) {
		store := &c.Tables[scope].Modifiers
		for i, id := range store.Get(h) {
			m := store.At(h, i)
			list.Add(row, name(id), int64(m.Stacks), int64(c.ModifierDays(scope, m)))
		}
	})
}

func (modifiers) sum(w *World, sums *Sums) {
	var sum uint64
	for scope := range w.Tables {
		t := &w.Tables[scope]
		for key, m := range t.Modifiers.All() {
			sum += record(t.Hash[key.Holder], w.Rules.Modifiers[key.Type].Hash, int64(m.Stacks)<<32|int64(w.ModifierDays(defs.Scope(scope), m)))
		}
	}
	sums[modifiersPart] += sum
}
