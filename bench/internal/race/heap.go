package race

import (
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
)

// Memory returns the bytes of live heap that a contender holds after its run.
// What it shares with anything that outlives it is not counted.
func Memory(c Contender) (float64, error) {
	before := liveHeap()
	trial, err := c.Prepare()
	if err != nil {
		return 0, fmt.Errorf("preparing %s: %w", c.Name, err)
	}
	defer trial.close()
	if err := trial.Run(); err != nil {
		return 0, fmt.Errorf("running %s: %w", c.Name, err)
	}
	after := liveHeap()
	runtime.KeepAlive(trial)
	runtime.KeepAlive(c)
	return after - before, nil
}

func liveHeap() float64 {
	runtime.GC()
	runtime.GC() // a sync.Pool keeps its contents through one collection
	return float64(memStats().HeapAlloc)
}

// Allocations returns how many allocations a contender's run makes. It takes the
// fewest of three fresh runs, since the runtime now and then makes some of its own.
func Allocations(c Contender) (uint64, error) {
	fewest := uint64(math.MaxUint64)
	for try := 0; try < 3 && fewest > 0; try++ {
		trial, err := c.Prepare()
		if err != nil {
			return 0, fmt.Errorf("preparing %s: %w", c.Name, err)
		}
		n, err := countAllocations(trial.Run)
		trial.close()
		if err != nil {
			return 0, fmt.Errorf("running %s: %w", c.Name, err)
		}
		fewest = min(fewest, n)
	}
	return fewest, nil
}

func countAllocations(run func() error) (uint64, error) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	before := memStats().Mallocs
	err := run()
	return memStats().Mallocs - before, err
}

func memStats() (stats runtime.MemStats) {
	runtime.ReadMemStats(&stats)
	return stats
}

// Weigh returns the bytes of live heap in what build makes.
func Weigh[T any](build func() T) float64 {
	before := liveHeap()
	built := build()
	after := liveHeap()
	runtime.KeepAlive(built)
	runtime.KeepAlive(build)
	return after - before
}

// Weighed returns the bytes of live heap in a prepared trial of c, and a contender
// that uses that trial first.
func Weighed(c Contender) (Contender, float64, error) {
	var first *Trial
	var err error
	bytes := Weigh(func() *Trial {
		defer debug.SetGCPercent(debug.SetGCPercent(-1))
		first = new(Trial)
		*first, err = c.Prepare()
		return first
	})
	return Contender{Name: c.Name, Prepare: func() (Trial, error) {
		if trial := first; trial != nil {
			first = nil
			return *trial, nil
		}
		return c.Prepare()
	}}, bytes, err
}
