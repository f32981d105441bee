package worldgen

import (
	"cmp"
	"math"
	"slices"
)

// countriesPerLandmass keeps most countries off islands of their own.
const countriesPerLandmass = 10

// raiseLand turns exactly count cells into land. There are no more landmasses
// than countries, if there are any, so each can belong to countries in one piece.
func (d *draft) raiseLand(count, countries int) {
	d.height = make([]level, len(d.sites))
	order := make([]uint32, len(d.sites))
	relief, east, south := d.dice.For("relief"), d.dice.For("warp east"), d.dice.For("warp south")
	hearts := continents(d.dice.For("continents"))
	for cell, site := range d.sites {
		warped := point{site.x + fractal(east, site, 2, 4)/3, site.y + fractal(south, site, 2, 4)/3}
		// The ground falls away toward the edges, so that continents end in coasts.
		edge := max(0, unit-8*min(site.x, 2*unit-site.x, 2*site.y, 2*(unit-site.y)))
		d.height[cell] = toLevel(fractal(relief, site, 3, 6) + shelf(hearts, warped) - edge*edge/unit*3/4)
		order[cell] = uint32(cell)
	}
	rank(order, func(cell uint32) level { return d.height[cell] })
	for _, cell := range order[:count] {
		d.land[cell] = true
	}
	if countries == 0 {
		return
	}
	masses := d.landmasses()
	missing := 0
	for _, mass := range masses[min(len(masses), 1+countries/countriesPerLandmass):] {
		missing += len(mass)
		for _, cell := range mass {
			d.land[cell] = false
		}
	}
	d.reclaim(order, missing)
}

// continents returns the hearts of three to six continents, well apart.
func continents(dice Dice) []point {
	hearts := make([]point, 3+dice.Below(4))
	for i := range hearts {
		clearest := int64(-1)
		for range 4 {
			dice = dice.At(0)
			p := point{unit/4 + int64(dice.Below(unit*3/2)), unit/6 + int64(dice.At(1).Below(unit*2/3))}
			clearance := int64(math.MaxInt64)
			for _, other := range hearts[:i] {
				clearance = min(clearance, span(p, other))
			}
			if clearance > clearest {
				hearts[i], clearest = p, clearance
			}
		}
	}
	return hearts
}

// shelf is the depth of the ocean bed, which is lowest midway between two hearts
// and far from all of them.
func shelf(hearts []point, p point) int64 {
	var nearest, second int64 = math.MaxInt64, math.MaxInt64
	for _, heart := range hearts {
		distance := span(p, heart) / unit
		nearest, second = min(nearest, distance), min(second, max(nearest, distance))
	}
	rift := max(0, unit-(second-nearest)*unit/(second+nearest+1)*5/2)
	return -rift*3/4 - nearest*3/2
}

// reclaim adds count cells to the coasts, high ones first. The order has every
// cell, from the highest down.
func (d *draft) reclaim(order []uint32, count int) {
	passed := make([]bool, len(order))
	var queue []uint32
	for _, next := range order {
		if count == 0 {
			return
		}
		if d.land[next] {
			continue
		}
		if !d.borders(next, true) {
			passed[next] = true
			continue
		}
		// New land may reach higher cells that had no coast when their turn came.
		for queue = append(queue, next); len(queue) > 0 && count > 0; queue = queue[1:] {
			d.land[queue[0]] = true
			count--
			for _, neighbor := range d.Neighbors[queue[0]] {
				if passed[neighbor-1] {
					passed[neighbor-1] = false
					queue = append(queue, neighbor-1)
				}
			}
		}
	}
}

// borders reports whether a cell has a neighbour that is land, or one that is not.
func (d *draft) borders(cell uint32, land bool) bool {
	return slices.ContainsFunc(d.Neighbors[cell], func(neighbor uint32) bool { return d.land[neighbor-1] == land })
}

// landmasses returns the cells of each piece of land in ascending order, the
// largest piece first.
func (d *draft) landmasses() [][]uint32 {
	massOf := make([]uint32, len(d.land))
	var masses [][]uint32
	var stack []uint32
	for cell, land := range d.land {
		if !land {
			continue
		}
		if massOf[cell] == 0 {
			masses = append(masses, nil)
			massOf[cell] = uint32(len(masses))
			stack = append(stack, uint32(cell))
		}
		for len(stack) > 0 {
			top := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for _, neighbor := range d.Neighbors[top] {
				if d.land[neighbor-1] && massOf[neighbor-1] == 0 {
					massOf[neighbor-1] = massOf[top]
					stack = append(stack, neighbor-1)
				}
			}
		}
		masses[massOf[cell]-1] = append(masses[massOf[cell]-1], uint32(cell))
	}
	slices.SortStableFunc(masses, func(a, b []uint32) int { return cmp.Compare(len(b), len(a)) })
	return masses
}
