// Package palette chooses the colour of each province of a map, and the legend that
// explains them.
package palette

import (
	"fmt"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/front/private"
	"github.com/cadastre-sim/cadastre/sim"
)

// Color is 0xRRGGBB.
type Color uint32

// The colours that stand for no value.
const (
	Sea     Color = 0xb9d3e6
	Nothing Color = 0xdedad0
	// Waste is for impassable land.
	Waste Color = 0x8f8a82
	// Missing is for a number or a boolean that was read through none.
	Missing Color = 0xaeaca8
)

// RGBA makes Color an opaque [image/color.Color].
func (c Color) RGBA() (r, g, b, a uint32) {
	return uint32(c>>16&255) * 257, uint32(c>>8&255) * 257, uint32(c&255) * 257, 0xffff
}

// String returns "#rrggbb".
func (c Color) String() string { return fmt.Sprintf("#%06x", uint32(c)) }

// Mix returns the colour that lies a share of the way from c to other.
func (c Color) Mix(other Color, share float64) (mixed Color) {
	for shift := 0; shift < 24; shift += 8 {
		from, to := float64(c>>shift&255), float64(other>>shift&255)
		mixed |= Color(from+(to-from)*share+0.5) << shift
	}
	return mixed
}

// NoKey is in [Coloring.KeyOf] for plain sea or impassable land, and for every province of a ramp.
const NoKey = -1

// Coloring is a way to colour a world. It has Keys or Ticks.
type Coloring struct {
	Title string
	// Colors has one for each province, in the world's order, and KeyOf its index in Keys.
	Colors []Color
	KeyOf  []int
	// Numbers has each province's value, or nil for a plain colour or no value. It is empty
	// unless the expression is a number.
	Numbers []*fixed.Num
	// Keys lists every class, the one with most provinces first.
	Keys []Key
	// Ticks label the [Ramp].
	Ticks []Tick
	// Missing, unless it is nil, is the class of the provinces that have no place on the ramp.
	Missing *Key
}

// Key is a class of provinces that share a colour.
type Key struct {
	// Label is a name to display. ID is empty unless the value is a holder or a definition.
	Label, ID string
	Color     Color
	Provinces int
}

// Of colours w by "owner", by "terrain", or by an expression of a province's scope.
// An error is that of [private.World.Survey], or a terrain's malformed data.color.
func Of(w *sim.World, by string, opts sim.ScriptOptions) (*Coloring, error) {
	data, typ, err := private.Of(w).Survey(defs.ScopeProvince, by, opts)
	if err != nil {
		return nil, err
	}
	c := &Coloring{Title: by, Colors: slices.Repeat([]Color{Sea}, len(data)), KeyOf: slices.Repeat([]int{NoKey}, len(data))}
	for i := range data {
		if isWaste(w, sim.ProvinceID(i+1)) {
			c.Colors[i] = Waste
		}
	}
	shown := shownProvinces(w, by, data)
	if typ.Form == defs.TypeNumber && c.grade(data, shown) {
		return c, nil
	}
	return c, c.classify(w, typ, data, shown)
}
