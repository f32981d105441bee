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
	return againstBaselines(ctx, s, game, "year_")
}

func measureScriptedBaselines(rules standard.Rules, prefix string) func(context.Context, *suite) ([]Row, error) {
	return func(ctx context.Context, s *suite) ([]Row, error) {
		game, err := s.scripted(s.modded, rules)
		if err != nil {
			return nil, err
		}
		return againstBaselines(ctx, s, game, prefix)
	}
}

// baselineTargets bounds the engine's time over that of the hand-written rules, and
// that of rescanned dense arrays over the engine's.
var baselineTargets = map[standard.Rules]struct{ handWritten, dense float64 }{
	standard.Constant: {2, 10}, standard.Scripted: {0.6, 6},
}

func againstBaselines(ctx context.Context, s *suite, game *standard.Game, prefix string) ([]Row, error) {
	contenders := []race.Contender{game.Year().Named("engine"), baseline.Sparse(game.Plan).Named("hand-written on the store")}
	if s.denseFits(s.modded) {
		contenders = append(contenders, baseline.Dense(game.Plan).Named("dense, rescanned"), baseline.Totals(game.Plan).Named("dense with totals"))
	}
	times, err := s.race(15, 1.5).Run(ctx, contenders...)
	if err != nil {
		return nil, err
	}
	rows := []Row{timeRatio(prefix+"hand_written", times[0], times[1])}
	if len(times) > 2 {
		rows = append(rows, timeRatio(prefix+"dense_modded", times[2], times[0]), timeRatio(prefix+"dense_totals", times[3], times[0]))
	}
	if targets, ok := baselineTargets[game.Plan.Rules]; ok {
		if rows[0] = rows[0].atMost(targets.handWritten); len(rows) > 1 {
			rows[1] = rows[1].atLeast(targets.dense)
		}
	}
	return rows, nil
}
