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
	// covered has a bit for each of coverMarks even parts, set if another province shares its middle.
	covered uint32
}

const coverMarks = 32

// cover marks the stretch between two distances from the start as shared.
func (s *segment) cover(from, to float64) {
	below := func(at float64) uint64 { return 1<<int(min(max(at/s.length, 0), 1)*coverMarks+0.5) - 1 }
	s.covered |= uint32(below(from) ^ below(to))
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
	// crossed holds the pairs of provinces whose outlines cross, and inexact those
	// whose outlines run together within the tolerance but not exactly.
	crossed, inexact contacts
}

// contact is the first place where two outlines were seen to meet, and the size of their
// meeting: the largest at any one place, or how far the other places lie from the first.
type contact struct {
	at   point
	size float64
}

type contacts map[pair]contact

func (all contacts) add(p pair, at point, size float64) {
	c, ok := all[p]
	if !ok {
		c.at = at
	}
	all[p] = contact{c.at, max(c.size, size, at.minus(c.at).length())}
}

// borders reports whether two provinces have enough in common to be neighbours.
func (s *survey) borders(p pair) bool { return s.shared[p] > leastBorder*s.tolerance }

// seam says how a map's east meets its west.
type seam struct {
	// degrees is set for longitudes, and unwrapped if a ring was carried past 180.
	degrees, unwrapped bool
	// wrap joins the edges.
	wrap bool
}

// link fills in the neighbours of a's provinces. snap is as in Options.
func link(a *atlas.Atlas, outlines []outline, edge seam, snap *float64, progress atlas.Progress) {
	s := survey{segments: segmentsOf(outlines), shared: map[pair]float64{}, counted: map[pair]bool{}, crossed: contacts{}, inexact: contacts{}}
	if len(s.segments) == 0 {
		return
	}
	s.tolerance = tolerance(s.segments)
	low, high := bounds(outlines)
	if edge.unwrapped || edge.degrees && high.x-low.x > 360+s.tolerance {
		// What runs on past 180 lies beside what is written as -180 and up.
		s.repeat(-360, func(g segment) bool { return max(g.from.x, g.to.x) > 180+s.tolerance })
	}
	slack := s.tolerance
	if snap != nil {
		slack = max(slack, *snap)
	}
	if edge.wrap && (!edge.degrees || !s.join(-180, 180, slack)) && !s.join(low.x, high.x, slack) {
		a.Warnings = append(a.Warnings, "--wrap joined nothing: no borders run along both the left and the right edge")
	}
	s.search(progress)
	s.snap(a, outlines, snap)
	for p := range s.shared {
		if s.borders(p) {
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
				segments = append(segments, segment{from: from, to: to, length: length, province: int32(province)})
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
func (s *survey) join(left, right, slack float64) bool {
	along := func(x float64) func(segment) bool {
		return func(g segment) bool { return max(math.Abs(g.from.x-x), math.Abs(g.to.x-x)) <= slack }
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
	length := s.overlap(a, b)
	if length <= 0 {
		return
	}
	provinces, enough := pairOf(a.province, b.province), leastBorder*s.tolerance
	if length > enough {
		s.shared[provinces] = max(s.shared[provinces], length)
	} else if s.shared[provinces] <= enough && !s.counted[pairOf(i, j)] {
		s.counted[pairOf(i, j)] = true
		s.shared[provinces] += length
	}
}

// overlap returns the length for which two segments lie side by side, provided that
// they are within tolerance for all of it, and marks it on both. Sides that meet at an
// angle share nothing, but are noted if they cross. A stretch that both have exactly
// is a border however short, and is infinite.
func (s *survey) overlap(a, b *segment) float64 {
	if a.from == b.to && a.to == b.from || a.from == b.from && a.to == b.to {
		a.covered, b.covered = math.MaxUint32, math.MaxUint32
		return math.Inf(1)
	}
	if a.length < b.length {
		a, b = b, a
	}
	side, slack := a.to.minus(a.from), s.tolerance*a.length
	p, q := b.from.minus(a.from).in(side), b.to.minus(a.from).in(side)
	if p.y > slack && q.y > slack || p.y < -slack && q.y < -slack {
		return 0
	}
	p, q = p.over(a.length), q.over(a.length)
	origin := p.x
	if p.x > q.x {
		p, q = q, p
	}
	if min(p.y, q.y) < -s.tolerance && max(p.y, q.y) > s.tolerance {
		if x := p.toward(q, p.y/(p.y-q.y)).x; s.tolerance < x && x < a.length-s.tolerance {
			s.crossed.add(pairOf(a.province, b.province), a.from.toward(a.to, x/a.length), min(math.Abs(p.y), math.Abs(q.y), x, a.length-x))
		}
	}
	start, end := max(p.x, 0), min(q.x, a.length)
	if start >= end {
		return 0
	}
	apart := max(math.Abs(offsetAt(p, q, start)), math.Abs(offsetAt(p, q, end)))
	if apart > s.tolerance {
		return 0
	}
	a.cover(start, end)
	b.cover(math.Abs(start-origin), math.Abs(end-origin))
	// Exact is as near as the last bits of the numbers allow, for far longer than that.
	lastBits := 1e-15 * max(math.Abs(a.from.x), math.Abs(a.from.y), a.length)
	if apart <= lastBits && end-start > 1000*lastBits {
		return math.Inf(1)
	}
	s.inexact.add(pairOf(a.province, b.province), a.from.toward(a.to, start/a.length), end-start)
	return end - start
}

// offsetAt returns the y at x of the line through p and q.
func offsetAt(p, q point, x float64) float64 { return p.toward(q, (x-p.x)/(q.x-p.x)).y }
