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

// denseVar is Var for a dense variable, and small enough to be inlined.
func (w *World) denseVar(h state.Row, id defs.VarID) int64 {
	if column := w.DenseVars[id]; uint(h) < uint(len(column)) {
		return int64(column[h])
	}
	if h == 0 {
		return 0
	}
	return int64(w.Rules.Vars[id].Initial)
}

// Value returns an entry of a variable of any sort, as scripts hold it. The key is a
// row or a definition's number, and does not count if the variable has none.
func (w *World) Value(h state.Row, id defs.VarID, key state.Row) int64 {
	rule := &w.Rules.Vars[id]
	if !rule.Keyed || h == 0 {
		return int64(w.Var(h, id))
	}
	if values := w.Values[id]; values.Open {
		if slot := values.Find(h, key); slot != 0 {
			return values.Value[slot]
		}
	}
	return int64(rule.Initial)
}

// ValueDays returns the days until an entry goes back to its default, or 0 if it does not.
func (w *World) ValueDays(h state.Row, id defs.VarID, key state.Row) int32 {
	values, slot := w.Values[id], state.Slot(h)
	if w.Rules.Vars[id].Keyed {
		slot = values.Find(h, key)
	}
	if values.Timer == nil || values.Timer[slot] == 0 {
		return 0
	}
	return w.DaysLeft(w.VarExpiry.Date(values.Timer[slot]))
}

// PriceOf returns a good's price in a country. It leaves the frame as it found it.
func PriceOf(f *Frame, c state.Row, id defs.GoodID) fixed.Num {
	good := &f.Host.Rules.Goods[id]
	if good.price.Computed == nil {
		return good.price.Constant
	}
	if f.Fuel -= 1 + f.Rate*good.work; f.Fuel < 0 {
		return 0
	}
	this := f.This
	f.This = int64(c)
	price := max(0, good.price.Of(f))
	f.This = this
	return price
}

// Duration returns the days that an item takes if it is ordered in a frame.
func (item *Item) Duration(f *Frame) int32 { return wholeDays(item.Days.Of(f)) }

// wholeDays rounds a duration up, to a day at least.
func wholeDays(days fixed.Num) int32 {
	return int32((min(max(days, 1), Whole(defs.MaxDays)) + fixed.One - 1).Int())
}

// AtLimit reports whether as many holders as may have an item, or have it on order,
// already do, so that h cannot be another.
func AtLimit(f *Frame, h state.Row, item state.Item) bool {
	w := f.Host.World
	limit, held := w.Rules.Item(item).Limit, &w.Held[item.Kind]
	if limit == (defs.Limit{}) || held.Has(h, item.ID) {
		return false
	}
	owner, ordered := w.Tables[held.Scope].Owner, &held.Orders.ByItem
	inWorld, inCountry := held.Count(item.ID), 0
	for other := ordered.First(uint32(item.ID)); other != 0; other = ordered.Next(other) {
		if !held.Has(state.Row(other), item.ID) {
			if inWorld++; owner[other] == owner[h] {
				inCountry++
			}
		}
	}
	if limit.World > 0 && inWorld >= limit.World {
		return true
	}
	if limit.Country == 0 || held.Scope == defs.ScopeCountry {
		return false
	}
	// Of those that have it and those that the country owns, the fewer are gone through.
	start := len(f.Lists)
	var others []state.Row
	if held.Count(item.ID) < CountTargets(f, Owned(held.Scope), owner[h]) {
		f.Lists = w.appendFilter(f.Lists, Holding{Class: Items, Kind: item.Kind, ID: uint16(item.ID)})
		others = f.Lists[start:]
	} else {
		others = Targets(f, Owned(held.Scope), owner[h])
	}
	for _, other := range others {
		if owner[other] == owner[h] && held.Has(other, item.ID) {
			inCountry++
		}
	}
	f.Lists = f.Lists[:start]
	return inCountry >= limit.Country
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

// AllArgs is the mask of every argument.
const AllArgs = 1<<defs.MaxParams - 1

// Choice returns the oldest pending choice of an event for a holder that has those of
// its declared arguments that are in a mask, or 0.
func (w *World) Choice(id defs.EventID, h state.Row, args *state.Args, mask uint8) state.Timer {
	for t := w.Choices.Oldest(id, h); t != 0; t = w.Choices.Value(t).Next {
		w.Frame.Fuel -= workPerLookup
		if has := w.Choices.Args.Get(int(t)); w.Rules.Events[id].SameArgs(&has, args, mask) && !w.Lapsed(&w.Choices.DelayedEvents, t) {
			return t
		}
	}
	return 0
}

// SameArgs compares those of an event's declared arguments that are in a mask.
func (ev *Event) SameArgs(a, b *state.Args, mask uint8) bool {
	for i := range ev.Params {
		if mask>>i&1 != 0 && a[i] != b[i] {
			return false
		}
	}
	return true
}

// CompareChoices orders pending choices by event, then by holder, then oldest first.
func (w *World) CompareChoices(a, b state.Timer) int {
	x, y := w.Choices.Value(a), w.Choices.Value(b)
	if x.Event != y.Event {
		return cmp.Compare(x.Event, y.Event)
	}
	return cmp.Or(w.Tables[w.Rules.Events[x.Event].Scope].Compare(x.Holder.Row(), y.Holder.Row()), cmp.Compare(x.Place, y.Place))
}

// Lapsed reports whether a delayed event or a choice has lost its holder, or an entity
// among its arguments. It then counts for nothing, and stays only until it is swept.
func (w *World) Lapsed(pool *state.DelayedEvents, t state.Timer) bool {
	pending := pool.Value(t)
	ev := &w.Rules.Events[pending.Event]
	if !w.Tables[ev.Scope].Alive(pending.Holder) {
		return true
	}
	if ev.mortal == 0 {
		return false
	}
	args := pool.Args.Get(int(t))
	return w.LapsedArgs(pending.Event, &args)
}

// LapsedArgs reports whether an entity among an event's arguments has been destroyed.
func (w *World) LapsedArgs(id defs.EventID, args *state.Args) bool {
	ev := &w.Rules.Events[id]
	for i := range ev.Params {
		if ev.mortal>>i&1 != 0 && args[i] != 0 && !w.Tables[ev.Params[i].Type.Scope].Alive(state.Ref(args[i])) {
			return true
		}
	}
	return false
}

// PendingChoices lists the choices on offer, in that order.
func (w *World) PendingChoices() []state.Timer {
	live := slices.DeleteFunc(w.Choices.InOrder(), func(t state.Timer) bool { return w.Lapsed(&w.Choices.DelayedEvents, t) })
	slices.SortFunc(live, w.CompareChoices)
	return live
}

// CompareEntries orders entries of variables by variable, then by holder, then by key.
func (w *World) CompareEntries(a, b state.Timed) int {
	if a.Var != b.Var {
		return cmp.Compare(a.Var, b.Var)
	}
	// Definitions, whose type has the scope 0, compare as provinces do: by number.
	rule := &w.Rules.Vars[a.Var]
	return cmp.Or(w.Tables[rule.Scope].Compare(a.Holder, b.Holder), w.Tables[rule.Key.Scope].Compare(a.Key, b.Key))
}
