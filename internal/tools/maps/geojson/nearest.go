package geojson

import (
	"math"
	"slices"
)

// finder finds the nearest segment of another province, at a cost that does not
// depend on how far it may look. It is a tree of boxes, each turned to lie along its
// longest segment so that long slanting strips get thin boxes. A box is split when a
// search first enters it.
type finder struct {
	segments []segment
	// order holds indices into segments. Each box has a run of it.
	order []int32
	boxes []turnedBox
}

// mixed stands for the province of a box that holds several.
const mixed = -1

type turnedBox struct {
	// low and high are corners, measured along axis and across it.
	axis, low, high point
	start, end      int32
	// halves is the index of the first of two boxes, or 0 before the split.
	halves   int32
	province int32
}

// in returns p as measured along a unit axis and across it.
func (p point) in(axis point) point { return point{p.dot(axis), p.dot(axis.turned())} }

// newFinder searches the chosen segments, of which there is at least one.
func newFinder(segments []segment, chosen []int32) *finder {
	f := &finder{segments: segments, order: slices.Clone(chosen)}
	f.enclose(0, int32(len(chosen)))
	return f
}

// enclose adds the box of a run of the order.
func (f *finder) enclose(start, end int32) {
	longest := &f.segments[f.order[start]]
	b := turnedBox{start: start, end: end, province: longest.province}
	for _, i := range f.order[start:end] {
		g := &f.segments[i]
		if g.length > longest.length {
			longest = g
		}
		if g.province != b.province {
			b.province = mixed
		}
	}
	b.axis = longest.direction()
	b.low = longest.from.in(b.axis)
	b.high = b.low
	for _, i := range f.order[start:end] {
		stretchTo(&b.low, &b.high, f.segments[i].from.in(b.axis))
		stretchTo(&b.low, &b.high, f.segments[i].to.in(b.axis))
	}
	f.boxes = append(f.boxes, b)
}

// stretchTo moves two corners apart until p is between them.
func stretchTo(low, high *point, p point) {
	if p.x < low.x {
		low.x = p.x
	} else if p.x > high.x {
		high.x = p.x
	}
	if p.y < low.y {
		low.y = p.y
	} else if p.y > high.y {
		high.y = p.y
	}
}

// split parts a box across the way in which the middles of its segments spread most.
func (f *finder) split(index int32) {
	b := f.boxes[index]
	run := f.order[b.start:b.end]
	middle := func(i int32) point { return f.segments[i].from.toward(f.segments[i].to, 0.5).in(b.axis) }
	low, high := middle(run[0]), middle(run[0])
	for i := 0; i < len(run); i += len(run)/32 | 1 {
		stretchTo(&low, &high, middle(run[i]))
	}
	way := point{1, 0}
	if high.y-low.y > high.x-low.x {
		way = way.turned()
	}
	centre, near := low.toward(high, 0.5).dot(way), 0
	for i, g := range run {
		if middle(g).dot(way) < centre {
			run[i], run[near] = run[near], g
			near++
		}
	}
	if near == 0 || near == len(run) {
		near = len(run) / 2
	}
	f.boxes[index].halves = int32(len(f.boxes))
	f.enclose(b.start, b.start+int32(near))
	f.enclose(b.start+int32(near), b.end)
}

// query is one search, with the best answer so far.
type query struct {
	at       point
	province int32
	found    *segment
	squared  float64
}

// nearest returns the segment nearest to p that is not of the province, and its
// distance. If none is within the limit it returns nil and the limit.
func (f *finder) nearest(p point, province int32, limit float64) (*segment, float64) {
	q := query{at: p, province: province, squared: limit * limit}
	f.visit(0, &q)
	return q.found, math.Sqrt(q.squared)
}

func (f *finder) visit(index int32, q *query) {
	const leafSize = 12
	if b := &f.boxes[index]; b.end-b.start <= leafSize {
		for _, i := range f.order[b.start:b.end] {
			if g := &f.segments[i]; g.province != q.province {
				if d := g.squaredDistance(q.at); d < q.squared {
					q.found, q.squared = g, d
				}
			}
		}
		return
	}
	if f.boxes[index].halves == 0 {
		f.split(index)
	}
	first := f.boxes[index].halves
	second := first + 1
	near, far := f.boxes[first].squaredDistance(q), f.boxes[second].squaredDistance(q)
	if far < near {
		first, second, near, far = second, first, far, near
	}
	if near < q.squared {
		f.visit(first, q)
	}
	if far < q.squared {
		f.visit(second, q)
	}
}

// squaredDistance is infinite for a box that holds only the query's own province.
func (b *turnedBox) squaredDistance(q *query) float64 {
	if b.province == q.province {
		return math.Inf(1)
	}
	p := q.at.in(b.axis)
	out := point{beyond(p.x, b.low.x, b.high.x), beyond(p.y, b.low.y, b.high.y)}
	return out.dot(out)
}

// beyond returns how far v is outside the range from low to high.
func beyond(v, low, high float64) float64 {
	switch {
	case v < low:
		return low - v
	case v > high:
		return v - high
	}
	return 0
}

func (s *segment) squaredDistance(p point) float64 {
	side, off := s.to.minus(s.from), p.minus(s.from)
	if along, whole := off.dot(side), side.dot(side); along >= whole {
		off = p.minus(s.to)
	} else if along > 0 {
		across := off.dot(side.turned())
		return across * across / whole
	}
	return off.dot(off)
}
