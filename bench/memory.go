package bench

import (
	"context"

	"github.com/cadastre-sim/cadastre/bench/internal/baseline"
	"github.com/cadastre-sim/cadastre/bench/internal/race"
)

func measureMemory(_ context.Context, s *suite) ([]Row, error) {
	const vanilla, modded, extreme, denseVanilla, denseModded = 0, 1, 2, 3, 4
	contenders := []race.Contender{
		vanilla: s.vanilla.Year(), modded: s.modded.Year(), extreme: s.extreme.Year(),
		denseVanilla: baseline.Dense(s.vanilla.Plan), denseModded: baseline.Dense(s.modded.Plan),
	}
	bytes := make([]float64, len(contenders))
	for i, c := range contenders {
		var err error
		if bytes[i], err = race.Memory(c); err != nil {
			return nil, err
		}
	}
	ratio := func(id string, a, b int) Row {
		return Row{
			ID: id, Name: contenders[a].Name + " / " + contenders[b].Name,
			Value: bytes[a] / max(bytes[b], 1), Sides: []float64{bytes[a], bytes[b]}, Unit: unitBytes,
		}
	}
	return []Row{
		ratio("memory_modded", modded, vanilla).atMost(1.05),
		ratio("memory_extreme", extreme, vanilla),
		ratio("memory_dense_modded", denseModded, modded),
		ratio("memory_dense_vanilla", denseVanilla, vanilla),
	}, nil
}
