package layout_test

import (
	"fmt"
	"io/fs"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/geometry"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/layout"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

const (
	land      = "[terrain.land]\nweight = 1\n"
	generated = land + "[generate]\nmap = true\nprovinces = 60\ncountries = 2\n"
)

func mod(id, manifest, content string) fstest.MapFS {
	return fstest.MapFS{
		"mod.toml":   {Data: fmt.Appendf(nil, "id = %q\nversion = \"1\"\n%s", id, manifest)},
		"world.toml": {Data: []byte(content)},
	}
}

func start(t *testing.T, files ...fs.FS) *sim.World {
	t.Helper()
	set, _, err := mods.Load(files[0], files[1:]...)
	require.NoError(t, err)
	w, err := sim.New(set, sim.Options{Seed: 7})
	require.NoError(t, err)
	t.Cleanup(w.Close)
	return w
}

func layOut(t *testing.T, files ...fs.FS) *layout.Map {
	t.Helper()
	m, err := layout.Of(start(t, files...), files)
	require.NoError(t, err)
	for _, shape := range m.Shapes {
		for _, p := range shape[0] {
			require.True(t, p.X >= 0 && p.Y >= 0 && p.X <= m.Width && p.Y <= m.Height, "%v is off the map", p)
		}
	}
	return m
}

func TestTheModThatLoadsLaterWins(t *testing.T) {
	triangle := func(size int32) geometry.Shape { return geometry.Shape{{{}, {X: size}, {Y: size}}} }
	with := func(files fstest.MapFS, size int32, ids ...string) fstest.MapFS {
		m := &geometry.Map{Width: 9, Height: 9, IDs: ids}
		for range ids {
			m.Shapes = append(m.Shapes, triangle(size))
		}
		file, err := m.Encode()
		require.NoError(t, err)
		files[geometry.FileName] = &fstest.MapFile{Data: file}
		return files
	}
	m := layOut(t, mod("base", "", land+"[province.a]\n[province.b]\n"),
		with(mod("late", `requires = ["early"]`, ""), 5, "B", "gone"), with(mod("early", "", ""), 3, "b", "a"))
	assert.Equal(t, []geometry.Shape{triangle(3), triangle(5)}, m.Shapes)
}

func TestAFileThatCannotBeReadIsAnError(t *testing.T) {
	for _, file := range []*fstest.MapFile{{Data: []byte("junk")}, {Data: []byte("world.toml"), Mode: fs.ModeSymlink}} {
		base := mod("base", "", generated)
		w := start(t, base)
		base[geometry.FileName] = file
		_, err := layout.Of(w, []fs.FS{base})
		assert.ErrorContains(t, err, geometry.FileName+" of the mod base")
	}
}

func TestASaveKeepsItsGeneratedMap(t *testing.T) {
	want := layOut(t, mod("base", "", generated))
	assert.NotContains(t, want.Nodes, true)
	w, _, err := sim.Restore(start(t, mod("base", "", land)).Set(), start(t, mod("base", "", generated)).Snapshot(), sim.Options{})
	require.NoError(t, err)
	defer w.Close()
	got, err := layout.Of(w, nil)
	require.NoError(t, err)
	assert.Equal(t, want, got)
}

func TestAddedProvincesGoInAStrip(t *testing.T) {
	plain := layOut(t, mod("base", "", generated))
	m := layOut(t, mod("base", "", generated+"[province.61]\nneighbors = [\"3\"]\n"))
	assert.Equal(t, append(plain.Nodes, true), m.Nodes)
	for _, shape := range m.Shapes[:60] {
		for _, p := range shape[0] {
			require.Less(t, p.Y, m.Shapes[60][0][24].Y)
		}
	}
}

func TestNodesNeverOverlap(t *testing.T) {
	for name, neighbor := range map[string]func(i int) int{
		"chain": func(i int) int { return i - 1 },
		"star":  func(int) int { return 1 },
		"tree":  func(i int) int { return i / 2 },
		"pairs": func(i int) int { return (i - 1) * (1 - i%2) },
	} {
		for _, n := range []int{1, 2, 6, 300} {
			var text strings.Builder
			for i := 1; i <= n; i++ {
				fmt.Fprintf(&text, "[province.%d]\n", i)
				if j := neighbor(i); j > 0 && j != i {
					fmt.Fprintf(&text, "neighbors = [\"%d\"]\n", j)
				}
			}
			base := mod("base", "", land+text.String())
			m := layOut(t, base)
			require.Equal(t, m, layOut(t, base))
			require.NotContains(t, m.Nodes, false, "numbered provinces are not a generated map")
			for i, a := range m.Shapes {
				for _, b := range m.Shapes[:i] {
					apart := math.Hypot(float64(a[0][0].X-b[0][0].X), float64(a[0][0].Y-b[0][0].Y))
					require.Greater(t, apart, float64(a[0][0].X-a[0][16].X), "%s of %d", name, n)
				}
			}
		}
	}
}

func TestAProvinceWithNoAreaLiesBetweenItsNeighbours(t *testing.T) {
	file, err := (&geometry.Map{Width: 90, Height: 90, IDs: []string{"a", "b", "dot"}, Shapes: []geometry.Shape{
		{{{X: 0, Y: 0}, {X: 40, Y: 50}, {X: 0, Y: 90}}}, {{{X: 90, Y: 0}, {X: 90, Y: 90}, {X: 40, Y: 50}}}, nil,
	}}).Encode()
	require.NoError(t, err)
	files := mod("specks", "", "province = { a = {}, b = {}, dot = { neighbors = ['a', 'b'] } }")
	files[geometry.FileName] = &fstest.MapFile{Data: file}
	m := layOut(t, files)
	assert.Equal(t, geometry.Point{X: 40, Y: 50}, m.Shapes[2][0][0])
	assert.NotContains(t, m.Nodes, true)
}
