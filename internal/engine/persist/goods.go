package persist

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// goods are the stocks of countries and the trade goods of provinces.
type goods struct{}

var _ = register(goods{})

func (goods) prepare(r *restorer) {
	numbers, seen := r.numbering(defs.KindGood), make([]bool, len(r.Rules.Goods))
	yields := r.saved.Provinces().Column(snapshot.TradeGoods)
	for item := range yields.All() {
		if id := numbers.peek(yields.Cell(item, 0)); id != 0 && !seen[id] {
			r.goods, seen[id] = append(r.goods, defs.GoodID(id)), true
		}
	}
	stocks := r.saved.Countries().Column(snapshot.Stocks)
	for item := range stocks.All() {
		if id := numbers.peek(stocks.Cell(item, 0)); id != 0 && !seen[id] && r.Rules.Goods[id].Named == 0 {
			r.needs["stocks"]++
		}
	}
	r.needs["goods"] += yields.Rows
}

func (goods) restore(r *restorer) {
	numbers := r.numbering(defs.KindGood)
	r.each(snapshot.Stocks, func(e entry) bool {
		id := defs.GoodID(numbers.number(e.cell(0)))
		if id != 0 {
			systems.SetStock(r.Engine, e.holder, id, r.Ledger.Holding(e.holder, id).Add(fixed.Num(e.cell(1))))
		}
		return id != 0
	})
	r.each(snapshot.TradeGoods, func(e entry) bool {
		id, yield := defs.GoodID(numbers.number(e.cell(0))), fixed.Num(e.cell(1))
		if id == 0 {
			return false
		}
		if r.Provinces.TradeGoods.Has(e.holder, id) {
			r.note(r.Rules.Goods[id].ID, merged)
			yield = max(yield, r.Yield(e.holder, id))
		}
		systems.SetYield(r.Engine, e.holder, id, yield)
		return true
	})
}

func (c *capturer) goodNamer() func(defs.GoodID) int64 {
	return namer(c, len(c.Rules.Goods), func(id defs.GoodID) string { return c.Rules.Goods[id].ID })
}

func addGoods(list *snapshot.Column, row int, store *state.Store[defs.GoodID, fixed.Num], h state.Row, name func(defs.GoodID) int64) {
	for i, id := range store.Get(h) {
		list.Add(row, name(id), int64(*store.At(h, i)))
	}
}

func (c *capturer) addMissing(list *snapshot.Column, row int, missing []state.Missing) {
	for _, m := range missing {
		list.Add(row, c.out.Name(m.ID), int64(m.Value))
	}
}

// missingStocks adds what a country has been refunded to its dormant stocks.
func (w *World) missingStocks(h state.Row) (stocks []state.Missing) {
	left := w.left.Countries().Column(snapshot.Stocks)
	for item := range left.Of(int(h)) {
		stocks = append(stocks, state.Missing{ID: w.left.Names[left.Cell(item, 0)], Value: fixed.Num(left.Cell(item, 1))})
	}
	for _, refund := range w.Refunds[h] {
		if i := slices.IndexFunc(stocks, func(m state.Missing) bool { return ident.Fold(m.ID) == ident.Fold(refund.ID) }); i >= 0 {
			stocks[i].Value = stocks[i].Value.Add(refund.Value)
		} else {
			stocks = append(stocks, refund)
		}
	}
	return stocks
}

func (goods) capture(c *capturer) {
	name, stocks := c.goodNamer(), c.out.Countries().Column(snapshot.Stocks)
	var stocked []state.Row
	for _, h := range c.All(defs.ScopeCountry) {
		stocked = c.Ledger.AppendStocked(stocked[:0], h)
		for _, good := range stocked {
			stocks.Add(int(h), name(defs.GoodID(good)), int64(c.Ledger.Holding(h, defs.GoodID(good))))
		}
		c.addMissing(stocks, int(h), c.missingStocks(h))
	}
	c.out.Provinces().Column(snapshot.TradeGoods).Reserve(c.Provinces.TradeGoods.Len())
	c.each(snapshot.TradeGoods, func(list *snapshot.Column, row int, _ defs.Scope, h state.Row) {
		addGoods(list, row, &c.Provinces.TradeGoods, h, name)
	})
}

func (goods) waiting(w *World, add func(defs.Kind, string)) {
	for h := range w.Refunds {
		for _, m := range w.missingStocks(h)[w.left.Countries().Column(snapshot.Stocks).Len(int(h)):] {
			add(defs.KindGood, m.ID)
		}
	}
}

func (w *World) sumGoods(scope defs.Scope, store *state.Store[defs.GoodID, fixed.Num]) (sum uint64) {
	hashes := w.Tables[scope].Hash
	for key, n := range store.All() {
		sum += record(hashes[key.Holder], w.Rules.Goods[key.Type].Hash, *n)
	}
	return sum
}

func (goods) sum(w *World, sums *Sums) {
	sums[goodsPart] += w.sumGoods(defs.ScopeProvince, &w.Provinces.TradeGoods)
	sums[stocksPart] += w.sumGoods(defs.ScopeCountry, &w.Ledger.Loose)
	for _, c := range w.All(defs.ScopeCountry) {
		for slot, good := range w.Ledger.Goods {
			if stock := w.Ledger.Stock[w.Ledger.Row(c)+slot]; stock != 0 {
				sums[stocksPart] += record(w.hash(defs.ScopeCountry, c), w.Rules.Goods[good].Hash, stock)
			}
		}
	}
}
