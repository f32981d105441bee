package bench

import (
	"context"
	"fmt"
	"runtime/debug"
	"testing/fstest"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/bench/internal/standard"
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

// settlingYears are played before the year that is measured, so that it has wars and no setting up.
const settlingYears = 4

// embeddedGame loads the base game, and any expansions, on a generated map.
func embeddedGame(provinces int, with ...string) (*defs.Set, error) {
	more, err := mods.Expansion(with...)
	if err != nil {
		return nil, err
	}
	size := fmt.Appendf(nil, "[generate]\nprovinces = %d\ncountries = %d", provinces, max(1, provinces/standard.ProvincesPerCountry))
	more = append(more, fstest.MapFS{"mod.toml": {Data: []byte("id = 'size'\nversion = '1'")}, "size.toml": {Data: size}})
	set, _, err := mods.Load(mods.Base(), more...)
	return set, err
}

// settled returns the embedded game after its settling years. The caller closes it.
func settled(ctx context.Context, provinces int, with ...string) (*sim.World, error) {
	set, err := embeddedGame(provinces, with...)
	if err != nil {
		return nil, err
	}
	w, err := sim.New(set, sim.Options{Seed: ownSeed, Workers: 2})
	if err != nil {
		return nil, err
	}
	for day := 0; day < settlingYears*defs.DaysPerYear && err == nil; day++ {
		if err = ctx.Err(); err == nil {
			err = w.Tick()
		}
	}
	if err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

// settledYear gives the year that follows those, on one thread.
func settledYear(ctx context.Context, name string, provinces int, with ...string) (race.Contender, error) {
	w, err := settled(ctx, provinces, with...)
	if err != nil {
		return race.Contender{}, err
	}
	defer w.Close()
	return nextYear(w)(name, 1).Unchecked(), nil
}

func measureExpansions(ctx context.Context, s *suite) ([]Row, error) {
	provinces := min(s.provinces, standardProvinces)
	base, err := settledYear(ctx, "base", provinces)
	if err != nil {
		return nil, err
	}
	w, err := settled(ctx, provinces, "all")
	if err != nil {
		return nil, err
	}
	defer w.Close()
	year := nextYear(w)
	times, err := s.byMonth(7, 2).Run(ctx, year("All expansions", 1).Unchecked(), base)
	if err != nil {
		return nil, err
	}
	worst, err := worstTick("expansions_worst_tick", w)
	if err != nil {
		return nil, err
	}
	allocations, err := race.Allocations(year("All expansions", 1))
	if err != nil {
		return nil, err
	}
	rows := []Row{
		timeRatio("expansions_base", times[0], times[1]).atMost(10), worst.atMost(15),
		Row{ID: "expansions_allocations", Name: "Allocations", Value: float64(allocations)}.atMost(0),
	}
	if !s.hasTwoCPUs() {
		return rows, nil
	}
	if times, err = s.byMonth(7, 2).Run(ctx, year("One worker", 1), year("two", 2)); err != nil {
		return nil, err
	}
	workers := timeRatio("expansions_workers", times[0], times[1])
	// By Amdahl's law. What sharing itself costs counts as serial, so this can pass 100.
	serial := Row{ID: "expansions_serial", Name: "Serial share that this implies, %", Value: 100 * (2/workers.Value - 1)}
	return append(rows, workers.atLeast(1.25), serial), nil
}

func measureExpansionScaling(ctx context.Context, s *suite) ([]Row, error) {
	defer debug.FreeOSMemory()
	provinces := min(s.provinces, standardProvinces)
	var years []race.Contender
	var bytes []float64
	for _, size := range []int{10 * provinces, provinces} {
		year, err := settledYear(ctx, fmt.Sprint(size), size, "all")
		if err != nil {
			return nil, err
		}
		year, weight, err := race.Weighed(year)
		if err != nil {
			return nil, err
		}
		years, bytes = append(years, year), append(bytes, weight)
	}
	// The small world must have the caches to itself, so this race is not by month.
	times, err := s.race(3, 0).Run(ctx, years...)
	if err != nil {
		return nil, err
	}
	ratio := timeRatio("expansions_time_10x", times[0], times[1])
	return []Row{ratio.atMost(13), sizeRatio("expansions_memory_10x", ratio.Name+", memory", bytes[0], bytes[1]).atMost(11)}, nil
}
