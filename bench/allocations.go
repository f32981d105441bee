package bench

import (
	"context"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
)

func measureAllocations(_ context.Context, s *suite) (rows []Row, err error) {
	years, err := s.threeYears()
	if err != nil {
		return nil, err
	}
	for _, c := range years {
		n, err := race.Allocations(c)
		if err != nil {
			return nil, err
		}
		rows = append(rows, Row{ID: "allocations_" + c.Name, Name: c.Name, Value: float64(n)}.atMost(0))
	}
	return rows, nil
}
