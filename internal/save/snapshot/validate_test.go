package snapshot

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
)

func holder(scope defs.Scope, row int64) Value { return Value{Holder, uint32(scope), row} }

// possible has what looks odd but is allowed: holdings out of order, and two
// constructions, and two choices, for one holder.
func possible() *World {
	w := New()
	w.Date, w.Tick, w.Mods = 10, 10, []Mod{{"a", "1.0.0"}}
	c, p := w.Countries(), w.Provinces()
	c.Rows, p.Rows = 1, 3
	c.Column(ID).SetText(1, "red")
	c.Column(Colors).Set(1, 0xffffff)
	c.Column(Stocks).Add(1, w.Name("a:gold"), -1)
	c.Column(Modifiers).Add(1, w.Name("a:calm"), 1)
	for i, id := range []string{"red", "é", "É"} {
		p.Column(ID).SetText(i+1, id)
	}
	for _, border := range [][2]int{{1, 2}, {1, 3}, {2, 1}, {3, 1}} {
		p.Column(Neighbors).Add(border[0], int64(border[1]))
	}
	p.Column(Buildings).Add(1, w.Name("a:mill"), defs.MaxLevel)
	p.Column(Buildings).Add(1, w.Name("a:farm"), 1)
	p.Column(Modifiers).Add(2, w.Name("a:plague"), defs.MaxLevel, defs.MaxDays)
	w.Own(Constructions).Add(1, 3, w.Name("a:mill"), 1)
	w.Own(Constructions).Add(1, 3, w.Name("b:keep"), defs.MaxDays)
	add := func(f *Field, id string, h Value) {
		w.Own(f).Column(Subject).SetValue(w.Own(f).Add(1, w.Name(id), 0, 1), h)
	}
	add(Delayed, "a:comet", holder(defs.ScopeWorld, 1))
	add(Choices, "a:heir", holder(defs.ScopeCountry, 1))
	add(Choices, "a:heir", holder(defs.ScopeCountry, 1))
	add(Rolls, "event a:x", holder(defs.ScopeProvince, 1))
	add(Rolls, "event A:X", holder(defs.ScopeCountry, 1))
	return w
}

func TestValidateAccepts(t *testing.T) {
	require.NoError(t, New().Validate())
	w := possible()
	require.NoError(t, w.Validate())
	w.Halted = "a runaway"
	w.Own(Delayed).Column(Due).Set(1, 0)
	require.NoError(t, w.Validate())
}

func TestValidateRefuses(t *testing.T) {
	const province, country, world = defs.ScopeProvince, defs.ScopeCountry, defs.ScopeWorld
	twice := func(scope defs.Scope, f *Field, row int) func(*World) {
		return func(w *World) {
			for _, id := range []string{"a:x", "a:y", "A:X"} {
				w.Scopes[scope].Column(f).Add(row, w.Name(id), 1)
			}
		}
	}
	cell := func(scope defs.Scope, f *Field, item, part int, n int64) func(*World) {
		return func(w *World) { w.Scopes[scope].Column(f).Columns[part].Set(item, n) }
	}
	subject := func(f *Field, item int, h Value) func(*World) {
		return func(w *World) { w.Own(f).Column(Subject).SetValue(item, h) }
	}
	for want, spoil := range map[string]func(*World){
		"date is -1":                        func(w *World) { w.Date = -1 },
		"date is 2147483647":                func(w *World) { w.Date = math.MaxInt32 },
		"tick is -1":                        func(w *World) { w.Tick = -1 },
		"tick is 11":                        func(w *World) { w.Tick = 11 },
		`mod "A" is listed twice`:           func(w *World) { w.Mods = append(w.Mods, Mod{ID: "A"}) },
		`scope "World" is listed twice`:     func(w *World) { w.AddScope("World") },
		`province "Red" is listed twice`:    func(w *World) { w.Provinces().Column(ID).SetText(3, "Red") },
		`province "" (entry 2)`:             func(w *World) { w.Provinces().Column(ID).SetText(2, "") },
		`"red" (entry 1): color is`:         func(w *World) { w.Countries().Column(Colors).Set(1, 1<<24) },
		"owner is 2":                        func(w *World) { w.Provinces().Column(Owner).Set(1, 2) },
		`"É" borders itself`:                func(w *World) { w.Provinces().Column(Neighbors).Add(3, 3) },
		`paid good "" (entry 1)`:            func(w *World) { w.Own(Constructions).Column(Paid).Add(1) },
		`world variable "A:X" is listed`:    twice(world, Vars, 1),
		`"red" (entry 1): good "A:X"`:       twice(country, Stocks, 1),
		`"é" (entry 2): good "A:X"`:         twice(province, TradeGoods, 2),
		`modifier "A:X" is listed twice`:    twice(province, Modifiers, 2),
		`"a:calm" (entry 1): stacks is 0`:   cell(country, Modifiers, 1, 1, 0),
		`"a:calm" (entry 1): days is -1`:    cell(country, Modifiers, 1, 2, -1),
		"stacks is 1000001":                 cell(province, Modifiers, 1, 1, defs.MaxLevel+1),
		"days is 36500001":                  cell(province, Modifiers, 1, 2, defs.MaxDays+1),
		"a neighbor is 0":                   cell(province, Neighbors, 1, 0, 0),
		"a neighbor is 4294967295":          cell(province, Neighbors, 1, 0, math.MaxUint32),
		"neighbor 2 follows 2":              cell(province, Neighbors, 2, 0, 2),
		`"red" borders "É", which does not`: cell(province, Neighbors, 4, 0, 2),
		"level is 1000001":                  cell(province, Buildings, 1, 1, defs.MaxLevel+1),
		`"a:farm" (entry 2): level is 0`:    cell(province, Buildings, 2, 1, 0),
		`"b:keep" (entry 2): province is 4`: cell(world, Constructions, 2, 0, 4),
		`construction of "" (entry 1)`:      cell(world, Constructions, 1, 1, 0),
		`"a:mill" (entry 1): days is 0`:     cell(world, Constructions, 1, 2, 0),
		"previous owner is 2":               cell(world, Delayed, 1, 3, 2),
		"there is no scope 3":               subject(Delayed, 1, holder(3, 1)),
		"the world's number is 1":           subject(Delayed, 1, holder(world, 2)),
		`"a:heir" (entry 2): country is 2`:  subject(Choices, 2, holder(country, 2)),
		`a:x" (entry 1): province is 0`:     subject(Rolls, 1, holder(province, 0)),
		"listed twice for one holder":       subject(Rolls, 2, holder(province, 1)),
	} {
		t.Run(want, func(t *testing.T) {
			w := possible()
			spoil(w)
			require.ErrorContains(t, w.Validate(), want)
		})
	}
}
