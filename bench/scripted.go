package bench

import (
	"context"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/bench/internal/standard"
)

func measureScriptedTypes(ctx context.Context, s *suite) ([]Row, error) {
	var years []race.Contender
	for _, types := range []standard.Types{standard.Vanilla, s.modded, standard.Extreme} {
		game, err := s.scripted(types, standard.Scripted)
		if err != nil {
			return nil, err
		}
		years = append(years, game.Year())
	}
	times, err := s.byMonth(25, 1.5).Run(ctx, years...)
	if err != nil {
		return nil, err
	}
	allocations, err := race.Allocations(years[1])
	if err != nil {
		return nil, err
	}
	return []Row{
		timeRatio("scripted_modded", times[1], times[0]).atMost(1.05),
		timeRatio("scripted_extreme", times[2], times[0]).atMost(1.25),
		Row{ID: "scripted_allocations", Name: "allocations, " + years[1].Name, Value: float64(allocations)}.atMost(0),
	}, nil
}
