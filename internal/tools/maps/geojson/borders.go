package geojson

import (
	"math"
	"slices"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
)

// leastBorder is the shortest inexact border, in tolerances. Noise can make corners
// that only touch seem to share nearly this much.
const leastBorder = 4

// segment is one side of a ring. Its length is above zero.
type segment struct {
	from, to point
	length   float64
	province int32
}

func (s *segment) direction() point { return s.to.minus(s.from).over(s.length) }

// pair is two indices, the lower first.
type pair [2]int32

func pairOf(i, j int32) pair { return pair{min(i, j), max(i, j)} }

// survey measures the borders between provinces.
type survey struct {
	segments  []segment
	tolerance float64
	// shared is the length of border found so far for each pair of provinces.
	shared map[pair]float64
	// counted holds the pairs of segments that are in shared, until a border is long enough.
	counted map[pair]bool
}

// seam says how a map's east meets its west.
type seam struct {
	// degrees is set for longitudes, and unwrapped if a ring was carried past 180.
	degrees, unwrapped bool
	// wrap joins the edges.
	wrap bool
}

// link fills in the neighbours of a's provinces.
func link(a *atlas.Atlas, outlines []outline, edge seam, progress atlas.Progress) {
	s := survey{segments: segmentsOf(outlines), shared: map[pair]float64{}, counted: map[pair]bool{}}
	if len(s.segments) == 0 {
		return
	}
	s.tolerance = tolerance(s.segments)
	low, high := bounds(outlines)
	if edge.unwrapped || edge.degrees && high.x-low.x > 360+s.tolerance {
		// What runs on past 180 lies beside what is written as -180 and up.
		s.repeat(-360, func(g segment) bool { return max(g.from.x, g.to.x) > 180+s.tolerance })
	}
	if edge.wrap && (!edge.degrees || !s.join(-180, 180)) && !s.join(low.x, high.x) {
		a.Warnings = append(a.Warnings, "--wrap joined nothing: no borders run along both the left and the right edge")
	}
	s.search(progress)
	for p, length := range s.shared {
		if length > leastBorder*s.tolerance {
			first, second := &a.Provinces[p[0]], &a.Provinces[p[1]]
			first.Neighbors, second.Neighbors = append(first.Neighbors, int(p[1])), append(second.Neighbors, int(p[0]))
		}
	}
	for _, p := range a.Provinces {
		slices.Sort(p.Neighbors)
	}
}

func segmentsOf(outlines []outline) []segment {
	count := 0
	for _, r := range allRings(outlines) {
		count += len(r)
	}
	segments := make([]segment, 0, count)
	for province, r := range allRings(outlines) {
		for from, to := range r.edges() {
			if length := to.minus(from).length(); length > 0 {
				segments = append(segments, segment{from, to, length, int32(province)})
			}
		}
	}
	return segments
}

// repeat adds a copy of each chosen segment, moved to the east.
func (s *survey) repeat(east float64, chosen func(segment) bool) {
	for _, g := range s.segments {
		if chosen(g) {
			g.from.x += east
			g.to.x += east
			s.segments = append(s.segments, g)
		}
	}
}

// join lays the segments along x = right on those along x = left, if there are both.
func (s *survey) join(left, right float64) bool {
	along := func(x float64) func(segment) bool {
		return func(g segment) bool { return max(math.Abs(g.from.x-x), math.Abs(g.to.x-x)) <= s.tolerance }
	}
	if !slices.ContainsFunc(s.segments, along(left)) || !slices.ContainsFunc(s.segments, along(right)) {
		return false
	}
	s.repeat(left-right, along(right))
	return true
}

// compare adds what two segments share to their provinces' border, once.
func (s *survey) compare(i, j int32) {
	a, b := &s.segments[min(i, j)], &s.segments[max(i, j)]
	if a.province == b.province {
		return
	}
	length := overlap(a, b, s.tolerance)
	if length <= 0 {
		return
	}
	provinces, enough := pairOf(a.province, b.province), leastBorder*s.tolerance
	if length > enough {
		s.shared[provinces] = length
	} else if s.shared[provinces] <= enough && !s.counted[pairOf(i, j)] {
		s.counted[pairOf(i, j)] = true
		s.shared[provinces] += length
	}
}

// overlap returns the length for which two segments lie side by side, provided that
// they are within tolerance for all of it. Sides that meet at an angle share
// nothing. A side that both have exactly is a border however short, and is infinite.
func overlap(a, b *segment, tolerance float64) float64 {
	if a.from == b.to && a.to == b.from || a.from == b.from && a.to == b.to {
		return math.Inf(1)
	}
	if a.length < b.length {
		a, b = b, a
	}
	along := a.direction()
	place := func(p point) point {
		p = p.minus(a.from)
		return point{p.dot(along), p.dot(along.turned())}
	}
	p, q := place(b.from), place(b.to)
	if p.x > q.x {
		p, q = q, p
	}
	start, end := max(p.x, 0), min(q.x, a.length)
	if start >= end {
		return 0
	}
	for _, x := range [...]float64{start, end} {
		if math.Abs(p.toward(q, (x-p.x)/(q.x-p.x)).y) > tolerance {
			return 0
		}
	}
	return end - start
}
