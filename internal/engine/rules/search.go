package rules

import (
	"math"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// search is a frame's working space for going outward from a province.
type search struct {
	// seen has, by province, the number of the latest search that reached it.
	seen   []uint32
	number uint32
	queue  []state.Row
}

func (s *search) reserve(provinces int) {
	s.seen, s.queue = make([]uint32, provinces), make([]state.Row, 0, provinces)
}

// spread visits the provinces at most so many borders from one, nearest first, until it
// meets goal. It enters none that is impassable. It returns those that it met, and how far away the goal is, or -1.
func spread(f *Frame, from, goal state.Row, borders int64) (met []state.Row, distance int64) {
	s, w := &f.Host.search, f.Host.World
	if s.seen == nil {
		s.reserve(w.Tables[defs.ScopeProvince].Size())
	}
	if s.number++; s.number == 0 {
		clear(s.seen)
		s.number++
	}
	met, s.seen[from] = s.queue[:0], s.number
	met = append(met, from)
	for next := 0; next < len(met) && f.Fuel >= 0; distance++ {
		if s.seen[goal] == s.number {
			return met, distance
		}
		if distance >= borders {
			break
		}
		ring := met[next:]
		for _, p := range ring {
			for _, n := range w.Provinces.Borders.Of(p) {
				if s.seen[n] != s.number && !w.Provinces.Impassable[n] {
					met, s.seen[n] = append(met, n), s.number
				}
			}
		}
		next += len(ring)
		f.Fuel -= int64(len(ring)) * (1 + 2*workPerLookup*f.Rate)
	}
	return met, -1
}

// distance returns the fewest borders between two provinces, or -1.
func distance(f *Frame, a, b state.Row) int64 {
	if impassable := f.Host.Provinces.Impassable; a == 0 || b == 0 || impassable[a] || impassable[b] {
		return -1
	}
	_, borders := spread(f, a, b, math.MaxInt64)
	return borders
}

// within puts the other provinces at most so many borders away on the frame's stack of lists.
func within(f *Frame, p state.Row, borders int64) []state.Row {
	if p == 0 || f.Host.Provinces.Impassable[p] {
		return nil
	}
	met, _ := spread(f, p, 0, borders)
	start := len(f.Lists)
	f.Lists = append(f.Lists, met[1:]...)
	slices.Sort(f.Lists[start:])
	return f.Lists[start:]
}
