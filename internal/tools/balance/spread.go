package balance

import (
	"math"
	"slices"
)

// spread sums up one figure over the seeds.
type spread struct {
	Mean, P5, P25, Median, P75, P95 float64
}

// spreadOf takes one or more values. A percentile between two is interpolated.
func spreadOf(values []float64) spread {
	sorted := slices.Sorted(slices.Values(values))
	at := func(share float64) float64 {
		whole, part := math.Modf(share * float64(len(sorted)-1))
		low, high := sorted[int(whole)], sorted[min(int(whole)+1, len(sorted)-1)]
		return low + part*(high-low)
	}
	return spread{mean(values), at(0.05), at(0.25), at(0.5), at(0.75), at(0.95)}
}

func mean(values []float64) (sum float64) {
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}

// LeastSeeds is the fewest seeds that can make a change clear. Counts are small whole numbers,
// so a few seeds often agree exactly and leave no interval. Six is the fewest that all move
// one way by luck less often than 1 time in 20.
const LeastSeeds = 6

// Difference is what the mod that was left out does to one figure.
type Difference struct {
	// With and Without are means over the seeds.
	With    float64 `json:"with"`
	Without float64 `json:"without"`
	// Change is the mean of each seed's difference, and Margin is half the width of
	// its 95% confidence interval. One seed gives no interval, and a Margin of 0.
	Change float64 `json:"change"`
	Margin float64 `json:"margin"`
	// Clear is true if there are [LeastSeeds], and 0 is outside the interval.
	Clear bool `json:"clear"`
}

// differenceOf takes the values of the same seeds on the two sides.
func differenceOf(with, without []float64) Difference {
	changes := subtract(with, without)
	d := Difference{With: mean(with), Without: mean(without), Change: mean(changes)}
	if n := len(changes); n > 1 {
		var squares float64
		for _, change := range changes {
			squares += (change - d.Change) * (change - d.Change)
		}
		d.Margin = studentT(n-1) * math.Sqrt(squares/float64(n-1)/float64(n))
		d.Clear = n >= LeastSeeds && math.Abs(d.Change) > d.Margin
	}
	return d
}

func subtract(with, without []float64) []float64 {
	changes := make([]float64, len(with))
	for i := range changes {
		changes[i] = with[i] - without[i]
	}
	return changes
}

// studentT returns the 97.5th percentile of Student's t, to within 0.2%.
func studentT(freedom int) float64 {
	if few := [...]float64{12.706, 4.303, 3.182, 2.776}; freedom <= len(few) {
		return few[freedom-1]
	}
	// The Cornish-Fisher expansion about the normal distribution's 1.96.
	x := 1 / float64(freedom)
	return 1.95996 + x*(2.37227+x*(2.82250+x*2.55585))
}
