package systems

import (
	"reflect"
	"sync"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/mirror"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/sparse"
)

// copying has the exceptions to a copy of an engine, which takes every other field.
var copying = mirror.Policy{
	Own: map[reflect.Type][]string{
		reflect.TypeFor[Engine]():      {"OnChange", "OnLog", "log", "team", "native"},
		reflect.TypeFor[rules.World](): {"Rules", "Profile"},
		reflect.TypeFor[rules.Frame](): {"Registers"},
	},
	Shared: []reflect.Type{reflect.TypeFor[error]()},
	Blank: []reflect.Type{
		// Only working space has these, and only within a tick or a command.
		reflect.TypeFor[rules.Step](), reflect.TypeFor[rules.Test](), reflect.TypeFor[*rules.Event](),
		reflect.TypeFor[*rules.Trial](), reflect.TypeFor[*rules.Forecast](), reflect.TypeFor[*rules.Batched](),
		// A store's warning is bound again by rewarn.
		reflect.TypeOf(sparse.Config{}.OnWarn),
	},
}

var copiers = sync.Pool{New: func() any { return new(mirror.Copier) }}

// Copy makes e hold what from does, with all that is derived from it. Both must have the same
// set of definitions, and be between ticks. It only reads from.
func Copy(e, from *Engine) {
	const provinces = defs.ScopeProvince
	room := workerRoom(e)
	copier := copiers.Get().(*mirror.Copier)
	copier.Copy(&copying, mirror.Pair(e, from),
		// Users hold views of these.
		mirror.Pair(e.Held[0].Store.Store, from.Held[0].Store.Store),
		mirror.Pair(e.Tables[provinces].Modifiers.Store, from.Tables[provinces].Modifiers.Store),
		mirror.Pair(e.Provinces.TradeGoods.Store, from.Provinces.TradeGoods.Store))
	copiers.Put(copier)

	rewarn(e, &e.Provinces.TradeGoods, &from.Provinces.TradeGoods)
	for i := range e.Held {
		rewarn(e, &e.Held[i].Store, &from.Held[i].Store)
	}
	for i := range e.Tables {
		rewarn(e, &e.Tables[i].Modifiers, &from.Tables[i].Modifiers)
		rewarn(e, &e.Tables[i].Vars, &from.Tables[i].Vars)
	}
	if workers := len(e.team.workers); workerRoom(e) != room {
		e.team.workers = e.team.workers[:0]
		for range workers {
			e.addWorker()
		}
	}
}

// workerRoom has all that a worker's space is sized by.
func workerRoom(e *Engine) [3]int {
	return [...]int{e.Tables[defs.ScopeProvince].Size(), e.LongestList(), e.Ledger.Cap()}
}

// rewarn has a copied store warn in its own world's log.
func rewarn[T ~uint16, V any](e *Engine, store, from *state.Store[T, V]) {
	if from.Config.OnWarn != nil {
		store.Config.OnWarn = e.warner(store.Name)
		mirror.Field[sparse.Config](store.Store, "config").OnWarn = store.Config.OnWarn
	}
}

// Overlap returns the type of some memory that two engines share, which Copy requires to be nil.
func Overlap(a, b *Engine) reflect.Type { return mirror.Overlap(&copying, a, b) }
