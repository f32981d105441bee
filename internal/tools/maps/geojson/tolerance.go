package geojson

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// tolerance returns how far apart two copies of one border may lie.
func tolerance(segments []segment) float64 {
	const (
		samples = 4096
		// Two roundings to float32, relative to the coordinate.
		float32Noise = 2e-7
		// Rounding moves both a vertex and the side that it lay on by up to √2/2 steps.
		roundingSteps = 1.5
		// Bounds as fractions of the median side, which keep the tolerance in scale.
		least, most = 1e-5, 1e-2
	)
	var magnitude float64
	for _, s := range segments {
		magnitude = max(magnitude, math.Abs(s.from.x), math.Abs(s.from.y))
	}
	var lengths []float64
	var decimals []int
	// The stride is odd so as not to meet the same side of every rectangle.
	for i := 0; i < len(segments); i += len(segments)/samples | 1 {
		s := segments[i]
		lengths = append(lengths, s.length)
		decimals = append(decimals, decimalsOf(s.from.x), decimalsOf(s.from.y))
	}
	slices.Sort(lengths)
	slices.Sort(decimals)
	median := lengths[len(lengths)/2]
	noise := max(magnitude*float32Noise, median*least)
	// In a rounded file, nine numbers in ten use every decimal and none has more.
	if n := len(decimals); decimals[n/3] == decimals[n*19/20] {
		noise = max(noise, roundingSteps*math.Pow10(-decimals[n/3]))
	}
	return min(noise, median*most)
}

func decimalsOf(v float64) int {
	_, fraction, _ := strings.Cut(strconv.FormatFloat(v, 'f', -1, 64), ".")
	return len(fraction)
}
