package systems

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/sparse"
)

type pool uint8

// Pools that come in pairs are in the order of their scopes.
const (
	poolBuildings pool = iota
	poolModifiers
	poolCountryModifiers
	poolGoods
	poolVars
	poolCountryVars
	poolPayments
	poolDelayed
	poolChoices
	poolBonuses
	poolRolls
	poolHooks
	poolCount
)

var poolNames = [poolCount]string{
	"buildings", "modifiers", "country_modifiers", "goods", "vars", "country_vars",
	"payments", "delayed_events", "choices", "bonuses", "rolls", "hooks",
}

// Pool says how full one pre-allocated pool is.
type Pool struct {
	Name                  string
	Used, Capacity, Grown int
}

// Pools reports on every pool.
func Pools(e *Engine) []Pool {
	sized := [poolCount]interface {
		Len() int
		Cap() int
	}{
		e.Buildings, e.Modifiers[0], e.Modifiers[1], e.TradeGoods, e.Vars[0], e.Vars[1],
		e.Constructions.Paid, &e.Delayed, e.Choices.Table, &e.Links, e.Rolls.Table, &e.queue,
	}
	pools := make([]Pool, poolCount)
	for i, p := range sized {
		pools[i] = Pool{poolNames[i], p.Len(), p.Cap(), e.grown[i]}
	}
	return pools
}

// warner returns what a store calls on reaching 80% of its capacity.
func (e *Engine) warner(p pool) func(used, capacity int) {
	return func(used, capacity int) {
		e.log.Warn().Str("pool", poolNames[p]).Int("used", used).Int("capacity", capacity).
			Msg("a pool is 80% full; raise it in [game.capacity]")
	}
}

// grow counts and logs the growth of a full pool, and returns its new capacity.
func (e *Engine) grow(p pool, used int) int {
	capacity := used + max(used/2, 16)
	if e.starting {
		return capacity
	}
	e.grown[p]++
	e.log.Warn().Str("pool", poolNames[p]).Int("used", used).Int("capacity", capacity).
		Int("grown", e.grown[p]).Msg("a pool was full and has grown")
	return capacity
}

// put adds an instance that h does not have, growing a full store. The pointer is
// good until the store next changes.
func put[T ~uint16, V any](e *Engine, p pool, store *sparse.Store[state.Holder, T, V], h state.Holder, typ T, payload V) *V {
	if store.Len() == store.Cap() {
		store.Grow(e.grow(p, store.Len()))
		e.reserveBeside(p)
	}
	if _, err := store.Add(h, typ, payload); err != nil {
		panic("systems: broken invariant in " + poolNames[p] + ": " + err.Error())
	}
	return store.Find(h, typ)
}

// reserveBeside sizes what must hold as much as a pool does.
func (e *Engine) reserveBeside(p pool) {
	switch p {
	case poolBuildings:
		for kind := range e.Works {
			if works := &e.Works[kind]; e.Rules.hasWork[kind] {
				works.List = lengthen(works.List, works.Reserve(len(e.All(defs.ScopeCountry)), e.Buildings.Cap()))
			}
		}
		e.Lines = lengthen(e.Lines, len(e.Works[state.Simple].List))
	case poolModifiers, poolCountryModifiers:
		scope := defs.Scope(p - poolModifiers)
		timers, x := e.Modifiers[scope].Cap(), &e.expiring[scope]
		e.Expiry[scope].Reserve(timers)
		if x.list = make([]state.Expiring, 0, timers); e.Rules.needs.links[1] {
			x.links = make([]int32, 0, timers)
		}
	case poolChoices:
		e.Choices.Due.Reserve(e.Choices.Table.Cap())
		e.due = slices.Grow(e.due[:0], e.Choices.Table.Cap())
	}
}

func lengthen[T any](list []T, length int) []T {
	longer := make([]T, length)
	copy(longer, list)
	return longer
}
