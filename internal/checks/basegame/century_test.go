package basegame

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/rs/zerolog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

const smallMap = "[generate]\nprovinces = 1500\ncountries = 40\n"

// game is a world of the base game, and a record of what has happened in it.
type game struct {
	*sim.World
	t *testing.T
	// ran and built count by string ID.
	ran, built map[string]int
	// returns counts the times that a country with no land got some.
	returns  int
	warnings bytes.Buffer
}

func load(t *testing.T, world string) *defs.Set {
	t.Helper()
	set, diagnostics, err := mods.Load(mods.Base(), fstest.MapFS{
		"mod.toml":   {Data: []byte("id = 'map'\nversion = '1'\n")},
		"world.toml": {Data: []byte(world)},
	})
	require.NoError(t, err)
	require.Empty(t, diagnostics)
	return set
}

func start(t *testing.T, world string, seed uint64) *game {
	t.Helper()
	g := &game{t: t, ran: map[string]int{}, built: map[string]int{}}
	w, err := sim.New(load(t, world), sim.Options{
		Seed: seed, OnChange: g.record, Logger: zerolog.New(&g.warnings).Level(zerolog.WarnLevel),
	})
	require.NoError(t, err)
	t.Cleanup(w.Close)
	g.World = w
	return g
}

func (g *game) record(c sim.Change) {
	switch {
	case c.Kind == sim.RuleRan:
		g.ran[c.ID]++
	case g.World == nil: // The starting buildings do not count as built.
	case c.Kind == sim.BuildingChanged && c.New > c.Old:
		g.built[c.ID]++
	case c.Kind == sim.OwnerChanged && c.Rule == "base:secession" && len(g.Country(c.Country).Provinces) == 1:
		g.returns++
	}
}

func (g *game) play(years int) {
	g.t.Helper()
	for range years * 365 {
		if err := g.Tick(); err != nil {
			g.t.Fatal(err)
		}
	}
}

func (g *game) number(expression string) float64 {
	g.t.Helper()
	v, err := g.Eval(expression, sim.ScriptOptions{})
	require.NoError(g.t, err)
	return float64(v.Number) / float64(fixed.One)
}

func (g *game) topTen() (ids []string) {
	var countries []sim.Country
	for c := range g.CountryCount() {
		countries = append(countries, g.Country(sim.CountryID(c+1)))
	}
	slices.SortStableFunc(countries, func(a, b sim.Country) int { return cmp.Compare(len(b.Provinces), len(a.Provinces)) })
	for _, c := range countries[:10] {
		ids = append(ids, c.ID)
	}
	return ids
}

// stocks returns what the whole world's stock of each good is worth, and their sum.
func (g *game) stocks() (each map[string]float64, total float64) {
	each = map[string]float64{}
	for _, good := range g.Set().Goods.All() {
		each[good.ID] = g.number(fmt.Sprintf("sum(c in countries, c.%s) * %s", good.ID, good.Price))
		total += each[good.ID]
	}
	return each, total
}

func (g *game) assertRoomInPools() {
	g.t.Helper()
	assert.Empty(g.t, g.warnings.String())
	for _, pool := range g.Pools() {
		assert.Zero(g.t, pool.Grown, pool.Name)
	}
}

func TestACentury(t *testing.T) {
	const (
		land        = "count(p in provinces, p.owner != none)"
		development = "sum(p in provinces, p.development)"
	)
	// A return takes luck, so it is asked of the three games together.
	var returns atomic.Int64
	t.Cleanup(func() { assert.Positive(t, returns.Load(), "a fallen country returns") })
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed+1), func(t *testing.T) {
			t.Parallel()
			g := start(t, smallMap, seed+1)
			leaders, owned, developed := g.topTen(), g.number(land), g.number(development)
			g.play(80)
			_, earlier := g.stocks()
			g.play(20)

			risen := slices.DeleteFunc(g.topTen(), func(id string) bool { return slices.Contains(leaders, id) })
			assert.GreaterOrEqual(t, len(risen), 2, "newcomers to the top ten")
			alive := g.number("count(c in countries, count(c.provinces) > 0)")
			assert.GreaterOrEqual(t, alive, 16.0, "many survive")
			assert.Less(t, alive, 40.0, "some fall")
			returns.Add(int64(g.returns))
			assert.Zero(t, g.number("count(c in countries, count(c.provinces) > "+land+" / 4)"), "nobody takes the world")
			assert.InDelta(t, owned, g.number(land), 0, "land stays owned")
			assert.Zero(t, g.number("count(p in provinces, p.owner != none and (p.terrain == ocean or p.terrain == shallows))"))

			assert.InDelta(t, 1.3, g.number(development)/developed, 0.3, "development grows, within bounds")
			// One good swings with the balance of its makers and users, so each has a
			// ceiling and only their sum must be steady.
			stocks, worth := g.stocks()
			assert.InDelta(t, 1, worth/earlier, 0.25, "stocks level off")
			for good, stock := range stocks {
				assert.Positive(t, stock, good)
				assert.Less(t, stock/owned, 400.0, "the worth of %s for each province", good)
			}

			assert.Equal(t, 30, g.Set().Buildings.Len())
			for _, b := range g.Set().Buildings.All() {
				assert.Positive(t, g.built[b.ID], "%s is built", b.ID)
			}
			for _, e := range g.Set().Events.All() {
				assert.Positive(t, g.ran[e.ID], "%s happens", e.ID)
			}
			for _, a := range g.Set().Actions.All() {
				assert.Positive(t, g.ran[a.ID], "%s is used", a.ID)
			}
			g.assertRoomInPools()
		})
	}
}

func TestTicksAllocateNothing(t *testing.T) {
	w, err := sim.New(load(t, smallMap), sim.Options{Seed: 1})
	require.NoError(t, err)
	defer w.Close()
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for i := 0; i < 20*365 && err == nil; i++ {
			err = w.Tick()
		}
	}))
	require.NoError(t, err)
}

// grid declares a square map with no sea, in stripes that belong to the countries.
func grid(side, countries int, ai bool) string {
	var b strings.Builder
	b.WriteString("[generate]\nmap = false\n")
	for c := range countries {
		fmt.Fprintf(&b, "[country.k%d]\nai = %t\n", c, ai)
	}
	for i := range side * side {
		fmt.Fprintf(&b, "[province.p%d]\nterrain = 'plains'\n", i)
		if countries > 0 {
			fmt.Fprintf(&b, "owner = 'k%d'\n", i*countries/(side*side))
		}
		b.WriteString("neighbors = [")
		if i%side > 0 {
			fmt.Fprintf(&b, "'p%d',", i-1)
		}
		if i >= side {
			fmt.Fprintf(&b, "'p%d'", i-side)
		}
		b.WriteString("]\n")
	}
	return b.String()
}

func TestTributeReachesEveryAttacker(t *testing.T) {
	g := start(t, grid(3, 3, false), 1)
	require.NoError(t, g.Apply(sim.Order{Type: "act", Country: "k0", Province: "p0", Action: "declare_war"}))
	require.NoError(t, g.Tick())
	const byBannerAlone = `country("k2").add_modifier(at_war); country("k2").foe = country("k1").banner`
	require.NoError(t, g.Exec(byBannerAlone+`; for c in countries { c.gold = 400 }`, sim.ScriptOptions{}))
	require.NoError(t, g.Apply(sim.Order{Type: "choose", Country: "k1", Event: "invasion", Option: "tribute"}))
	assert.NoError(t, g.Expect(`country("k0").gold == 600 and country("k2").gold == 500 and country("k1").gold == 100
		and not any(c in countries, c.has(at_war) or c.known_foe != none)`, sim.ScriptOptions{}))
}

func TestOtherMaps(t *testing.T) {
	for _, c := range []struct {
		name      string
		countries int
		ai, wars  bool
	}{
		{"no country", 0, true, false},
		{"one country", 1, true, false},
		{"two countries", 2, true, true},
		{"a country for each province", 144, true, true},
		{"more countries than provinces", 300, true, true},
		{"players who never answer", 6, false, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			g := start(t, grid(12, c.countries, c.ai), 1)
			g.play(100)
			assert.Equal(t, c.wars, g.ran["base:conquest"] > 0, "provinces change hands")
			assert.Equal(t, c.ai && c.countries > 0, len(g.built) > 0, "something is built")
			assert.Zero(t, g.number("count(c in countries, c.gold < 0)"))
			g.assertRoomInPools()
		})
	}
}
