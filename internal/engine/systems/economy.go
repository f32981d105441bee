package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// RunEconomy plays the first of a month. Each of its two halves reads the ledger's
// Stock and writes its Next, so the order of countries and buildings never matters.
func RunEconomy(e *Engine) {
	e.profile.begin(PhaseEconomy)
	r, accounts := e.Rules, Effort(len(e.Ledger.Stock))
	income, conversion := 2*accounts, 4*accounts
	for scope, stats := range r.paying {
		for _, id := range stats {
			income += Effort(len(e.All(defs.Scope(scope)))) * r.stats[id].effort
		}
	}
	works := func(kind state.WorkKind) Effort { return Effort(e.Works[kind].Len()) }
	settle(e, gatherIncome, income+30*works(state.Scripted))
	settle(e, gatherConversions, conversion+3*works(state.Simple)+15*works(state.Converting)+30*works(state.Scripted))
}

// settle has a task work out every country's next stocks, and makes them current.
func settle(e *Engine, gather task, effort Effort) {
	if e.Halt != nil {
		return
	}
	e.share(gather, len(e.All(defs.ScopeCountry)), effort)
	if checkFuel(e, "the monthly economy"); e.Halt != nil {
		return
	}
	l := &e.Ledger
	if l.Stock, l.Next = l.Next, l.Stock; e.OnChange == nil {
		return
	}
	for i, old := range l.Next {
		if goods := len(l.Goods); l.Stock[i] != old {
			e.tell(ChangedStock, defs.ScopeCountry, state.Holder(i/goods), e.Rules.goods[l.Goods[i%goods]].id, old, l.Stock[i])
		}
	}
}

// gatherIncome is the task that pays countries for their trade goods, their stats,
// and their buildings that need no input.
func gatherIncome(e *Engine, h *hand, _, lo, hi int) {
	l, f, net := &e.Ledger, h.frame, h.books.net
	for c := state.CountryID(lo + 1); c <= state.CountryID(hi); c++ {
		row := l.Row(c)
		copy(net, l.Income[row:])
		for scope, stats := range e.Rules.paying {
			for _, id := range stats {
				account, _ := l.Account(0, e.Rules.stats[id].pays)
				outer := e.profile.enter(e.Rules.stats[id].site)
				if defs.Scope(scope) == defs.ScopeCountry {
					net[account].Add(readStat(f, id, state.Holder(c)))
				} else {
					net[account] = net[account].Plus(sumStat(f, id, c))
				}
				e.profile.leave(outer)
			}
		}
		works := &e.Works[state.Scripted]
		for start, end := range works.Of(c) {
			addScriptedIncome(f, works.List[start:end], net)
		}
		stock, next := l.Stock[row:][:len(net)], l.Next[row:][:len(net)]
		for i := range net {
			next[i] = net[i].With(stock[i]).Num()
		}
	}
}

// gatherConversions is the task that runs countries' buildings that have inputs.
func gatherConversions(e *Engine, h *hand, _, lo, hi int) {
	l, f, b := &e.Ledger, h.frame, &h.books
	converting, scripted := &e.Works[state.Converting], &e.Works[state.Scripted]
	for c := state.CountryID(lo + 1); c <= state.CountryID(hi); c++ {
		row := l.Row(c)
		stock, next := l.Stock[row:][:len(b.net)], l.Next[row:][:len(b.net)]
		copy(b.net, l.Demand[row:])
		for start, end := range scripted.Of(c) {
			addScriptedDemand(f, scripted.List[start:end], b.net)
		}
		b.divide(stock)
		for start, end := range e.Works[state.Simple].Of(c) {
			b.runLines(e.Lines[start:end])
		}
		for start, end := range converting.Of(c) {
			b.convert(e.Rules, converting.List[start:end])
		}
		for start, end := range scripted.Of(c) {
			b.convertScripted(f, scripted.List[start:end])
		}
		b.close(stock, next)
	}
}

func (r *Rules) recipe(id defs.BuildingID) (inputs, outputs []flow) {
	recipe := &r.recipes[id]
	return r.flows[recipe.start:recipe.outputs], r.flows[recipe.outputs:recipe.end]
}

// at returns the flow at the frame's level.
func (fl *flow) at(f *frame) fixed.Num { return fl.of(f).MulInt(fixed.Num(f.Params[0]).Int()) }

// visit points a frame at a building, and returns its recipe.
func visit(f *frame, w state.Work) (inputs, outputs []flow) {
	f.This, f.Params[0] = int64(w.Province), int64(whole(w.Level))
	return f.Host.Rules.recipe(w.Building)
}

func addScriptedIncome(f *frame, works []state.Work, net []state.Sum) {
	for _, w := range works {
		if inputs, outputs := visit(f, w); len(inputs) == 0 {
			for i := range outputs {
				net[outputs[i].slot].Add(outputs[i].at(f))
			}
		}
	}
}

func addScriptedDemand(f *frame, works []state.Work, net []state.Sum) {
	for _, w := range works {
		inputs, _ := visit(f, w)
		for i := range inputs {
			net[inputs[i].slot].Add(max(0, inputs[i].at(f)))
		}
	}
}
