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

// projection is how a file's coordinates are laid on the drawn map.
type projection struct {
	seam seam
	// cut is the longitude of the left edge, if recentred is set.
	cut       float64
	recentred bool
	meeting   meeting
}

// project chooses how to draw the outlines, and cuts those in degrees at the antimeridian.
func project(a *atlas.Atlas, outlines []outline, crs value, wrap bool) projection {
	a.Wrap = wrap
	if !inDegrees(outlines, crs) {
		a.Read = append(a.Read, "coordinates on a plane")
		return projection{seam: seam{wrap: wrap}}
	}
	a.Read = append(a.Read, "coordinates in degrees")
	if polar := cutRings(outlines); polar != nil {
		names := make([]string, len(polar))
		for i, province := range polar {
			names[i] = a.Provinces[province].ID
		}
		a.Read = append(a.Read, "rings round a pole in "+some(names))
	}
	p := projection{meeting: meetingOf(outlines)}
	p.cut, p.recentred = emptyMeridian(outlines)
	// Provinces that are drawn side by side across the antimeridian need no flag to be neighbours.
	p.seam = seam{degrees: true, unwrapped: p.recentred, wrap: wrap || p.recentred && p.meeting.border}
	if p.recentred && (p.meeting.border || p.meeting.halved != nil) {
		a.Wrap = false // What was joined lies inside the drawn map.
	}
	if p.meeting.border && !p.seam.wrap {
		a.PassedOver = append(a.PassedOver, "borders between the map's left and right edges (see --wrap)")
	}
	return p
}

// draw gives a its size and its provinces their shapes.
func (view projection) draw(a *atlas.Atlas, outlines []outline) {
	if view.recentred {
		recentre(outlines, view.cut, view.meeting)
	}
	low, high := bounds(outlines)
	size, squeeze := high.minus(low), 1.0
	if view.seam.degrees {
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
