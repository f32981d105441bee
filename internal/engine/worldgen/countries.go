package worldgen

// A country takes pace × toll steps to enter a cell.
const (
	fastest, slowest = 3, 10
	harshToll        = 2
	tollSpread       = 3
	longestEntry     = slowest * (tollSpread + harshToll)
)

// settle gives all land to countries, which spread from their capitals at once.
// A cell goes to the first that arrives, so each country stays in one piece.
func (d *draft) settle(countries int) {
	type claim struct{ cell, country uint32 }
	// arrivals is a ring of the claims due at each of the coming steps.
	var arrivals [longestEntry + 1][]claim
	for i, cell := range d.capitals(countries) {
		arrivals[0] = append(arrivals[0], claim{cell, uint32(i + 1)})
	}
	paces, tolls := d.dice.For("paces"), d.dice.For("tolls")
	for step, waiting := 0, len(arrivals[0]); waiting > 0; step = (step + 1) % len(arrivals) {
		for _, c := range arrivals[step] {
			waiting--
			if d.Owner[c.cell] != 0 {
				continue
			}
			d.Owner[c.cell] = c.country
			// The better of two draws makes many small countries and a few great ones.
			dice := paces.At(uint64(c.country))
			pace := fastest + int(max(dice.Below(slowest-fastest+1), dice.At(0).Below(slowest-fastest+1)))
			for _, neighbor := range d.Neighbors[c.cell] {
				cell := neighbor - 1
				if !d.land[cell] || d.Owner[cell] != 0 {
					continue
				}
				toll := 1 + int(tolls.At(uint64(cell)).Below(tollSpread))
				if d.harsh[cell] {
					toll += harshToll
				}
				due := (step + pace*toll) % len(arrivals)
				arrivals[due] = append(arrivals[due], claim{cell, c.country})
				waiting++
			}
		}
		arrivals[step] = arrivals[step][:0]
	}
}

// capitals returns a different land cell for each country, as far as land goes,
// with at least one on each landmass, from the largest down.
func (d *draft) capitals(countries int) []uint32 {
	if countries == 0 {
		return nil
	}
	masses := d.landmasses()
	masses = masses[:min(len(masses), countries)]
	// Each landmass has one capital, and shares in the rest by its other cells.
	var room []int64
	land := 0
	for _, mass := range masses {
		land += len(mass)
		if len(mass) > 1 {
			room = append(room, int64(len(mass)-1))
		}
	}
	extra := divide(min(countries, land)-len(masses), room)
	dice := d.dice.For("capitals")
	var capitals []uint32
	for i, mass := range masses {
		count, size := uint64(1), uint64(len(mass))
		if i < len(extra) {
			count += uint64(extra[i])
		}
		// Near cells have near numbers, so one from each run spreads them out.
		for run := range count {
			first, end := run*size/count, (run+1)*size/count
			capitals = append(capitals, mass[first+dice.At(uint64(len(capitals))).Below(end-first)])
		}
	}
	return capitals
}
