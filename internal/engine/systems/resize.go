package systems

import (
	"math/big"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/sparse"
)

// roomOf returns how many holders a scope is given room for at the start.
func roomOf(e *Engine, scope defs.Scope) int {
	t, capacity := &e.Tables[scope], e.Rules.Set.Game.Capacity
	if scope == defs.ScopeCountry {
		if capacity.Countries >= 0 {
			return t.Len() + min(capacity.Countries, countryLimit)
		}
		return t.Len() + only(e.Rules.Scopes[scope].Spawned, t.Len())
	}
	// A kind that has none gets its room from foresee, or when one is spawned.
	if !t.Mortal() || t.Len() == 0 {
		return t.Len()
	}
	return expectedOf(e, scope)
}

// expectedOf returns the room that a kind of entity is given, which is 1 at least.
func expectedOf(e *Engine, scope defs.Scope) int {
	t, capacity := &e.Tables[scope], e.Rules.Set.Game.Capacity
	d := e.Rules.Set.Entities.Get(defs.EntityID(scope - defs.ScopeWorld))
	room := roomFor(e.Tables[defs.ScopeCountry].Len(), d.PerCountry, capacity.Margin)
	room.Add(room, roomFor(e.Tables[defs.ScopeProvince].Len(), d.PerProvince, capacity.Margin))
	expected := EntityLimit
	if room.Cmp(big.NewInt(EntityLimit)) < 0 {
		expected = int(room.Int64())
	}
	// A loaded game that has outgrown what is expected gets room to go on.
	return max(expected, t.Len(), min(t.Len()+t.Len()/3+1, EntityLimit))
}

// resize makes room for more holders in a scope: in its table, and in all that is by its rows.
func resize(e *Engine, scope defs.Scope, size int) {
	t := &e.Tables[scope]
	first := t.Mortal() && t.Size() == 1
	if t.Resize(size); first {
		house(e, scope)
	}
	rehouse(&t.Modifiers, size)
	rehouse(&t.Vars, size)
	for _, kind := range t.Kinds {
		held := &e.Held[kind]
		rehouse(&held.Store, size)
		reserveOrders(e, kind, e.holdersOf(kind))
	}
	if scope == defs.ScopeCountry {
		prepareCountries(e)
		rehouse(&e.Ledger.Loose, size)
		e.Ledger.Reserve(size - 1)
		e.Provinces.Realms.Reserve(size - 1)
		if e.Countries.Borders.Open {
			reserveCountryBorders(e, e.Countries.Borders.Cap())
		}
	}
	for id := range e.Values {
		if values := e.Values[id]; values.Open && first {
			OpenVar(e, defs.VarID(id), 0)
		} else if values.Open {
			reserveVar(e, defs.VarID(id), values.Cap())
		}
	}
	e.reserveWorks()
	e.reserveColumns()
	e.reserveLists()
}

// house sets up a kind of entity that has just got its first rows.
func house(e *Engine, scope defs.Scope) {
	e.Housed = append(slices.Clip(e.Housed), scope)
	slices.Sort(e.Housed)
	a := allocator{e: e, modest: true}
	a.table(scope)
	for _, kind := range e.Tables[scope].Kinds {
		a.kind(kind, true)
	}
	fitExpiry(e)
	gatherFirstStats(e, scope)
	e.Paying[scope] = append(e.Paying[scope], e.Rules.Scopes[scope].Paying...)
}

// rehouse moves a store's instances into one for more holders.
func rehouse[T ~uint16, V any](store *state.Store[T, V], holders int) {
	old := store.Store
	store.Config.Holders, store.Config.Capacity = holders, old.Cap()
	quiet := true
	config := store.Config
	if warn := config.OnWarn; warn != nil {
		config.OnWarn = func(used, capacity int) {
			if !quiet {
				warn(used, capacity)
			}
		}
	}
	store.Store, _ = sparse.New[state.Row, T, V](config) // only the holders differ, and those are within limits
	for key, payload := range old.All() {
		_, _ = store.Add(key.Holder, key.Type, *payload)
	}
	quiet = false
}

// reserveColumns gives every column that is by holder the length of its table.
func (e *Engine) reserveColumns() {
	r := e.Rules
	for id := range r.Stats {
		reserveStat(e, defs.StatID(id))
	}
	for _, i := range e.Housed {
		t, scope := &e.Tables[i], &r.Scopes[i]
		reserveDenseVars(e, i)
		if scope.Links {
			t.Links = state.Lengthen(t.Links, t.Size())
		}
		if scope.Entity == nil {
			continue
		}
		if scope.Named || len(scope.Entity.Names) > 0 {
			t.ReserveNames()
		}
		t.Owned.Reserve(t.Size(), e.Tables[defs.ScopeCountry].Size())
		t.Present.Reserve(t.Size(), e.Tables[defs.ScopeProvince].Size())
		if m := &t.Moves; scope.Entity.Moves && m.Name == "" {
			m.Name = scope.Name + "_route_steps"
			m.Reserve(t.Size(), int(min(int64(t.Cap())*int64(r.Set.Game.Capacity.RouteSteps), stepLimit)))
		} else if scope.Entity.Moves {
			m.Reserve(t.Size(), 0)
		}
	}
}

// reserveLists sizes the working space that may hold every holder of a scope. What is in it stays.
func (e *Engine) reserveLists() {
	longest, needy := 0, 1
	for i := range e.Tables {
		longest = max(longest, e.Tables[i].Cap())
		reserveRota(e, defs.Scope(i))
	}
	for _, id := range e.Rules.Marked {
		reserveMarks(e, id)
	}
	for id := range e.Rules.Vars {
		if rule := &e.Rules.Vars[id]; rule.Needed && e.Tables[rule.Type.Scope].Cap() > 0 {
			needy += max(e.Tables[rule.Scope].Cap(), e.Values[id].Cap())
		}
	}
	e.picked = room(e.picked, longest)
	e.passing = state.Lengthen(e.passing, e.Tables[defs.ScopeCountry].Size())
	e.victims = room(e.victims, needy)
	for _, scope := range e.Housed[defs.ScopeWorld+1:] {
		if e.Rules.Scopes[scope].Entity.Moves {
			e.ReserveRouter(e.Frame)
		}
	}
	e.Frame.Lists = room(e.Frame.Lists, e.Rules.Needs.Lists*e.LongestList())
	for i, w := range e.team.workers {
		w.frame.Lists = room(w.frame.Lists, workerLists(e, i))
	}
}

// room returns a list with at least that capacity.
func room[T any](list []T, capacity int) []T { return slices.Grow(list, max(0, capacity-len(list))) }
