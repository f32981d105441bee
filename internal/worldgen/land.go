package worldgen

import (
	"cmp"
	"slices"
)

// countriesPerLandmass keeps most countries off islands of their own.
const countriesPerLandmass = 6

// raiseLand turns exactly count cells into land. There are no more landmasses
// than countries, if there are any, so each can belong to countries in one piece.
func (d *draft) raiseLand(count, countries int) {
	d.height = make([]level, len(d.sites))
	order := make([]uint32, len(d.sites))
	relief, east, south := d.dice.For("relief"), d.dice.For("warp east"), d.dice.For("warp south")
	for cell, site := range d.sites {
		warped := point{site.x + fractal(east, site, 3, 2)/8, site.y + fractal(south, site, 3, 2)/8}
		// The ground falls away toward the edges, so that continents end in coasts.
		edge := max(0, unit-7*min(site.x, 2*unit-site.x, 2*site.y, 2*(unit-site.y)))
		d.height[cell] = toLevel(fractal(relief, warped, 2, 6) - edge*edge/unit)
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
