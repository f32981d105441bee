package geojson

import (
	"cmp"
	"math"
	"slices"
)

// A map in degrees is first brought to the form that RFC 7946 asks for, in which no side
// crosses the antimeridian. Its borders are found in that form. If it is then drawn with
// the antimeridian inside it, the halves of each province are welded together.

const (
	// meridianNoise is how far from a meridian a point on it may be written, in degrees.
	meridianNoise = 1e-6
	// longestCrossing is the longest side, in degrees, that is taken to go the short way
	// round the globe on no other evidence. The standard has every side go straight.
	longestCrossing = 20
	// Beyond polarLatitude, the side of a small cell can span up to longestPolarSide degrees.
	polarLatitude, longestPolarSide = 60, 120
	// leastCapLatitude is how far from the equator a ring round a pole lies, on average.
	leastCapLatitude = 30
)

// chain is a part of a ring, with both ends on a meridian where the ring was cut.
type chain []point

// leaps reports whether the short way from p to q is round the back of the map.
func leaps(p, q point) bool { return math.Abs(p.x-q.x) > 180 }

// course is how a ring goes round the globe, if each side takes the short way.
type course struct {
	// turns counts the times that it circles the poles.
	turns int
	// crosses is set if a leap is plainly a step over the antimeridian, and framed if one
	// is plainly the top or bottom of a band, having a meridian at both ends.
	crosses, framed bool
	// longestLeap and longestStep are in degrees of longitude, the short way.
	longestLeap, longestStep float64
}

func (r ring) course() (c course) {
	for i, p := range r {
		q := r[(i+1)%len(r)]
		if !leaps(p, q) {
			c.longestStep = max(c.longestStep, math.Abs(p.x-q.x))
			continue
		}
		short := 360 - math.Abs(p.x-q.x)
		before, after := onMeridian(r[(i+len(r)-1)%len(r)], p.x), onMeridian(r[(i+2)%len(r)], q.x)
		edgeToEdge := short < 0.002 && (before || after)
		c.turns += cmp.Compare(p.x, q.x)
		polarCell := short <= longestPolarSide && min(math.Abs(p.y), math.Abs(q.y)) >= polarLatitude && !before && !after
		c.crosses = c.crosses || short < longestCrossing && !edgeToEdge || polarCell
		c.framed = c.framed || before && after
		c.longestLeap = max(c.longestLeap, short)
	}
	return c
}

func onMeridian(p point, x float64) bool { return math.Abs(p.x-x) <= meridianNoise }

// pole returns the latitude of the pole that r goes round, or 0. It is the nearer one,
// since tools disagree about which way rings wind.
func (r ring) pole(c course) float64 {
	even := c.longestLeap < longestCrossing || c.longestLeap <= 1.5*c.longestStep && c.longestLeap <= longestPolarSide
	if c.turns*c.turns != 1 || c.framed || !even || c.longestStep >= 180 {
		return 0
	}
	low, high := r.bounds()
	middle := (low.y + high.y) / 2
	if low.y < 0 && high.y > 0 || math.Abs(middle) < leastCapLatitude {
		return 0
	}
	return math.Copysign(90, middle)
}

// cutRings cuts each ring that steps over the antimeridian, and closes each that goes
// round a pole along the map's edges. It returns the outlines that had such a ring.
func cutRings(outlines []outline) (polar []int) {
	west := -180.0
	if low, high := bounds(outlines); low.x >= 0 && high.x > 180 {
		west = 0
	}
	for i, o := range outlines {
		var chains []chain
		poles := map[float64]int{}
		whole := o[:0]
		for _, r := range o {
			low, high := r.bounds()
			if leaps(low, high) && low.x > west-0.001 && high.x < west+360.001 {
				c := r.course()
				pole := r.pole(c)
				if pole != 0 {
					poles[pole]++
				}
				if pole != 0 || c.turns == 0 && c.crosses && west != 0 {
					chains = r.appendCut(chains, west)
					continue
				}
			}
			whole = append(whole, r)
		}
		if chains == nil {
			continue
		}
		if len(poles) > 0 {
			polar = append(polar, i)
		}
		for _, pole := range [...]float64{-90, 90} {
			// Two rings round one pole bound a belt, which does not reach it.
			if poles[pole]%2 == 1 {
				chains = append(chains, chain{{west, pole}, {west + 360, pole}})
			}
		}
		pieces := stitch(chains)
		if solid := slices.DeleteFunc(slices.Clone(pieces), ring.upright); len(solid) > 0 {
			pieces = solid
		}
		outlines[i] = slices.Concat(whole, pieces)
	}
	return polar
}

// upright reports whether all of r lies on one meridian.
func (r ring) upright() bool {
	low, high := r.bounds()
	return onMeridian(high, low.x)
}

// appendCut adds the chains between the leaps of r, on a map that starts at longitude west.
func (r ring) appendCut(chains []chain, west float64) []chain {
	first := len(chains)
	var open chain
	for p, q := range r.edges() {
		if leaps(p, q) {
			// Both provinces along a side must get the same point, whichever way they run.
			left, right, leave, enter := q, p, west+360, west
			if p.x < q.x {
				left, right, leave, enter = p, q, west, west+360
			}
			y := right.y
			if span := left.x + 360 - right.x; span > 0 {
				y = right.toward(left, min(max((west+360-right.x)/span, 0), 1)).y
			}
			chains, open = append(chains, append(open, point{leave, y})), chain{{enter, y}}
		}
		open = append(open, q)
	}
	chains[first] = slices.Concat(open, chains[first])
	return chains
}

// stitch closes chains into rings. Along a meridian, inside and outside alternate at each
// end of a chain, so the first end joins the second, the third the fourth, and so on.
func stitch(chains []chain) (rings outline) {
	// End 2i is the start of chain i, and 2i+1 is its finish.
	at := func(end int) point { c := chains[end/2]; return c[end%2*(len(c)-1)] }
	ends, partner := make([]int, 2*len(chains)), make([]int, 2*len(chains))
	for i := range ends {
		ends[i] = i
	}
	slices.SortFunc(ends, func(i, j int) int {
		return cmp.Or(cmp.Compare(at(i).x, at(j).x), cmp.Compare(at(i).y, at(j).y), cmp.Compare(i, j))
	})
	for i, end := range ends {
		partner[end] = ends[i^1]
	}
	used := make([]bool, len(chains))
	for i := range chains {
		var r ring
		for end := 2 * i; !used[end/2]; end = partner[end^1] {
			used[end/2] = true
			r = append(r, chains[end/2]...)
			if end%2 == 1 {
				slices.Reverse(r[len(r)-len(chains[end/2]):])
			}
		}
		if r != nil {
			rings = append(rings, r.compact())
		}
	}
	return rings
}

// weld returns o without the sides along meridian x that have o on both hands.
func (o outline) weld(x float64) outline {
	var chains []chain
	var whole outline
	for _, r := range o {
		first := len(chains)
		var open chain
		for p, q := range r.edges() {
			if onMeridian(p, x) && onMeridian(q, x) {
				chains, open = append(chains, open), nil
			}
			if onMeridian(q, x) {
				q.x = x
			}
			open = append(open, q)
		}
		if len(chains) == first {
			whole = append(whole, r)
			continue
		}
		chains[first] = slices.Concat(open, chains[first])
	}
	return append(whole, stitch(slices.DeleteFunc(chains, func(c chain) bool { return len(c) < 2 }))...)
}

// meeting says what lies along both the west and the east edge of a map that is 360° wide.
type meeting struct {
	// east is the longitude of the east edge.
	east float64
	// halved holds the outlines that have sides on both edges.
	halved []int
	// border is set if two provinces face each other across the edges.
	border bool
}

func meetingOf(outlines []outline) (m meeting) {
	type side struct {
		south, north float64
		province     int
	}
	m.east = 180
	if low, _ := bounds(outlines); low.x > -meridianNoise {
		m.east = 360
	}
	var edges [2][]side
	for i, o := range outlines {
		west, east := len(edges[0]), len(edges[1])
		for _, r := range o {
			for p, q := range r.edges() {
				for e, x := range [...]float64{m.east - 360, m.east} {
					if onMeridian(p, x) && onMeridian(q, x) {
						edges[e] = append(edges[e], side{min(p.y, q.y), max(p.y, q.y), i})
					}
				}
			}
		}
		if len(edges[0]) > west && len(edges[1]) > east {
			m.halved = append(m.halved, i)
		}
	}
	for _, sides := range edges {
		slices.SortFunc(sides, func(a, b side) int {
			return cmp.Or(cmp.Compare(a.south, b.south), cmp.Compare(a.north, b.north), cmp.Compare(a.province, b.province))
		})
	}
	for west, east := edges[0], edges[1]; len(west) > 0 && len(east) > 0 && !m.border; {
		w, e := west[0], east[0]
		m.border = w.province != e.province && min(w.north, e.north)-max(w.south, e.south) > meridianNoise
		if w.north < e.north {
			west = west[1:]
		} else {
			east = east[1:]
		}
	}
	return m
}

// emptyMeridian returns the east end of the widest empty stretch of longitude, if the
// map would be much narrower cut there than at the antimeridian.
func emptyMeridian(outlines []outline) (cut float64, found bool) {
	const leastGap = 60
	spans := make([][2]float64, 0, len(outlines))
	for _, r := range allRings(outlines) {
		low, high := r.bounds()
		spans = append(spans, [2]float64{low.x, high.x})
	}
	slices.SortFunc(spans, func(a, b [2]float64) int { return cmp.Compare(a[0], b[0]) })
	west, east := spans[0][0], spans[0][1]
	var gap float64
	for _, span := range spans {
		if span[0]-east > gap {
			gap, cut = span[0]-east, span[0]
		}
		east = max(east, span[1])
	}
	return cut, gap >= leastGap && gap >= 2*(360-(east-west))
}

// recentre moves all that is west of cut round to the east, and welds the halves that meet.
func recentre(outlines []outline, cut float64, m meeting) {
	for _, r := range allRings(outlines) {
		if r[0].x < cut {
			r.shift(360)
		}
	}
	for _, i := range m.halved {
		if welded := outlines[i].weld(m.east); len(welded) > 0 {
			outlines[i] = welded
		}
	}
}
