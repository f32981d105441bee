package bench

import (
	"context"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
)

// typeRounds is high because these ratios are judged to a few percent.
const typeRounds = 25

func measureTypes(ctx context.Context, s *suite) ([]Row, error) {
	times, err := race.Run(ctx, typeRounds, s.vanilla.Year(), s.modded.Year(), s.extreme.Year())
	if err != nil {
		return nil, err
	}
	vanilla, modded, extreme := times[0], times[1], times[2]
	return []Row{
		timeRatio("year_modded", modded, vanilla).atMost(1.05),
		timeRatio("year_extreme", extreme, vanilla).atMost(1.25),
	}, nil
}
