package geojson

import (
	"math"
	"slices"
)

// What the search for shared borders leaves over is loose outline: coasts, and borders
// that each province traced for itself. This file measures what runs beside it.

// sliver is a strip, a gap or an overlap, between one side of a province and the side of
// another that is nearest to it.
type sliver struct {
	province, other int32
	length          float64
	// narrow and wide are its widths at the two ends.
	narrow, wide float64
	// along is the direction of the province's side.
	along point
}

// shore is an unbroken run of one province's loose outline.
type shore struct {
	province int32
	// open is the point found farthest from other provinces, at the distance clearance.
	open      point
	clearance float64
	// length is its own, and flanked that of its slivers.
	length, flanked float64
	// lone is set for a whole ring that shares nothing.
	lone bool
}

// tracing is the loose outline of a map, measured.
type tracing struct {
	slivers []sliver
	shores  []shore
	// breadths has a figure for each province, and breadth is their median.
	breadths []float64
	breadth  float64
	// perimeter is the length of all outlines, loose or not.
	perimeter float64
}

// breadthOf returns four times the area over the perimeter of o's largest ring: the side
// of a square, the diameter of a disc, or twice the width of a strip.
func breadthOf(o outline) (breadth float64) {
	largest := 0.0
	for _, r := range o {
		var twiceArea, perimeter float64
		for from, to := range r.edges() {
			twiceArea += from.minus(r[0]).turned().dot(to.minus(r[0]))
			perimeter += to.minus(from).length()
		}
		if twiceArea = math.Abs(twiceArea); twiceArea > largest {
			largest, breadth = twiceArea, 2*twiceArea/perimeter
		}
	}
	return breadth
}

// trace finds the slivers up to a width of least, or a tenth of a province's breadth if that is more.
func (s *survey) trace(outlines []outline, least float64) *tracing {
	t := &tracing{breadths: make([]float64, len(outlines))}
	for i, o := range outlines {
		t.breadths[i] = breadthOf(o)
	}
	sorted := slices.Clone(t.breadths)
	slices.Sort(sorted)
	t.breadth = sorted[len(sorted)/2]
	var loose []int32
	for i := range s.segments {
		t.perimeter += s.segments[i].length
		if s.segments[i].covered != math.MaxUint32 {
			loose = append(loose, int32(i))
		}
	}
	if len(loose) == 0 {
		return t
	}
	w := walker{tracing: t, finder: newFinder(s.segments, loose)}
	var first, last *segment
	var covered uint32
	for _, i := range loose {
		g := &s.segments[i]
		if last == nil || g.province != last.province || g.from != last.to {
			first, covered, w.clear = g, 0, 0
			w.reach = max(least, max(t.breadth, t.breadths[g.province])/10)
			t.shores = append(t.shores, shore{province: g.province})
		}
		here := &t.shores[len(t.shores)-1]
		here.length += g.length
		covered |= g.covered
		here.lone = g.to == first.from && covered == 0
		w.walk(g, here)
		last = g
	}
	return t
}

// walker goes along loose sides and looks across at other provinces.
type walker struct {
	*tracing
	*finder
	// reach is the width of the widest sliver that matters on this shore.
	reach float64
	// No other province is within clear of the point last looked from.
	last  point
	clear float64
}

// walk adds the slivers along g. It strides over open coast, and over each side
// found to run beside it.
func (w *walker) walk(g *segment, here *shore) {
	const mostSteps, stepsInBreadth, foresight = 64, 100, 4
	step := max(g.length/mostSteps, w.breadths[g.province]/stepsInBreadth)
	for at, done := 0.0, 0.0; at < g.length; {
		next := min(at+step, g.length)
		fraction := (at + next) / 2 / g.length
		p := g.from.toward(g.to, fraction)
		if g.covered>>min(int(fraction*coverMarks), coverMarks-1)&1 != 0 {
			at, done = next, next
			continue
		}
		room := w.clear - p.minus(w.last).length()
		if room <= w.reach {
			var other *segment
			other, room = w.nearest(p, g.province, max(foresight*w.reach, min(step, g.length)))
			w.last, w.clear = p, room
			if room > here.clearance {
				here.open, here.clearance = p, room
			}
			if other != nil {
				switch v, end := between(g, other, done); {
				case v.length == 0:
					// Near a corner, steps grow with the distance from it.
					next += 2 * min(room, w.reach)
				case room <= w.reach:
					w.slivers = append(w.slivers, v)
					here.flanked += v.length
					done, next = end, max(next, end)
				case room < step && v.narrow > w.reach:
					next = max(next, end)
				}
			}
		}
		at = max(next, at+room-w.reach)
	}
}

// between returns the sliver that lies beside g, past the distance done from its start,
// and where on g it ends. Sides at more than about 35 degrees have one of no length.
func between(g, other *segment, done float64) (v sliver, end float64) {
	const leastCosine = 0.8
	along := g.direction()
	p, q := other.from.minus(g.from).in(along), other.to.minus(g.from).in(along)
	if p.x > q.x {
		p, q = q, p
	}
	start, end := max(p.x, done), min(q.x, g.length)
	if start >= end || q.x-p.x < leastCosine*other.length {
		return sliver{}, 0
	}
	first, second := math.Abs(offsetAt(p, q, start)), math.Abs(offsetAt(p, q, end))
	return sliver{g.province, other.province, end - start, min(first, second), max(first, second), along}, end
}

// flank sums up the slivers between two provinces.
type flank struct {
	length, area, narrow, wide float64
	// span leads from where they start to where they end, if laid in a row.
	span point
}

func (f flank) width() float64 { return f.area / f.length }

// even tells a strip from the wedge at a corner and from two capes that face each other.
func (f flank) even() bool { return f.length > f.width()+2*(f.wide-f.narrow) }

// exceeds reports whether f is more than a corner that tracing has blurred by a distance.
// Corners that overlap have a sliver on each of two sides, and those do not add up.
func (f flank) exceeds(blur float64) bool { return f.span.length() > blur || f.length > 2*blur }

// flanks sums up the parts of slivers that are no wider than the limit for their
// provinces. Of the two sides' measures it keeps the longer.
func (t *tracing) flanks(limit func(pair) float64) map[pair]flank {
	sides := map[[2]int32]flank{}
	for _, v := range t.slivers {
		most := limit(pairOf(v.province, v.other))
		if v.narrow > most {
			continue
		}
		if v.wide > most {
			v.length, v.wide = v.length*(most-v.narrow)/(v.wide-v.narrow), most
		}
		key := [2]int32{v.province, v.other}
		f, ok := sides[key]
		if !ok {
			f.narrow = v.narrow
		}
		f.length, f.area = f.length+v.length, f.area+float64(v.length*(v.narrow+v.wide)/2)
		f.narrow, f.wide = min(f.narrow, v.narrow), max(f.wide, v.wide)
		f.span = f.span.minus(point{}.toward(v.along, -v.length))
		sides[key] = f
	}
	flanks := make(map[pair]flank, len(sides)/2)
	for key, f := range sides {
		back := sides[[2]int32{key[1], key[0]}]
		if f.length > back.length || f.length > 0 && f.length == back.length && key[0] < key[1] {
			flanks[pairOf(key[0], key[1])] = f
		}
	}
	return flanks
}
