package race

import (
	"slices"
	"time"
)

// Days has the time of each tick, in several runs of the same ticks. Each tick counts
// with its median over the runs, so that an interruption is not taken for a heavy day.
type Days [][]time.Duration

func (d Days) medians() []float64 {
	medians, runs := make([]float64, len(d[0])), make([]float64, len(d))
	for day := range medians {
		for i, run := range d {
			runs[i] = run[day].Seconds()
		}
		medians[day] = median(runs)
	}
	return medians
}

// Worst returns the seconds of the slowest tick.
func (d Days) Worst() float64 { return slices.Max(d.medians()) }

// Total returns the seconds of all the ticks.
func (d Days) Total() (seconds float64) {
	for _, day := range d.medians() {
		seconds += day
	}
	return seconds
}
