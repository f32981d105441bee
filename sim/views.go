package sim

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/sparse"
)

// view reads one of a world's stores. The slices that it returns belong to the
// world: do not write to them.
type view[ID ~uint16, V any] struct {
	store *sparse.Store[state.Row, ID, V]
}

// Has reports whether a province has id.
func (v view[ID, V]) Has(p ProvinceID, id ID) bool { return v.store.Has(state.Row(p), id) }

// Get returns what a province has, in ascending order. The slice is good until the
// world next changes; do not write to it.
func (v view[ID, V]) Get(p ProvinceID) []ID { return v.store.Get(state.Row(p)) }

// Filter returns the provinces that have id, in ascending order. It is cached, and
// never stale. The slice is good until the next tick begins; do not write to it.
// In a world with no rule in Go, the first call allocates the cache.
func (v view[ID, V]) Filter(id ID) []ProvinceID { return state.Cast[ProvinceID](v.store.Filter(id)) }

// Select is Filter for provinces that have all of some, any of others and none of the rest.
func (v view[ID, V]) Select(q sparse.Query[ID]) []ProvinceID {
	matches := state.Cast[ProvinceID](v.store.Select(q))
	if len(matches) > 0 && matches[0] == 0 {
		return matches[1:] // none has nothing, so it passes a query that only excludes
	}
	return matches
}

// Count returns the number of provinces that have id.
func (v view[ID, V]) Count(id ID) int { return v.store.Count(id) }

// BuildingView reads the provinces' buildings.
type BuildingView struct {
	view[defs.BuildingID, state.Building]
}

// Buildings returns a view that is always current.
func (w *World) Buildings() (v BuildingView) {
	v.store = w.engine.Held[0].Store.Store
	return v
}

// Level returns the level of a building in a province, or 0.
func (v BuildingView) Level(p ProvinceID, id defs.BuildingID) int {
	if b := v.store.Find(state.Row(p), id); b != nil {
		return int(b.Level)
	}
	return 0
}

// ModifierView reads the provinces' modifiers. For a country's, see [World.ModifiersOf].
type ModifierView struct {
	view[defs.ModifierID, state.Modifier]
}

// Modifiers returns a view that is always current.
func (w *World) Modifiers() (v ModifierView) {
	v.store = w.engine.Tables[defs.ScopeProvince].Modifiers.Store
	return v
}

// Stacks returns the stacks of a modifier in a province, or 0.
func (v ModifierView) Stacks(p ProvinceID, id defs.ModifierID) int {
	if m := v.store.Find(state.Row(p), id); m != nil {
		return int(m.Stacks)
	}
	return 0
}

// TradeGoodView reads the provinces' trade goods.
type TradeGoodView struct {
	view[defs.GoodID, fixed.Num]
}

// TradeGoods returns a view that is always current.
func (w *World) TradeGoods() (v TradeGoodView) {
	v.store = w.engine.Provinces.TradeGoods.Store
	return v
}

// Yield returns what a province yields of a good each month, or 0.
func (v TradeGoodView) Yield(p ProvinceID, id defs.GoodID) fixed.Num {
	if yield := v.store.Find(state.Row(p), id); yield != nil {
		return *yield
	}
	return 0
}
