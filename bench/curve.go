package bench

import (
	"context"
	"fmt"
	"slices"

	"github.com/cadastre-sim/cadastre/bench/internal/baseline"
	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/bench/internal/standard"
)

// curve varies the building types alone, from the vanilla world.
type curve struct {
	rules  standard.Rules
	rivals []rival
}

// rival is a baseline, and what the IDs of its rows start with.
type rival struct {
	prefix string
	year   func(*standard.Plan) race.Contender
}

var (
	constantCurve = curve{standard.Constant, []rival{{"curve_", baseline.Dense}}}
	scriptedCurve = curve{standard.Scripted, []rival{{"scripted_curve_", baseline.Dense}, {"scripted_totals_", baseline.Totals}}}
)

func (c curve) measure(ctx context.Context, s *suite) (rows []Row, err error) {
	counts := []int{30, 100, 500, 1500, 5000}
	together := len(counts)
	if s.provinces > maxKept {
		together = 1
	}
	for some := range slices.Chunk(counts, together) {
		more, err := c.points(ctx, s, some)
		if err != nil {
			return nil, err
		}
		rows = append(rows, more...)
	}
	return rows, nil
}

// points has a row for each rival at each of the rising counts at which dense arrays fit.
func (c curve) points(ctx context.Context, s *suite, counts []int) (rows []Row, err error) {
	var contenders []race.Contender
	for _, count := range counts {
		types := standard.Vanilla
		if types.Name, types.Buildings = fmt.Sprint(count), count; !s.denseFits(types) {
			break
		}
		plan := standard.NewPlan(types, s.provinces)
		plan.Rules = c.rules
		game, err := standard.Generate(plan)
		if err != nil {
			return nil, err
		}
		contenders = append(contenders, game.Year().Named("engine"))
		for _, r := range c.rivals {
			contenders = append(contenders, r.year(plan))
		}
	}
	times, err := s.race(9, 1.5).Run(ctx, contenders...)
	if err != nil {
		return nil, err
	}
	for i, point := range slices.Collect(slices.Chunk(times, 1+len(c.rivals))) {
		for j, r := range c.rivals {
			rows = append(rows, timeRatio(fmt.Sprint(r.prefix, counts[i]), point[1+j], point[0]))
		}
	}
	return rows, nil
}
