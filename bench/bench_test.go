package bench

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/bench/internal/baseline"
	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/bench/internal/standard"
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/internal/save/convert"
	"github.com/cadastre-sim/cadastre/internal/save/savefile"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

// smallWorld leaves the last country short of provinces.
const smallWorld = 230

func smallPlan(types standard.Types, rules standard.Rules) *standard.Plan {
	plan := standard.NewPlan(types, smallWorld)
	plan.Rules = rules
	return plan
}

func small(t *testing.T, types standard.Types, rules standard.Rules) *standard.Game {
	t.Helper()
	game, err := load(smallPlan(types, rules))
	require.NoError(t, err)
	return game
}

func baselines(plan *standard.Plan) []race.Contender {
	return []race.Contender{baseline.Dense(plan), baseline.Sparse(plan), baseline.Totals(plan)}
}

func underAllRules(t *testing.T, test func(t *testing.T, rules standard.Rules)) {
	t.Run("constant", func(t *testing.T) { test(t, standard.Constant) })
	t.Run("scripted", func(t *testing.T) { test(t, standard.Scripted) })
	t.Run("fully scripted", func(t *testing.T) { test(t, standard.FullyScripted) })
}

func TestContendersAgreeAndAllocateNothing(t *testing.T) { underAllRules(t, contendersAgree) }

func contendersAgree(t *testing.T, rules standard.Rules) {
	var all []race.Contender
	for _, types := range []standard.Types{standard.Vanilla, standard.Modded, standard.Extreme} {
		game := small(t, types, rules)
		all = append(append(all, game.Year()), baselines(game.Plan)...)
	}
	_, err := race.Run(t.Context(), 2, all...)
	require.NoError(t, err)
	for _, c := range all {
		n, err := race.Allocations(c)
		require.NoError(t, err)
		assert.Zero(t, n, c.Name)
	}
}

func TestEveryKindOfRuleShowsInTheAnswer(t *testing.T) { underAllRules(t, everyRuleShows) }

func everyRuleShows(t *testing.T, rules standard.Rules) {
	game := small(t, standard.Vanilla, rules)
	for name, spoil := range map[string]func(*standard.Plan){
		"tax":         func(p *standard.Plan) { p.Buildings[0].Tax++ },
		"output":      func(p *standard.Plan) { p.Buildings[1].Output.Amount++ },
		"input":       func(p *standard.Plan) { p.Buildings[2].Inputs[0].Amount++ },
		"percent":     func(p *standard.Plan) { p.Modifiers[3].Percent *= 2 },
		"duration":    func(p *standard.Plan) { p.Modifiers[0].Days += 2 }, // past the first of February
		"scripts":     func(p *standard.Plan) { p.Rules = (p.Rules + 1) % (standard.FullyScripted + 1) },
		"trade yield": func(p *standard.Plan) { p.Provinces[0].Goods[0].Level++ },
	} {
		t.Run(name, func(t *testing.T) {
			plan := smallPlan(standard.Vanilla, rules)
			spoil(plan)
			for _, wrong := range baselines(plan) {
				_, err := race.Run(t.Context(), 1, game.Year(), wrong)
				require.ErrorContains(t, err, wrong.Name+" disagrees with vanilla: stocks[")
			}
		})
	}
}

func TestWorldsDifferOnlyInTypeNumbers(t *testing.T) {
	vanilla, modded := standard.NewPlan(standard.Vanilla, standardProvinces), standard.NewPlan(standard.Modded, standardProvinces)
	buildings, modifiers := make([]int, standard.Modded.Buildings), make([]int, standard.Modded.Modifiers)
	fold := func(instances []standard.Instance, counts []int, rules int) {
		for i, n := range instances {
			counts[n.Type]++
			instances[i].Type %= rules
		}
	}
	for _, p := range modded.Provinces {
		fold(p.Buildings, buildings, standard.Vanilla.Buildings)
		fold(p.Modifiers, modifiers, standard.Vanilla.Modifiers)
	}
	assert.Equal(t, vanilla.Provinces, modded.Provinces)
	assert.Equal(t, 200, modded.Countries)
	assert.Greater(t, slices.Min(buildings), 60, "each type stands in about 100 provinces")
	assert.Less(t, slices.Max(buildings), 140)
	assert.Positive(t, slices.Min(modifiers))
}

func TestRunReportsEachRowOnce(t *testing.T) {
	var steps []int
	report, err := Run(t.Context(), Options{Provinces: 20, Types: 60, All: true, Progress: func(done, _ int) { steps = append(steps, done) }})
	require.NoError(t, err)
	assert.IsIncreasing(t, steps)
	var ids []string
	for _, table := range report.Tables {
		for _, row := range table.Rows {
			assert.NotContains(t, ids, row.ID)
			ids = append(ids, row.ID)
		}
	}
	assert.Subset(t, ids, []string{"year_modded", "year_dense_modded", "memory_modded", "scaling_time_100x", "store_has_dense", "soa_sweep"})
	assert.Subset(t, ids, []string{"year_hand_written", "year_dense_totals", "curve_30", "store_change_indexed", "fully_scripted_hand_written"})
	assert.Subset(t, ids, []string{"scripted_modded", "scripted_hand_written", "scripted_dense_totals", "scripted_curve_30", "scripted_totals_5000"})
	assert.Subset(t, ids, []string{"equipment_types", "entities_churn", "entities_slot", "opinion_matrix", "entities_rule", "entities_routes", "entities_load_scaling"})
	assert.Subset(t, ids, []string{"embedded_year", "embedded_worst_tick"})
	assert.Subset(t, ids, []string{"expansions_base", "expansions_worst_tick", "expansions_allocations", "expansions_time_10x", "expansions_memory_10x"})
	assert.Subset(t, ids, []string{"memory_modded_world", "memory_embedded"})
	assert.Contains(t, report.Notes, "The targets are set for 10,000 provinces and 500 building types.")
	_, err = json.Marshal(report)
	require.NoError(t, err)
}

func TestAGeneratedWorldIsTheLoadedOne(t *testing.T) { underAllRules(t, generatedIsLoaded) }

func generatedIsLoaded(t *testing.T, rules standard.Rules) {
	plan := standard.NewPlan(standard.Modded, 70)
	plan.Rules = rules
	loaded, err := standard.Load(plan.Repeat(3))
	require.NoError(t, err)
	generated, err := standard.Generate(loaded.Plan)
	require.NoError(t, err)
	var files [2][]byte
	for i, game := range []*standard.Game{loaded, generated} {
		w, err := game.World(sim.Options{})
		require.NoError(t, err)
		s, err := convert.FromWorld(w)
		require.NoError(t, err)
		files[i], err = savefile.Encode(s)
		require.NoError(t, err)
	}
	assert.True(t, bytes.Equal(files[0], files[1]), "their saves differ")
}

func TestTheLargestRulesFitTheLoadersLimits(t *testing.T) {
	plan := standard.NewPlan(standard.Types{Buildings: maxTypes, Modifiers: 1000, Goods: 100}, 0)
	plan.Busy, plan.Rules = true, standard.FullyScripted
	files, ok := plan.Mod().(fstest.MapFS)
	require.True(t, ok)
	for name, file := range files {
		assert.Less(t, len(file.Data), 2<<20, name)
	}
}

func TestRunMeasuresAGameOfOnesOwn(t *testing.T) {
	base, _, err := mods.Load(testgames.Game("iron"))
	require.NoError(t, err)
	game, _, err := mods.Load(testgames.Game("iron"), testgames.Mod("more", "[building.shed]"))
	require.NoError(t, err)
	report, err := Run(t.Context(), Options{Game: game, Base: base})
	require.NoError(t, err)
	assert.Equal(t, base.Buildings.Len()+1, report.Types)
	assert.Equal(t, len(game.Provinces), report.Provinces)
	assert.Contains(t, report.String(), "With mods / without")
}

func TestRunRefusesOptions(t *testing.T) {
	for want, opts := range map[string]Options{
		"from 1 to 1000000 provinces, not -1":      {Provinces: -1},
		"from 1 to 1000000 provinces, not 1000001": {Provinces: maxProvinces + 1},
		"from 30 to 65000 types, not 29":           {Types: 29},
		"has its own provinces and types":          {Game: &defs.Set{}, Types: 40},
		"but no game":                              {Base: &defs.Set{}},
	} {
		_, err := Run(t.Context(), opts)
		require.ErrorContains(t, err, want)
	}
}

func TestTargets(t *testing.T) {
	row := Row{Value: 2}
	assert.True(t, row.atMost(2).Target.Met)
	assert.False(t, row.atMost(1.99).Target.Met)
	assert.True(t, row.atLeast(2).Target.Met)
	assert.False(t, row.atLeast(2.01).Target.Met)
}

func TestTheCurveEndsWhereDenseArraysStopFitting(t *testing.T) {
	s, err := newSuite(Options{Provinces: 20})
	require.NoError(t, err)
	rows, err := constantCurve.points(t.Context(), s, []int{30, 100, maxDenseCells})
	require.NoError(t, err)
	require.Len(t, rows, 2)
	assert.Equal(t, "curve_100", rows[1].ID)
	assert.Contains(t, s.notes, "Rows are left out where dense arrays would take over 1 GB.")

	rows, err = constantCurve.points(t.Context(), s, []int{maxDenseCells})
	require.NoError(t, err)
	assert.Empty(t, rows)
}

func TestTheWorstTickIsNotAnInterruption(t *testing.T) {
	const s = time.Second
	days := race.Days{{s, 90 * s, 4 * s}, {s, s, 4 * s}, {70 * s, s, 5 * s}}
	assert.Equal(t, []float64{4, 6}, []float64{days.Worst(), days.Total()})
}
