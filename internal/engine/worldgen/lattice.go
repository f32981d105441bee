package worldgen

import "slices"

// point is a place on the map. The map is unit high and twice as wide.
type point struct{ x, y int64 }

// span returns the square of the distance between two points.
func span(a, b point) int64 { return (a.x-b.x)*(a.x-b.x) + (a.y-b.y)*(a.y-b.y) }

// lattice is an endless square grid with one site near the middle of each square.
// Every four sites around a corner are split along their shorter diagonal, which
// gives a mesh of triangles in which a site has four to eight neighbours.
//
// The provinces are the first count squares of a rectangle, row by row. A
// province's shape is the ring through the centres of the triangles around its
// site, so two shapes share an edge exactly when their sites are joined.
type lattice struct {
	dice                 Dice
	count, columns, rows int
}

const (
	// pitch is the side of a square.
	pitch = 256
	// jitter is the furthest a site strays on each axis. Under a quarter of the
	// pitch, four sites around a corner stay convex, so no triangle folds over.
	jitter = pitch/4 - 1
)

func newLattice(dice Dice, count int) lattice {
	rows := 1
	for 2*rows*rows < count {
		rows++
	}
	columns := (count + rows - 1) / rows
	return lattice{dice, count, columns, (count + columns - 1) / columns}
}

// site returns the site of any square, in the lattice's own measure.
func (l lattice) site(column, row int) point {
	dice := l.dice.At(uint64(uint32(column))<<32 | uint64(uint32(row)))
	stray := func(bits uint64) int64 { return pitch/2 - jitter + int64(scale(bits, 2*jitter+1)) }
	return point{int64(column)*pitch + stray(uint64(dice)), int64(row)*pitch + stray(uint64(dice)<<32)}
}

// falls reports whether the diagonal at a square's lower right corner starts at
// that square's site, rather than crossing the other way.
func (l lattice) falls(column, row int) bool {
	return span(l.site(column, row), l.site(column+1, row+1)) <= span(l.site(column+1, row), l.site(column, row+1))
}

// numbers returns the position of each square's province, from 1. It halves the
// rectangle again and again, so that a run of numbers is a compact patch.
func (l lattice) numbers() []uint32 {
	numbers := make([]uint32, l.count)
	var last uint32
	var walk func(column, row, width, height int)
	walk = func(column, row, width, height int) {
		switch {
		case width > height:
			walk(column, row, width/2, height)
			walk(column+width/2, row, width-width/2, height)
		case height > 1:
			walk(column, row, width, height/2)
			walk(column, row+height/2, width, height-height/2)
		case row*l.columns+column < l.count:
			last++
			numbers[row*l.columns+column] = last
		}
	}
	walk(0, 0, l.columns, l.rows)
	return numbers
}

// cells returns each province's site on the map, and its neighbours.
func (l lattice) cells() ([]point, [][]uint32) {
	numbers := l.numbers()
	falls := make([]bool, l.count)
	for square := range falls {
		falls[square] = l.falls(square%l.columns, square/l.columns)
	}
	sites, neighbors := make([]point, l.count), make([][]uint32, l.count)
	// A flat mesh has fewer than three edges for each site.
	links := make([]uint32, 0, 6*l.count)
	for square, number := range numbers {
		column, row := square%l.columns, square/l.columns
		first := len(links)
		for y := max(row-1, 0); y <= row+1; y++ {
			for x := max(column-1, 0); x <= min(column+1, l.columns-1); x++ {
				other := y*l.columns + x
				if other == square || other >= l.count {
					continue
				}
				if x == column || y == row || falls[min(y, row)*l.columns+min(x, column)] == (x-column == y-row) {
					links = append(links, numbers[other])
				}
			}
		}
		neighbors[number-1] = slices.Clip(links[first:])
		slices.Sort(neighbors[number-1])
		site := l.site(column, row)
		sites[number-1] = point{site.x * 2 * unit / (int64(l.columns) * pitch), site.y * unit / (int64(l.rows) * pitch)}
	}
	return sites, neighbors
}
