// Package worldgen makes a map from a seed: provinces, their borders, terrain,
// development and owners. It knows nothing of definitions.
//
// A province is a cell of a jittered lattice. Noise gives each a height; the
// highest are land, in the share that the terrains' weights ask for. Countries
// then spread over the land from their capitals, each at its own pace.
//
// All arithmetic is on integers of a stated width, so a seed gives the same map
// on every CPU. Time and memory are linear in the number of provinces.
package worldgen

// Plan says what to make.
type Plan struct {
	Seed                 uint64
	Provinces, Countries int
	// Terrains may be in any order. If none has a weight, all is land and no
	// province is given a terrain.
	Terrains []Terrain
}

// Map is a generated map. Each slice has one element for each province.
type Map struct {
	// Neighbors are positions from 1, ascending. A list has no spare capacity.
	Neighbors [][]uint32
	// Terrain is a position in Plan.Terrains, from 1, or 0 for none.
	Terrain []uint32
	// Owner counts from 1, and is 0 at sea and on impassable land. Each country is in
	// one piece. Those beyond the number of passable land provinces hold nothing. Where
	// impassable land makes more pieces than there are countries, the smallest have no owner.
	Owner []uint32
	// Development is 0 at sea and on impassable land, and otherwise from 1 to MaxDevelopment.
	Development []uint8
}

// MaxDevelopment is the highest development on a generated map.
const MaxDevelopment = 20

// draft is a map in the making. A cell is an index into its slices, from 0.
type draft struct {
	Map
	dice   Dice
	sites  []point
	height []level
	land   []bool
	// harsh marks land that is slow to cross and poor to live on.
	harsh []bool
}

// Generate makes the map that plan describes. Its counts must not be negative.
func Generate(plan Plan) Map {
	n := plan.Provinces
	if n == 0 {
		return Map{}
	}
	d := &draft{
		Map:  Map{Terrain: make([]uint32, n), Owner: make([]uint32, n), Development: make([]uint8, n)},
		dice: Dice(plan.Seed).For("map"),
		land: make([]bool, n), harsh: make([]bool, n),
	}
	d.sites, d.Neighbors = newLattice(d.dice.For("lattice"), n).cells()
	shares, landCells := allot(plan.Terrains, n)
	d.raiseLand(landCells, plan.Countries)
	d.cover(shares)
	d.develop()
	d.closeOff(plan.Terrains)
	d.settle(plan.Countries)
	return d.Map
}

// closeOff takes impassable cells out of the land that is left to settle.
func (d *draft) closeOff(terrains []Terrain) {
	for cell, position := range d.Terrain {
		if position != 0 && terrains[position-1].Impassable {
			d.land[cell], d.Development[cell] = false, 0
		}
	}
}

// develop makes regions rich or poor, with a lift on the coast and the odd city.
func (d *draft) develop() {
	wealth, luck := d.dice.For("wealth"), d.dice.For("cities")
	for cell, site := range d.sites {
		if !d.land[cell] {
			continue
		}
		dice := luck.At(uint64(cell))
		value := 5 + fractal(wealth, site, 6, 3)*9/unit + int64(dice.Below(3))
		if d.borders(uint32(cell), false) {
			value++
		}
		if dice.At(1).Below(25) == 0 {
			value += 6
		}
		if d.harsh[cell] {
			value /= 2
		}
		d.Development[cell] = uint8(min(max(value, 1), MaxDevelopment))
	}
}
