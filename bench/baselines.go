package bench

import (
	"context"

	"github.com/cadastre-sim/cadastre/bench/internal/baseline"
	"github.com/cadastre-sim/cadastre/bench/internal/race"
)

const baselineRounds = 9

func measureBaselines(ctx context.Context, s *suite) ([]Row, error) {
	times, err := race.Run(ctx, baselineRounds,
		s.modded.Year(), baseline.Dense(s.modded.Plan), baseline.Sparse(s.modded.Plan),
		s.vanilla.Year(), baseline.Dense(s.vanilla.Plan))
	if err != nil {
		return nil, err
	}
	modded, dense, sparse, vanilla, denseVanilla := times[0], times[1], times[2], times[3], times[4]
	return []Row{
		timeRatio("year_dense_modded", dense, modded).atLeast(10),
		timeRatio("year_dense_vanilla", denseVanilla, vanilla),
		timeRatio("year_hand_written", modded, sparse).atMost(2),
	}, nil
}
