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
	if e.Countries.Borders.Open {
		for _, n := range e.Provinces.Borders.Of(p) {
			countBorder(e, from, owner[n], -1)
			countBorder(e, to, owner[n], 1)
		}
	}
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
				shiftBonus(e, e.Frame, b, h, scale*fixed.Num(from), scale*fixed.Num(to))
			}
		}
	})
	for _, route := range e.Rules.Scopes[scope].Incoming {
		start := len(e.Frame.Lists)
		for _, source := range rules.Targets(e.Frame, route.Reverse(), h) {
			shiftEdge(e, route, source, h, fixed.Num(from), fixed.Num(to))
		}
		e.Frame.Lists = e.Frame.Lists[:start]
	}
	for _, kind := range e.Tables[scope].Kinds {
		held := &e.Held[kind]
		for i, id := range held.Get(h) {
			b := held.At(h, i)
			shiftFlows(e, h, state.Item{Kind: kind, ID: id}, b, from*b.Level, to*b.Level)
		}
	}
}

// openCountryBorders starts to keep count of which countries touch.
func openCountryBorders(e *Engine) {
	// A map of connected realms has under 6 neighbours a country. Scattered ones have more.
	const expected = 32
	borders, countries := &e.Countries.Borders, e.Tables[defs.ScopeCountry].Size()
	borders.Open, borders.Name = true, "country_borders"
	reserveCountryBorders(e, min(len(e.Provinces.Borders.List), countries*min(countries, expected)))
	owner := e.Tables[defs.ScopeProvince].Owner
	for _, p := range e.All(defs.ScopeProvince) {
		for _, n := range e.Provinces.Borders.Of(p) {
			if n > p {
				countBorder(e, owner[p], owner[n], 1)
			}
		}
	}
}

func reserveCountryBorders(e *Engine, capacity int) {
	borders := &e.Countries.Borders
	borders.Reserve(e.Tables[defs.ScopeCountry].Size(), capacity)
	borders.Value = state.Lengthen(borders.Value, capacity+1)
}

// countBorder adds 1 or -1 to the borders between two countries.
func countBorder(e *Engine, a, b state.Row, more int64) {
	if a == 0 || b == 0 || a == b {
		return
	}
	borders := &e.Countries.Borders
	for range 2 {
		slot := borders.Find(a, b)
		if slot == 0 {
			if borders.Len() == borders.Cap() {
				reserveCountryBorders(e, e.grow(&borders.Pool, borders.Len()))
			}
			slot = borders.Add(a, b)
			shiftEdge(e, rules.CountryNeighbors, a, b, 0, 1)
		}
		if borders.Value[slot] += more; borders.Value[slot] == 0 {
			borders.Remove(slot)
			shiftEdge(e, rules.CountryNeighbors, a, b, 1, 0)
		}
		a, b = b, a
	}
}
