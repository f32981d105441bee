package palette

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

func TestColorings(t *testing.T) {
	set, _, err := mods.Load(fstest.MapFS{
		"mod.toml":       {Data: []byte("id = 'base'\nversion = '1'")},
		"locale/de.toml": {Data: []byte("terrain.deep = 'Tiefe'\ncountry.x = 'Ix'\ngood.wool = 'Wolle'")},
		"world.toml": {Data: []byte(`
terrain.land = { name = "Land", data.color = "#112233" }
terrain.deep = { name = "Deep", sea = true, data.color = "#0000ff" }
country.x = { name = "Ex", color = "#e08080" }
good.gold = { name = "Gold", data.color = "#ffd700" }
good.wool = { data.color = "white" }
var.fish = { scope = "province" }
entity.army = { name = "Army" }
province.a = { name = "Aa", owner = "x", development = 2 }
province.b = { development = 22 }
province.c = { terrain = "deep", development = 0, vars.fish = 1 }
province.d = { terrain = "deep", development = 0, vars.fish = 1 }`)},
	})
	require.NoError(t, err)
	set, _ = set.In("de")
	w, err := sim.New(set, sim.Options{})
	require.NoError(t, err)
	defer w.Close()
	for by, want := range map[string]struct {
		colors []Color
		labels []string
	}{
		"owner":                           {[]Color{0xe08080, Nothing, Sea}, []string{"Ix", "none"}},
		"terrain":                         {[]Color{0x112233, 0x112233, 0xff}, []string{"Land", "Tiefe"}},
		"development":                     {[]Color{Ramp(0), Ramp(1), Sea}, []string{"2", "5", "10", "15", "20", "22"}},
		"development < 3":                 {[]Color{0xd1493f, Nothing, Sea}, []string{"true", "false"}},
		"7":                               {[]Color{Ramp(0), Ramp(0), Sea}, []string{"7"}},
		"development + 1":                 {[]Color{Ramp(0), Ramp(1), Sea}, []string{"3", "5", "10", "15", "20", "23"}},
		"terrain.sea":                     {[]Color{Nothing, Nothing, 0xd1493f}, []string{"false", "true"}},
		"fish":                            {[]Color{Ramp(0), Ramp(0), Ramp(1)}, []string{"0", "0.2", "0.4", "0.6", "0.8", "1"}},
		"owner.gold":                      {[]Color{Ramp(0), Missing, Sea}, []string{"0", "none"}},
		"owner.gold * 2 > 5":              {[]Color{Nothing, Missing, Sea}, []string{"false", "none"}},
		"count(owner.provinces)":          {[]Color{Ramp(0), Missing, Sea}, []string{"1", "none"}},
		"owner == none or owner.gold > 5": {[]Color{Nothing, 0xd1493f, Sea}, []string{"false", "true"}},
		"count(world.goods) + year * 0":   {[]Color{Ramp(0), Ramp(0), Sea}, []string{"2"}},
		"none":                            {[]Color{Nothing, Nothing, Sea}, []string{"none"}},
		"best(g in world.goods, 0)":       {[]Color{0xffd700, 0xffd700, Sea}, []string{"Gold"}},
		"best(g in world.goods where g != gold, 0)": {[]Color{distinct(1), distinct(1), Sea}, []string{"Wolle"}},
		`province("a")`: {[]Color{distinct(0), distinct(0), Sea}, []string{"Aa"}},
		"this":          {[]Color{distinct(0), distinct(1), distinct(2)}, []string{"Aa", "b", "c", "d"}},
	} {
		c, err := Of(w, by, sim.ScriptOptions{})
		require.NoError(t, err, by)
		var labels []string
		for _, key := range c.Keys {
			labels = append(labels, key.Label)
		}
		for _, tick := range c.Ticks {
			labels = append(labels, tick.Label)
		}
		assert.Equal(t, want.colors, c.Colors[:3], by)
		for i, key := range c.KeyOf {
			if key != NoKey {
				assert.Equal(t, c.Keys[key].Color, c.Colors[i], by)
			}
		}
		assert.Equal(t, want.labels, labels, by)
	}
	c, err := Of(w, "(development - 12) * 90000000 * 90000000", sim.ScriptOptions{})
	require.NoError(t, err)
	assert.Equal(t, []Color{Ramp(0), Ramp(1), Sea, Sea}, c.Colors, "the whole range of numbers")

	require.NoError(t, w.Exec("spawn(army)", sim.ScriptOptions{}))
	c, err = Of(w, `army("1")`, sim.ScriptOptions{})
	require.NoError(t, err)
	assert.Equal(t, "Army 1", c.Keys[0].Label)
	assert.Equal(t, "base:army/1", c.Keys[0].ID)
	assert.Equal(t, []int{0, 0, NoKey, NoKey}, c.KeyOf)
}

func TestLandWithNoValueIsOffTheRamp(t *testing.T) {
	set, _, err := mods.Load(fstest.MapFS{
		"mod.toml": {Data: []byte("id = 'base'\nversion = '1'")},
		"world.toml": {Data: []byte(`terrain.land = {}
good.gold = {}
country = { x.goods.gold = 5, y.goods.gold = 9 }
province = { a.owner = "x", b.owner = "y", c = {} }`)},
	})
	require.NoError(t, err)
	w, err := sim.New(set, sim.Options{})
	require.NoError(t, err)
	defer w.Close()
	c, err := Of(w, "min(owner.gold, 100)", sim.ScriptOptions{})
	require.NoError(t, err)
	assert.Equal(t, []Color{Ramp(0), Ramp(1), Missing}, c.Colors)
	assert.Equal(t, []*fixed.Num{new(5 * fixed.One), new(9 * fixed.One), nil}, c.Numbers)
	assert.Equal(t, &Key{Label: "none", Color: Missing, Provinces: 1}, c.Missing)
}

func TestAStatShowsAtSeaOnlyIfItVariesMoreThere(t *testing.T) {
	set, _, err := mods.Load(fstest.MapFS{
		"mod.toml": {Data: []byte("id = 'base'\nversion = '1'")},
		"world.toml": {Data: []byte(`terrain = { land = {}, deep.sea = true }
var.spill = { scope = "province" }
stat = { calm.base = "development + spill", catch.base = "1 + spill" }
[province]
a = { terrain = "land", development = 1 }
b = { terrain = "land", development = 2 }
c = { terrain = "deep", development = 0, vars.spill = -9 }
d = { terrain = "deep", development = 0 }
e = { terrain = "deep", development = 0 }`)},
	})
	require.NoError(t, err)
	w, err := sim.New(set, sim.Options{})
	require.NoError(t, err)
	defer w.Close()
	for by, lowest := range map[string]string{
		"calm": "1", "catch": "-8", "development + spill": "-9", "if(terrain.sea, calm, 3)": "-9",
	} {
		c, err := Of(w, by, sim.ScriptOptions{})
		require.NoError(t, err, by)
		assert.Equal(t, lowest, c.Ticks[0].Label, by)
		assert.Equal(t, by == "calm", c.Colors[2] == Sea, by)
	}
}

func TestTicksAreShortAndNeverRepeat(t *testing.T) {
	texts := func(r extent) (texts []string) {
		for _, tick := range r.ticks() {
			texts = append(texts, tick.Text)
		}
		return texts
	}
	for r, want := range map[extent]string{
		{fixed.One, fixed.One + 2}:                       "1 1.00001 1.00002",
		{fixed.One / 4, 1_234_567 * fixed.One}:           "0.25 200k 400k 600k 800k 1M 1.23M",
		{1_000_000 * fixed.One, 1_000_000*fixed.One + 1}: "1M 1000000.00001",
		{math.MinInt64, math.MaxInt64}:                   "-92.2T -50T 0 50T 92.2T",
	} {
		assert.Equal(t, want, strings.Join(texts(r), " "))
	}
	luck := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		low := fixed.Num(int64(luck.Uint64()) >> (1 + luck.IntN(63)))
		got := texts(extent{low, low + 1 + fixed.Num(luck.Int64()>>(2+luck.IntN(61)))})
		require.Len(t, slices.Compact(slices.Clone(got)), len(got), got)
	}
}

func TestAMalformedTerrainColorIsAnError(t *testing.T) {
	for _, color := range []string{`"green"`, `"#12345g"`, `"#123"`, `5`} {
		_, err := definitionKey(&defs.Set{}, defs.KindTerrain, &defs.Header{Data: []byte(`{"color":` + color + `}`)}, 1)
		assert.ErrorContains(t, err, color)
	}
}

func TestImpassableLandIsPlainUnlessAskedAbout(t *testing.T) {
	set, _, err := mods.Load(fstest.MapFS{
		"mod.toml": {Data: []byte("id = 'base'\nversion = '1'")},
		"world.toml": {Data: []byte(`
terrain.land = { data.color = "#112233" }
terrain.sands = { passable = false, data.color = "#445566" }
terrain.mere = { passable = false, sea = true, data.color = "#0000ff" }
country.x = { color = "#e08080" }
province = { a.owner = "x", b = {}, c.terrain = "sands", d.terrain = "mere" }`)},
	})
	require.NoError(t, err)
	w, err := sim.New(set, sim.Options{})
	require.NoError(t, err)
	defer w.Close()
	for by, want := range map[string][]Color{
		"owner":   {0xe08080, Nothing, Waste, Sea},
		"terrain": {0x112233, 0x112233, 0x445566, 0xff},
	} {
		c, err := Of(w, by, sim.ScriptOptions{})
		require.NoError(t, err)
		assert.Equal(t, want, c.Colors, by)
	}
}
