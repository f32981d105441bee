package worldgen

import (
	"cmp"
	"math/bits"
	"slices"
)

// Terrain is a terrain that a map may have.
type Terrain struct {
	// ID sets it apart from the others, whatever their order.
	ID  string
	Sea bool
	// Impassable land has no owner and no development, and no country spreads across it.
	Impassable bool
	// Weight is its share of the provinces, which it gets to within one.
	Weight int64
	// Tags may place a land terrain: "highland" along ridges, "cold" toward the
	// poles, "hot" toward the equator, "lowland" just above the sea. Of several
	// with one tag, the rarest takes the most extreme places.
	Tags []string
}

// zones lists the tags that place a terrain, in the order in which they choose.
var zones = [...]struct {
	tag string
	fit func(d *draft, dice Dice, cell uint32) int64
}{
	{"highland", func(d *draft, dice Dice, cell uint32) int64 {
		return d.altitude(cell)/3 - abs(fractal(dice, d.sites[cell], 4, 3))
	}},
	{"cold", func(d *draft, dice Dice, cell uint32) int64 {
		return d.latitude(cell) + fractal(dice, d.sites[cell], 6, 3)/4
	}},
	{"hot", func(d *draft, dice Dice, cell uint32) int64 {
		return fractal(dice, d.sites[cell], 4, 3)/2 - d.latitude(cell)
	}},
	{"lowland", func(d *draft, dice Dice, cell uint32) int64 {
		return fractal(dice, d.sites[cell], 10, 2)/2 - d.altitude(cell)
	}},
}

func (d *draft) altitude(cell uint32) int64 { return (int64(d.height[cell]) - 1<<15) << 3 }
func (d *draft) latitude(cell uint32) int64 { return abs(2*d.sites[cell].y - unit) }

// share is a terrain with the number of cells that it gets.
type share struct {
	Terrain
	position uint32
	cells    int
}

// allot divides n cells among the terrains, and returns them from the rarest up,
// with the number of cells that are land.
func allot(terrains []Terrain, n int) (shares []share, land int) {
	for i, terrain := range terrains {
		if terrain.Weight > 0 {
			shares = append(shares, share{Terrain: terrain, position: uint32(i + 1)})
		}
	}
	slices.SortFunc(shares, func(a, b share) int { return cmp.Or(cmp.Compare(a.Weight, b.Weight), cmp.Compare(a.ID, b.ID)) })
	weights := make([]int64, len(shares))
	for i, s := range shares {
		weights[i] = s.Weight
	}
	land = n
	for i, cells := range divide(n, weights) {
		shares[i].cells = cells
		if shares[i].Sea {
			land -= cells
		}
	}
	return shares, land
}

// divide splits n in proportion to positive weights, to within one each.
func divide(n int, weights []int64) []int {
	totals := RunningTotals(weights)
	parts := make([]int, len(weights))
	given := 0
	for i, total := range totals {
		high, low := bits.Mul64(uint64(n), total)
		due, _ := bits.Div64(high, low, totals[len(totals)-1])
		parts[i], given = int(due)-given, int(due)
	}
	return parts
}

// cover gives each cell its terrain.
func (d *draft) cover(shares []share) {
	var land, sea []uint32
	for cell, isLand := range d.land {
		if isLand {
			land = append(land, uint32(cell))
		} else {
			sea = append(sea, uint32(cell))
		}
	}
	// take gives the chosen terrains the cells that fit best, and returns the rest.
	take := func(cells []uint32, chosen func(share) bool, fit func(cell uint32) int64) []uint32 {
		if !slices.ContainsFunc(shares, chosen) {
			return cells
		}
		rank(cells, func(cell uint32) level { return toLevel(fit(cell)) })
		for _, s := range shares {
			if chosen(s) {
				d.fill(cells[:s.cells], s)
				cells = cells[s.cells:]
			}
		}
		shares = slices.DeleteFunc(shares, chosen)
		return cells
	}
	take(sea, func(s share) bool { return s.Sea }, d.altitude)
	for _, zone := range zones {
		dice := d.dice.For(zone.tag)
		rest := take(land,
			func(s share) bool { return slices.Contains(s.Tags, zone.tag) },
			func(cell uint32) int64 { return zone.fit(d, dice, cell) })
		for _, cell := range land[:len(land)-len(rest)] {
			d.harsh[cell] = true
		}
		land = rest
	}
	d.scatter(d.dice.For("regions"), land, shares)
}

// scatter splits the terrains in two, and the cells between the halves along a
// contour of noise, until each terrain has its regions.
func (d *draft) scatter(dice Dice, cells []uint32, shares []share) {
	if len(cells) == 0 || len(shares) == 0 {
		return
	}
	if len(shares) == 1 {
		d.fill(cells, shares[0])
		return
	}
	half, cut := len(shares)/2, 0
	for _, s := range shares[:half] {
		cut += s.cells
	}
	rank(cells, func(cell uint32) level { return toLevel(fractal(dice, d.sites[cell], 6, 3)) })
	d.scatter(dice.At(1), cells[:cut], shares[:half])
	d.scatter(dice.At(2), cells[cut:], shares[half:])
}

func (d *draft) fill(cells []uint32, s share) {
	for _, cell := range cells {
		d.Terrain[cell] = s.position
	}
}
