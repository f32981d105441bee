package bench

import (
	"context"
	"fmt"

	"github.com/cadastre-sim/cadastre/bench/internal/baseline"
	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/bench/internal/standard"
)

func measureBaselines(ctx context.Context, s *suite) ([]Row, error) {
	game, err := s.game(s.modded, s.provinces)
	if err != nil {
		return nil, err
	}
	contenders := []race.Contender{game.Year(), baseline.Sparse(game.Plan)}
	if s.denseFits(s.modded) {
		contenders = append(contenders, baseline.Dense(game.Plan))
	}
	times, err := s.race(15, 1.2).Run(ctx, contenders...)
	if err != nil {
		return nil, err
	}
	rows := []Row{timeRatio("year_hand_written", times[0], times[1]).atMost(2)}
	for _, dense := range times[2:] {
		rows = append(rows, timeRatio("year_dense_modded", dense, times[0]).atLeast(10))
	}
	return rows, nil
}

// measureCurve varies the building types alone, from the vanilla world.
func measureCurve(ctx context.Context, s *suite) (rows []Row, err error) {
	var contenders []race.Contender
	var counts []int
	for _, count := range []int{30, 100, 500, 1500, 5000} {
		types := standard.Vanilla
		if types.Name, types.Buildings = fmt.Sprint(count), count; !s.denseFits(types) {
			break
		}
		game, err := standard.Generate(standard.NewPlan(types, s.provinces))
		if err != nil {
			return nil, err
		}
		contenders, counts = append(contenders, baseline.Dense(game.Plan), game.Year().Named("engine")), append(counts, count)
	}
	times, err := s.race(9, 1.5).Run(ctx, contenders...)
	if err != nil {
		return nil, err
	}
	for i, count := range counts {
		rows = append(rows, timeRatio(fmt.Sprint("curve_", count), times[2*i], times[2*i+1]))
	}
	return rows, nil
}
