package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/sparse"
)

// parts are the pieces of state that are summed separately. Each is a sum of one
// hash per record, made from string IDs, so that no numbering, order in a pool or
// capacity has any part in it.
var parts = [...]struct {
	name string
	sum  func(*Engine) uint64
}{
	{"calendar", sumCalendar},
	{"map", func(e *Engine) uint64 { return e.mapSum }},
	{"provinces", sumProvinces},
	{"buildings", sumBuildings},
	{"modifiers", sumModifiers},
	{"goods", func(e *Engine) uint64 { return sumGoods(e, e.TradeGoods) }},
	{"stocks", sumStocks},
	{"vars", sumVars},
	{"constructions", sumConstructions},
	{"events", sumEvents},
}

// Sums has a hash for each part of the live state.
type Sums [len(parts)]uint64

// PartName returns the name of the part at an index of Sums.
func PartName(i int) string { return parts[i].name }

// Checksum hashes the live state.
func Checksum(e *Engine) (sums Sums) {
	for i, part := range parts {
		sums[i] = part.sum(e)
	}
	return sums
}

// Total folds the parts into one hash.
func (s Sums) Total() (total uint64) {
	for _, sum := range s {
		total = mix(total, sum)
	}
	return total
}

// record hashes that a holder has a value of some definition.
func record[N ~int32 | ~int64 | ~uint32 | ~uint64](holder, definition uint64, n N) uint64 {
	return mix(mix(holder, definition), uint64(n))
}

func (e *Engine) hash(scope defs.Scope, h state.Holder) uint64 { return e.Holders[scope].Hash[h] }

func (e *Engine) countryHash(c state.CountryID) uint64 { return e.Holders[defs.ScopeCountry].Hash[c] }

func sumCalendar(e *Engine) uint64 {
	sum := record(e.Seed, uint64(e.Date), e.Tick)
	if e.Halt != nil {
		sum++
	}
	return sum
}

// sumMap covers what never changes, so it is worked out once.
func sumMap(e *Engine) (sum uint64) {
	for _, p := range e.All(defs.ScopeProvince) {
		for _, n := range e.Borders.Of(p) {
			sum += mix(e.hash(defs.ScopeProvince, p), e.hash(defs.ScopeProvince, n))
		}
	}
	for _, c := range e.All(defs.ScopeCountry) {
		var ai uint64
		if e.Countries.AI[c] {
			ai = 1
		}
		sum += mix(e.hash(defs.ScopeCountry, c), ai)
	}
	return sum
}

func sumProvinces(e *Engine) (sum uint64) {
	all := &e.Provinces
	for _, p := range e.All(defs.ScopeProvince) {
		place := mix(e.hash(defs.ScopeProvince, p), e.Rules.terrains[all.Terrain[p]].hash)
		if all.Sea[p] && all.Terrain[p] == 0 {
			place++
		}
		sum += record(place, e.countryHash(all.Owner[p]), all.Development[p])
	}
	return sum
}

func sumBuildings(e *Engine) (sum uint64) {
	for key, b := range e.Buildings.All() {
		sum += record(e.hash(defs.ScopeProvince, key.Holder), e.Rules.buildings[key.Type].hash, b.Level)
	}
	return sum
}

func sumModifiers(e *Engine) (sum uint64) {
	for scope := range defs.ScopeWorld {
		for key, m := range e.Modifiers[scope].All() {
			sum += record(e.hash(scope, key.Holder), e.Rules.modifiers[key.Type].hash, int64(m.Stacks)<<32|int64(ModifierDays(e, scope, m)))
		}
	}
	return sum
}

func sumGoods(e *Engine, store *sparse.Store[state.Holder, defs.GoodID, fixed.Num]) (sum uint64) {
	for key, n := range store.All() {
		sum += record(e.hash(defs.ScopeProvince, key.Holder), e.Rules.goods[key.Type].hash, *n)
	}
	return sum
}

func sumStocks(e *Engine) (sum uint64) {
	for _, c := range e.All(defs.ScopeCountry) {
		for slot, good := range e.Ledger.Goods {
			if stock := e.Ledger.Stock[e.Ledger.Row(state.CountryID(c))+slot]; stock != 0 {
				sum += record(e.hash(defs.ScopeCountry, c), e.Rules.goods[good].hash, stock)
			}
		}
	}
	return sum
}

func sumVars(e *Engine) (sum uint64) {
	for scope := range defs.ScopeWorld {
		for key, n := range e.Vars[scope].All() {
			sum += record(e.hash(scope, key.Holder), e.Rules.vars[key.Type].hash, *n)
		}
	}
	for id, column := range e.DenseVars {
		rule := &e.Rules.vars[id]
		for h := 1; h < len(column); h++ {
			if column[h] != rule.initial {
				sum += record(e.hash(rule.scope, state.Holder(h)), rule.hash, column[h])
			}
		}
	}
	return sum
}

func sumConstructions(e *Engine) uint64 {
	all := &e.Constructions
	sum := sumGoods(e, all.Paid) + sumWaitingWork(e)
	for row, p := range all.Table.Keys() {
		sum += record(e.hash(defs.ScopeProvince, p), e.Rules.buildings[all.Building[row]].hash, DaysLeft(e, all.Due.Date(all.Timer[row])))
	}
	return sum
}

func sumEvents(e *Engine) (sum uint64) {
	pending := func(id defs.EventID, h state.Holder, due defs.Date) uint64 {
		ev := &e.Rules.events[id]
		return record(e.hash(ev.scope, h), ev.hash, DaysLeft(e, due))
	}
	// The order of delayed events decides what happens, so it counts here.
	for _, t := range e.Delayed.InOrder() {
		waiting := e.Delayed.Value(t)
		sum = mix(sum, pending(waiting.Event, waiting.Holder, e.Delayed.Date(t)))
	}
	all := &e.Choices
	for row, key := range all.Table.Keys() {
		sum += mix(pending(defs.EventID(key.First()), state.Holder(key.Second()), all.Due.Date(all.Timer[row])), e.countryHash(all.Previous[row]))
	}
	for row, key := range e.Rolls.Table.Keys() {
		rule := &e.Rules.lucky[key.First()]
		sum += record(e.hash(rule.scope, state.Holder(key.Second())), rule.hash, e.Rolls.Count[row])
	}
	return sum + sumWaitingChoices(e)
}
