package genesis

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/worldgen"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// redraws bounds the search for a colour that is not taken.
const redraws = 16

// country is one that has yet to go in the snapshot.
type country struct {
	ID, Name string
	Color    uint32
	declared *defs.Country
}

func (b *builder) addCountries(generated int) error {
	var countries []*country
	b.countries = make(map[string]uint32, generated+len(b.set.Countries))
	silent := &defs.Country{AI: true}
	add := func(id, name string) {
		countries = append(countries, &country{ID: id, Name: name, declared: silent})
		b.countries[ident.Fold(id)] = uint32(len(countries))
	}
	for i := range generated {
		tongue := b.tongue(uint32(i + 1))
		add(ident.GeneratedCountry(i+1), b.namer.Name(tongue, tongue.At(0)))
	}
	for i, declared := range b.set.Countries {
		if b.countries[ident.Fold(declared.ID)] == 0 {
			add(declared.ID, declared.ID)
		}
		countries[b.countries[ident.Fold(declared.ID)]-1].declared = &b.set.Countries[i]
	}
	paint(slices.Clone(countries), generated)
	for _, c := range countries {
		if err := b.addCountry(c); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) addCountry(c *country) error {
	t, declared := b.world.Countries(), c.declared
	if declared.Color != "" {
		digits, marked := strings.CutPrefix(declared.Color, "#")
		color, err := strconv.ParseUint(digits, 16, 24)
		if err != nil || !marked || len(digits) != 6 {
			return fmt.Errorf("country %q: the color %q is not written as \"#rrggbb\"", c.ID, declared.Color)
		}
		c.Color = uint32(color)
	}
	stock := declared.Goods
	if stock == nil && b.set.Generate != nil {
		stock = b.set.Generate.Goods
	}
	t.Rows++
	t.Column(snapshot.ID).SetText(t.Rows, c.ID)
	t.Column(snapshot.Name).SetText(t.Rows, cmp.Or(declared.Name, c.Name))
	t.Column(snapshot.Colors).Set(t.Rows, int64(c.Color))
	t.Column(snapshot.AI).Set(t.Rows, snapshot.Bit(declared.AI))
	b.put(t.Column(snapshot.Stocks), t.Rows, b.goods(stock))
	b.put(t.Column(snapshot.Modifiers), t.Rows, b.modifiers(declared.Modifiers))
	b.put(t.Column(snapshot.Vars), t.Rows, b.vars(declared.Vars))
	b.startWith(t, declared.Has, declared.Values)
	return nil
}

// tongue returns the style of names in a generated country, or at sea for 0.
func (b *builder) tongue(country uint32) worldgen.Dice {
	return b.dice.For("tongue").At(uint64(country))
}

// paint gives each country a colour of its own. Generated countries with near
// numbers are near each other, so their hues step round by the golden angle.
func paint(order []*country, generated int) {
	slices.SortFunc(order[generated:], func(a, b *country) int { return cmp.Compare(ident.Fold(a.ID), ident.Fold(b.ID)) })
	taken := make(map[uint32]bool, len(order))
	for i, c := range order {
		// A country looks the same in every game, so the seed has no part in this.
		dice := worldgen.Dice(0).For(ident.Fold(c.ID))
		hue := dice.Below(worldgen.Hues)
		if i < generated {
			hue = uint64(i) * worldgen.GoldenAngle % worldgen.Hues
		}
		c.Color = worldgen.SoftColor(hue, dice)
		for try := uint64(2); taken[c.Color] && try < redraws; try++ {
			c.Color = worldgen.SoftColor(dice.At(try).Below(worldgen.Hues), dice.At(try))
		}
		taken[c.Color] = true
	}
}
