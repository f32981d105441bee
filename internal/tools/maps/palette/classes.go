package palette

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/zeebo/xxh3"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/sim"
)

// classify gives each value a key, the commonest first.
func (c *Coloring) classify(w *sim.World, typ defs.Type, data []sim.Datum, shown []int) error {
	counts := map[sim.Datum]int{}
	var classes []sim.Datum
	for _, i := range shown {
		if counts[data[i]]++; counts[data[i]] == 1 {
			classes = append(classes, data[i])
		}
	}
	slices.SortStableFunc(classes, func(a, b sim.Datum) int { return cmp.Compare(counts[b], counts[a]) })
	var headers []defs.Header
	if typ.Form == defs.TypeDefinition && typ.Kind != "" {
		headers = w.Set().Headers(typ.Kind)
	}
	places := make(map[sim.Datum]int, len(classes))
	for place, d := range classes {
		key, err := keyOf(w, d, headers)
		if err != nil {
			return err
		}
		key.Provinces, places[d] = counts[d], place
		c.Keys = append(c.Keys, key)
	}
	for _, i := range shown {
		c.KeyOf[i] = places[data[i]]
		c.Colors[i] = c.Keys[c.KeyOf[i]].Color
	}
	return nil
}

// keyOf names and colours a value. The colour depends on the value alone, so it holds as
// time passes. headers are those of a definition's kind.
func keyOf(w *sim.World, d sim.Datum, headers []defs.Header) (Key, error) {
	v := w.Show(d)
	key := Key{Label: v.String(), ID: v.ID, Color: Nothing}
	switch h := d.Holder(); {
	case d == sim.Datum{}:
		key.Color = Missing
	case v.Kind == sim.NumberValue:
		key.Color = Ramp(0)
	case v.Bool:
		key.Color = 0xd1493f
	case v.Kind != sim.IDValue:
	case d.Definition() != 0:
		return definitionKey(w.Set(), d.Type().Kind, &headers[d.Definition()-1], int(d.Definition()))
	case h.Country != 0:
		key.Label, key.Color = report.NameOf(w, h), Color(w.Country(h.Country).Color)
	case h.Province != 0:
		key.Label, key.Color = report.NameOf(w, h), distinct(int(h.Province-1))
	case h != sim.Holder{}:
		key.Label, key.Color = w.EntityName(h.Entity), distinct(int(xxh3.HashString(v.ID)%600))
	}
	return key, nil
}

func definitionKey(set *defs.Set, kind defs.Kind, h *defs.Header, number int) (Key, error) {
	key := Key{Label: set.Text(string(kind)+"."+h.ID, h.Name), ID: h.ID, Color: distinct(number - 1)}
	color, found, err := dataColor(h.Data)
	switch {
	case found:
		key.Color = color
	case kind != defs.KindTerrain:
		// The data of other kinds is free, and its color may be meant for another program.
	case err != nil:
		return key, fmt.Errorf("terrain %s: %w", h.ID, err)
	case set.Terrains.Get(defs.TerrainID(number)).Sea:
		key.Color = Sea.Mix(0x3f74a8, float64(number%4)/5)
	default:
		key.Color = earths[(number-1)%len(earths)].Mix(distinct(number), min(0.8, float64((number-1)/len(earths))/2))
	}
	return key, nil
}

// dataColor reads a definition's data.color.
func dataColor(data json.RawMessage) (color Color, found bool, err error) {
	var fields struct{ Color json.RawMessage }
	if len(data) > 0 {
		if err := json.Unmarshal(data, &fields); err != nil {
			return 0, false, err
		}
	}
	text := string(fields.Color)
	if text == "" {
		return 0, false, nil
	}
	if len(text) == len(`"#rrggbb"`) && text[:2] == `"#` {
		if color, err := strconv.ParseUint(text[2:8], 16, 24); err == nil {
			return Color(color), true, nil
		}
	}
	return 0, false, fmt.Errorf(`its data.color, %.40s, is not written as "#rrggbb"`, text)
}

// earths are for land terrains that have no colour.
var earths = [...]Color{0xc5d08f, 0xb59f6e, 0x5c9160, 0xe9d69c, 0x8b7d72, 0x76a395, 0xdfe5df, 0xc58a5e}

// distinct returns the nth of many colours, each far in hue from the last.
func distinct(n int) Color {
	wheel := [...]Color{0x5b8fd0, 0xb07cc6, 0xe0706a, 0xecc15c, 0x7dbb6a, 0x58bdb8, 0x5b8fd0}
	hue := n % 600 * 229 % 600
	return wheel[hue/100].Mix(wheel[hue/100+1], float64(hue%100)/100).Mix(0xffffff, float64(n%3)/6)
}
