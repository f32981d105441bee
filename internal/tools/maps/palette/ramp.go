package palette

import (
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/sim"
)

// Tick labels a place on the ramp, from 0 to 1.
type Tick struct {
	Label string
	At    float64
}

// stops darken steadily, so the ramp reads in grey too, and none is like the sea.
var stops = [...]Color{0xfdf5c9, 0xf8cd72, 0xee8f47, 0xcd4a45, 0x8a2458, 0x3d1446}

// Ramp returns the colour of a number, from 0 for the lowest to 1 for the highest.
func Ramp(at float64) Color {
	at = min(max(at, 0), 1) * float64(len(stops)-1)
	i := min(int(at), len(stops)-2)
	return stops[i].Mix(stops[i+1], at-float64(i))
}

// grade spreads the values over the ramp, with ticks at its ends and at round numbers.
func (c *Coloring) grade(values []sim.Value, shown []int) {
	if len(shown) == 0 {
		return
	}
	low, high := values[shown[0]].Number, values[shown[0]].Number
	for _, i := range shown {
		low, high = min(low, values[i].Number), max(high, values[i].Number)
	}
	// A difference may overflow an int64, but is exact as a uint64.
	span := uint64(high - low)
	at := func(n fixed.Num) float64 { return float64(uint64(n-low)) / float64(max(span, 1)) }
	for _, i := range shown {
		c.Colors[i] = Ramp(at(values[i].Number))
	}
	if span == 0 {
		c.Keys = []Key{{low.String(), Ramp(0), len(shown)}}
		return
	}
	step := fixed.Num(1)
	for i := 0; span/uint64(step) > 6; i++ {
		if i%3 == 1 {
			step = step / 2 * 5
		} else {
			step *= 2
		}
	}
	c.Ticks = []Tick{{low.String(), 0}}
	for k := low / step; k < high/step || k == high/step && k*step != high; k++ {
		if n := k * step; n > low && n < high && at(n) > 0.09 && at(n) < 0.91 {
			c.Ticks = append(c.Ticks, Tick{n.String(), at(n)})
		}
	}
	c.Ticks = append(c.Ticks, Tick{high.String(), 1})
}
