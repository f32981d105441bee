package bench

import (
	"context"
	"fmt"
	"runtime/debug"

	"github.com/cadastre-sim/cadastre/bench/internal/entities"
	"github.com/cadastre-sim/cadastre/bench/internal/race"
)

// entityProvinces sizes the worlds of entities, which shrink with the standard one but do not grow.
func (s *suite) entityProvinces() int { return min(max(s.provinces, 10), standardProvinces) }

// against races the engine and a baseline, and counts the engine's allocations. A time is
// that of one of so many parts of the work.
func (s *suite) against(ctx context.Context, id string, engine, baseline race.Contender, parts int, limit float64) ([]Row, error) {
	times, err := s.race(9, 1.5).Run(ctx, engine, baseline)
	if err != nil {
		return nil, err
	}
	allocations, err := allocationsOf(id, engine)
	return []Row{timeRatio(id, times[0].Each(parts), times[1].Each(parts)).atMost(limit), allocations}, err
}

func allocationsOf(id string, engine race.Contender) (Row, error) {
	n, err := race.Allocations(engine)
	return Row{ID: id + "_allocations", Name: "allocations, " + engine.Name, Value: float64(n)}.atMost(0), err
}

func measureEquipment(ctx context.Context, s *suite) ([]Row, error) {
	const manyTypes = 500
	few, err := entities.NewEquipment(s.entityProvinces(), entities.FewTypes)
	if err != nil {
		return nil, err
	}
	many, err := entities.NewEquipment(s.entityProvinces(), manyTypes)
	if err != nil {
		return nil, err
	}
	types, err := s.byMonth(15, 1.5).Run(ctx, many.Engine(), few.Engine())
	if err != nil {
		return nil, err
	}
	rivals, err := s.race(9, 1).Run(ctx, many.Engine(), many.Dense(), many.Lists())
	if err != nil {
		return nil, err
	}
	allocations, err := allocationsOf("equipment", many.Engine())
	return []Row{
		timeRatio("equipment_types", types[0], types[1]).atMost(1.05),
		timeRatio("equipment_dense", rivals[1], rivals[0]).atLeast(5),
		timeRatio("equipment_lists", rivals[0], rivals[2]),
		allocations,
	}, err
}

func measureChurn(ctx context.Context, s *suite) ([]Row, error) {
	churn, err := entities.NewChurn(s.entityProvinces(), 10)
	if err != nil {
		return nil, err
	}
	rows, err := s.against(ctx, "entities_churn", churn.Engine(), churn.HandWritten(), churn.Turns(), 2)
	if err != nil {
		return nil, err
	}
	plain, err := entities.SlotBytes(s.entityProvinces(), false)
	if err != nil {
		return nil, err
	}
	busy, err := entities.SlotBytes(s.entityProvinces(), true)
	return append(rows,
		Row{ID: "entities_slot", Name: "a slot", Value: plain, Unit: unitBytes}.atMost(64),
		Row{ID: "entities_slot_busy", Name: "a slot, with room for a name, a hook and lists", Value: busy, Unit: unitBytes},
	), err
}

func measureOpinion(ctx context.Context, s *suite) ([]Row, error) {
	opinion, err := entities.NewOpinion(min(s.entityProvinces(), 350))
	if err != nil {
		return nil, err
	}
	return s.against(ctx, "opinion_matrix", opinion.Engine(), opinion.Matrix(), 1, 4)
}

func measureEntityRule(ctx context.Context, s *suite) ([]Row, error) {
	people, err := entities.NewPeople(s.entityProvinces(), 30)
	if err != nil {
		return nil, err
	}
	return s.against(ctx, "entities_rule", people.Engine(), people.HandWritten(), 1, 1.5)
}

func measureRoutes(ctx context.Context, s *suite) ([]Row, error) {
	routes, err := entities.NewRoutes(s.entityProvinces())
	if err != nil {
		return nil, err
	}
	return s.against(ctx, "entities_routes", routes.Engine(), routes.Dijkstra(), 1, 2)
}

func measureEntityScaling(ctx context.Context, s *suite) (rows []Row, err error) {
	defer debug.FreeOSMemory()
	verbs := [...]string{"play", "save", "load"}
	var contenders [len(verbs)][]race.Contender
	for _, inEach := range []int{100, 10} {
		people, err := entities.NewPeople(s.entityProvinces(), inEach)
		if err != nil {
			return nil, err
		}
		saving, err := saveContenders(people.World)
		if err != nil {
			return nil, err
		}
		for i, c := range []race.Contender{people.Engine().Unchecked(), saving[0], saving[1]} {
			contenders[i] = append(contenders[i], c.Named(fmt.Sprint(verbs[i], " ", inEach*people.ProvinceCount())))
		}
	}
	for i, verb := range verbs {
		times, err := race.Run(ctx, 3, contenders[i]...)
		if err != nil {
			return nil, err
		}
		rows = append(rows, timeRatio("entities_"+verb+"_scaling", times[0], times[1]).atMost(13))
	}
	return rows, nil
}
