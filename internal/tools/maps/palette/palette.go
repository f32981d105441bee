// Package palette chooses the colour of each province of a map, and the legend that
// explains them.
package palette

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/sim"
)

// Color is 0xRRGGBB.
type Color uint32

// The colours that stand for no value.
const (
	Sea     Color = 0xb9d3e6
	Nothing Color = 0xdedad0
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

// Coloring is a way to colour a world. It has Keys or Ticks.
type Coloring struct {
	Title string
	// Colors has one for each province, in the world's order.
	Colors []Color
	// Keys lists every class, the one with most provinces first.
	Keys []Key
	// Ticks label the [Ramp].
	Ticks []Tick
}

// Key is a class of provinces that share a colour.
type Key struct {
	Label     string
	Color     Color
	Provinces int
}

// Of colours w by "owner", by "terrain", or by an expression of a province's scope.
// An error is that of [sim.World.EvalEach], or a terrain's malformed data.color.
func Of(w *sim.World, by string, opts sim.ScriptOptions) (*Coloring, error) {
	values, err := w.EvalEach(defs.ScopeProvince, by, opts)
	if err != nil {
		return nil, err
	}
	c := &Coloring{Title: by, Colors: slices.Repeat([]Color{Sea}, len(values))}
	shown := shownProvinces(w, values)
	if len(values) > 0 && values[0].Kind == sim.NumberValue {
		c.grade(values, shown)
		return c, nil
	}
	return c, c.classify(w, values, shown)
}

// shownProvinces leaves out the sea, unless some of it has a value.
func shownProvinces(w *sim.World, values []sim.Value) []int {
	var land, all []int
	blank := true
	for i, v := range values {
		all = append(all, i)
		if !IsSea(w, sim.ProvinceID(i+1)) {
			land = append(land, i)
		} else if v.Number != 0 || v.Bool || v.ID != "" {
			blank = false
		}
	}
	if blank {
		return land
	}
	return all
}

// IsSea reports whether a province's terrain is sea.
func IsSea(w *sim.World, p sim.ProvinceID) bool {
	terrain := w.Province(p).Terrain
	return terrain != 0 && w.Set().Terrains.Get(terrain).Sea
}

func (c *Coloring) classify(w *sim.World, values []sim.Value, shown []int) error {
	classes := map[sim.Value]int{}
	known := knownIDs(w)
	for _, i := range shown {
		v := values[i]
		class, seen := classes[v]
		if !seen {
			key := Key{Label: v.String(), Color: Nothing}
			if describe := known[v.ID]; v.Kind == sim.IDValue && describe != nil {
				var err error
				if key, err = describe(); err != nil {
					return err
				}
			} else if v.Kind == sim.IDValue {
				key.Color = distinct(len(c.Keys))
			} else if v.Bool {
				key.Color = 0xd1493f
			}
			class, classes[v], c.Keys = len(c.Keys), len(c.Keys), append(c.Keys, key)
		}
		c.Keys[class].Provinces++
		c.Colors[i] = c.Keys[class].Color
	}
	slices.SortStableFunc(c.Keys, func(a, b Key) int { return cmp.Compare(b.Provinces, a.Provinces) })
	return nil
}

// knownIDs describes the countries and terrains, which have names and colours of their own.
func knownIDs(w *sim.World) map[string]func() (Key, error) {
	known := map[string]func() (Key, error){}
	for i := range w.CountryCount() {
		country := w.Country(sim.CountryID(i + 1))
		known[country.ID] = func() (Key, error) {
			return Key{Label: w.Set().Text("country."+country.ID, country.Name), Color: Color(country.Color)}, nil
		}
	}
	for number, t := range w.Set().Terrains.All() {
		known[t.ID] = func() (Key, error) {
			color, err := terrainColor(t.Data, t.Sea, int(number))
			if err != nil {
				err = fmt.Errorf("terrain %s: %w", t.ID, err)
			}
			return Key{Label: w.Set().Text("terrain."+t.ID, t.Name), Color: color}, err
		}
	}
	return known
}

func terrainColor(data json.RawMessage, sea bool, number int) (Color, error) {
	var fields struct{ Color json.RawMessage }
	if len(data) > 0 {
		if err := json.Unmarshal(data, &fields); err != nil {
			return 0, err
		}
	}
	text := string(fields.Color)
	switch {
	case text == "" && sea:
		return Sea.Mix(0x3f74a8, float64(number%4)/5), nil
	case text == "":
		return earths[(number-1)%len(earths)].Mix(distinct(number), min(0.8, float64((number-1)/len(earths))/2)), nil
	case len(text) == len(`"#rrggbb"`) && text[:2] == `"#`:
		if color, err := strconv.ParseUint(text[2:8], 16, 24); err == nil {
			return Color(color), nil
		}
	}
	return 0, fmt.Errorf(`its data.color, %.40s, is not written as "#rrggbb"`, text)
}

// earths are for land terrains that have no colour.
var earths = [...]Color{0xc5d08f, 0xb59f6e, 0x5c9160, 0xe9d69c, 0x8b7d72, 0x76a395, 0xdfe5df, 0xc58a5e}

// distinct returns the nth of many colours, each far in hue from the last.
func distinct(n int) Color {
	wheel := [...]Color{0x5b8fd0, 0xb07cc6, 0xe0706a, 0xecc15c, 0x7dbb6a, 0x58bdb8, 0x5b8fd0}
	hue := n % 600 * 229 % 600
	return wheel[hue/100].Mix(wheel[hue/100+1], float64(hue%100)/100).Mix(0xffffff, float64(n%3)/6)
}
