package bench

import (
	"context"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/bench/internal/standard"
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/sim"
)

const (
	ownSeed = 1
)

// firstYear returns the start of a user's game, which the caller closes, and a
// function that gives its first year on some threads.
func firstYear(set *defs.Set) (*sim.World, func(name string, workers int) race.Contender, error) {
	first, err := sim.New(set, sim.Options{Seed: ownSeed})
	if err != nil {
		return nil, nil, err
	}
	return first, nextYear(first), nil
}

// nextYear returns a function that gives the year that a world would play now, on some threads.
func nextYear(from *sim.World) func(name string, workers int) race.Contender {
	start := from.Snapshot()
	return func(name string, workers int) race.Contender {
		return race.Contender{Name: name, Prepare: func() (race.Trial, error) {
			// Keeping from keeps the compiled rules, which all worlds of a set share, out of a trial's memory.
			w, _, err := sim.Restore(from.Set(), start, sim.Options{Workers: workers})
			if err != nil {
				return race.Trial{}, err
			}
			return standard.YearOf(w, func() race.Answer {
				return race.Answer{race.PartOf("checksum", []int64{int64(w.Checksum().Sum64())})}
			}), nil
		}}
	}
}

func measureOwnYear(ctx context.Context, s *suite) ([]Row, error) {
	first, year, err := firstYear(s.own)
	if err != nil {
		return nil, err
	}
	defer first.Close()
	s.provinces, s.modded.Buildings = max(1, first.ProvinceCount()), s.own.Buildings.Len()
	contenders := []race.Contender{year("One worker", 1)}
	if s.hasTwoCPUs() {
		contenders = append(contenders, year("two", 2))
	}
	times, err := s.byMonth(15, 5).Run(ctx, contenders...)
	if err != nil {
		return nil, err
	}
	rows := []Row{plainTime("own_year", times[0])}
	for _, two := range times[1:] {
		rows = append(rows, timeRatio("own_workers", times[0], two))
	}
	bytes, err := race.Memory(contenders[0])
	if err != nil {
		return nil, err
	}
	allocations, err := race.Allocations(contenders[0])
	if err != nil {
		return nil, err
	}
	rows = append(rows,
		Row{ID: "own_memory", Name: "Memory", Value: bytes, Unit: unitBytes},
		Row{ID: "own_allocations", Name: "Allocations", Value: float64(allocations)}.atMost(0))
	if s.base == nil {
		return rows, nil
	}
	compared, err := compareWithBase(ctx, s, year("With mods", 1), bytes)
	return append(rows, compared...), err
}

func compareWithBase(ctx context.Context, s *suite, modded race.Contender, bytes float64) ([]Row, error) {
	first, year, err := firstYear(s.base)
	if err != nil {
		return nil, err
	}
	defer first.Close()
	base := year("without", 1)
	times, err := s.byMonth(15, 5).Run(ctx, modded.Unchecked(), base.Unchecked())
	if err != nil {
		return nil, err
	}
	baseBytes, err := race.Memory(base)
	time := timeRatio("own_year_base", times[0], times[1])
	return []Row{time, sizeRatio("own_memory_base", time.Name+", memory", bytes, baseBytes)}, err
}

func measureOwnSaves(ctx context.Context, s *suite) (rows []Row, err error) {
	w, err := sim.New(s.own, sim.Options{Seed: ownSeed})
	if err != nil {
		return nil, err
	}
	defer w.Close()
	contenders, err := saveContenders(w)
	if err != nil {
		return nil, err
	}
	times, err := s.race(9, 3).Run(ctx, contenders...)
	for i, t := range times {
		rows = append(rows, plainTime("own_"+saveVerbs[i], t))
	}
	return rows, err
}
