package systems

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// Flow is what one definition at one holder pays or takes in a month.
type Flow struct {
	Good   defs.GoodID
	Kind   defs.Kind
	Source string
	Scope  defs.Scope
	Holder state.Row
	// Amount is Full, cut down to the share at which its source runs.
	Amount, Full fixed.Num
}

// Forecast lists what RunEconomy would pay a country and take from it, if nothing but the date
// changed before the next first of a month. It belongs between ticks, and leaves the world as it was.
func Forecast(e *Engine, c state.Row) ([]Flow, error) {
	defer e.Return(e.Borrow())
	l := &e.Ledger
	today, stocks := e.Date, l.Stock
	defer func() {
		e.Date, l.Stock = today, stocks
		wroteAll(e)
	}()
	for e.Date++; e.Date.Day() != 1; {
		e.Date++
	}
	wroteAll(e)

	var flows []Flow
	eachIncome(e, c, func(fl Flow) { flows = append(flows, fl) })
	converters, scripted := convertersOf(e, c)
	between := slices.Clone(stocks)
	for _, other := range e.All(defs.ScopeCountry) {
		// Only a script can read the stocks of another country.
		if other == c || scripted {
			addIncome(e, other, between)
		}
	}
	l.Stock = between
	wroteAll(e)
	flows = appendConversions(e, flows, c, converters)
	if e.Frame.Fuel < 0 {
		return nil, rules.ErrSteps
	}
	return slices.DeleteFunc(flows, func(fl Flow) bool { return fl.Full == 0 }), nil
}

// eachOwned visits a country and all that it owns.
func eachOwned(e *Engine, c state.Row, visit func(defs.Scope, state.Row)) {
	visit(defs.ScopeCountry, c)
	for _, scope := range e.Housed {
		if scope == defs.ScopeCountry || scope == defs.ScopeWorld {
			continue
		}
		start := len(e.Frame.Lists)
		holders := slices.Clone(rules.InOrder(e.Frame, rules.Owned(scope), c))
		e.Frame.Lists = e.Frame.Lists[:start]
		for _, h := range holders {
			visit(scope, h)
		}
	}
}

// eachWork visits what a holder has in levels.
func eachWork(e *Engine, scope defs.Scope, h state.Row, visit func(state.Work)) {
	for _, kind := range e.Tables[scope].Kinds {
		held := &e.Held[kind]
		for i, id := range held.Get(h) {
			visit(state.Work{Holder: h, Level: held.At(h, i).Level, Item: state.Item{Kind: kind, ID: id}})
		}
	}
}

func flowOf(e *Engine, w state.Work, good defs.GoodID, amount, full fixed.Num) Flow {
	kind := &e.Rules.Kinds[w.Item.Kind]
	return Flow{good, kind.Name, kind.Items[w.Item.ID].ID, kind.Scope, w.Holder, amount, full}
}

// eachIncome itemises what gatherIncome adds up.
func eachIncome(e *Engine, c state.Row, pay func(Flow)) {
	f, r := e.Frame, e.Rules
	eachOwned(e, c, func(scope defs.Scope, h state.Row) {
		if goods := &e.Provinces.TradeGoods; scope == defs.ScopeProvince {
			for i, good := range goods.Get(h) {
				yield := *goods.At(h, i)
				pay(Flow{good, defs.KindGood, r.Goods[good].ID, scope, h, yield, yield})
			}
		}
		for _, id := range e.Paying[scope] {
			value := rules.ReadStat(f, id, h)
			pay(Flow{r.Stats[id].Pays, defs.KindStat, r.Set.Stats.Get(id).ID, scope, h, value, value})
		}
		eachWork(e, scope, h, func(w state.Work) {
			if inputs, outputs := visit(f, w); len(inputs) == 0 {
				for i := range outputs {
					amount := outputs[i].At(f, w.Level)
					pay(flowOf(e, w, outputs[i].Good, amount, amount))
				}
			}
		})
	})
}

// addIncome adds a country's income to a copy of the ledger's Stock.
func addIncome(e *Engine, c state.Row, stocks []fixed.Num) {
	l := &e.Ledger
	net := make([]state.Sum, l.Len())
	eachIncome(e, c, func(fl Flow) { net[l.Slot(fl.Good)].Add(fl.Amount) })
	stocks = stocks[l.Row(c):]
	for slot := range net {
		stocks[slot] = net[slot].With(stocks[slot]).Num()
	}
}

// convertersOf lists a country's items that have inputs, and says whether any has a script among its amounts.
func convertersOf(e *Engine, c state.Row) (works []state.Work, scripted bool) {
	eachOwned(e, c, func(scope defs.Scope, h state.Row) {
		eachWork(e, scope, h, func(w state.Work) {
			if inputs, _ := e.Rules.Recipe(w.Item); len(inputs) > 0 {
				works = append(works, w)
				scripted = scripted || e.Rules.Kinds[w.Item.Kind].Recipes[w.Item.ID].Work == state.Scripted
			}
		})
	})
	return works, scripted
}

// appendConversions itemises what gatherConversions adds up.
func appendConversions(e *Engine, flows []Flow, c state.Row, works []state.Work) []Flow {
	f, l := e.Frame, &e.Ledger
	b := newAccounts(l.Len())
	addScriptedDemand(f, works, b.net)
	b.divide(l.Stock[l.Row(c):][:l.Len()])
	for _, w := range works {
		inputs, outputs := visit(f, w)
		share := b.scriptedShare(f, inputs)
		for i := range inputs {
			amount := max(0, inputs[i].Of(f))
			flows = append(flows, flowOf(e, w, inputs[i].Good, -portion(amount, w.Level, share), -amount.MulInt(int64(w.Level))))
		}
		for i := range outputs {
			amount := outputs[i].Of(f)
			flows = append(flows, flowOf(e, w, outputs[i].Good, portion(amount, w.Level, share), amount.MulInt(int64(w.Level))))
		}
	}
	return flows
}
