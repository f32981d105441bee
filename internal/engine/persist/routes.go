package persist

import (
	"fmt"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// routes are the provinces that entities have yet to enter, and the days left of the first step.
type routes struct{}

var (
	_          = register(routes{})
	routeField = snapshot.Declare(&snapshot.Field{
		Name: "route", Form: snapshot.List, In: snapshot.InEntity, Noun: "step", Check: checkRoutes,
		Items: []*snapshot.Field{{Name: "province", Form: snapshot.Holder, Required: true, Phrase: " %s"}},
	})
	stepDaysField = snapshot.Declare(&snapshot.Field{Name: "step_days", Form: snapshot.Days, In: snapshot.InEntity})
)

func checkRoutes(w *snapshot.World, s *snapshot.Scope) error {
	route, days, neighbors := s.Named("route"), s.Named("step_days"), w.Provinces().Column(snapshot.Neighbors)
	for row := range s.All() {
		fault := func(what string) error {
			return fmt.Errorf("%s %q (entry %d): %s", s.ID, s.Column(snapshot.ID).Text(row), row, what)
		}
		if (route.Len(row) == 0) != (days.Int(row) == 0) {
			return fault("it must have both a route and step_days, or neither")
		}
		from := s.Column(snapshot.Location).Int(row)
		for i, to := range route.Ints(row) {
			if from == 0 || !slices.Contains(neighbors.Ints(int(from)), to) {
				return fault(fmt.Sprintf("step %d of its route crosses no border", i+1))
			}
			from = to
		}
	}
	return nil
}

func (routes) prepare(*restorer) {}

func (routes) restore(r *restorer) {
	var route []state.Row
	for scope, list := range r.columns(routeField) {
		days, rule := r.table(scope).Column(stepDaysField), r.Rules.Scopes[scope].Entity
		for row := range r.table(scope).All() {
			route = route[:0]
			for _, p := range list.Ints(row) {
				route = append(route, state.Row(p))
			}
			if len(route) > 0 && rule.Moves {
				systems.RestoreRoute(r.Engine, scope, state.Row(row), route, int32(days.Int(row)))
			} else if len(route) > 0 {
				r.note(rule.ID, "does not move now; those that were on their way stop")
			}
		}
	}
}

// eachRoute visits the entities of a scope that are moving, each with its place in the order made.
func (w *World) eachRoute(scope defs.Scope, visit func(place int, h state.Row, route []state.Row, days int32)) {
	moves := &w.Tables[scope].Moves
	if moves.Len() == 0 {
		return
	}
	var route []state.Row
	for i, h := range w.All(scope) {
		if route = moves.AppendRoute(route[:0], h); len(route) == 0 {
			continue
		}
		days := int32(1) // for a step that a halt has left without its timer
		if moves.Timer[h] != 0 {
			days = w.DaysLeft(moves.Due.Date(moves.Timer[h]))
		}
		visit(i+1, h, route, days)
	}
}

func (routes) capture(c *capturer) {
	for scope, t := range c.scopes(routeField) {
		c.eachRoute(scope, func(row int, _ state.Row, route []state.Row, days int32) {
			t.Column(stepDaysField).Set(row, int64(days))
			for _, p := range route {
				t.Column(routeField).Add(row, int64(p))
			}
		})
	}
}

func (routes) sum(w *World, sums *Sums) {
	for scope := range w.Tables {
		w.eachRoute(defs.Scope(scope), func(_ int, h state.Row, route []state.Row, days int32) {
			hash := record(w.Tables[scope].Hash[h], w.Rules.Scopes[scope].Entity.Hash, days)
			for _, p := range route {
				hash = luck.Mix(hash, w.hash(defs.ScopeProvince, p))
			}
			sums[entitiesPart] += hash
		})
	}
}
