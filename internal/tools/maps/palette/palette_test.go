package palette

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

func TestColorings(t *testing.T) {
	set, _, err := mods.Load(fstest.MapFS{
		"mod.toml":       {Data: []byte("id = 'base'\nversion = '1'")},
		"locale/de.toml": {Data: []byte("terrain.deep = 'Tiefe'\ncountry.x = 'Ix'")},
		"world.toml": {Data: []byte(`
terrain.land = { name = "Land", data.color = "#112233" }
terrain.deep = { name = "Deep", sea = true, data.color = "#0000ff" }
country.x = { name = "Ex", color = "#e08080" }
province.a = { owner = "x", development = 2 }
province.b = { development = 22 }
province.c = { terrain = "deep", development = 0 }`)},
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
		"owner":           {[]Color{0xe08080, Nothing, Sea}, []string{"Ix", "none"}},
		"terrain":         {[]Color{0x112233, 0x112233, 0xff}, []string{"Land", "Tiefe"}},
		"development":     {[]Color{Ramp(0), Ramp(1), Sea}, []string{"2", "5", "10", "15", "20", "22"}},
		"development < 3": {[]Color{0xd1493f, Nothing, 0xd1493f}, []string{"true", "false"}},
		"7":               {[]Color{Ramp(0), Ramp(0), Ramp(0)}, []string{"7"}},
		"this":            {[]Color{distinct(0), distinct(1), distinct(2)}, []string{"a", "b", "c"}},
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
		assert.Equal(t, want.colors, c.Colors, by)
		assert.Equal(t, want.labels, labels, by)
	}
	c, err := Of(w, "(development - 12) * 90000000 * 90000000", sim.ScriptOptions{})
	require.NoError(t, err)
	assert.Equal(t, []Color{Ramp(0), Ramp(1), Ramp(0)}, c.Colors, "the whole range of numbers")
}

func TestAMalformedTerrainColorIsAnError(t *testing.T) {
	for _, color := range []string{`"green"`, `"#12345g"`, `"#123"`, `5`} {
		_, err := terrainColor([]byte(`{"color":`+color+`}`), false, 1)
		assert.ErrorContains(t, err, color)
	}
}
