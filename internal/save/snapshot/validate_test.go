package snapshot

import (
	"math"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
)

// possible has what looks odd but is allowed: holdings out of order, and two
// constructions, and two choices, for one holder.
func possible() *World {
	choice := Pending{Event: "a:heir", Holder: Holder{defs.ScopeCountry, 1}, Days: 1}
	return &World{
		Date: 10, Tick: 10, Mods: []Mod{{"a", "1.0.0"}},
		Countries: []Country{{ID: "red", Color: 0xffffff, Goods: []Quantity{{"a:gold", -1}}, Modifiers: []Modifier{{"a:calm", 1, 0}}}},
		Provinces: []Province{
			{ID: "red", Owner: 1, Neighbors: []uint32{2, 3}, Buildings: []Building{{"a:mill", defs.MaxLevel}, {"a:farm", 1}}},
			{ID: "é", Neighbors: []uint32{1}, Modifiers: []Modifier{{"a:plague", defs.MaxLevel, defs.MaxDays}}},
			{ID: "É", Neighbors: []uint32{1}},
		},
		Constructions: []Construction{{Province: 3, Building: "a:mill", Days: 1}, {Province: 3, Building: "b:keep", Days: defs.MaxDays}},
		Delayed:       []Pending{{Event: "a:comet", Holder: Holder{defs.ScopeWorld, 0}, Days: 1, Previous: 1}},
		Choices:       []Pending{choice, choice},
		Rolls:         []Rolls{{"event a:x", Holder{defs.ScopeProvince, 1}, 1}, {"event a:x", Holder{defs.ScopeCountry, 1}, 1}},
	}
}

func TestValidateAccepts(t *testing.T) {
	require.NoError(t, new(World).Validate())
	w := possible()
	require.NoError(t, w.Validate())
	w.Halted, w.Delayed[0].Days, w.Constructions[0].Days = "a runaway", 0, 0
	require.NoError(t, w.Validate())
}

func TestValidateRefuses(t *testing.T) {
	twice := []Quantity{{"a:x", 1}, {"a:y", 1}, {"A:X", 2}}
	for want, spoil := range map[string]func(*World){
		"date is -1":                        func(w *World) { w.Date = -1 },
		"date is 2147483647":                func(w *World) { w.Date = math.MaxInt32 },
		"tick is -1":                        func(w *World) { w.Tick = -1 },
		"tick is 11":                        func(w *World) { w.Tick = 11 },
		`mod "A" is listed twice`:           func(w *World) { w.Mods = append(w.Mods, Mod{ID: "A"}) },
		`country "RED" is listed twice`:     func(w *World) { w.Countries = append(w.Countries, Country{ID: "RED"}) },
		`province "Red" is listed twice`:    func(w *World) { w.Provinces[2].ID = "Red" },
		`province "" (entry 2)`:             func(w *World) { w.Provinces[1].ID = "" },
		`world variable "A:X" is listed`:    func(w *World) { w.Vars = twice },
		`"red" (entry 1): color is`:         func(w *World) { w.Countries[0].Color++ },
		`"red" (entry 1): good "A:X"`:       func(w *World) { w.Countries[0].Goods = twice },
		`"red" (entry 1): variable "A:X"`:   func(w *World) { w.Countries[0].Vars = twice },
		`"a:calm" (entry 1): stacks is 0`:   func(w *World) { w.Countries[0].Modifiers[0].Stacks = 0 },
		`"a:calm" (entry 1): days is -1`:    func(w *World) { w.Countries[0].Modifiers[0].Days = -1 },
		`"é" (entry 2): good "A:X"`:         func(w *World) { w.Provinces[1].Goods = twice },
		`"é" (entry 2): variable "A:X"`:     func(w *World) { w.Provinces[1].Vars = twice },
		"stacks is 1000001":                 func(w *World) { w.Provinces[1].Modifiers[0].Stacks++ },
		"days is 36500001":                  func(w *World) { w.Provinces[1].Modifiers[0].Days++ },
		`modifier "a:m" is listed twice`:    func(w *World) { w.Provinces[1].Modifiers = []Modifier{{"a:m", 1, 1}, {"a:m", 1, 2}} },
		"owner is 2":                        func(w *World) { w.Provinces[0].Owner = 2 },
		"a neighbor is 0":                   func(w *World) { w.Provinces[0].Neighbors[0] = 0 },
		"a neighbor is 4294967295":          func(w *World) { w.Provinces[0].Neighbors[1] = math.MaxUint32 },
		"neighbor 2 follows 2":              func(w *World) { w.Provinces[0].Neighbors = []uint32{2, 2, 3} },
		`"é" borders itself`:                func(w *World) { w.Provinces[1].Neighbors = []uint32{1, 2} },
		`"red" borders "É", which does not`: func(w *World) { w.Provinces[2].Neighbors = nil },
		"level is 1000001":                  func(w *World) { w.Provinces[0].Buildings[0].Level++ },
		`"a:farm" (entry 2): level is 0`:    func(w *World) { w.Provinces[0].Buildings[1].Level = 0 },
		`building "a:mill" is listed twice`: func(w *World) { w.Provinces[0].Buildings[1].ID = "a:mill" },
		`"b:keep" (entry 2): province is 4`: func(w *World) { w.Constructions[1].Province = 4 },
		`"a:mill" (entry 1): days is 0`:     func(w *World) { w.Constructions[0].Days = 0 },
		`construction of "" (entry 1)`:      func(w *World) { w.Constructions[0].Building = "" },
		`paid good "A:X"`:                   func(w *World) { w.Constructions[0].Paid = twice },
		"there is no scope 3":               func(w *World) { w.Delayed[0].Holder.Scope = 3 },
		"the world's number is 1":           func(w *World) { w.Delayed[0].Holder.Number = 1 },
		"previous owner is 2":               func(w *World) { w.Delayed[0].Previous = 2 },
		`"a:heir" (entry 2): country is 2`:  func(w *World) { w.Choices[1].Holder.Number = 2 },
		`"a:heir" (entry 1): days is -1`:    func(w *World) { w.Halted, w.Choices[0].Days = "a runaway", -1 },
		`a:x" (entry 1): province is 0`:     func(w *World) { w.Rolls[0].Holder.Number = 0 },
		"listed twice for one holder":       func(w *World) { w.Rolls[1] = Rolls{"event A:X", w.Rolls[0].Holder, 5} },
		`province "P7" is listed twice`: func(w *World) {
			for i := range 50 {
				w.Provinces = append(w.Provinces, Province{ID: "p" + strconv.Itoa(i)})
			}
			w.Provinces = append(w.Provinces, Province{ID: "P7"})
		},
	} {
		t.Run(want, func(t *testing.T) {
			w := possible()
			spoil(w)
			require.ErrorContains(t, w.Validate(), want)
		})
	}
}
