package bench

import (
	"context"
	"runtime/debug"
	"time"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/sim"
)

func measureEmbedded(ctx context.Context, s *suite) ([]Row, error) {
	set, err := embeddedGame(min(s.provinces, standardProvinces))
	if err != nil {
		return nil, err
	}
	first, year, err := firstYear(set)
	if err != nil {
		return nil, err
	}
	defer first.Close()
	times, err := s.race(7, 1).Run(ctx, year("A year", 1))
	if err != nil {
		return nil, err
	}
	worst, err := worstTick("embedded_worst_tick", first)
	return []Row{plainTime("embedded_year", times[0]), worst}, err
}

// worstTick times each day of a world's next year, in three copies of it.
func worstTick(id string, from *sim.World) (Row, error) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	start, days := from.Snapshot(), make(race.Days, 3)
	for i := range days {
		w, _, err := sim.Restore(from.Set(), start, sim.Options{})
		if err != nil {
			return Row{}, err
		}
		for day := 0; day < defs.DaysPerYear && err == nil; day++ {
			began := time.Now()
			err = w.Tick()
			days[i] = append(days[i], time.Since(began))
		}
		if w.Close(); err != nil {
			return Row{}, err
		}
	}
	worst, mean := days.Worst(), days.Total()/defs.DaysPerYear
	// A coarse clock can read 0.
	ratio := worst / max(mean, time.Nanosecond.Seconds())
	return Row{ID: id, Name: "Worst tick / mean", Value: ratio, Sides: []float64{worst, mean}, Unit: unitSeconds}, nil
}
