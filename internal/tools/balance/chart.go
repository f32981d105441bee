package balance

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
)

// A chart's measures, in the units of its viewBox.
const (
	chartWidth                     = 340
	chartLeft, chartRight          = 48, chartWidth - 12
	chartTop, chartFoot            = 8, 20
	levelsHeight, differenceHeight = 150, 96
)

// chart is percentiles over time, laid out for the template.
type chart struct {
	Label                      string
	Width, Height, Left, Right int
	// Fans are in the order of drawing.
	Fans           []fan
	XTicks, YTicks []tick
}

// fan has the points of two polygons, 5th to 95th percentile and 25th to 75th, and
// of the median's line.
type fan struct {
	Class, Outer, Inner, Median string
}

type tick struct {
	At, Label string
	Zero      bool
}

// curve is a figure's spread at each sample.
type curve struct {
	class   string
	spreads []spread
}

// newChart draws curves on one scale, which includes 0.
func newChart(label string, height int, days []int, curves ...curve) *chart {
	var low, high float64
	for _, c := range curves {
		for _, s := range c.spreads {
			low, high = min(low, s.P5), max(high, s.P95)
		}
	}
	if low == high {
		high = 1
	}
	step := roundStep((high - low) * 30 / float64(height))
	first, last := math.Floor(low/step), math.Ceil(high/step)
	low, high = first*step, last*step
	span := float64(max(1, days[len(days)-1]))
	x := func(day float64) float64 { return chartLeft + day/span*(chartRight-chartLeft) }
	y := func(v float64) float64 { return chartTop + (high-v)/(high-low)*float64(height-chartTop-chartFoot) }

	c := &chart{Label: label, Width: chartWidth, Height: height, Left: chartLeft, Right: chartRight}
	for n := first; n <= last; n++ {
		label := Brief(n * step)
		if step >= 1000 && n != 0 && math.Abs(n*step) < 10_000 {
			label = Brief(n*step/1000) + "k"
		}
		c.YTicks = append(c.YTicks, tick{coordinate(y(n * step)), label, n == 0})
	}
	unit, origin := 1.0, "day 0"
	if span >= 2*defs.DaysPerYear {
		unit, origin = defs.DaysPerYear, "year 0"
	}
	for at, step := 0.0, max(1, roundStep(span/unit/6)); at*unit <= span; at += step {
		c.XTicks = append(c.XTicks, tick{At: coordinate(x(at * unit)), Label: Brief(at)})
	}
	c.XTicks[0].Label = origin

	for _, curve := range curves {
		line := func(pick func(spread) float64) (points []string) {
			for i, s := range curve.spreads {
				points = append(points, coordinate(x(float64(days[i])))+","+coordinate(y(pick(s))))
			}
			return points
		}
		c.Fans = append(c.Fans, fan{
			Class:  curve.class,
			Outer:  band(line(func(s spread) float64 { return s.P95 }), line(func(s spread) float64 { return s.P5 })),
			Inner:  band(line(func(s spread) float64 { return s.P75 }), line(func(s spread) float64 { return s.P25 })),
			Median: strings.Join(line(func(s spread) float64 { return s.Median }), " "),
		})
	}
	return c
}

func band(upper, lower []string) string {
	slices.Reverse(lower)
	return strings.Join(append(upper, lower...), " ")
}

func coordinate(v float64) string { return fmt.Sprintf("%.1f", v) }

// roundStep returns the least of 1, 2 and 5 times a power of ten that reaches size.
func roundStep(size float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(size)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= size {
			return factor * power
		}
	}
	return 10 * power
}
