package modwriter

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/geometry"
	"github.com/cadastre-sim/cadastre/mods"
)

func quiet(string, int, int) {}

// grid returns a province for each cell: sea for "~", land for ".", and land with
// that owner for a letter.
func grid(rows ...string) *atlas.Atlas {
	width := len(rows[0])
	a := &atlas.Atlas{Width: int32(2 * width), Height: int32(2 * len(rows))}
	for i, cell := range strings.Join(rows, "") {
		x, y := int32(i%width*2), int32(i/width*2)
		a.Provinces = append(a.Provinces, atlas.Province{
			ID: strconv.Itoa(i + 1), Sea: cell == '~', Owner: strings.Trim(string(cell), "~."),
			Shape: geometry.Shape{{{X: x, Y: y}, {X: x + 2, Y: y}, {X: x + 2, Y: y + 2}, {X: x, Y: y + 2}}},
		})
		for _, n := range []int{i - width, i - 1} {
			if n >= 0 && (n == i-width || x > 0) {
				a.Provinces[i].Neighbors = append(a.Provinces[i].Neighbors, n)
				a.Provinces[n].Neighbors = append(a.Provinces[n].Neighbors, i)
			}
		}
	}
	return a
}

func plain(width, height int) *atlas.Atlas {
	return grid(slices.Repeat([]string{strings.Repeat(".", width)}, height)...)
}

func written(t *testing.T, a *atlas.Atlas) (Mod, *defs.Set) {
	t.Helper()
	mod, err := Write(filepath.Join(t.TempDir(), "new", "My map"), a, Options{}, quiet)
	require.NoError(t, err)
	set, diagnostics, err := mods.Load(mods.Base(), os.DirFS(mod.Path))
	require.NoError(t, err)
	require.Empty(t, diagnostics)
	return mod, set
}

func TestTextStaysText(t *testing.T) {
	texts := []string{
		"a\"\n[building.x]", `back\slash`, "\x00\x1b[2J\x7f\r", "“curly”\u00a0\u202e\U000e0001", "a.b", "007", "1.5",
		"true", "base:farm", "Málaga #2", "'''", strings.Repeat("x", 250),
	}
	a := plain(len(texts), 1)
	for i, text := range texts {
		a.Provinces[i].ID, a.Provinces[i].Name, a.Provinces[i].Owner = text, text, text
	}
	_, set := written(t, a)
	for i, text := range texts {
		p, owner := set.Provinces[i], strings.TrimSpace(text)
		assert.Equal(t, []string{text, text, owner, owner}, []string{p.ID, p.Name, *p.Owner, set.Countries[i].Name})
	}
}

func TestOwnersGetUniqueIDs(t *testing.T) {
	a := grid("aA.b")
	a.Provinces[3].Owner = strings.Repeat("é", 200)
	mod, set := written(t, a)
	var owners []string
	for _, p := range set.Provinces {
		owners = append(owners, *p.Owner)
	}
	assert.Equal(t, []string{"a", "A_2", "A_2", strings.Repeat("é", longestID)}, owners)
	assert.Len(t, mod.Warnings, 2)
}

func TestSeaTerrains(t *testing.T) {
	a := grid(".~~~")
	a.Provinces[3].Lake = true
	_, set := written(t, a)
	for i, want := range []string{"base:shallows", "base:ocean", "base:lake"} {
		assert.Equal(t, want, set.Terrains.Get(set.Provinces[i+1].Terrain).ID)
	}
}

func TestLargeMapKeepsItsOrderAcrossFiles(t *testing.T) {
	mod, set := written(t, plain(100, 100))
	assert.Equal(t, Mod{ID: "my_map", Path: mod.Path, Provinces: 10_000, Links: 19_800, Countries: 200, Notes: Notes{[]string{}, []string{}, []string{}}}, mod)
	assert.FileExists(t, filepath.Join(mod.Path, "provinces", "0002.toml"))
	sizes := map[string]int{}
	for i, p := range set.Provinces {
		require.Equal(t, strconv.Itoa(i+1), p.ID)
		sizes[*p.Owner]++
	}
	for id, size := range sizes {
		assert.InDelta(t, 50, size, 20, id)
	}
}

func TestRealmsAreConnectedAndAsManyAsAsked(t *testing.T) {
	luck := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		a := plain(1+luck.IntN(12), 1+luck.IntN(12))
		land := []int{0}
		for i := 1; i < len(a.Provinces); i++ {
			if a.Provinces[i].Sea = luck.IntN(3) == 0; !a.Provinces[i].Sea {
				land = append(land, i)
			}
		}
		count := 1 + luck.IntN(len(land))
		realms := growRealms(a, land, count)
		require.Len(t, realms, count)
		for _, realm := range realms {
			require.Len(t, newSurvey(a).pieces(realm), 1)
		}
		p, err := makePolitics(a, Options{Countries: count}, &Notes{})
		require.NoError(t, err)
		for i, owner := range p.owners {
			require.Equal(t, a.Provinces[i].Sea, owner == nobody)
		}
	}
}

func TestIslandsJoinTheNearest(t *testing.T) {
	for wrap, want := range map[bool]int{false: 1, true: 0} {
		p, err := makePolitics(grid("a~.~~~~b~~~."), Options{Wrap: wrap}, &Notes{})
		require.NoError(t, err)
		assert.Equal(t, []int{0, want}, []int{p.owners[2], p.owners[11]})
	}
}

func TestModIDs(t *testing.T) {
	for folder, want := range map[string]string{"Old World-2": "old_world_2", "1444": "map_1444", "Base": "map_base", "世界": "map"} {
		assert.Equal(t, want, idFor(folder))
	}
}

func TestFailureLeavesNothing(t *testing.T) {
	parent := t.TempDir()
	dir, long := filepath.Join(parent, "a", "b"), plain(1, 1)
	long.Provinces[0].ID = strings.Repeat("x", maxKey+1)
	_, err := Write(dir, long, Options{}, quiet)
	require.ErrorContains(t, err, "use shorter IDs")
	_, err = Write(parent, plain(1, 1), Options{}, quiet)
	require.ErrorContains(t, err, "already exists")
	require.Error(t, publish(dir, []file{{"file", nil}, {"file/within", nil}}))
	entries, err := os.ReadDir(parent)
	require.NoError(t, err)
	assert.Empty(t, entries)
}
