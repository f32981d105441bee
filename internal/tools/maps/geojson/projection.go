package geojson

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/geometry"
)

// longSide is the longer side of the drawn map. A unit of a world map is 150 m.
const longSide = 1 << 18

// inDegrees reports whether the coordinates can be longitudes and latitudes.
func inDegrees(outlines []outline) bool {
	low, high := bounds(outlines)
	return low.x >= -360.1 && high.x <= 360.1 && low.y >= -90.1 && high.y <= 90.1
}

// unwrapRings makes whole each ring that steps over the antimeridian and back, by
// carrying its longitudes on past 180. It reports whether there was one.
func unwrapRings(outlines []outline) (found bool) {
	const near, edge = 170, 179.999
	leaps := func(p, q point) bool { return min(p.x, q.x) < -near && max(p.x, q.x) > near }
	for _, r := range allRings(outlines) {
		crosses, roundTheBack := false, false
		for p, q := range r.edges() {
			if leaps(p, q) {
				// From -180 to 180 is the side of a band round the world, or of a pole.
				crosses = crosses || min(math.Abs(p.x), math.Abs(q.x)) < edge
			} else if (p.x < 0) != (q.x < 0) {
				roundTheBack = true
			}
		}
		if !crosses || roundTheBack {
			continue
		}
		found = true
		for i := range r {
			if r[i].x < 0 {
				r[i].x += 360
			}
		}
	}
	return found
}

// recentre cuts the globe at its widest empty stretch of longitude, if the map
// would be much narrower so than cut at the antimeridian.
func recentre(outlines []outline) {
	const leastGap = 60
	var spans [][2]float64
	for _, r := range allRings(outlines) {
		low, high := r.bounds()
		spans = append(spans, [2]float64{low.x, high.x})
	}
	slices.SortFunc(spans, func(a, b [2]float64) int { return cmp.Compare(a[0], b[0]) })
	west, east := spans[0][0], spans[0][1]
	var gap, cut float64
	for _, span := range spans {
		if span[0]-east > gap {
			gap, cut = span[0]-east, span[0]
		}
		east = max(east, span[1])
	}
	if gap < leastGap || gap < 2*(360-(east-west)) {
		return
	}
	for _, r := range allRings(outlines) {
		if r[0].x < cut {
			r.shift(360)
		}
	}
}

// draw gives a its size and its provinces their shapes.
func draw(a *atlas.Atlas, outlines []outline, degrees bool) {
	low, high := bounds(outlines)
	size, squeeze := high.minus(low), 1.0
	if degrees {
		// A degree of longitude shrinks away from the equator. Rounding hides the
		// last bit, in which CPUs' cosines differ.
		squeeze = max(0.25, math.Round(math.Cos((low.y+high.y)*math.Pi/360)*100)/100)
	}
	extent := cmp.Or(max(size.x*squeeze, size.y), 1)
	units := func(v float64) int32 { return int32(math.Round(v / extent * longSide)) }
	a.Width, a.Height = max(1, units(size.x*squeeze)), max(1, units(size.y))
	var unseen []string
	for i, o := range outlines {
		province := &a.Provinces[i]
		for _, r := range o {
			drawn := make(geometry.Ring, len(r))
			for j, p := range r {
				drawn[j] = geometry.Point{X: units((p.x - low.x) * squeeze), Y: units(high.y - p.y)}
			}
			drawn = slices.Compact(drawn)
			if last := len(drawn) - 1; drawn[0] == drawn[last] {
				drawn = drawn[:last]
			}
			if !flat(drawn) {
				province.Shape = append(province.Shape, drawn)
			}
		}
		if province.Shape == nil {
			unseen = append(unseen, strconv.Quote(province.ID))
		}
	}
	warn(a, "provinces with no area to draw, kept without a shape", unseen)
}

// flat reports whether a ring whose first two points differ lies on one line.
func flat(r geometry.Ring) bool {
	for _, p := range r[min(2, len(r)):] {
		if int64(r[1].X-r[0].X)*int64(p.Y-r[0].Y) != int64(r[1].Y-r[0].Y)*int64(p.X-r[0].X) {
			return false
		}
	}
	return true
}
