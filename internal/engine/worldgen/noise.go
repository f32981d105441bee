package worldgen

const (
	unitBits = 16
	// unit stands for 1, in places and in noise.
	unit = 1 << unitBits
)

// slopes are eight directions, all of about the length 12.
var slopes = [8]point{{11, 5}, {5, 11}, {-5, 11}, {-11, 5}, {-11, -5}, {-5, -11}, {5, -11}, {11, -5}}

// noise is gradient noise with one wave to a unit, within about ±unit.
func noise(dice Dice, x, y int64) int64 {
	column, row := x>>unitBits, y>>unitBits
	x, y = x&(unit-1), y&(unit-1)
	corner := func(right, down int64) int64 {
		slope := slopes[dice.At(uint64((column+right)<<32+row+down))&7]
		return (slope.x*(x-right*unit) + slope.y*(y-down*unit)) >> 3
	}
	ease := func(t int64) int64 { return t * t * (3*unit - 2*t) >> (2 * unitBits) }
	blend := func(a, b, t int64) int64 { return a + (b-a)*t>>unitBits }
	across := ease(x)
	return blend(blend(corner(0, 0), corner(1, 0), across), blend(corner(0, 1), corner(1, 1), across), ease(y))
}

// fractal adds octaves of noise, each finer and weaker than the last. The first
// has the given number of waves from pole to pole.
func fractal(dice Dice, p point, waves int64, octaves int) int64 {
	var sum int64
	strength := int64(unit * 3 / 4)
	for range octaves {
		dice = dice.At(0)
		// The shift keeps the octaves' grids from lining up.
		sum += noise(dice, p.x*waves+int64(dice&(unit-1)), p.y*waves+int64(dice>>48)) * strength >> unitBits
		waves, strength = waves*2, strength*9/16
	}
	return sum
}

func abs(n int64) int64 { return max(n, -n) }

// level is a value by which cells are ranked.
type level uint16

// toLevel keeps the order of values within ±4 units.
func toLevel(value int64) level { return level(min(max(value>>3+1<<15, 0), 1<<16-1)) }

// rank sorts cells from the highest level to the lowest, in linear time. Equals
// keep their order.
func rank(cells []uint32, levelOf func(cell uint32) level) {
	from, to := make([]uint64, len(cells)), make([]uint64, len(cells))
	for i, cell := range cells {
		from[i] = uint64(^levelOf(cell))<<32 | uint64(cell)
	}
	for _, shift := range [...]int{32, 40} {
		var starts [257]int
		for _, entry := range from {
			starts[entry>>shift&255+1]++
		}
		for i := range 256 {
			starts[i+1] += starts[i]
		}
		for _, entry := range from {
			to[starts[entry>>shift&255]] = entry
			starts[entry>>shift&255]++
		}
		from, to = to, from
	}
	for i, entry := range from {
		cells[i] = uint32(entry)
	}
}
