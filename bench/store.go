package bench

import (
	"context"
	"fmt"
	"unsafe"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/bench/internal/standard"
	"github.com/cadastre-sim/cadastre/bench/internal/stores"
)

// storeTargets says how many times as fast as a rival the store should be.
var storeTargets = map[string]float64{
	"store_frame_map": 10, "store_frame_dense": 10, "store_has_slices": 3, "store_has_dense": 0.5, "store_filter_dense": 10,
	"store_change_indexed": 0.9,
}

func measureStore(ctx context.Context, s *suite) (rows []Row, err error) {
	w := stores.NewWorkload(standard.NewPlan(s.modded, s.provinces))
	entrants := []*stores.Entrant{
		w.Enter("store", stores.NewSparse(w)), w.Enter("indexed", stores.NewIndexed(w)),
		w.Enter("slices", stores.NewSlices(w)), w.Enter("map", stores.NewMap(w)),
	}
	if s.denseFits(s.modded) {
		entrants = append(entrants, w.Enter("dense", stores.NewDense(w)))
	}
	for _, op := range w.Operations() {
		times, err := s.race(15, 0.4).Run(ctx, op.Contenders(entrants...)...)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", op.Name, err)
		}
		for _, rival := range times[1:] {
			row := timeRatio("store_"+op.ID+"_"+rival.Name, rival.Each(op.Count), times[0].Each(op.Count))
			if row.Name = op.Name + ", " + row.Name; storeTargets[row.ID] > 0 {
				row = row.atLeast(storeTargets[row.ID])
			}
			rows = append(rows, row)
		}
	}
	change := w.Change()
	times, err := s.race(15, 0.4).Run(ctx, change.Contenders(w.Enter("lean store", stores.NewLean(w)), w.Enter("indexed", stores.NewIndexed(w)))...)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", change.Name, err)
	}
	lean := timeRatio("store_change_lean", times[1].Each(change.Count), times[0].Each(change.Count))
	lean.Name = change.Name + ", " + lean.Name

	cached := w.CachedFilter()
	times, err = s.race(15, 0.4).Run(ctx, cached.Contenders(entrants[0])...)
	if err != nil {
		return nil, err
	}
	times[0].Name = cached.Name
	return append(rows, lean, plainTime("store_"+cached.ID, times[0].Each(cached.Count))), nil
}

// measureStoreMemory weighs the store. The size of a dense array is its cells.
func measureStoreMemory(_ context.Context, s *suite) ([]Row, error) {
	w := stores.NewWorkload(standard.NewPlan(s.modded, s.provinces))
	bytes, cells := race.Weigh(func() stores.Store { return w.Fill(stores.NewSparse(w)) }), float64(w.Holders)*float64(w.Types)
	empty := func(types int) float64 {
		return race.Weigh(func() stores.Store { return stores.NewSparse(&stores.Workload{Holders: w.Holders, Types: types}) })
	}
	perType := (empty(1+maxTypes) - empty(1)) / maxTypes
	crossover := func(id, name string, cell uintptr) Row {
		fixed := bytes - perType*float64(w.Types)
		return Row{ID: id, Name: "Types at which " + name + " are as large", Value: fixed / max(float64(w.Holders)*float64(cell)-perType, 1)}
	}
	payload := unsafe.Sizeof(stores.Payload{})
	return []Row{
		sizeRatio("store_memory_payloads", "Dense payloads / store", cells*float64(payload), bytes).atLeast(20),
		sizeRatio("store_memory_bytes", "Dense bytes / store", cells, bytes),
		Row{ID: "store_memory_type", Name: "An unused type", Value: perType, Unit: unitBytes}.atMost(32),
		crossover("crossover_payloads", "dense payloads", payload),
		crossover("crossover_bytes", "dense bytes", 1),
	}, nil
}
