package examples_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/front/cli"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

func TestEachModPassesItsTests(t *testing.T) {
	manifests, err := filepath.Glob("*/mod.toml")
	require.NoError(t, err)
	require.NotEmpty(t, manifests)
	for _, manifest := range manifests {
		folder := filepath.Dir(manifest)
		t.Run(folder, func(t *testing.T) {
			load(t, folder)
			var stdout, stderr strings.Builder
			status := cli.Main([]string{"test", "--json", "--mod", folder}, &stdout, &stderr)
			require.Zero(t, status, stdout.String()+stderr.String())
			var result struct{ Passed int }
			require.NoError(t, json.Unmarshal([]byte(stdout.String()), &result))
			assert.Positive(t, result.Passed)
		})
	}
}

func TestModsLoadTogether(t *testing.T) {
	_, diagnostics, err := mods.Load(mods.Base(), os.DirFS("first"), os.DirFS("plague"), os.DirFS("overhaul"), os.DirFS("equipment"))
	require.NoError(t, err)
	assert.Empty(t, diagnostics)
}

func TestOverhaulMakesFiveHundredBuildings(t *testing.T) {
	assert.Equal(t, 500, load(t, "overhaul").Buildings.Len())
}

func TestDivisionsCarryFiveOfFiveHundredTypesAndNoPoolGrows(t *testing.T) {
	w, err := sim.New(load(t, "equipment"), sim.Options{Seed: 1})
	require.NoError(t, err)
	defer w.Close()
	for range 2 * defs.DaysPerYear {
		require.NoError(t, w.Tick())
	}
	require.NoError(t, w.Expect(`count(world.gear_types) == 500 and count(world.divisions) > 200 and all(d in world.divisions, count(d.kit) <= 5)
		and count(g in world.gear_types, any(d in world.divisions, d.kit[g] > 0)) > 250`, sim.ScriptOptions{}))
	for _, pool := range w.Pools() {
		assert.Zero(t, pool.Grown, pool.Name)
	}
}

func TestAIBuildsTheOverhaul(t *testing.T) {
	set := load(t, "overhaul")
	w, err := sim.New(set, sim.Options{Seed: 1})
	require.NoError(t, err)
	defer w.Close()
	waiting := map[defs.BuildingID]string{}
	for id, building := range set.Buildings.All() {
		if strings.HasPrefix(building.ID, "overhaul:") {
			waiting[id] = building.ID
		}
	}
	require.Len(t, waiting, 470)
	// The last few are top tiers that wait on luck. A stage or a tier is at least 80.
	const stragglers = 10
	// The seed places buildings too, so only orders count.
	for day := 0; day < 100*365 && len(waiting) > stragglers; day++ {
		require.NoError(t, w.Tick())
		if day%60 != 0 { // none is built in less
			continue
		}
		for p := range w.ProvinceCount() {
			if work, ok := w.Construction(sim.ProvinceID(p + 1)); ok {
				delete(waiting, work.Building)
			}
		}
	}
	t.Log("played until", w.Date())
	assert.LessOrEqual(t, len(waiting), stragglers, "never ordered: %v", waiting)
}

func load(t *testing.T, folder string) *defs.Set {
	t.Helper()
	set, diagnostics, err := mods.Load(mods.Base(), os.DirFS(folder))
	require.NoError(t, err)
	assert.Empty(t, diagnostics)
	return set
}
