package systems

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// listPayers lists the stats that always pay in the scopes that are housed, with room for the rest.
func listPayers(e *Engine) {
	e.Paying = make([][]defs.StatID, len(e.Tables))
	all := 0
	for i := range e.Paying {
		scope := &e.Rules.Scopes[i]
		e.Paying[i] = make([]defs.StatID, 0, len(scope.Paying)+scope.Silent)
		all += cap(e.Paying[i])
		for _, id := range scope.Paying {
			UseGood(e, e.Rules.Stats[id].Pays)
		}
	}
	for _, scope := range e.Housed {
		e.Paying[scope] = append(e.Paying[scope], e.Rules.Scopes[scope].Paying...)
	}
	e.swept = make([]defs.StatID, 0, all)
}

// countReaching adds 1 or -1 to the bonuses of a silent stat, which is listed while it has any.
func countReaching(e *Engine, id defs.StatID, more int32) {
	rule, stat := &e.Rules.Stats[id], &e.Stats[id]
	paying := &e.Paying[rule.Scope]
	switch stat.Reaching += more; stat.Reaching {
	case more:
		stat.Place, *paying = int32(len(*paying)), append(*paying, id)
		UseGood(e, rule.Pays)
	case 0:
		last := len(*paying) - 1
		moved := (*paying)[last]
		(*paying)[stat.Place], e.Stats[moved].Place = moved, stat.Place
		*paying = (*paying)[:last]
	}
}

// paysByCell reports whether all the holders for which a stat pays can be found from its cells.
func paysByCell(e *Engine, id defs.StatID) bool {
	return e.Rules.Stats[id].Silent && e.Stats[id].Dense == [state.Columns]bool{}
}

// planPayments works out what the stats that pay by cell do. It lists the others for
// gatherIncome, and forecasts the effort of those.
func planPayments(e *Engine) (effort rules.Effort) {
	e.swept, e.scatteredPay = e.swept[:0], false
	for scope, paying := range e.Paying {
		for _, id := range paying {
			if paysByCell(e, id) {
				e.scatteredPay = true
			} else {
				e.swept = append(e.swept, id)
				effort += rules.Effort(e.Tables[scope].Len()) * e.Rules.Stats[id].Effort
			}
		}
	}
	if e.scatteredPay && e.Halt == nil {
		e.share(payCells, 1, 0)
	}
	return effort
}

// payCells is a task of one item, which adds to the ledger's Paid.
func payCells(e *Engine, w *worker, _, _, _ int) {
	for _, key := range e.Cells.Keys() {
		if id, column, row := key.Split(); paysByCell(e, id) {
			outer := e.Profile.Enter(e.Rules.Stats[id].Site)
			payCell(e, w.frame, id, column, row)
			e.Profile.Leave(outer)
		}
	}
}

// payCell pays for the holders that a cell reaches. One that several reach is paid for by that of
// its country, or else its own, or else that of its place or of its first neighbour with one.
func payCell(e *Engine, f *rules.Frame, id defs.StatID, column state.Column, row state.Row) {
	rule, l := &e.Rules.Stats[id], &e.Ledger
	t := &e.Tables[rule.Scope]
	has := func(column state.Column, row state.Row) bool { return e.Cells.Find(id, column, row) != nil }
	pay := func(h state.Row) {
		if c := t.Owner[h]; c != 0 && !has(state.Realm, c) && (column == state.Own || !has(state.Own, h)) {
			account, _ := l.Account(c, rule.Pays)
			l.Paid[account].Add(rules.ReadStat(f, id, h))
		}
	}
	switch column {
	case state.Realm:
		account, _ := l.Account(row, rule.Pays)
		l.Paid[account] = l.Paid[account].Plus(rules.SumStat(f, id, row))
	case state.Own:
		pay(row)
	case state.Place:
		for h := t.Present.First(uint32(row)); h != 0; h = t.Present.Next(h) {
			pay(state.Row(h))
		}
	default:
		for _, p := range e.Provinces.Borders.Of(row) {
			around := e.Provinces.Borders.Of(p)
			if slices.IndexFunc(around, func(n state.Row) bool { return has(state.Around, n) }) == slices.Index(around, row) {
				pay(p)
			}
		}
	}
}
