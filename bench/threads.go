package bench

import (
	"context"
	"fmt"
	"runtime"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/bench/internal/standard"
)

const threadRounds = 5

func (s *suite) hasTwoCPUs() bool {
	if runtime.GOMAXPROCS(0) < 2 {
		s.note("There is one CPU, so the rows about threads are left out.")
		return false
	}
	return true
}

func measureThreads(ctx context.Context, s *suite) (rows []Row, err error) {
	if !s.hasTwoCPUs() {
		return nil, nil
	}
	small, large, err := s.pair()
	if err != nil {
		return nil, err
	}
	for i, game := range []*standard.Game{small, large} {
		rounds := [...]int{typeRounds, threadRounds}[i]
		name := fmt.Sprint(len(game.Plan.Provinces), ", one worker")
		times, err := race.Run(ctx, s.rounds(rounds), game.YearOn(1).Named(name), game.YearOn(2).Named("two"))
		if err != nil {
			return nil, err
		}
		row := timeRatio([...]string{"workers_small", "workers_large"}[i], times[0], times[1])
		rows = append(rows, row.atLeast([...]float64{0.97, 1.5}[i]))
	}
	return rows, nil
}
