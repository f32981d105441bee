// Package bench measures what more definitions cost, and the engine against the
// same rules written by hand. docs/performance.md describes the world and the method.
//
// Start with [Run]; the command is "cadastre bench".
package bench

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"github.com/cadastre-sim/cadastre/bench/internal/standard"
)

const (
	standardProvinces = 10_000
	maxProvinces      = 100_000
)

// tables lists what is measured, in the order of the report. Each function has a
// file of its own.
var tables = []struct {
	title   string
	measure func(context.Context, *suite) ([]Row, error)
}{
	{"A game year, by number of types", measureTypes},
	{"A game year with the AI building and an event for each type", measureBusy},
	{"A game year, against rules written by hand", measureBaselines},
	{"Memory of a world, definitions apart", measureMemory},
	{"Allocations in a game year", measureAllocations},
	{"Saving, loading and the checksum, by number of provinces", measureSaves},
}

// Options adjust a run. The zero value measures the standard world.
type Options struct {
	// Provinces is from 1 to 100,000, or 0 for the standard 10,000.
	Provinces int
	// Progress, if set, is called before each step with how many are done, of how many.
	Progress func(done, total int)
}

// Run takes every measurement. It is an error if contenders disagree about a result,
// but not if a target is missed.
//
// It turns the garbage collector off for moments and reads the whole heap's size, so
// the process should be doing nothing else.
func Run(ctx context.Context, opts Options) (Report, error) {
	provinces := cmp.Or(opts.Provinces, standardProvinces)
	if provinces < 1 || provinces > maxProvinces {
		return Report{}, fmt.Errorf("the benchmark takes from 1 to %d provinces, not %d", maxProvinces, provinces)
	}
	var s suite
	report := Report{Provinces: provinces, Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH, CPUs: runtime.GOMAXPROCS(0)}
	steps := []func() error{
		func() (err error) { s.vanilla, err = load(standard.Vanilla, provinces); return err },
		func() (err error) { s.modded, err = load(standard.Modded, provinces); return err },
		func() (err error) { s.extreme, err = load(standard.Extreme, provinces); return err },
	}
	for _, table := range tables {
		steps = append(steps, func() error {
			rows, err := table.measure(ctx, &s)
			report.Tables = append(report.Tables, Table{table.title, rows})
			return err
		})
	}
	for done, step := range steps {
		if err := ctx.Err(); err != nil {
			return Report{}, err
		}
		if opts.Progress != nil {
			opts.Progress(done, len(steps))
		}
		if err := step(); err != nil {
			return Report{}, err
		}
	}
	return report, nil
}

// suite is the games that the tables share.
type suite struct{ vanilla, modded, extreme *standard.Game }

func load(types standard.Types, provinces int) (*standard.Game, error) {
	return standard.Load(standard.NewPlan(types, provinces))
}
