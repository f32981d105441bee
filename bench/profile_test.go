package bench

import (
	"context"
	"flag"
	"fmt"
	"runtime"
	"runtime/pprof"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/bench/internal/baseline"
	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/bench/internal/standard"
)

var (
	provincesFlag = flag.Int("provinces", standardProvinces, "the size of the world in BenchmarkYear")
	workersFlag   = flag.Int("workers", 1, "the engine's threads in BenchmarkYear")
)

// BenchmarkYear is for profiling one contender. The label phase=year leaves out the
// making of its worlds.
func BenchmarkYear(b *testing.B) {
	engine := func(b *testing.B, plan *standard.Plan) race.Contender {
		game, err := standard.Generate(plan)
		require.NoError(b, err)
		return game.YearOn(*workersFlag)
	}
	for _, types := range []standard.Types{standard.Vanilla, standard.Modded, standard.Extreme} {
		plan := standard.NewPlan(types, *provincesFlag)
		busy, scripted := *plan, *plan
		busy.Busy, scripted.Rules = true, standard.Scripted
		b.Run(types.Name+"/quiet", func(b *testing.B) { profile(b, engine(b, plan)) })
		b.Run(types.Name+"/busy", func(b *testing.B) { profile(b, engine(b, &busy)) })
		b.Run(types.Name+"/scripted", func(b *testing.B) { profile(b, engine(b, &scripted)) })
		b.Run(types.Name+"/totals", func(b *testing.B) { profile(b, baseline.Totals(plan)) })
		b.Run(types.Name+"/dense", func(b *testing.B) { profile(b, baseline.Dense(plan)) })
		b.Run(types.Name+"/hand-written", func(b *testing.B) { profile(b, baseline.Sparse(plan)) })
	}
}

func profile(b *testing.B, c race.Contender) {
	for b.Loop() {
		b.StopTimer()
		trial, err := c.Prepare()
		require.NoError(b, err)
		runtime.GC()
		b.StartTimer()
		pprof.Do(b.Context(), pprof.Labels("phase", "year"), func(context.Context) { err = trial.Run() })
		require.NoError(b, err)
		if trial.Close != nil {
			trial.Close()
		}
	}
}

// BenchmarkTable measures one table of the report, for work on that alone.
func BenchmarkTable(b *testing.B) {
	s, err := newSuite(Options{Provinces: *provincesFlag})
	require.NoError(b, err)
	for _, subject := range slices.Concat(standardSubjects, slowSubjects) {
		b.Run(subject.title, func(b *testing.B) {
			for b.Loop() {
				rows, err := subject.measure(b.Context(), s)
				require.NoError(b, err)
				fmt.Print(Report{Tables: []Table{{subject.title, rows}}})
			}
		})
	}
}
