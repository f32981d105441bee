package geojson

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
)

// pictureSide is the size in pixels of the picture by which provinces look as if they touch.
const pictureSide = 2000

// snap links provinces whose common border was traced apart, and warns of those and
// of the ones that still only seem to touch. A nil distance is chosen from the map.
func (s *survey) snap(a *atlas.Atlas, outlines []outline, distance *float64) {
	least := 0.0
	if distance != nil {
		least = *distance
	}
	t := s.trace(outlines, least)
	var apart map[pair]flank
	switch {
	case distance == nil:
		var blur float64
		apart, blur = t.tracedApart(s.crossed)
		s.unlinkCorners(blur)
	case *distance > 0:
		// A gap of just the distance stays within it whatever the arithmetic does to it.
		apart = t.within(*distance * (1 + 1e-6))
	}
	var linked []pair
	widest := 0.0
	for p, f := range apart {
		if !s.borders(p) && f.length > leastBorder*s.tolerance {
			linked, widest = append(linked, p), max(widest, f.width())
			s.shared[p] = f.length
		}
	}
	warn(a, fmt.Sprintf("borders traced apart, linked across slivers of mean width up to %.2g (--snap DISTANCE sets the tolerance, 0 turns this off)", widest), named(a, linked))
	s.warnOfTouching(a, outlines, t)
}

// unlinkCorners forgets the inexact borders that are no longer than tracing has blurred a
// corner by. Where slivers are little wider than the noise, such corners pass for borders.
func (s *survey) unlinkCorners(blur float64) {
	for p, c := range s.inexact {
		if c.size < blur && !math.IsInf(s.shared[p], 1) {
			delete(s.shared, p)
		}
	}
}

// warnOfTouching names the provinces that overlap, or that a picture shows side by side,
// and that are not linked. Corners that meet are left out, even if they meet badly.
func (s *survey) warnOfTouching(a *atlas.Atlas, outlines []outline, t *tracing) {
	low, high := bounds(outlines)
	// A drawn border hides two pixels.
	hidden := 2 * max(high.x-low.x, high.y-low.y) / pictureSide
	unseen := func(p pair) float64 { return min(hidden, t.narrower(p)/20) }
	touching := s.stacked(outlines, t.shores)
	for p, c := range s.crossed {
		if c.size > unseen(p)/2 {
			touching = append(touching, p)
		}
	}
	widest := 0.0
	for p, f := range t.flanks(unseen) {
		if !s.borders(p) && f.even() && f.length > max(4*f.wide, leastBorder*s.tolerance, min(hidden, t.narrower(p)/2)) {
			touching, widest = append(touching, p), max(widest, f.width())
		}
	}
	hint := "in the file's units"
	if widest > 0 {
		hint = fmt.Sprintf("and the mean widths here are up to %.2g", widest)
	}
	warn(a, "provinces drawn touching or overlapping, but not linked (--snap DISTANCE links outlines that run within that distance, "+hint+")",
		named(a, slices.DeleteFunc(touching, s.borders)))
}

// narrower returns the lesser breadth of two provinces.
func (t *tracing) narrower(p pair) float64 { return min(t.breadths[p[0]], t.breadths[p[1]]) }

// within returns the pairs that run side by side no farther apart than the distance.
func (t *tracing) within(distance float64) map[pair]flank {
	flanks := t.sideBySide(func(pair) float64 { return distance })
	// A distance that spans a province takes in its far side, which must not hide the near one.
	near := func(p pair) float64 { return min(distance, t.narrower(p)/10) }
	if distance > t.breadth/10 {
		maps.Copy(flanks, t.sideBySide(near))
	}
	return flanks
}

// sideBySide returns the flanks within a limit that are more than a corner.
func (t *tracing) sideBySide(limit func(pair) float64) map[pair]flank {
	flanks := t.flanks(limit)
	// Tracing blurs a corner by a few times the usual width.
	usual := widthAt(slices.Collect(maps.Values(flanks)), 0.5)
	maps.DeleteFunc(flanks, func(p pair, f flank) bool { return !f.even() || !f.exceeds(min(5*usual, t.narrower(p)/4)) })
	return flanks
}

// tracedApart returns the pairs with slivers between them. If plain slivers are common,
// they give a tolerance for the whole map. If they are rare the map is clean and its
// narrow gaps are straits, except around a province with one too long and thin for that.
// The tolerance is 0 for a clean map.
func (t *tracing) tracedApart(crossed contacts) (apart map[pair]flank, tolerance float64) {
	const (
		// common is a share of the length of all outlines.
		common = 0.03
		// margin is the tolerance, in widths of the slivers that call for it.
		margin = 4
		// leastLength is that of a short sliver, in its own widths.
		leastLength = 8
	)
	all := t.flanks(func(p pair) float64 { return max(t.breadth, t.narrower(p)) / 10 })
	var plain []flank
	allowed := make([]float64, len(t.breadths))
	for p, f := range all {
		// thin takes a width in breadths and a length in widths.
		thin := func(width, length float64) bool {
			return f.width() < width*t.narrower(p) && f.length > length*f.width()
		}
		// Outlines that cross have no water between them, so less will do.
		_, cross := crossed[p]
		if thin(0.008, 20) || cross && f.length > leastLength*f.width() {
			plain = append(plain, f)
		}
		if thin(0.004, 50) || cross && thin(0.02, 20) {
			for _, i := range p {
				allowed[i] = max(allowed[i], margin*f.width())
			}
		}
	}
	maps.DeleteFunc(all, func(p pair, f flank) bool {
		return f.width() > max(allowed[p[0]], allowed[p[1]]) || f.length <= leastLength*f.width()
	})
	if width := widthAt(plain, 0.9); 2*totalLength(plain) >= common*t.perimeter {
		tolerance = margin * width
		maps.DeleteFunc(all, func(_ pair, f flank) bool { return !f.exceeds(tolerance) })
		maps.Copy(all, t.within(tolerance))
	}
	return all, tolerance
}

// widthAt sorts flanks by width, and returns the width that a share of their length keeps to.
func widthAt(flanks []flank, share float64) float64 {
	slices.SortFunc(flanks, func(f, g flank) int {
		return cmp.Or(cmp.Compare(f.width(), g.width()), cmp.Compare(f.length, g.length))
	})
	left := share * totalLength(flanks)
	for _, f := range flanks {
		if left -= f.length; left <= 0 {
			return f.width()
		}
	}
	return 0
}

func totalLength(flanks []flank) (total float64) {
	for _, f := range flanks {
		total += f.length
	}
	return total
}

// named sorts pairs and spells each once, with their provinces' IDs.
func named(a *atlas.Atlas, pairs []pair) []string {
	slices.SortFunc(pairs, func(p, q pair) int { return slices.Compare(p[:], q[:]) })
	pairs = slices.Compact(pairs)
	names := make([]string, len(pairs))
	for i, p := range pairs {
		names[i] = strconv.Quote(a.Provinces[p[0]].ID) + " and " + strconv.Quote(a.Provinces[p[1]].ID)
	}
	return names
}
