// Package race measures contenders that do the same work, on a machine that may be
// busy with other things.
//
// In each round garbage is collected, every contender is prepared afresh, and then
// all run back to back with the collector off, in an order that changes. A ratio is
// taken within each round, so a slow spell falls on both of its sides, and the
// median over the rounds is reported.
//
// The collector's settings and counters belong to the process: run one measurement
// at a time.
package race

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"time"
)

// Contender is one way to do the work.
type Contender struct {
	Name string
	// Prepare makes the state for one run. It is not timed, and runs beside the others'.
	Prepare func() (Trial, error)
}

// Trial is a contender that is ready to run once.
type Trial struct {
	Run func() error
	// Slices, which may be nil, do the work of Run between them.
	Slices []func() error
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

// Race says how long to measure for.
type Race struct {
	Rounds int
	// Budget, if set, ends the race early once it has had three rounds.
	Budget time.Duration
	// Sliced makes the contenders take turns within a round, a slice each, which
	// evens out the machine's moods. Each turn may find the caches cold, so it is fair
	// only to contenders with about as much data.
	Sliced bool
}

// Run is [Race.Run] for a plain number of rounds.
func Run(ctx context.Context, rounds int, contenders ...Contender) ([]Times, error) {
	return Race{Rounds: rounds}.Run(ctx, contenders...)
}

// Run times the contenders, and returns their times in the order given. It is an
// error if, in any round, two of them give different answers.
func (r Race) Run(ctx context.Context, contenders ...Contender) ([]Times, error) {
	const leastRounds = 3
	times := make([]Times, len(contenders))
	for i, c := range contenders {
		times[i].Name = c.Name
	}
	shuffle, start := rand.New(rand.NewPCG(1, 1)), time.Now()
	for round := range r.Rounds {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if len(contenders) == 0 || r.Budget > 0 && round >= leastRounds && time.Since(start) > r.Budget {
			break
		}
		if err := r.runRound(contenders, shuffle, times); err != nil {
			return nil, err
		}
	}
	return times, nil
}

func (r Race) runRound(contenders []Contender, shuffle *rand.Rand, times []Times) error {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	runtime.GC()
	trials, faults := make([]Trial, len(contenders)), make([]error, len(contenders))
	var preparing sync.WaitGroup
	for _, i := range shuffle.Perm(len(trials)) {
		preparing.Go(func() {
			if trials[i], faults[i] = contenders[i].Prepare(); faults[i] != nil {
				faults[i] = fmt.Errorf("preparing %s: %w", contenders[i].Name, faults[i])
			}
		})
	}
	preparing.Wait()
	for _, trial := range trials {
		defer trial.close()
	}
	if err := errors.Join(faults...); err != nil {
		return err
	}
	if err := r.timeTrials(trials, shuffle, times); err != nil {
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

func (r Race) timeTrials(trials []Trial, shuffle *rand.Rand, times []Times) error {
	turns := 1
	if r.Sliced {
		turns = len(trials[0].Slices)
	}
	seconds := make([]float64, len(trials))
	for turn := range turns {
		for _, i := range shuffle.Perm(len(trials)) {
			run := trials[i].Run
			if r.Sliced {
				run = trials[i].Slices[turn]
			} else if trials[i].Warm != nil {
				trials[i].Warm()
			}
			start := time.Now()
			if err := run(); err != nil {
				return fmt.Errorf("running %s: %w", times[i].Name, err)
			}
			seconds[i] += time.Since(start).Seconds()
		}
	}
	for i := range times {
		times[i].Seconds = append(times[i].Seconds, seconds[i])
	}
	return nil
}
