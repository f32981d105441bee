package rules

import (
	"cmp"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// Bonus is a defs.Bonus with the path that it takes.
type Bonus struct {
	Amount
	When, Where Test
	// work is that of weighing it.
	work  int64
	Index int32
	// group is 0 for none. Addends and percentages are in different groups.
	group int32
	Stat  defs.StatID
	Path
	Percent bool
	// Linked bonuses are weighed on each read, and the rest are accumulated.
	Linked bool
	// Shared says that it is linked, but the same from any instance, so that those
	// which reach one row at one scale have one link between them.
	Shared bool
	// Bundled says that each instance has links, and that those which reach one row are a [state.Bundle].
	Bundled bool
	// Silent is that of its stat.
	Silent bool
	// Sheaf is nil unless its links are kept in one.
	Sheaf *Sheaf
	// reads is what the amount and the when of a bundled bonus do.
	reads   reading
	defined *defs.Bonus
}

// Sourced reports whether each instance has links of its own.
func (b *Bonus) Sourced() bool { return b.Linked && !b.Shared }

// Path takes a bonus from the holder of its source along a Route to other holders, from
// each of which it may Pass on to one more. It is kept at that row of a Column of its stat.
type Path struct {
	Route  Route
	Pass   Pass
	Column state.Column
}

// Pass is the step from a holder that a bonus has reached to the row where it is kept.
type Pass uint8

// The passes.
const (
	Stay Pass = iota
	ToOwner
	ToLocation
	ToWorld
)

// Moves reports whether the bonus moves when the holder of its source changes hands or place.
func (p *Path) Moves() bool {
	return p.Route.Way == defs.OnOwner || p.Route.Way == defs.OnLocation || p.Route.Way == defs.OnSelf && (p.Pass == ToOwner || p.Pass == ToLocation)
}

// converges reports whether the path takes each source to one row, which many sources may share.
func (p *Path) converges() bool {
	switch p.Route.Way {
	case defs.OnSelf:
		return p.Pass != Stay
	case defs.OnOwner, defs.OnLocation:
		return true
	}
	return false
}

// staysHome reports whether it changes only the holder of its source.
func (p *Path) staysHome() bool {
	return p.Route.Way == defs.OnSelf && p.Pass == Stay && p.Column == state.Own
}

// gathers reports whether a row may get the bonus from more sources than it has neighbours.
func (p *Path) gathers() bool { return p.Route.Way != defs.OnSelf || p.Pass != Stay }

// follows reports whether it moves when a holder that its route reaches changes hands or place.
func (p *Path) follows() bool {
	return p.Route.Way == defs.OnList || p.Route.Way != defs.OnSelf && (p.Pass == ToOwner || p.Pass == ToLocation)
}

// Kept returns the row at which a bonus that has reached target is kept, or 0.
func (w *World) Kept(p *Path, target state.Row) state.Row {
	switch p.Pass {
	case ToOwner:
		return w.Tables[p.Route.To].Owner[target]
	case ToLocation:
		return w.Tables[p.Route.To].Location[target]
	case ToWorld:
		return state.TheWorld
	}
	return target
}

type groupKey struct {
	stat    defs.StatID
	name    string
	percent bool
}

func (c *compiler) bonus(d defs.Bonus, source defs.Scope) Bonus {
	stat := &c.Stats[d.Stat]
	b := Bonus{
		Amount: c.amount(d.Value, 0), When: c.condition(d.When).Holds, Where: c.condition(d.Where).Holds,
		Index: int32(len(c.Bonuses)), Stat: d.Stat, Percent: d.Percent, defined: &d,
		work: workPerLink + c.work(d.Value) + c.work(d.When) + c.work(d.Where),
	}
	if d.Group != "" {
		key := groupKey{d.Stat, d.Group, d.Percent}
		b.group = cmp.Or(c.groupOf[key], int32(len(c.groupOf)+1))
		c.groupOf[key] = b.group
	}
	b.Linked = b.group != 0 || b.When != nil || b.Where != nil || b.Computed != nil
	b.Path = pathOf(c.route(d, source), stat.Scope, b.Linked)
	// The scale of a trade good is its yield, which may differ in every province.
	b.Shared = b.Linked && b.When == nil && b.Computed == nil && b.converges() && c.current.Kind != defs.KindGood
	b.Silent = stat.Silent
	// A bundle's where is tried once for all its members, whatever their levels.
	b.Bundled = b.Sourced() && b.gathers() && !readsLevel(d.Where)
	if b.Linked {
		stat.Linked[b.Column], c.Scopes[source].Links = true, true
	} else {
		stat.Totalled[b.Column] = true
	}
	stat.placed = stat.placed || b.Column == state.Place
	stat.selective = stat.selective || b.Where != nil
	c.readsOf[d.Stat] = append(c.readsOf[d.Stat], d.Value, d.When, d.Where)
	if !slices.Contains(stat.paths, b.Path) {
		stat.paths = append(stat.paths, b.Path)
	}
	if reached := &c.Scopes[b.Route.To]; b.follows() && !slices.Contains(reached.Incoming, b.Route) {
		reached.Incoming = append(reached.Incoming, b.Route)
	}
	return b
}

func readsLevel(s *defs.Script) bool {
	if s != nil {
		for n := range root(s).All() {
			if n.Op == script.OpParam {
				return true
			}
		}
	}
	return false
}

func (c *compiler) route(d defs.Bonus, source defs.Scope) Route {
	route := Route{Way: d.On, From: source, To: source}
	switch d.On {
	case defs.OnOwner:
		route.To = defs.ScopeCountry
	case defs.OnLocation:
		route.To = defs.ScopeProvince
	case defs.OnList:
		route.To = d.List
	case defs.OnNeighbors:
		c.Needs.CountryBorders = c.Needs.CountryBorders || source == defs.ScopeCountry
	case defs.OnVar:
		v := &c.Vars[d.Var]
		// The way back is for Explain, and for when the holder that it reaches changes hands.
		route, v.Routed, v.ByKey, v.ByValue = v.Forward, true, v.Keyed && !v.Symmetric, v.ByValue || !v.Keyed
	case defs.OnInverse:
		route, c.Vars[d.Var].Routed = c.Vars[d.Var].Forward.Reverse(), true
	}
	return route
}

// pathOf completes a route for a stat of some scope.
func pathOf(route Route, stat defs.Scope, linked bool) Path {
	self := Route{Way: defs.OnSelf, From: route.From, To: route.From}
	switch {
	case stat == defs.ScopeWorld:
		return Path{route, ToWorld, state.Own}
	case route.To == defs.ScopeCountry:
		return Path{route, Stay, state.Realm}
	case stat == defs.ScopeCountry:
		return Path{route, ToOwner, state.Realm}
	case route.Way == defs.OnList && route.To == stat && route.From == defs.ScopeCountry:
		// All that a country owns reads its column, as all in a province read that one's.
		return Path{self, Stay, state.Realm}
	case route.Way == defs.OnList && route.To == stat:
		return Path{self, Stay, state.Place}
	case route.To == defs.ScopeProvince && stat != defs.ScopeProvince:
		return Path{route, Stay, state.Place}
	case route.To != stat:
		return Path{route, ToLocation, state.Own}
	case linked && route.Way == defs.OnNeighbors:
		// One link serves all the neighbours, who look for it.
		return Path{self, Stay, state.Around}
	}
	return Path{route, Stay, state.Own}
}
