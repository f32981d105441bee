package worldgen

// Corner is a point of an outline. X grows to the right and Y downward.
type Corner struct{ X, Y int32 }

// Survey is where the provinces of a generated map lie. It depends on the seed and
// their number alone. Each slice has one element for each province.
type Survey struct {
	// Width and Height bound the outlines, which start at 0.
	Width, Height int32
	// Outlines run clockwise. Two share an edge exactly when their provinces are
	// neighbours.
	Outlines [][]Corner
	// Neighbors are those of [Map].
	Neighbors [][]uint32
}

// Outline surveys the map that [Generate] makes for a seed and a number of provinces.
func Outline(seed uint64, provinces int) Survey {
	if provinces <= 0 {
		return Survey{}
	}
	l := newLattice(Dice(seed).For("map").For("lattice"), provinces)
	s := Survey{Outlines: make([][]Corner, provinces)}
	_, s.Neighbors = l.cells()
	for square, number := range l.numbers() {
		ring := l.ring(square%l.columns, square/l.columns)
		for _, c := range ring {
			s.Width, s.Height = max(s.Width, c.X), max(s.Height, c.Y)
		}
		s.Outlines[number-1] = ring
	}
	return s
}

// compass lists the steps to the eight squares around one, clockwise.
var compass = [8]struct{ x, y int }{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

// ring returns the centres of the triangles around a site. A centre is the sum of
// three sites, so nothing is rounded.
func (l lattice) ring(column, row int) []Corner {
	// No sum is lower than that of one site of the first column and two before it.
	const lowest = 3*(pitch/2-jitter) - 2*pitch
	joined := make([]point, 0, len(compass))
	for _, step := range compass {
		x, y := column+step.x, row+step.y
		if step.x == 0 || step.y == 0 || l.falls(min(x, column), min(y, row)) == (step.x == step.y) {
			joined = append(joined, l.site(x, y))
		}
	}
	site, ring := l.site(column, row), make([]Corner, len(joined))
	for i, a := range joined {
		b := joined[(i+1)%len(joined)]
		ring[i] = Corner{int32(site.x + a.x + b.x - lowest), int32(site.y + a.y + b.y - lowest)}
	}
	return ring
}
