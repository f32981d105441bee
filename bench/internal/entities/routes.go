package entities

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/sim"
)

const routeRules = `
game.capacity.route_steps = 128
field.terrain.slog = { default = 10 }
terrain.hills = { weight = 1, fields = { slog = 25 } }
terrain.ocean = { weight = 1, sea = true }
entity.army = { expected = { province = 0.2 }, move = { days = "to.terrain.slog", when = "not to.terrain.sea" } }
`

// Routes is armies that are each sent from one land province to another.
type Routes struct {
	game
	from, to []sim.ProvinceID
	// days is that of entering each province, or 0 for the sea.
	days      []uint32
	neighbors [][]sim.ProvinceID
}

// NewRoutes makes an army for every five provinces.
func NewRoutes(provinces int) (*Routes, error) {
	r, err := &Routes{days: make([]uint32, provinces+1), neighbors: make([][]sim.ProvinceID, provinces+1)}, error(nil)
	r.game, err = newGame(provinces, 1, routeRules, func(w *sim.World, do *sim.Effects) error {
		var land []sim.ProvinceID
		for n := range provinces {
			p := province(w, n)
			r.neighbors[p] = w.Province(p).Neighbors
			if r.days[p] = map[string]uint32{"bench:plains": 10, "bench:hills": 25}[w.Set().Terrains.Get(w.Province(p).Terrain).ID]; r.days[p] > 0 {
				land = append(land, p)
			}
		}
		dice := rand.New(rand.NewPCG(1, 1))
		for i := range min(len(land), provinces/5) {
			r.from, r.to = append(r.from, land[dice.IntN(len(land))]), append(r.to, land[dice.IntN(len(land))])
			do.Spawn(only, sim.Holder{Province: r.from[i]})
		}
		return nil
	})
	return r, err
}

// lengths gives the days of each route, since routes that are equally quick may differ.
func (r *Routes) lengths(routes [][]sim.ProvinceID) race.Answer {
	days := make([]int, len(routes))
	for i, route := range routes {
		for _, p := range route {
			days[i] += int(r.days[p])
		}
	}
	return race.Answer{race.PartOf("days", days)}
}

// Engine gives the orders in a rule that is written in Go.
func (r *Routes) Engine() race.Contender {
	return race.Contender{Name: "engine", Prepare: func() (race.Trial, error) {
		armies := make([]sim.Entity, 0, len(r.to))
		rule := sim.Rule{Name: "march", Run: func(w *sim.World, do *sim.Effects) {
			for i, x := range w.AppendEntities(armies, only, sim.Holder{}) {
				do.MoveTo(x, r.to[i])
			}
		}}
		return r.trial(1, sim.Options{Rules: []sim.Rule{rule}}, func(w *sim.World) race.Answer {
			return r.lengths(each(w, func(h sim.Holder) []sim.ProvinceID { return w.AppendRoute(nil, h.Entity) }))
		})
	}}
}

// Dijkstra has the costs in a table, and a binary heap of days and provinces packed in words.
func (r *Routes) Dijkstra() race.Contender {
	return handWritten("Dijkstra", 1, func() (func(), func() race.Answer) {
		routes, steps := make([][]sim.ProvinceID, len(r.to)), make([]sim.ProvinceID, 0, 128*len(r.to))
		best, before, queue := make([]uint32, len(r.days)), make([]sim.ProvinceID, len(r.days)), make(heap, 0, len(r.days))
		unreached := slices.Repeat([]uint32{math.MaxUint32}, len(r.days))
		return func() {
			for i, goal := range r.to {
				copy(best, unreached)
				best[r.from[i]], queue = 0, append(queue[:0], uint64(r.from[i]))
				for len(queue) > 0 && sim.ProvinceID(queue[0]) != goal {
					at := queue.pop()
					p, days := sim.ProvinceID(at), uint32(at>>32)
					for _, n := range r.neighbors[p] {
						// A province costs the same from every side, so the first to reach it is the best.
						if step := r.days[n]; step > 0 && days+step < best[n] {
							best[n], before[n] = days+step, p
							queue.push(uint64(days+step)<<32 | uint64(n))
						}
					}
				}
				start := len(steps)
				for p := goal; len(queue) > 0 && p != r.from[i]; p = before[p] {
					steps = append(steps, p)
				}
				routes[i] = steps[start:]
			}
		}, func() race.Answer { return r.lengths(routes) }
	})
}

type heap []uint64

func (h *heap) push(x uint64) {
	*h = append(*h, x)
	items, i := *h, len(*h)-1
	for ; i > 0 && x < items[(i-1)/2]; i = (i - 1) / 2 {
		items[i] = items[(i-1)/2]
	}
	items[i] = x
}

func (h *heap) pop() uint64 {
	items, n, i := *h, len(*h)-1, 0
	first, last := items[0], items[n]
	for child := 1; child < n; i, child = child, 2*child+1 {
		if items[child+1] < items[child] {
			child++
		}
		if items[child] >= last {
			break
		}
		items[i] = items[child]
	}
	items[i], *h = last, items[:n]
	return first
}
