package bench

import (
	"context"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/bench/internal/standard"
)

// measureBusy cannot compare outcomes, so it shows how much happened in each world.
func measureBusy(ctx context.Context, s *suite) ([]Row, error) {
	var years []race.Contender
	var counts []Row
	for _, types := range []standard.Types{standard.Vanilla, s.modded} {
		plan := standard.NewPlan(types, s.provinces)
		plan.Busy = true
		game, err := standard.Generate(plan)
		if err != nil {
			return nil, err
		}
		events, orders, err := game.Activity()
		if err != nil {
			return nil, err
		}
		allocations, err := race.Allocations(game.Year())
		if err != nil {
			return nil, err
		}
		count := func(what string, n int) Row {
			return Row{ID: "busy_" + what + "_" + plan.Types.Name, Name: what + ", " + plan.Types.Name, Value: float64(n)}
		}
		years = append(years, game.Year())
		counts = append(counts, count("events", events), count("orders", orders), count("allocations", int(allocations)).atMost(0))
	}
	times, err := s.byMonth(25, 3.5).Run(ctx, years...)
	if err != nil {
		return nil, err
	}
	return append([]Row{timeRatio("busy_modded", times[1], times[0]).atMost(1.10)}, counts...), nil
}
