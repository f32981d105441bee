package bench

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/bench/internal/standard"
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/tools/balance"
)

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
		name := fmt.Sprint(len(game.Plan.Provinces), ", one worker")
		times, err := s.byMonth(15, [...]float64{0.7, 3}[i]).Run(ctx, game.YearOn(1).Named(name), game.YearOn(2).Named("two"))
		if err != nil {
			return nil, err
		}
		row := timeRatio([...]string{"workers_small", "workers_large"}[i], times[0], times[1])
		rows = append(rows, row.atLeast([...]float64{0.97, 1.5}[i]))
	}
	row, err := measureBalance(ctx, s)
	return append(rows, row), err
}

// measureBalance plays the embedded game as "cadastre balance" does, with the
// collector on, and the whole process held to one core or two.
func measureBalance(ctx context.Context, s *suite) (Row, error) {
	set, err := embeddedGame(min(s.provinces, standardProvinces))
	if err != nil {
		return Row{}, err
	}
	on := func(name string, workers int) race.Contender {
		plan := balance.Plan{Set: set, Seeds: balance.Seeds{1, 2}, Days: 5 * defs.DaysPerYear, Workers: workers}
		var study *balance.Study
		trial := race.Trial{
			Run: func() (err error) {
				defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(workers))
				defer debug.SetGCPercent(debug.SetGCPercent(100))
				study, err = plan.Play(ctx)
				return err
			},
			Answer: func() (answer race.Answer) {
				for _, row := range study.Rows {
					answer = append(answer, race.PartOf(row.Outcomes[0].Checksum, row.Outcomes[0].Counts))
				}
				return answer
			},
		}
		return race.Contender{Name: name, Prepare: func() (race.Trial, error) { return trial, nil }}
	}
	times, err := s.race(9, 2).Run(ctx, on("balance, one core", 1), on("two", 2))
	if err != nil {
		return Row{}, err
	}
	return timeRatio("workers_balance", times[0], times[1]).atLeast(1.8), nil
}
