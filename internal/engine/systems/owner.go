package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// SetOwner hands a province, with all its bonuses and flows, to a country or to nobody.
func SetOwner(e *Engine, p, to state.Row) {
	const scope = defs.ScopeProvince
	owner := e.Tables[scope].Owner
	from := owner[p]
	if p == 0 || from == to || to != 0 && e.Provinces.Sea[p] {
		return
	}
	connect(e, scope, p, 1, 0)
	owner[p] = to
	connect(e, scope, p, 0, 1)
	goods := &e.Provinces.TradeGoods
	for i, good := range goods.Get(p) {
		lost, _ := e.Ledger.Account(from, good)
		gained, _ := e.Ledger.Account(to, good)
		e.Ledger.Income[lost].Sub(*goods.At(p, i))
		e.Ledger.Income[gained].Add(*goods.At(p, i))
	}
	e.Provinces.Realms.Move(p, from, to)
	e.choicesPassed = e.choicesPassed || e.Countries.AI[to]
	e.deliver(Change{Kind: ChangedOwner, Previous: from}, scope, p)
	if events := e.Rules.Pulses[defs.OnOwnerChanged]; len(events) > 0 {
		enqueue(e, job{rule: e.Rules.Events[events[0]].Rule, pulse: defs.OnOwnerChanged, holder: state.Ref(p)}, &state.Args{int64(from)})
	}
}

// connect switches all that a holder's owner gets from it off, from 1 to 0, or on again.
func connect(e *Engine, scope defs.Scope, h state.Row, from, to int32) {
	e.EachSource(scope, h, func(source *rules.Source, scale fixed.Num) {
		for i := range source.Bonuses {
			if b := &source.Bonuses[i]; b.Moves() {
				shiftBonus(e, b, h, scale*fixed.Num(from), scale*fixed.Num(to))
			}
		}
	})
	for _, kind := range e.Rules.Scopes[scope].Kinds {
		held := &e.Held[kind]
		for i, id := range held.Get(h) {
			b := held.At(h, i)
			shiftFlows(e, h, state.Item{Kind: kind, ID: id}, b, from*b.Level, to*b.Level)
		}
	}
}
