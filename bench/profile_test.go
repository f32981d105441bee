package bench

import (
	"context"
	"runtime/pprof"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/bench/internal/baseline"
	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/bench/internal/standard"
)

// BenchmarkYear is for profiling one contender. The label phase=year leaves out the
// making of its worlds.
func BenchmarkYear(b *testing.B) {
	game, err := load(standard.Modded, standardProvinces)
	require.NoError(b, err)
	plan := *game.Plan
	plan.Busy, plan.Types.Name = true, "busy"
	busy, err := standard.Load(&plan)
	require.NoError(b, err)
	for _, c := range []race.Contender{game.Year(), busy.Year(), baseline.Dense(game.Plan), baseline.Sparse(game.Plan)} {
		b.Run(c.Name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				trial, err := c.Prepare()
				require.NoError(b, err)
				b.StartTimer()
				pprof.Do(b.Context(), pprof.Labels("phase", "year"), func(context.Context) { err = trial.Run() })
				require.NoError(b, err)
				if trial.Close != nil {
					trial.Close()
				}
			}
		})
	}
}
