package expansions

import (
	"bytes"
	"flag"
	"fmt"
	"io/fs"
	"slices"
	"strings"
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

var (
	full      = flag.Bool("full", false, "play ten seeds for 100 years in every test")
	provinces = flag.Int("provinces", 1500, "the size of the usual map, which has a country for each 50")
)

// years is how long a test plays: quick, or a century under -full.
func years(quick int) int {
	if *full {
		return 100
	}
	return quick
}

// usualMap is the TOML of the map that start plays on.
func usualMap() string {
	return fmt.Sprintf("[generate]\nprovinces = %d\ncountries = %d\n", *provinces, *provinces/50)
}

// files returns the expansions that with names as the flag --with does, and then a mod of the TOML in world.
func files(t *testing.T, with, world string) []fs.FS {
	t.Helper()
	found, err := mods.Expansion(strings.FieldsFunc(with, func(r rune) bool { return r == ',' })...)
	require.NoError(t, err)
	return append(found, fstest.MapFS{
		"mod.toml":   {Data: []byte("id = 'map'\nversion = '1'\nrequires = ['base']\n")},
		"world.toml": {Data: []byte(world)},
	})
}

func load(t *testing.T, with, world string) *defs.Set {
	t.Helper()
	set, diagnostics, err := mods.Load(mods.Base(), files(t, with, world)...)
	require.NoError(t, err)
	require.Empty(t, diagnostics)
	return set
}

// answer is an option of an event.
type answer struct{ event, option string }

// game is a world, and a record of what has happened in it.
type game struct {
	*sim.World
	t *testing.T
	// names is the mod whose bare names scripts use. If it is "", they must be unique.
	names string
	// ran counts events, actions and hooks by string ID.
	ran       map[string]int
	chosen    map[answer]int
	observers []func(sim.Change)
	warnings  bytes.Buffer
}

// start begins a game on the usual map.
func start(t *testing.T, with string, seed uint64) *game {
	t.Helper()
	return startOn(t, with, usualMap(), seed)
}

// startOn begins a game on the map that the TOML in world declares.
func startOn(t *testing.T, with, world string, seed uint64) *game {
	t.Helper()
	g := &game{t: t, ran: map[string]int{}, chosen: map[answer]int{}}
	if with != "all" && !strings.Contains(with, ",") {
		g.names = with
	}
	w, err := sim.New(load(t, with, world), g.options(seed))
	require.NoError(t, err)
	t.Cleanup(w.Close)
	g.World = w
	return g
}

func (g *game) options(seed uint64) sim.Options {
	return sim.Options{Seed: seed, OnChange: g.record, Logger: zerolog.New(&g.warnings).Level(zerolog.WarnLevel)}
}

// eachSeed gives test a new game for each of quick seeds, or ten under -full. It returns
// when all are done, and runs one at a time, so test may add to its caller's totals.
func eachSeed(t *testing.T, with string, quick int, test func(t *testing.T, g *game)) {
	t.Helper()
	if *full {
		quick = 10
	}
	for seed := range uint64(quick) {
		t.Run(fmt.Sprint("seed ", seed+1), func(t *testing.T) { test(t, start(t, with, seed+1)) })
	}
}

func (g *game) record(c sim.Change) {
	if c.Kind == sim.RuleRan {
		g.ran[c.ID]++
	}
	if c.Kind == sim.ChoiceMade {
		g.chosen[answer{c.ID, c.Option}]++
	}
	for _, observer := range g.observers {
		observer(c)
	}
}

// observe calls observer for each change from now on.
func (g *game) observe(observer func(sim.Change)) { g.observers = append(g.observers, observer) }

func (g *game) play(years int) {
	g.t.Helper()
	g.playDays(years * 365)
}

func (g *game) playDays(days int) {
	g.t.Helper()
	for range days {
		if err := g.Tick(); err != nil {
			g.t.Fatal(err)
		}
	}
}

func float(n fixed.Num) float64 { return float64(n) / float64(fixed.One) }

// number evaluates an expression on the world.
func (g *game) number(expression string) float64 {
	g.t.Helper()
	return g.numbers(defs.ScopeWorld, expression)[0]
}

// numbers evaluates an expression on every holder of a scope.
func (g *game) numbers(scope defs.Scope, expression string) (each []float64) {
	g.t.Helper()
	values, err := g.EvalEach(scope, expression, sim.ScriptOptions{Mod: g.names})
	require.NoError(g.t, err, expression)
	for _, v := range values {
		require.Equal(g.t, sim.NumberValue, v.Kind, expression)
		each = append(each, float(v.Number))
	}
	return each
}

// expect fails the test unless a condition holds of the world.
func (g *game) expect(condition string) {
	g.t.Helper()
	assert.NoError(g.t, g.Expect(condition, sim.ScriptOptions{Mod: g.names}), "on %s", g.Date())
}

// exec runs statements on the world.
func (g *game) exec(statements string) {
	g.t.Helper()
	require.NoError(g.t, g.Exec(statements, sim.ScriptOptions{Mod: g.names}))
}

func (g *game) assertRoomInPools() {
	g.t.Helper()
	assert.Empty(g.t, g.warnings.String())
	for _, pool := range g.Pools() {
		assert.Zero(g.t, pool.Grown, pool.Name)
	}
}

// figure logs a measure, which -v shows, and returns it.
func figure(t *testing.T, name string, value float64) float64 {
	t.Helper()
	t.Logf("%s: %.6g", name, value)
	return value
}

// median is 0 for no values.
func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(values))[len(values)/2]
}
