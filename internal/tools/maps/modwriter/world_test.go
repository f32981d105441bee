package modwriter

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
	"github.com/cadastre-sim/cadastre/mods"
)

// terrainsOf returns the ID of each province's terrain, or "" where the seed chooses.
func terrainsOf(set *defs.Set) (ids []string) {
	for _, p := range set.Provinces {
		id := ""
		if p.Terrain != 0 {
			id = set.Terrains.Get(p.Terrain).ID
		}
		ids = append(ids, id)
	}
	return ids
}

func TestImpassableLandIsNoBridge(t *testing.T) {
	// By land the third province is nearer to A, but only over the second.
	a := grid("A.......B")
	a.Provinces[1].Impassable, a.Provinces[1].Owner = true, "C"
	p, err := makePolitics(a, Options{}, &Notes{})
	require.NoError(t, err)
	assert.Equal(t, []int{0, nobody, 1, 1, 1, 1, 1, 1, 1}, p.owners)

	a = grid(".......")
	a.Provinces[2].Impassable = true
	p, err = makePolitics(a, Options{Countries: 2}, &Notes{})
	require.NoError(t, err)
	assert.Equal(t, []int{0, 0, nobody, 1, 1, 1, 1}, p.owners)
}

func TestSettledLandStaysUnownedAndLand(t *testing.T) {
	a := grid("A..~~~B")
	a.Settled, a.Countries = true, []atlas.Country{{ID: "A", Name: "Alpha", Color: "#c80a0a"}, {ID: "Z"}}
	a.Provinces[2].Impassable, a.Provinces[3].Lake, a.Provinces[4].Impassable = true, true, true
	mod, set := written(t, a)
	assert.Equal(t, []string{"", "base:plains", "base:wasteland", "base:lake", "my_map:impassable_sea", "base:shallows", ""}, terrainsOf(set))
	assert.Nil(t, set.Provinces[1].Owner)
	assert.Equal(t, []int{2, 3, 1}, []int{mod.Countries, mod.Impassable, mod.Unowned})
	assert.Equal(t, "Alpha", set.Countries[0].Name)
	assert.Equal(t, []string{`countries that own no land: 1, the first being "Z"`}, mod.PassedOver)
	assert.Empty(t, mod.Warnings)

	p, err := makePolitics(a, Options{Countries: 1}, &Notes{})
	require.NoError(t, err)
	assert.Equal(t, []int{0, 0, nobody, nobody, nobody, nobody, 0}, p.owners)
}

func TestTerrainWords(t *testing.T) {
	words := []string{"Woods", "jungle", "JUNGLE", "Forêt", "gold", "5", "森林", "雪", "ocean", "Lakes", "impassable_mountains", "if"}
	a := plain(len(words), 1)
	for i, word := range words {
		a.Provinces[i].Terrain = word
	}
	_, set := written(t, a)
	assert.Equal(t, "base:forest jungle jungle foret terrain_gold terrain_5 terrain_other terrain_other_2 base:ocean base:lake base:wasteland terrain_if",
		strings.ReplaceAll(strings.Join(terrainsOf(set), " "), "my_map:", ""))
	assert.Zero(t, set.Terrains.Get(set.Provinces[1].Terrain).Weight)
	assert.False(t, a.Provinces[8].Sea, "the atlas is left as it was")

	a = plain(maxTerrains+1, 1)
	for i := range a.Provinces {
		a.Provinces[i].Terrain = strconv.Itoa(i)
	}
	_, err := Write(filepath.Join(t.TempDir(), "m"), a, Options{}, quiet)
	assert.ErrorContains(t, err, "over 1000 terrains")
}

func TestWiden(t *testing.T) {
	assert.Equal(t, "(terrain == hills or terrain.like == hills) and (n.terrain != hills and n.terrain.like != hills) or terrain == marsh",
		widen("terrain == hills and n.terrain != hills or terrain == marsh", map[string]bool{"hills": true}))
}

func TestAWholeWorldOfOddNamesPassesTheCheck(t *testing.T) {
	texts := []string{"a\"\n[building.x]", "{owner} {", "\x00\x1b", "a.b", "a.b.name", "007", "kent", "KENT", "area", "tax", "population", strings.Repeat("9", 300) + "x"}
	a := plain(len(texts), 1)
	a.Settled, a.Vars = true, texts
	for i, text := range texts {
		names := atlas.Names{"en": text, "de": "de " + text, "pt_br": "pt", "pt-BR": "pt", "../x": "lost"}
		p := &a.Provinces[i]
		p.Owner, p.Terrain, p.Names, p.Vars = text, text, names, make([]fixed.Num, len(texts))
		p.Vars[i] = -fixed.One / 2
		a.Countries = append(a.Countries, atlas.Country{ID: text, Names: names})
		a.Areas = append(a.Areas, atlas.Group{ID: text, Names: names, Provinces: []int{i}})
		a.Regions = append(a.Regions, atlas.Group{ID: text, Provinces: []int{i}, Areas: []int{i}})
	}
	mod, set := written(t, a)
	german, _ := set.In("de")
	for i, text := range texts {
		assert.Equal(t, []string{text, text}, []string{set.Provinces[i].Name, set.Countries[i].Name})
		assert.Equal(t, "de "+text, german.Text("province."+set.Provinces[i].ID, ""))
	}
	assert.Equal(t, "de {owner} {", german.Text("country.{owner} {", ""))
	assert.FileExists(t, filepath.Join(mod.Path, "locale", "pt-BR.toml"))
	assert.Equal(t, []string{`names in unknown languages: 1, the first being "../x"`}, mod.PassedOver)

	all, err := mods.Expansion("all")
	require.NoError(t, err)
	assert.Empty(t, mods.Check(mods.Base(), append(all, os.DirFS(mod.Path))...).Diagnostics)
}
