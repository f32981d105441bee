// Package race measures contenders that do the same work, on a machine that may be
// busy with other things.
//
// In each round every contender is prepared afresh, garbage is collected, and then
// all run back to back with the collector off, in an order that changes. A ratio is
// taken within each round, so a slow spell falls on both of its sides, and the
// median over the rounds is reported.
//
// The collector's settings and counters belong to the process: run one measurement
// at a time.
package race

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"slices"
	"time"
)

// Contender is one way to do the work.
type Contender struct {
	Name string
	// Prepare makes the state for one run. It is not timed.
	Prepare func() (Trial, error)
}

// Trial is a contender that is ready to run once.
type Trial struct {
	Run    func() error
	Answer func() Answer
	// Warm, which comes just before Run and is not timed, and Close may be nil.
	Warm, Close func()
}

func (t Trial) close() {
	if t.Close != nil {
		t.Close()
	}
}

// Times is a contender's seconds, by round.
type Times struct {
	Name    string
	Seconds []float64
}

// Median returns the median time in seconds.
func (t Times) Median() float64 { return median(t.Seconds) }

// Over returns the median, over the rounds, of t's time divided by other's.
func (t Times) Over(other Times) float64 {
	ratios := make([]float64, len(t.Seconds))
	for i, seconds := range t.Seconds {
		// A coarse clock can read 0.
		ratios[i] = seconds / max(other.Seconds[i], time.Nanosecond.Seconds())
	}
	return median(ratios)
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// Run times the contenders, and returns their times in the order given. It is an
// error if, in any round, two of them give different answers.
func Run(ctx context.Context, rounds int, contenders ...Contender) ([]Times, error) {
	times := make([]Times, len(contenders))
	for i, c := range contenders {
		times[i].Name = c.Name
	}
	shuffle := rand.New(rand.NewPCG(1, 1))
	for range rounds {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := runRound(contenders, shuffle, times); err != nil {
			return nil, err
		}
	}
	return times, nil
}

func runRound(contenders []Contender, shuffle *rand.Rand, times []Times) error {
	trials := make([]Trial, len(contenders))
	for _, i := range shuffle.Perm(len(trials)) {
		trial, err := contenders[i].Prepare()
		if err != nil {
			return fmt.Errorf("preparing %s: %w", contenders[i].Name, err)
		}
		defer trial.close()
		trials[i] = trial
	}
	if err := timeTrials(trials, shuffle.Perm(len(trials)), times); err != nil {
		return err
	}
	want := trials[0].Answer()
	for i := 1; i < len(trials); i++ {
		if err := trials[i].Answer().differ(want); err != nil {
			return fmt.Errorf("%s disagrees with %s: %w", contenders[i].Name, contenders[0].Name, err)
		}
	}
	return nil
}

func timeTrials(trials []Trial, order []int, times []Times) error {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	runtime.GC()
	for _, i := range order {
		if trials[i].Warm != nil {
			trials[i].Warm()
		}
		start := time.Now()
		err := trials[i].Run()
		elapsed := time.Since(start)
		if err != nil {
			return fmt.Errorf("running %s: %w", times[i].Name, err)
		}
		times[i].Seconds = append(times[i].Seconds, elapsed.Seconds())
	}
	return nil
}
