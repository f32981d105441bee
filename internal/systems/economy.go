package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/state"
)

// RunEconomy plays the first of a month. Each of its two halves gathers its
// payments in the ledger's Net before it makes any, so no order matters.
func RunEconomy(e *Engine) {
	if e.Halt != nil {
		return
	}
	l := &e.Ledger
	copy(l.Net, l.Income)
	gatherStats(e)
	gatherScriptedIncome(e)
	settle(e)

	copy(l.Net, l.Demand)
	gatherScriptedDemand(e)
	divideStocks(l)
	runLines(l, e.Lines, l.Moved)
	collect(l.Net, l.Moved)
	convert(e.Rules, l, e.Works[state.Converting], l.Net)
	convertScripted(e)
	settle(e)
	checkFuel(e, "the monthly economy")
}

func gatherStats(e *Engine) {
	f, r, l := e.frame, e.Rules, &e.Ledger
	for scope, stats := range r.paying {
		for _, id := range stats {
			for _, h := range e.All(defs.ScopeCountry) {
				account, _ := l.Account(state.CountryID(h), r.stats[id].pays)
				if defs.Scope(scope) == defs.ScopeCountry {
					l.Net[account].Add(readStat(f, id, h))
				} else {
					l.Net[account] = l.Net[account].Plus(sumStat(f, id, state.CountryID(h)))
				}
			}
		}
	}
}

func (r *Rules) recipe(id defs.BuildingID) (inputs, outputs []flow) {
	recipe := &r.recipes[id]
	return r.flows[recipe.start:recipe.outputs], r.flows[recipe.outputs:recipe.end]
}

// at returns the flow at the frame's level.
func (fl *flow) at(f *frame) fixed.Num { return fl.of(f).MulInt(int64(f.Host.level)) }

func gatherScriptedIncome(e *Engine) {
	for _, w := range e.Works[state.Scripted] {
		if inputs, outputs := e.Rules.recipe(w.Building); len(inputs) == 0 && w.Country != 0 {
			f, net := e.at(w.Province, w.Level), e.Ledger.Net[e.Ledger.Row(w.Country):]
			for i := range outputs {
				net[outputs[i].slot].Add(outputs[i].at(f))
			}
		}
	}
}

func gatherScriptedDemand(e *Engine) {
	for _, w := range e.Works[state.Scripted] {
		if inputs, _ := e.Rules.recipe(w.Building); w.Country != 0 {
			f, net := e.at(w.Province, w.Level), e.Ledger.Net[e.Ledger.Row(w.Country):]
			for i := range inputs {
				net[inputs[i].slot].Add(max(0, inputs[i].at(f)))
			}
		}
	}
}

// divideStocks turns the demand in Net into shares, and clears it.
func divideStocks(l *state.Ledger) {
	for i, stock := range l.Stock {
		switch demand := l.Net[i].Num(); {
		case stock <= 0:
			l.Share[i] = 0
		case stock >= demand:
			l.Share[i] = int32(fixed.One)
		default:
			l.Share[i] = int32(stock.Div(demand))
		}
	}
	clear(l.Net)
}

// runLines adds what simple buildings take and give to moved, which cannot
// overflow: each term is below 2^32.
func runLines(l *state.Ledger, lines []state.Line, moved []fixed.Num) {
	const one = uint64(fixed.One)
	shares, goods := l.Share, len(l.Goods)
	moved = moved[:len(shares)]
	for i := range lines {
		line := &lines[i]
		row := int(line.Country) * goods
		first, second, output := row+int(line.Slots[0]), row+int(line.Slots[1]), row+int(line.Slots[2])
		share := uint64(min(shares[first], shares[second]))
		moved[first] -= fixed.Num(uint64(line.Amounts[0]) * share / one)
		moved[second] -= fixed.Num(uint64(line.Amounts[1]) * share / one)
		moved[output] += fixed.Num(uint64(line.Amounts[2]) * share / one)
	}
}

// collect empties moved into net.
func collect(net []state.Sum, moved []fixed.Num) {
	for i, n := range moved {
		net[i].Add(n)
	}
	clear(moved)
}

// convert runs buildings with constant amounts, adding what they take and give to net.
func convert(r *Rules, l *state.Ledger, works []state.Work, net []state.Sum) {
	for _, w := range works {
		inputs, outputs := r.recipe(w.Building)
		row, share := l.Row(w.Country), int32(fixed.One)
		for i := range inputs {
			share = min(share, l.Share[row+int(inputs[i].slot)])
		}
		for i := range inputs {
			net[row+int(inputs[i].slot)].Sub(portion(inputs[i].constant, w.Level, share))
		}
		for i := range outputs {
			net[row+int(outputs[i].slot)].Add(portion(outputs[i].constant, w.Level, share))
		}
	}
}

// portion returns amount × level × share.
func portion(amount fixed.Num, level, share int32) fixed.Num {
	// A share is below 2^17, so these bounds keep the product within 64 bits.
	if uint64(amount)>>36|uint64(level)>>10 == 0 {
		return fixed.Num(uint64(amount) * uint64(level) * uint64(share) / uint64(fixed.One))
	}
	return widePortion(amount, level, share)
}

func widePortion(amount fixed.Num, level, share int32) fixed.Num {
	return amount.MulInt(int64(level)).Mul(fixed.Num(share))
}

// convertScripted is convert for amounts that are expressions. An input that comes
// to 0 or less is not needed that month.
func convertScripted(e *Engine) {
	l := &e.Ledger
	for _, w := range e.Works[state.Scripted] {
		inputs, outputs := e.Rules.recipe(w.Building)
		if len(inputs) == 0 || w.Country == 0 {
			continue
		}
		f, row, share := e.at(w.Province, w.Level), l.Row(w.Country), int32(fixed.One)
		for i := range inputs {
			if available := l.Share[row+int(inputs[i].slot)]; available < share && inputs[i].of(f) > 0 {
				share = available
			}
		}
		for i := range inputs {
			l.Net[row+int(inputs[i].slot)].Sub(portion(max(0, inputs[i].of(f)), w.Level, share))
		}
		for i := range outputs {
			l.Net[row+int(outputs[i].slot)].Add(portion(outputs[i].of(f), w.Level, share))
		}
	}
}

// settle pays Net into the stocks. The row of no country is never paid.
func settle(e *Engine) {
	l := &e.Ledger
	first := l.Row(1)
	for i := first; i < len(l.Stock); i++ {
		old := l.Stock[i]
		l.Stock[i] = l.Net[i].With(old).Num()
		if e.OnChange != nil && l.Stock[i] != old {
			e.tell(ChangedStock, defs.ScopeCountry, state.Holder(i/first), e.Rules.goods[l.Goods[i%first]].id, old, l.Stock[i])
		}
	}
}
