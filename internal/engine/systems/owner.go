package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// SetOwner hands a province or an entity, with all its bonuses and flows, to a country or to nobody.
func SetOwner(e *Engine, scope defs.Scope, h, to state.Row) {
	if scope == defs.ScopeProvince {
		conquer(e, h, to)
	} else if from := e.Tables[scope].Owner[h]; h != 0 && !e.Rules.Scopes[scope].Entity.OwnedByLocation && handOver(e, scope, h, to) {
		announceOwner(e, scope, h, from)
	}
}

func conquer(e *Engine, p, to state.Row) {
	const scope = defs.ScopeProvince
	owner := e.Tables[scope].Owner
	from := owner[p]
	if p == 0 || to != 0 && e.Provinces.Barren(p) || !handOver(e, scope, p, to) {
		return
	}
	goods := &e.Provinces.TradeGoods
	for i, good := range goods.Get(p) {
		lost, _ := e.Ledger.Account(from, good)
		gained, _ := e.Ledger.Account(to, good)
		e.Ledger.Income[lost].Sub(*goods.At(p, i))
		e.Ledger.Income[gained].Add(*goods.At(p, i))
	}
	if e.Countries.Borders.Open {
		for _, n := range e.Provinces.Borders.Of(p) {
			countBorder(e, from, owner[n], -1)
			countBorder(e, to, owner[n], 1)
		}
	}
	// All change hands before anybody is told.
	eachResident(e, p, func(scope defs.Scope, h state.Row) { handOver(e, scope, h, to) })
	announceOwner(e, scope, p, from)
	eachResident(e, p, func(scope defs.Scope, h state.Row) { announceOwner(e, scope, h, from) })
}

// eachResident visits the entities in a province that belong to whoever has it.
func eachResident(e *Engine, p state.Row, visit func(defs.Scope, state.Row)) {
	for _, scope := range e.Housed[defs.ScopeWorld+1:] {
		if e.Tables[scope].Present.Count(uint32(p)) == 0 || !e.Rules.Scopes[scope].Entity.OwnedByLocation {
			continue
		}
		start := len(e.Frame.Lists)
		for _, h := range rules.InOrder(e.Frame, rules.Present(scope), p) {
			e.Frame.Fuel -= workPerEntity
			visit(scope, h)
		}
		e.Frame.Lists = e.Frame.Lists[:start]
	}
}

// handOver changes a holder's owner, and reports whether that is another.
func handOver(e *Engine, scope defs.Scope, h, to state.Row) bool {
	t := &e.Tables[scope]
	from := t.Owner[h]
	if from == to {
		return false
	}
	connectBonuses(e, scope, h, 1, 0)
	connectFlows(e, scope, h, 1, 0)
	if t.Owner[h] = to; t.Mortal() {
		t.Owned.Unlink(uint32(h), uint32(from))
		t.Owned.Link(uint32(h), uint32(to))
	} else {
		e.Provinces.Realms.Move(h, from, to)
		e.NoteConquest(from, to)
	}
	noteCountry(e, from)
	noteCountry(e, to)
	wrote(e, rules.TopicOfOwner(scope), scope, h)
	connectBonuses(e, scope, h, 0, 1)
	connectFlows(e, scope, h, 0, 1)
	e.choicesPassed = e.choicesPassed || e.Countries.AI[to]
	return true
}

func announceOwner(e *Engine, scope defs.Scope, h, previous state.Row) {
	e.deliver(Change{Kind: ChangedOwner, Previous: previous}, scope, h)
	pulse(e, defs.OnOwnerChanged, scope, h, int64(previous))
}

// connectBonuses switches off, from 1 to 0, or on again, the bonuses that depend on a
// holder's owner or location.
func connectBonuses(e *Engine, scope defs.Scope, h state.Row, from, to fixed.Num) {
	e.EachSource(scope, h, func(source *rules.Source, scale fixed.Num) {
		for i := range source.Bonuses {
			if b := &source.Bonuses[i]; b.Moves() {
				shiftBonus(e, e.Frame, b, h, scale*from, scale*to)
			}
		}
	})
	connectIncoming(e, scope, h, from, to)
}

// connectIncoming is the part of connectBonuses that others give.
func connectIncoming(e *Engine, scope defs.Scope, h state.Row, from, to fixed.Num) {
	for _, route := range e.Rules.Scopes[scope].Incoming {
		start := len(e.Frame.Lists)
		for _, source := range rules.Targets(e.Frame, route.Reverse(), h) {
			shiftEdge(e, route, source, h, from, to)
		}
		e.Frame.Lists = e.Frame.Lists[:start]
	}
}

func connectFlows(e *Engine, scope defs.Scope, h state.Row, from, to int32) {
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
