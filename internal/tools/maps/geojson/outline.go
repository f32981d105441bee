package geojson

import (
	"iter"
	"math"
	"slices"
)

// point is a place or a direction in the file's own units, with y to the north.
type point struct{ x, y float64 }

// ring is a closed line of at least one point. The last joins the first.
type ring []point

// outline is all the rings of a feature: shores, islands and holes.
type outline []ring

// Converting a product to float64 forbids a fused multiply-add, which some CPUs
// would round differently.

func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) dot(q point) float64   { return float64(p.x*q.x) + float64(p.y*q.y) }
func (p point) length() float64       { return math.Sqrt(p.dot(p)) }
func (p point) turned() point         { return point{-p.y, p.x} }
func (p point) over(by float64) point { return point{p.x / by, p.y / by} }

// toward returns the point at a fraction of the way from p to q.
func (p point) toward(q point, fraction float64) point {
	return point{p.x + float64((q.x-p.x)*fraction), p.y + float64((q.y-p.y)*fraction)}
}

// edges yields the ends of each side of r.
func (r ring) edges() iter.Seq2[point, point] {
	return func(yield func(point, point) bool) {
		from := r[len(r)-1]
		for _, to := range r {
			if !yield(from, to) {
				return
			}
			from = to
		}
	}
}

func (r ring) bounds() (low, high point) {
	low, high = r[0], r[0]
	for _, p := range r {
		low, high = point{min(low.x, p.x), min(low.y, p.y)}, point{max(high.x, p.x), max(high.y, p.y)}
	}
	return low, high
}

// compact removes, in place, each point that repeats the one before it.
func (r ring) compact() ring {
	r = slices.Compact(r)
	if len(r) > 1 && r[0] == r[len(r)-1] {
		return r[:len(r)-1]
	}
	return r
}

func (r ring) shift(east float64) {
	for i := range r {
		r[i].x += east
	}
}

// allRings yields each ring with the index of its outline.
func allRings(outlines []outline) iter.Seq2[int, ring] {
	return func(yield func(int, ring) bool) {
		for i, o := range outlines {
			for _, r := range o {
				if !yield(i, r) {
					return
				}
			}
		}
	}
}

func bounds(outlines []outline) (low, high point) {
	low, high = outlines[0][0].bounds()
	for _, r := range allRings(outlines) {
		l, h := r.bounds()
		low, high = ring{low, high, l, h}.bounds()
	}
	return low, high
}
