package rules

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// Route leads from a holder of one scope to holders of another. Bonuses follow routes,
// and most of the lists that scripts go through are one.
type Route struct {
	Way      defs.Reach
	From, To defs.Scope
	// Var completes OnVar and OnInverse.
	Var defs.VarID
}

// CountryNeighbors leads to the countries whose land touches a country's own.
var CountryNeighbors = Route{Way: defs.OnNeighbors, From: defs.ScopeCountry, To: defs.ScopeCountry}

// Owned returns the route from a country to all of a scope that it owns.
func Owned(scope defs.Scope) Route {
	return Route{Way: defs.OnList, From: defs.ScopeCountry, To: scope}
}

// Present returns the route from a province to the entities of a scope that are in it.
func Present(scope defs.Scope) Route {
	return Route{Way: defs.OnList, From: defs.ScopeProvince, To: scope}
}

// IsEntity reports whether a type is a kind of entity.
func IsEntity(typ defs.Type) bool { return typ.Form == defs.TypeHolder && typ.Scope > defs.ScopeWorld }

// Reverse returns the route that leads back.
func (r Route) Reverse() Route {
	switch r.From, r.To = r.To, r.From; r.Way {
	case defs.OnOwner, defs.OnLocation:
		r.Way = defs.OnList
	case defs.OnList:
		if r.Way = defs.OnOwner; r.To == defs.ScopeProvince {
			r.Way = defs.OnLocation
		}
	case defs.OnVar:
		r.Way = defs.OnInverse
	case defs.OnInverse:
		r.Way = defs.OnVar
	}
	return r
}

// Targets returns the holders that a route leads to from source, in no fixed order. The
// list is good until the world changes. It may be on the frame's stack of lists, which
// the caller then cuts back.
func Targets(f *Frame, route Route, source state.Row) []state.Row {
	w, start := f.Host.World, len(f.Lists)
	switch route.Way {
	case defs.OnSelf:
		pushOne(f, source)
	case defs.OnOwner:
		pushOne(f, w.Tables[route.From].Owner[source])
	case defs.OnLocation:
		pushOne(f, w.Tables[route.From].Location[source])
	case defs.OnList:
		if route.To == defs.ScopeProvince {
			return w.Provinces.Realms.Of(source)
		}
		f.Lists = w.chainsOf(route).Append(f.Lists, source)
	case defs.OnNeighbors:
		if route.From == defs.ScopeProvince {
			return w.Provinces.Borders.Of(source)
		}
		return neighborsOf(f, source)
	case defs.OnVar:
		if w.Rules.Vars[route.Var].Keyed {
			keys, _ := w.Values[route.Var].Keys(source)
			return keys
		}
		pushOne(f, state.Row(w.Var(source, route.Var)))
	case defs.OnInverse:
		switch rule, values := &w.Rules.Vars[route.Var], w.Values[route.Var]; {
		case rule.Symmetric:
			keys, _ := values.Keys(source)
			return keys
		case rule.Keyed:
			for slot := values.ByKey.First(uint32(source)); slot != 0; slot = values.ByKey.Next(slot) {
				f.Lists = append(f.Lists, values.Holder[slot])
			}
		default:
			f.Lists = values.ByValue.Append(f.Lists, source)
		}
	}
	return f.Lists[start:]
}

// chainsOf returns the lists of a country's or a province's entities.
func (w *World) chainsOf(list Route) *state.Chains {
	if list.From == defs.ScopeCountry {
		return &w.Tables[list.To].Owned
	}
	return &w.Tables[list.To].Present
}

// CountTargets returns how many Targets there are, without going through them.
func CountTargets(f *Frame, route Route, source state.Row) int {
	w := f.Host.World
	if route == Owned(defs.ScopeProvince) {
		return w.Provinces.Realms.Count(source)
	}
	if route.Way == defs.OnList {
		return w.chainsOf(route).Count(uint32(source))
	}
	if rule := &w.Rules.Vars[route.Var]; route.Way == defs.OnInverse && !rule.Symmetric {
		if rule.Keyed {
			return w.Values[route.Var].ByKey.Count(uint32(source))
		}
		return w.Values[route.Var].ByValue.Count(uint32(source))
	}
	start := len(f.Lists)
	count := len(Targets(f, route, source))
	f.Lists = f.Lists[:start]
	return count
}

// InOrder is Targets in the order in which the holders were made.
func InOrder(f *Frame, route Route, source state.Row) []state.Row {
	start := len(f.Lists)
	targets, t := Targets(f, route, source), &f.Host.Tables[route.To]
	if len(f.Lists) == start && t.Mortal() {
		f.Lists = append(f.Lists, targets...)
		targets = f.Lists[start:]
	}
	if len(f.Lists) > start {
		f.Fuel -= f.Rate * workPerListed * int64(len(targets))
		t.Sort(targets)
	}
	return targets
}

func pushOne(f *Frame, h state.Row) {
	if h != 0 {
		f.Lists = append(f.Lists, h)
	}
}

// neighborsOf goes through a country's land if no rule has the world keep count.
func neighborsOf(f *Frame, c state.Row) []state.Row {
	w, start := f.Host.World, len(f.Lists)
	if w.Countries.Borders.Open {
		keys, _ := w.Countries.Borders.Keys(c)
		return keys
	}
	for _, p := range w.Provinces.Realms.Of(c) {
		for _, n := range w.Provinces.Borders.Of(p) {
			if owner := w.Tables[defs.ScopeProvince].Owner[n]; owner != c {
				pushOne(f, owner)
			}
		}
	}
	f.Fuel -= int64(len(w.Provinces.Realms.Of(c)))
	slices.Sort(f.Lists[start:])
	f.Lists = f.Lists[:start+len(slices.Compact(f.Lists[start:]))]
	return f.Lists[start:]
}
