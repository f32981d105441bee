package bench

import (
	"context"
	"fmt"
	"slices"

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
	counts := []int{30, 100, 500, 1500, 5000}
	together := len(counts)
	if s.provinces > maxKept {
		together = 1
	}
	for some := range slices.Chunk(counts, together) {
		more, err := curvePoints(ctx, s, some)
		if err != nil {
			return nil, err
		}
		rows = append(rows, more...)
	}
	return rows, nil
}

// curvePoints has a row for each of the rising counts at which dense arrays fit.
func curvePoints(ctx context.Context, s *suite, counts []int) (rows []Row, err error) {
	var contenders []race.Contender
	for _, count := range counts {
		types := standard.Vanilla
		if types.Name, types.Buildings = fmt.Sprint(count), count; !s.denseFits(types) {
			break
		}
		game, err := standard.Generate(standard.NewPlan(types, s.provinces))
		if err != nil {
			return nil, err
		}
		contenders = append(contenders, baseline.Dense(game.Plan), game.Year().Named("engine"))
	}
	times, err := s.race(9, 1.5).Run(ctx, contenders...)
	if err != nil {
		return nil, err
	}
	for i, count := range counts[:len(contenders)/2] {
		rows = append(rows, timeRatio(fmt.Sprint("curve_", count), times[2*i], times[2*i+1]))
	}
	return rows, nil
}
