package palette

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/sim"
)

// Tick labels a place on the ramp, from 0 to 1.
type Tick struct {
	// Label is the exact number.
	Label string
	At    float64
	// Text is a short form of it, such as "12.3k", that no other tick has.
	Text string
}

// stops darken steadily, so the ramp reads in grey too, and none is like the sea.
var stops = [...]Color{0xfdf5c9, 0xf8cd72, 0xee8f47, 0xcd4a45, 0x8a2458, 0x3d1446}

// Ramp returns the colour of a number, from 0 for the lowest to 1 for the highest.
func Ramp(at float64) Color {
	at = min(max(at, 0), 1) * float64(len(stops)-1)
	i := min(int(at), len(stops)-2)
	return stops[i].Mix(stops[i+1], at-float64(i))
}

// grade spreads numbers over the ramp. It returns false if there are not two to spread.
func (c *Coloring) grade(data []sim.Datum, shown []int) bool {
	c.Numbers = make([]*fixed.Num, len(data))
	numbers := make([]fixed.Num, 0, len(shown))
	for _, i := range shown {
		if data[i] != (sim.Datum{}) {
			numbers = append(numbers, data[i].Number())
			c.Numbers[i] = &numbers[len(numbers)-1]
		}
	}
	if len(numbers) == 0 {
		return false
	}
	r := extent{slices.Min(numbers), slices.Max(numbers)}
	if r.low == r.high {
		return false
	}
	for _, i := range shown {
		if c.Colors[i] = Missing; c.Numbers[i] != nil {
			c.Colors[i] = Ramp(r.at(*c.Numbers[i]))
		}
	}
	if missing := len(shown) - len(numbers); missing > 0 {
		c.Missing = &Key{Label: "none", Color: Missing, Provinces: missing}
	}
	c.Ticks = r.ticks()
	return true
}

// extent is the numbers at the two ends of a ramp, which differ.
type extent struct{ low, high fixed.Num }

// span may overflow an int64, but is exact as a uint64.
func (r extent) span() uint64 { return uint64(r.high - r.low) }

func (r extent) at(n fixed.Num) float64 { return float64(uint64(n-r.low)) / float64(r.span()) }

// ticks are at the ends, and at round numbers that are clear of them.
func (r extent) ticks() []Tick {
	step := fixed.Num(1)
	for i := 0; r.span()/uint64(step) > 6; i++ {
		if i%3 == 1 {
			step = step / 2 * 5
		} else {
			step *= 2
		}
	}
	tick := func(n fixed.Num) Tick { return Tick{n.String(), r.at(n), r.brief(n)} }
	ticks := []Tick{tick(r.low)}
	for k := r.low / step; k < r.high/step || k == r.high/step && k*step != r.high; k++ {
		if n := k * step; n > r.low && n < r.high && r.at(n) > 0.09 && r.at(n) < 0.91 {
			ticks = append(ticks, tick(n))
		}
	}
	return append(ticks, tick(r.high))
}

// brief writes n to three digits, or to as many more as keep it within a hundredth of the
// span. Ticks are much further apart than that, so no two read the same.
func (r extent) brief(n fixed.Num) string {
	size, sign := uint64(n), ""
	if n < 0 {
		size, sign = -size, "-"
	}
	unit := uint64(1)
	for unit*10 <= min(r.span()/50, size/100) {
		unit *= 10
	}
	size = (size + unit/2) / unit * unit
	scale, suffix := uint64(fixed.One), ""
	if size/scale >= 10_000 {
		for _, next := range []string{"k", "M", "B", "T"} {
			// A suffix is no help before more than three decimals.
			if size/scale >= 1000 && size%scale == 0 {
				scale, suffix = scale*1000, next
			}
		}
	}
	// The scale's leading 1 keeps the fraction's leading zeros.
	fraction := strings.TrimRight(strconv.FormatUint(scale+size%scale, 10)[1:], "0")
	return sign + strings.TrimSuffix(strconv.FormatUint(size/scale, 10)+"."+fraction, ".") + suffix
}
