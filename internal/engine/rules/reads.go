package rules

import (
	"cmp"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// Level returns the level at which a holder has an item, or 0.
func (w *World) Level(h state.Row, item state.Item) int32 {
	if b := w.Held[item.Kind].Find(h, item.ID); b != nil {
		return b.Level
	}
	return 0
}

// Stacks returns the stacks of a modifier on a holder of its scope, or 0.
func (w *World) Stacks(h state.Row, id defs.ModifierID) int32 {
	if m := w.Tables[w.Rules.Modifiers[id].Scope].Modifiers.Find(h, id); m != nil {
		return m.Stacks
	}
	return 0
}

// Yield returns a province's monthly yield of a trade good, or 0.
func (w *World) Yield(p state.Row, id defs.GoodID) fixed.Num {
	if yield := w.Provinces.TradeGoods.Find(p, id); yield != nil {
		return *yield
	}
	return 0
}

// Var returns a variable of a holder of its scope.
func (w *World) Var(h state.Row, id defs.VarID) fixed.Num {
	if column := w.DenseVars[id]; column != nil {
		return column[h]
	}
	if h == 0 {
		return 0
	}
	v := &w.Rules.Vars[id]
	if stored := w.Tables[v.Scope].Vars.Find(h, id); stored != nil {
		return *stored
	}
	return v.Initial
}

// DaysLeft returns the days until due. That is at least 1, even for a timer that
// a halted tick did not reach.
func (w *World) DaysLeft(due defs.Date) int32 { return max(1, int32(due-w.Date)) }

// ModifierDays returns the days that a modifier has left, or 0 for a permanent one.
func (w *World) ModifierDays(scope defs.Scope, m *state.Modifier) int32 {
	if m.Timer == 0 {
		return 0
	}
	return w.DaysLeft(w.Tables[scope].Expiry.Date(m.Timer))
}

// Ordered returns the item of a kind that a holder is working on, or 0, and its day.
func (w *World) Ordered(kind uint16, h state.Row) (defs.BuildingID, defs.Date) {
	orders := &w.Held[kind].Orders
	if i, ok := orders.Table.Index(h); ok {
		return orders.Building[i], orders.Due.Date(orders.Timer[i])
	}
	return 0, 0
}

// Obstacle returns the item that a first level lacks, or one that the holder has
// and that replaces this one, directly or not. Otherwise it returns 0.
func (w *World) Obstacle(h state.Row, item state.Item) defs.BuildingID {
	items, store, id := w.Rules.Kinds[item.Kind].Items, &w.Held[item.Kind], item.ID
	if old := items[id].Replaces; old != 0 && !store.Has(h, old) && !store.Has(h, id) {
		return old
	}
	if !items[id].Replaced {
		return 0
	}
	for _, standing := range store.Get(h) {
		for old := items[standing].Replaces; old != 0; old = items[old].Replaces {
			if old == id {
				return standing
			}
		}
	}
	return 0
}

// Choice returns the pending choice of an event for a holder, or 0.
func (w *World) Choice(id defs.EventID, h state.Row) state.Timer { return w.Choices.Oldest(id, h) }

// CompareChoices orders pending choices by event, then by holder, then oldest first.
func (w *World) CompareChoices(a, b state.Timer) int {
	x, y := w.Choices.Value(a), w.Choices.Value(b)
	return cmp.Or(cmp.Compare(x.Event, y.Event), cmp.Compare(x.Holder, y.Holder), cmp.Compare(x.Place, y.Place))
}

// PendingChoices lists the choices on offer, in that order.
func (w *World) PendingChoices() []state.Timer {
	return slices.SortedFunc(slices.Values(w.Choices.InOrder()), w.CompareChoices)
}
