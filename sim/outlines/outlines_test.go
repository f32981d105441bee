package outlines_test

import (
	"fmt"
	"image"
	"io/fs"
	"log"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/geometry"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
	"github.com/cadastre-sim/cadastre/sim/outlines"
)

func ExampleOf() {
	set, _, err := mods.Load(mods.Base())
	if err != nil {
		log.Fatal(err)
	}
	w, err := sim.New(set, sim.Options{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}

	drawn, err := outlines.Of(w, mods.Base())
	if err != nil {
		log.Fatal(err)
	}
	defer w.Close()
	first := drawn.Shapes[0]
	fmt.Println(len(drawn.Shapes) == w.ProvinceCount(), len(first.Rings), first.Node)
	// Output: true 1 false
}

func TestShapesComeFromTheWorldsOwnMods(t *testing.T) {
	triangle := geometry.Shape{{{X: 0, Y: 0}, {X: 9000, Y: 0}, {X: 0, Y: 8000}}}
	data, err := (&geometry.Map{Width: 9000, Height: 8000, IDs: []string{"p4", "p3", "p2"}, Shapes: []geometry.Shape{triangle, triangle, triangle}}).Encode()
	require.NoError(t, err)
	base, atlas := testgames.Game("crown"), testgames.Mod("atlas", "")
	atlas[geometry.FileName] = &fstest.MapFile{Data: data}
	set, _, err := mods.Load(base, atlas)
	require.NoError(t, err)
	w, err := sim.New(set, sim.Options{})
	require.NoError(t, err)
	defer w.Close()

	drawn, err := outlines.Of(w, base, atlas)
	require.NoError(t, err)
	require.Len(t, drawn.Shapes, 5)
	assert.Equal(t, outlines.Shape{Rings: [][]image.Point{{{0, 0}, {9000, 0}, {0, 8000}}}}, drawn.Shapes[1])
	assert.True(t, drawn.Shapes[0].Node)
	assert.Equal(t, 9000, drawn.Width)

	damaged := testgames.Mod("atlas", "")
	damaged[geometry.FileName] = &fstest.MapFile{Data: data[:len(data)-1]}
	for want, more := range map[string][]fs.FS{`those given are ["crown"]`: nil, "nil": {nil}, "damaged": {damaged}} {
		_, err = outlines.Of(w, base, more...)
		require.ErrorContains(t, err, want)
	}
}
