package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/profile"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// RunEconomy plays the first of a month. Each of its two halves reads the ledger's
// Stock and writes its Next, so the order of countries and buildings never matters.
func RunEconomy(e *Engine) {
	e.Profile.Begin(profile.Economy)
	accounts := rules.Effort(e.Ledger.Len() * e.Tables[defs.ScopeCountry].Len())
	income, conversion := 2*accounts+planPayments(e), 4*accounts
	works := func(kind state.WorkKind) rules.Effort { return rules.Effort(e.Works[kind].Len()) }
	settle(e, gatherIncome, income+10*works(state.Scripted))
	settle(e, gatherConversions, conversion+3*works(state.Simple)+15*works(state.Converting)+30*rules.Effort(e.scriptedConverters))
	noteStocks(e)
}

// settle has a task work out every country's next stocks, and makes them current.
func settle(e *Engine, gather task, effort rules.Effort) {
	if e.Halt != nil {
		return
	}
	e.share(gather, len(e.All(defs.ScopeCountry)), effort)
	if CheckFuel(e, "the monthly economy"); e.Halt != nil {
		return
	}
	l := &e.Ledger
	wroteAll(e)
	if l.Stock, l.Next = l.Next, l.Stock; e.OnChange == nil {
		return
	}
	for _, c := range e.All(defs.ScopeCountry) {
		for _, good := range e.announced {
			if i, _ := l.Account(c, good); l.Stock[i] != l.Next[i] {
				e.tell(ChangedStock, defs.ScopeCountry, c, e.Rules.Goods[good].ID, l.Next[i], l.Stock[i])
			}
		}
	}
}

// gatherIncome is the task that pays countries for their trade goods, their stats,
// and their buildings that need no input.
func gatherIncome(e *Engine, h *worker, _, lo, hi int) {
	l, f, net := &e.Ledger, h.frame, h.accounts.net[:e.Ledger.Len()]
	for c := state.Row(lo + 1); c <= state.Row(hi); c++ {
		row := l.Row(c)
		copy(net, l.Income[row:])
		if e.scatteredPay {
			paid := l.Paid[row:][:len(net)]
			for i := range paid {
				net[i], paid[i] = net[i].Plus(paid[i]), state.Sum{}
			}
		}
		for _, id := range e.swept {
			rule := &e.Rules.Stats[id]
			slot, outer := l.Slot(rule.Pays), e.Profile.Enter(rule.Site)
			net[slot] = net[slot].Plus(rules.SumStat(f, id, c))
			e.Profile.Leave(outer)
		}
		h.works.run(e, f, c, producing, &h.accounts)
		stock, next := l.Stock[row:][:len(net)], l.Next[row:][:len(net)]
		for i := range net {
			next[i] = net[i].With(stock[i]).Num()
		}
	}
}

// gatherConversions is the task that runs countries' buildings that have inputs.
func gatherConversions(e *Engine, h *worker, _, lo, hi int) {
	l, f, b := &e.Ledger, h.frame, &h.accounts
	constant, scripted := &e.Works[state.Converting], e.scriptedConverters > 0
	for c := state.Row(lo + 1); c <= state.Row(hi); c++ {
		row := l.Row(c)
		stock, next := l.Stock[row:][:l.Len()], l.Next[row:][:l.Len()]
		copy(b.net[:l.Len()], l.Demand[row:])
		if scripted {
			h.works.run(e, f, c, demanding, b)
		}
		b.divide(stock)
		for start, end := range e.Works[state.Simple].Of(c) {
			b.runLines(e.Lines[start:end], e.Conversions)
		}
		for start, end := range constant.Of(c) {
			b.convert(e.Rules, l, constant.List[start:end])
		}
		if scripted {
			h.works.run(e, f, c, converting, b)
		}
		b.close(stock, next)
	}
}

// visit points a frame at an item, and returns its recipe.
func visit(f *rules.Frame, w state.Work) (inputs, outputs []rules.Flow) {
	f.This, f.Params[0] = int64(f.Host.Tables[f.Host.Held[w.Item.Kind].Scope].Ref(w.Holder)), int64(rules.Whole(w.Level))
	return f.Host.Rules.Recipe(w.Item)
}

func addScriptedDemand(f *rules.Frame, works []state.Work, net []state.Sum) {
	l := &f.Host.Ledger
	for _, w := range works {
		inputs, _ := visit(f, w)
		for i := range inputs {
			net[l.Slot(inputs[i].Good)].Add(max(0, inputs[i].At(f, w.Level)))
		}
	}
}
