package bench

import (
	"context"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/bench/internal/standard"
)

// threeYears returns the vanilla, the modded and the extreme year.
func (s *suite) threeYears() (years []race.Contender, err error) {
	games, err := s.each(standard.Vanilla, s.modded, standard.Extreme)
	if err != nil {
		return nil, err
	}
	return []race.Contender{games[0].Year(), games[1].Year(), games[2].Year()}, nil
}

func measureTypes(ctx context.Context, s *suite) ([]Row, error) {
	years, err := s.threeYears()
	if err != nil {
		return nil, err
	}
	times, err := s.byMonth(25, 1.5).Run(ctx, years...)
	if err != nil {
		return nil, err
	}
	vanilla, modded, extreme := times[0], times[1], times[2]
	return []Row{
		timeRatio("year_modded", modded, vanilla).atMost(1.05),
		timeRatio("year_extreme", extreme, vanilla).atMost(1.25),
	}, nil
}
