package bench

import (
	"context"
	"fmt"
	"runtime/debug"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/bench/internal/standard"
)

const millionBytes = 1e9

// measureScaling takes two steps of ten times the provinces, or as many as fit.
func measureScaling(ctx context.Context, s *suite) ([]Row, error) {
	small, large, err := s.pair()
	if err != nil {
		return nil, err
	}
	smallBytes, err := race.Memory(small.Year())
	if err != nil {
		return nil, err
	}
	// The small world must have the caches to itself, so this race is not by month.
	rows, bytes, err := scalingStep(ctx, s.race(9, 1.5), "10x", small, smallBytes, large)
	if err != nil || 10*len(large.Plan.Provinces) > maxProvinces {
		return rows, err
	}
	defer debug.FreeOSMemory()
	largest, err := standard.Generate(large.Plan.Repeat(10))
	if err != nil {
		return nil, err
	}
	more, _, err := scalingStep(ctx, race.Race{Rounds: 1, Sliced: true}, "100x", large, bytes, largest)
	return append(rows, more...), err
}

// scalingStep weighs the large world that it makes for the first round, since making
// one takes far longer than its year. It returns that weight too.
func scalingStep(ctx context.Context, r race.Race, id string, small *standard.Game, smallBytes float64, large *standard.Game) ([]Row, float64, error) {
	year := func(g *standard.Game) race.Contender {
		return g.Year().Unchecked().Named(fmt.Sprint(len(g.Plan.Provinces)))
	}
	largeYear, bytes, err := race.Weighed(year(large))
	if err != nil {
		return nil, 0, err
	}
	times, err := r.Run(ctx, largeYear, year(small))
	if err != nil {
		return nil, 0, err
	}
	time := timeRatio("scaling_time_"+id, times[0], times[1]).atMost(13)
	rows := []Row{time, sizeRatio("scaling_memory_"+id, time.Name+", memory", bytes, smallBytes).atMost(11)}
	if len(large.Plan.Provinces) == maxProvinces {
		rows = append(rows, Row{ID: "memory_million", Name: largeYear.Name + ", memory", Value: bytes, Unit: unitBytes}.atMost(millionBytes))
	}
	return rows, bytes, nil
}
