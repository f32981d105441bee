// Package outlines gives every province of a world a shape, for a game that draws its own map.
//
// A shape comes from a mod's map.geometry, or else from the generated map. A province
// with neither gets a disc. The simulation never reads any of this.
package outlines

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"slices"

	"github.com/cadastre-sim/cadastre/internal/load/manifest"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/layout"
	"github.com/cadastre-sim/cadastre/sim"
)

// Map is the shapes of a world's provinces, within 0 to Width and 0 to Height. X grows to the right and Y downward.
type Map struct {
	Width, Height int
	// Shapes has that of the province with the number i+1 at index i.
	Shapes []Shape
}

// Shape is what lies inside an odd number of its rings, so holes and islands need no marking.
type Shape struct {
	// Rings are closed: the last point joins the first, and is not a repeat of it.
	Rings [][]image.Point
	// Node says that the province has no geometry, and is a disc to draw with lines to its neighbours.
	Node bool
}

// Of lays out w. A set of definitions keeps no geometry, so it takes the base game and the mods
// that w's set was loaded from; to leave one out is an error. Keep the result: play never changes it.
func Of(w *sim.World, base fs.FS, more ...fs.FS) (*Map, error) {
	mods := append([]fs.FS{base}, more...)
	if err := checkMods(w, mods); err != nil {
		return nil, err
	}
	laid, err := layout.Of(w, mods)
	if err != nil {
		return nil, err
	}
	m := &Map{int(laid.Width), int(laid.Height), make([]Shape, len(laid.Shapes))}
	for i, shape := range laid.Shapes {
		rings := make([][]image.Point, len(shape))
		for j, ring := range shape {
			rings[j] = make([]image.Point, len(ring))
			for k, p := range ring {
				rings[j][k] = image.Pt(int(p.X), int(p.Y))
			}
		}
		m.Shapes[i] = Shape{rings, laid.Nodes[i]}
	}
	return m, nil
}

// checkMods returns an error unless mods are those of w, in any order.
func checkMods(w *sim.World, mods []fs.FS) error {
	if w == nil || slices.Contains(mods, nil) {
		return errors.New("outlines: the world or a mod is nil")
	}
	var given, loaded []string
	for _, mod := range mods {
		given = append(given, manifest.Summarize(mod).ID)
	}
	for _, mod := range w.Set().Mods {
		loaded = append(loaded, mod.ID)
	}
	if !slices.Equal(slices.Sorted(slices.Values(given)), slices.Sorted(slices.Values(loaded))) {
		return fmt.Errorf("outlines: the world plays by the mods %q, but those given are %q", loaded, given)
	}
	return nil
}
