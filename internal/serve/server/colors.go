package server

import (
	"context"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/palette"
	"github.com/cadastre-sim/cadastre/sim"
)

const rampStops = 17

type colorQuery struct {
	By string `query:"by" default:"owner" maxLength:"4096" doc:"owner, terrain, or any expression of a province."`
	At moment `query:"tick"`
}

type coloring struct {
	Tick    int64           `json:"tick"`
	Title   string          `json:"title"`
	Colors  []palette.Color `json:"colors" doc:"0xRRGGBB for each province, in the world's order."`
	Keys    []legendKey     `json:"keys" doc:"The classes, largest first; empty for a ramp."`
	Ticks   []rampLabel     `json:"ticks" doc:"Labels along the ramp; empty for classes."`
	Ramp    []string        `json:"ramp" doc:"Evenly spaced colours, from the lowest number to the highest."`
	KeyOf   []int           `json:"key_of" doc:"Each province's index in keys; -1 for plain sea or impassable land, and on a ramp."`
	Numbers []*fixed.Num    `json:"numbers" doc:"Each province's number; null for plain sea or impassable land, or no value. Empty unless the expression is a number."`
	Missing *legendKey      `json:"missing,omitempty" doc:"Beside a ramp, the provinces with no value, such as unowned land under owner.gold."`
}

type legendKey struct {
	Label     string `json:"label"`
	Color     string `json:"color"`
	ID        string `json:"id,omitempty" doc:"That of the holder or the definition which label names."`
	Provinces int    `json:"provinces"`
}

func legendKeyOf(key palette.Key) legendKey {
	return legendKey{key.Label, key.Color.String(), key.ID, key.Provinces}
}

type rampLabel struct {
	Label string  `json:"label"`
	At    float64 `json:"at" doc:"From 0 to 1."`
	Text  string  `json:"text" doc:"A short form of label to display, which no other tick has."`
}

func (s *server) colors(ctx context.Context, in *colorQuery) (coloring, error) {
	r := coloring{Colors: []palette.Color{}, Keys: []legendKey{}, Ticks: []rampLabel{}, KeyOf: []int{}, Numbers: []*fixed.Num{}}
	c, err := read(ctx, s, in.At, func(w *sim.World) (*palette.Coloring, error) {
		r.Tick = w.Ticks()
		c, err := palette.Of(w, in.By, bounded(in.By))
		return c, scriptProblem(in.By, err)
	})
	if err != nil {
		return r, err
	}
	r.Title, r.Colors = c.Title, append(r.Colors, c.Colors...)
	r.KeyOf, r.Numbers = append(r.KeyOf, c.KeyOf...), append(r.Numbers, c.Numbers...)
	if c.Missing != nil {
		r.Missing = new(legendKeyOf(*c.Missing))
	}
	for _, key := range c.Keys {
		r.Keys = append(r.Keys, legendKeyOf(key))
	}
	for _, tick := range c.Ticks {
		r.Ticks = append(r.Ticks, rampLabel(tick))
	}
	for i := range rampStops {
		r.Ramp = append(r.Ramp, palette.Ramp(float64(i)/(rampStops-1)).String())
	}
	return r, nil
}
