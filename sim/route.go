package sim

import (
	"fmt"
	"maps"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// RouteOptions say what makes a route short. With the zero value, it is the one
// through the fewest provinces. No route has an impassable province in it.
type RouteOptions struct {
	// Costs gives the cost of entering a province of some terrain, which must not be
	// negative. A terrain that is left out costs 1.
	Costs map[defs.TerrainID]fixed.Num
	// LandOnly keeps routes out of the sea, at their ends too.
	LandOnly bool
	// Avoid keeps routes out of these terrains, at their ends too, as if they were impassable.
	Avoid []defs.TerrainID
}

// Router finds shortest routes in one world without allocating, so a [Rule] may
// use one. It holds about 28 bytes for each province.
type Router struct {
	world *World
	// costs and avoided are by terrain.
	costs    []fixed.Num
	avoided  []bool
	landOnly bool
	// from has, for each province that the search has reached, the one before it.
	from    []ProvinceID
	reached []ProvinceID
	heap    []waypoint
	route   []ProvinceID
}

type waypoint struct {
	cost fixed.Num
	// order is an index of reached. It settles ties, which keeps routes repeatable.
	order uint32
}

func (a waypoint) before(b waypoint) bool {
	return a.cost < b.cost || a.cost == b.cost && a.order < b.order
}

// NewRouter returns a router for w.
func (w *World) NewRouter(opts RouteOptions) (*Router, error) {
	terrains, n := w.Set().Terrains, w.ProvinceCount()
	r := &Router{
		world: w, landOnly: opts.LandOnly, costs: slices.Repeat([]fixed.Num{fixed.One}, terrains.Len()+1), from: make([]ProvinceID, n+1),
		reached: make([]ProvinceID, 0, n), heap: make([]waypoint, 0, n), route: make([]ProvinceID, 0, n),
	}
	r.avoided = make([]bool, terrains.Len()+1)
	for id, terrain := range terrains.All() {
		r.avoided[id] = terrain.Impassable
	}
	for _, id := range opts.Avoid {
		if !defined(id, terrains.Len()) {
			return nil, fmt.Errorf("sim: no terrain has the number %d", id)
		}
		r.avoided[id] = true
	}
	for _, id := range slices.Sorted(maps.Keys(opts.Costs)) {
		if !defined(id, terrains.Len()) {
			return nil, fmt.Errorf("sim: no terrain has the number %d", id)
		}
		if r.costs[id] = opts.Costs[id]; r.costs[id] < 0 {
			return nil, fmt.Errorf("the cost of %s is %s, and must not be negative", terrains.Get(id).ID, r.costs[id])
		}
	}
	return r, nil
}

// Route returns a cheapest route with both ends, or nil if there is none. The cost
// is that of entering each province after the first. The slice is good until the
// next call. The time follows the provinces that are nearer than the goal.
func (r *Router) Route(from, to ProvinceID) (route []ProvinceID, cost fixed.Num) {
	w := r.world
	terrain, borders := w.engine.Provinces.Terrain, &w.engine.Provinces.Borders
	if w.province(from) == 0 || w.province(to) == 0 || r.closed(from) || r.closed(to) {
		return nil, 0
	}
	for _, p := range r.reached {
		r.from[p] = 0
	}
	r.reached, r.heap = r.reached[:0], r.heap[:0]
	r.reach(from, from, 0)
	// Entering a province costs the same from every side, so the first way found to
	// it is the best, and none goes on the heap twice.
	for len(r.heap) > 0 {
		next := r.pop()
		p := r.reached[next.order]
		if p == to {
			return r.trace(from, to), next.cost
		}
		for _, n := range state.Cast[ProvinceID](borders.Of(state.Row(p))) {
			if r.from[n] == 0 && !r.closed(n) {
				r.reach(n, p, next.cost.Add(r.costs[terrain[n]]))
			}
		}
	}
	return nil, 0
}

func (r *Router) closed(p ProvinceID) bool {
	all := &r.world.engine.Provinces
	return r.avoided[all.Terrain[p]] || r.landOnly && all.Sea[p]
}

func (r *Router) reach(p, from ProvinceID, cost fixed.Num) {
	r.from[p] = from
	r.heap = append(r.heap, waypoint{cost, uint32(len(r.reached))})
	r.reached = append(r.reached, p)
	heap := r.heap
	for i := len(heap) - 1; i > 0 && heap[i].before(heap[(i-1)/2]); i = (i - 1) / 2 {
		heap[i], heap[(i-1)/2] = heap[(i-1)/2], heap[i]
	}
}

func (r *Router) pop() waypoint {
	first, last := r.heap[0], len(r.heap)-1
	r.heap[0] = r.heap[last]
	r.heap = r.heap[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && r.heap[child+1].before(r.heap[child]) {
			child++
		}
		if !r.heap[child].before(r.heap[i]) {
			break
		}
		r.heap[i], r.heap[child] = r.heap[child], r.heap[i]
	}
	return first
}

func (r *Router) trace(from, to ProvinceID) []ProvinceID {
	r.route = append(r.route[:0], to)
	for to != from {
		to = r.from[to]
		r.route = append(r.route, to)
	}
	slices.Reverse(r.route)
	return r.route
}
