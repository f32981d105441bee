package persist

import (
	"maps"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// orders are the items that are being built. One that finds its holder busy waits in
// the engine, and resumes as soon as the holder is free. So a load finds nothing to
// resume that the running world has not, and saving changes no game.
type orders struct{}

var _ = register(orders{})

// prepare has the kinds that are on order opened.
func (orders) prepare(r *restorer) {
	list := r.saved.Own(snapshot.Orders)
	for item := range list.All() {
		if kind := r.numbering(allHeld).found[list.Column(snapshot.Ordered).Int(item)].kind; kind != 0 {
			r.needs[systems.KindPoolName(r.Engine, kind)]++
		}
	}
}

func (orders) restore(r *restorer) {
	numbers := r.numbering(defs.KindBuilding)
	r.each(snapshot.Constructions, func(e entry) bool {
		item := state.Item{ID: defs.BuildingID(numbers.number(e.part(snapshot.Ordered).N))}
		return r.order(e, state.Row(e.part(snapshot.Site).N), item)
	})
	r.each(snapshot.Orders, func(e entry) bool {
		scope, h := r.subject(e)
		return h != 0 && r.order(e, h, r.held(e.part(snapshot.Ordered).N, scope))
	})
}

func (r *restorer) order(e entry, h state.Row, item state.Item) bool {
	if item.ID == 0 {
		return false
	}
	order, paid := state.Order{ID: item.ID, Days: int32(e.part(snapshot.Due).N)}, e.list.Column(snapshot.Paid)
	for i := range paid.Of(e.item) {
		name, amount := paid.Cell(i, 0), fixed.Num(paid.Cell(i, 1))
		if good := r.numbering(defs.KindGood).number(name); good != 0 {
			order.Paid = append(order.Paid, state.Quantity{ID: defs.GoodID(good), Value: amount})
		} else {
			order.Missing = append(order.Missing, state.Missing{ID: r.saved.Names[name], Value: amount})
		}
	}
	if !systems.RestoreOrder(r.Engine, item.Kind, h, order) {
		where := r.Rules.Scopes[r.Held[item.Kind].Scope].Name
		r.note(r.saved.Names[e.part(snapshot.Ordered).N], "was being built in a "+where+" that is now busy; that work waits until the "+where+" is free")
	}
	return true
}

func (orders) capture(c *capturer) {
	c.own(snapshot.Constructions, func(list *snapshot.Column) {
		c.orders(list, 0, func(h state.Row) int { return list.Add(1, int64(h)) })
	})
	c.own(snapshot.Orders, func(list *snapshot.Column) {
		for i := 1; i < len(c.Held); i++ {
			if kind := &c.Rules.Kinds[i]; c.Held[i].Open {
				c.orders(list, uint16(i), func(h state.Row) int {
					item := list.Add(1, 0, c.out.Name(string(kind.Name)))
					list.Column(snapshot.Subject).SetValue(item, c.holder(kind.Scope, h))
					return item
				})
			}
		}
	})
}

// orders lists those of one kind: first all that are under way. Start adds an item for a holder.
func (c *capturer) orders(list *snapshot.Column, kind uint16, start func(state.Row) int) {
	all, name, good, paid := &c.Held[kind].Orders, c.itemNamer(kind), c.goodNamer(), list.Column(snapshot.Paid)
	add := func(h state.Row, id defs.BuildingID, days int32) int {
		item := start(h)
		list.Column(snapshot.Ordered).Set(item, name(id))
		list.Column(snapshot.Due).Set(item, int64(days))
		return item
	}
	for _, h := range c.inOrder(c.Held[kind].Scope, slices.Values(all.Table.Keys())) {
		id, due := c.Ordered(kind, h)
		item := add(h, id, c.DaysLeft(due))
		for id, amount := range all.Paid.Of(h) {
			paid.Add(item, good(id), int64(amount))
		}
		c.addMissing(paid, item, all.PaidMissing[h])
	}
	for _, h := range c.inOrder(c.Held[kind].Scope, maps.Keys(all.Waiting)) {
		for _, order := range all.Waiting[h] {
			item, amounts := add(h, order.ID, order.Days), totals(order.Paid)
			for _, id := range slices.Sorted(maps.Keys(amounts)) {
				paid.Add(item, good(id), int64(amounts[id]))
			}
			c.addMissing(paid, item, order.Missing)
		}
	}
}

// totals adds up the amounts of goods that a rename has made one.
func totals(paid []state.Quantity) map[defs.GoodID]fixed.Num {
	amounts := map[defs.GoodID]fixed.Num{}
	for _, q := range paid {
		amounts[q.ID] = amounts[q.ID].Add(q.Value)
	}
	return amounts
}

func (orders) waiting(w *World, add func(defs.Kind, string)) {
	for i := range w.Held {
		all, kind := &w.Held[i].Orders, &w.Rules.Kinds[i]
		for _, missing := range all.PaidMissing {
			for _, m := range missing {
				add(defs.KindGood, m.ID)
			}
		}
		for _, waiting := range all.Waiting {
			for _, order := range waiting {
				add(kind.Name, kind.Items[order.ID].ID)
			}
		}
	}
}

// sum has the work that waits too, since it decides what happens next.
func (orders) sum(w *World, sums *Sums) {
	var sum uint64
	for kind := range w.Held {
		if !w.Held[kind].Open {
			continue
		}
		all, scope, defined := &w.Held[kind].Orders, w.Held[kind].Scope, w.Rules.Kinds[kind].Items
		var paid uint64
		for i, h := range all.Table.Keys() {
			sum += record(w.hash(scope, h), defined[all.Building[i]].Hash, w.DaysLeft(all.Due.Date(all.Timer[i])))
			for good, amount := range all.Paid.Of(h) {
				paid += record(w.hash(scope, h), w.Rules.Goods[good].Hash, amount)
			}
		}
		// Each kind but the first is set apart, since one holder may have paid for several.
		if kind == 0 || paid == 0 {
			sum += paid
		} else {
			sum += luck.Mix(rules.Identify(string(w.Rules.Kinds[kind].Name)).Hash, paid)
		}
		for h, waiting := range all.Waiting {
			for i, order := range waiting {
				hash := record(luck.Mix(w.hash(scope, h), uint64(i+1)), defined[order.ID].Hash, order.Days)
				sum += hash
				for id, amount := range totals(order.Paid) {
					sum += record(hash, w.Rules.Goods[id].Hash, amount)
				}
			}
		}
	}
	sums[constructionsPart] += sum
}
