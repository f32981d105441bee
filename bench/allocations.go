package bench

import (
	"context"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
)

func measureAllocations(_ context.Context, s *suite) ([]Row, error) {
	var rows []Row
	for _, c := range []race.Contender{s.vanilla.Year(), s.modded.Year(), s.extreme.Year()} {
		n, err := race.Allocations(c)
		if err != nil {
			return nil, err
		}
		rows = append(rows, Row{ID: "allocations_" + c.Name, Name: c.Name, Value: float64(n)}.atMost(0))
	}
	return rows, nil
}
