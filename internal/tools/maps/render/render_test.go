package render_test

import (
	"image/color"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/geometry"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/layout"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/palette"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/render"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

func TestFillsHolesAndBorders(t *testing.T) {
	set, _, err := mods.Load(fstest.MapFS{
		"mod.toml": {Data: []byte("id = 'base'\nversion = '1'")},
		"world.toml": {Data: []byte(`terrain.land = {}
country = { x.color = "#e08080", y.color = "#80e080" }
province = { a.owner = "x", b.owner = "x", c.owner = "y" }`)},
	})
	require.NoError(t, err)
	w, err := sim.New(set, sim.Options{})
	require.NoError(t, err)
	defer w.Close()
	square := func(x, y, side int32) geometry.Ring {
		return geometry.Ring{{X: x, Y: y}, {X: x + side, Y: y}, {X: x + side, Y: y + side}, {X: x, Y: y + side}}
	}
	m := &layout.Map{Nodes: make([]bool, 3), Map: geometry.Map{Width: 30, Height: 10, Shapes: []geometry.Shape{
		{square(0, 0, 10), square(2, 2, 2)}, {square(10, 0, 10)}, {square(20, 0, 10)},
	}}}
	colors, err := palette.Of(w, "owner", sim.ScriptOptions{})
	require.NoError(t, err)
	picture, err := render.Picture(w, m, colors, 600)
	require.NoError(t, err)

	for y := 2; y < 198; y++ { // across the seams between bands
		require.Equal(t, color.RGBA{0xe0, 0x80, 0x80, 255}, picture.At(300, y))
		require.Equal(t, color.RGBA{0x80, 0xe0, 0x80, 255}, picture.At(500, y))
	}
	assert.Equal(t, color.RGBAModel.Convert(palette.Sea), picture.At(60, 60), "the hole")
	assert.Less(t, picture.RGBAAt(199, 100).R, picture.RGBAAt(190, 100).R, "a province's border shows")
	assert.Less(t, picture.RGBAAt(399, 100).R, picture.RGBAAt(199, 100).R, "a country's is darker")
}
