package modwriter

import (
	"cmp"
	"math"
	"slices"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/geometry"
)

// annexByLand gives land with no owner to the country that is fewest steps away.
func (p *politics) annexByLand(a *atlas.Atlas, land []int) {
	owned := slices.DeleteFunc(slices.Clone(land), func(i int) bool { return p.owners[i] == nobody })
	for next := 0; next < len(owned); next++ {
		for _, n := range a.Provinces[owned[next]].Neighbors {
			if p.owners[n] == nobody && habitable(&a.Provinces[n]) {
				p.owners[n] = p.owners[owned[next]]
				owned = append(owned, n)
			}
		}
	}
}

// site is the middle of an owned province.
type site struct {
	x, y  int64
	owner int
}

// annexIslands gives each land mass with no owner, whole, to the country that is
// nearest in a straight line.
func (p *politics) annexIslands(a *atlas.Atlas, land []int, wrap bool) {
	var sites []site
	var free []int
	for _, i := range land {
		if p.owners[i] == nobody {
			free = append(free, i)
			continue
		}
		x, y := middle(a.Provinces[i].Shape)
		sites = append(sites, site{x, y, p.owners[i]})
	}
	slices.SortStableFunc(sites, func(a, b site) int { return cmp.Compare(a.x, b.x) })
	shifts := []int64{0}
	if wrap {
		shifts = append(shifts, -int64(a.Width), int64(a.Width))
	}
	for _, island := range newSurvey(a).pieces(free) {
		best := nearest{square: math.MaxInt64}
		for _, i := range island {
			x, y := middle(a.Provinces[i].Shape)
			for _, shift := range shifts {
				best.search(sites, x+shift, y)
			}
		}
		for _, i := range island {
			p.owners[i] = best.owner
		}
	}
}

// nearest is the owner of the closest site so far, and the square of its distance.
type nearest struct {
	square int64
	owner  int
}

// search looks right and left of x in sites, which are in order of x, for as long
// as one could be closer.
func (n *nearest) search(sites []site, x, y int64) {
	start, _ := slices.BinarySearchFunc(sites, x, func(s site, x int64) int { return cmp.Compare(s.x, x) })
	for _, way := range [...]struct{ from, step int }{{start, 1}, {start - 1, -1}} {
		for i := way.from; i >= 0 && i < len(sites); i += way.step {
			dx, dy := max(sites[i].x-x, x-sites[i].x), sites[i].y-y
			if dx > math.MaxInt32 || dx*dx >= n.square {
				break
			}
			if square := dx*dx + dy*dy; square < n.square {
				*n = nearest{square, sites[i].owner}
			}
		}
	}
}

// middle returns the centre of the box round a shape's largest ring, so that a far
// island of the same province does not move it.
func middle(shape geometry.Shape) (x, y int64) {
	largest := int64(-1)
	for _, ring := range shape {
		if len(ring) == 0 {
			continue
		}
		low, high := ring[0], ring[0]
		for _, p := range ring {
			low.X, low.Y, high.X, high.Y = min(low.X, p.X), min(low.Y, p.Y), max(high.X, p.X), max(high.Y, p.Y)
		}
		width, height := int64(high.X-low.X), int64(high.Y-low.Y)
		if width*height > largest {
			largest, x, y = width*height, int64(low.X)+width/2, int64(low.Y)+height/2
		}
	}
	return x, y
}
