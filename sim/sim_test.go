package sim_test

import (
	"bytes"
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/internal/save/convert"
	"github.com/cadastre-sim/cadastre/internal/save/savejson"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/saves"
	"github.com/cadastre-sim/cadastre/sim"
)

func load(t testing.TB, base fs.FS, more ...fs.FS) *defs.Set {
	t.Helper()
	set, _, err := mods.Load(base, more...)
	require.NoError(t, err)
	return set
}

// game is a world under test.
type game struct {
	*sim.World
	t testing.TB
}

func startWith(t testing.TB, set *defs.Set, opts sim.Options) game {
	t.Helper()
	w, err := sim.New(set, opts)
	require.NoError(t, err)
	t.Cleanup(w.Close)
	return game{w, t}
}

// start makes a world of one of the test games, with a mod for each content.
func start(t testing.TB, name string, contents ...string) game {
	t.Helper()
	var more []fs.FS
	for i, content := range contents {
		more = append(more, testgames.Mod(string(rune('a'+i)), content))
	}
	return startWith(t, load(t, testgames.Game(name), more...), sim.Options{Seed: 1})
}

func (g game) days(n int) game {
	g.t.Helper()
	for range n {
		require.NoError(g.t, g.Tick())
	}
	return g
}

func (g game) do(statements string) game {
	g.t.Helper()
	require.NoError(g.t, g.Exec(statements, sim.ScriptOptions{}))
	return g
}

func (g game) eval(expression string) string {
	g.t.Helper()
	value, err := g.Eval(expression, sim.ScriptOptions{})
	require.NoError(g.t, err, expression)
	return value.String()
}

func (g game) expect(conditions ...string) game {
	g.t.Helper()
	for _, condition := range conditions {
		assert.NoError(g.t, g.Expect(condition, sim.ScriptOptions{}))
	}
	return g
}

func (g game) restored(set *defs.Set) (game, sim.Report) {
	g.t.Helper()
	w, report, err := sim.Restore(set, g.Snapshot(), sim.Options{})
	require.NoError(g.t, err)
	g.t.Cleanup(w.Close)
	return game{w, g.t}, report
}

// reloaded goes through the bytes of a save.
func (g game) reloaded() game {
	g.t.Helper()
	var file bytes.Buffer
	require.NoError(g.t, saves.Write(&file, g.World))
	w, _, err := saves.Read(&file, g.Set(), sim.Options{})
	require.NoError(g.t, err)
	g.t.Cleanup(w.Close)
	return game{w, g.t}
}

func (g game) pool(name string) sim.Pool {
	for _, pool := range g.Pools() {
		if pool.Name == name {
			return pool
		}
	}
	g.t.Fatalf("no pool %q", name)
	return sim.Pool{}
}

// exported returns all that a world would save, in the order of the save.
func exported(t *testing.T, w *sim.World) string {
	t.Helper()
	saved, err := convert.FromWorld(w)
	require.NoError(t, err)
	text, err := savejson.Export(saved)
	require.NoError(t, err)
	return string(text)
}
