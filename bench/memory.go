package bench

import (
	"context"

	"github.com/cadastre-sim/cadastre/bench/internal/baseline"
	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/bench/internal/standard"
)

// These are for worlds of up to the standard size.
const moddedBytes, embeddedBytes = 10e6, 18e6

func measureMemory(_ context.Context, s *suite) (rows []Row, err error) {
	games, err := s.each(standard.Vanilla, s.modded, standard.Extreme)
	if err != nil {
		return nil, err
	}
	bytes := make([]float64, len(games))
	for i, game := range games {
		if bytes[i], err = race.Memory(game.Year()); err != nil {
			return nil, err
		}
	}
	embedded, err := s.yearWith("The embedded game", "")
	if err != nil {
		return nil, err
	}
	weight, err := race.Memory(embedded)
	if err != nil {
		return nil, err
	}
	modded := Row{ID: "memory_modded_world", Name: "The modded world", Value: bytes[1], Unit: unitBytes}
	if s.provinces <= standardProvinces {
		modded = modded.atMost(moddedBytes)
	}
	rows = []Row{
		modded,
		Row{ID: "memory_embedded", Name: embedded.Name, Value: weight, Unit: unitBytes}.atMost(embeddedBytes),
		sizeRatio("memory_modded", "modded / vanilla", bytes[1], bytes[0]).atMost(1.05),
		sizeRatio("memory_extreme", "extreme / vanilla", bytes[2], bytes[0]),
	}
	for i, game := range games {
		if types := game.Plan.Types; s.denseFits(types) {
			dense, err := race.Memory(baseline.Dense(game.Plan))
			if err != nil {
				return nil, err
			}
			rows = append(rows, sizeRatio("memory_dense_"+types.Name, "dense / engine, "+types.Name, dense, bytes[i]))
		}
	}
	return rows, nil
}
