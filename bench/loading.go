package bench

import (
	"context"
	"fmt"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/bench/internal/standard"
	"github.com/cadastre-sim/cadastre/mods"
)

// measureLoading reads the standard rules with no provinces, from memory.
func measureLoading(ctx context.Context, s *suite) ([]Row, error) {
	loader := func(buildings int) race.Contender {
		types := standard.Vanilla
		types.Buildings = buildings
		mod := standard.NewPlan(types, 0).Mod()
		return race.Contender{Name: fmt.Sprint(buildings), Prepare: func() (race.Trial, error) {
			return race.Trial{Run: func() error {
				set, _, err := mods.Load(mod)
				if err == nil && set.Buildings.Len() != buildings {
					return fmt.Errorf("it has %d buildings", set.Buildings.Len())
				}
				return err
			}}, nil
		}}.Unchecked()
	}
	times, err := s.race(9, 0.7).Run(ctx, loader(standard.Extreme.Buildings), loader(standard.Modded.Buildings))
	if err != nil {
		return nil, err
	}
	return []Row{timeRatio("loading_scaling", times[0], times[1]).atMost(12)}, nil
}
