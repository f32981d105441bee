package bench

import (
	"context"
	"fmt"
	"runtime/debug"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/bench/internal/standard"
)

const (
	scalingRounds = 3
	millionBytes  = 2e9
)

// measureScaling takes two steps of ten times the provinces, or as many as fit.
func measureScaling(ctx context.Context, s *suite) (rows []Row, err error) {
	small, large, err := s.pair()
	if err != nil {
		return nil, err
	}
	games := []*standard.Game{small, large}
	if n := 10 * len(large.Plan.Provinces); n <= maxProvinces {
		// The suite does not keep this one, so that later tables have a small heap.
		defer debug.FreeOSMemory()
		largest, err := load(standard.NewPlan(s.modded, n))
		if err != nil {
			return nil, err
		}
		games = append(games, largest)
	}
	years, bytes := make([]race.Contender, len(games)), make([]float64, len(games))
	for i, game := range games {
		years[i] = game.Year().Unchecked().Named(fmt.Sprint(len(game.Plan.Provinces)))
		if bytes[i], err = race.Memory(years[i]); err != nil {
			return nil, err
		}
	}
	times, err := race.Run(ctx, scalingRounds, years...)
	if err != nil {
		return nil, err
	}
	for i := 1; i < len(games); i++ {
		id := [...]string{1: "10x", 2: "100x"}[i]
		time := timeRatio("scaling_time_"+id, times[i], times[i-1]).atMost(13)
		rows = append(rows, time, sizeRatio("scaling_memory_"+id, time.Name+", memory", bytes[i], bytes[i-1]).atMost(11))
		if len(games[i].Plan.Provinces) == maxProvinces {
			rows = append(rows, Row{ID: "memory_million", Name: years[i].Name + ", memory", Value: bytes[i], Unit: unitBytes}.atMost(millionBytes))
		}
	}
	return rows, nil
}
