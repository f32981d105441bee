package bench

import (
	"context"

	"github.com/cadastre-sim/cadastre/bench/internal/baseline"
	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/bench/internal/standard"
)

func measureBaselines(ctx context.Context, s *suite) ([]Row, error) {
	game, err := s.game(s.modded, s.provinces)
	if err != nil {
		return nil, err
	}
	return againstBaselines(ctx, s, game, "year_", 2, 10)
}

func measureScriptedBaselines(ctx context.Context, s *suite) ([]Row, error) {
	game, err := s.scripted(s.modded)
	if err != nil {
		return nil, err
	}
	return againstBaselines(ctx, s, game, "scripted_", 0.6, 6)
}

// againstBaselines takes the targets for the hand-written and the dense row.
func againstBaselines(ctx context.Context, s *suite, game *standard.Game, prefix string, handWritten, dense float64) ([]Row, error) {
	contenders := []race.Contender{game.Year().Named("engine"), baseline.Sparse(game.Plan).Named("hand-written on the store")}
	if s.denseFits(s.modded) {
		contenders = append(contenders, baseline.Dense(game.Plan).Named("dense, rescanned"), baseline.Totals(game.Plan).Named("dense with totals"))
	}
	times, err := s.race(15, 1.5).Run(ctx, contenders...)
	if err != nil {
		return nil, err
	}
	rows := []Row{timeRatio(prefix+"hand_written", times[0], times[1]).atMost(handWritten)}
	if len(times) > 2 {
		rows = append(rows, timeRatio(prefix+"dense_modded", times[2], times[0]).atLeast(dense), timeRatio(prefix+"dense_totals", times[3], times[0]))
	}
	return rows, nil
}
