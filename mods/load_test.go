package mods_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
)

func load(t *testing.T, base fs.FS, more ...fs.FS) *defs.Set {
	t.Helper()
	set, diagnostics, err := mods.Load(base, more...)
	require.NoError(t, err)
	require.Empty(t, diagnostics)
	return set
}

func ids(set *defs.Set, kind defs.Kind) (list []string) {
	for _, header := range set.Headers(kind) {
		list = append(list, header.ID)
	}
	return list
}

func TestGamesLoad(t *testing.T) {
	assert.Equal(t, 30, load(t, mods.Base()).Buildings.Len())
	assert.Equal(t, []string{"iron:mine", "iron:smelter", "iron:furnace"}, ids(load(t, testgames.Game("iron")), defs.KindBuilding))
	assert.Equal(t, []string{"taxes:tax", "taxes:prestige"}, ids(load(t, testgames.Game("taxes")), defs.KindStat))
	assert.Equal(t, []string{"plague:spread", "plague:rumor", "plague:conquered"}, ids(load(t, testgames.Game("plague")), defs.KindEvent))
}

func TestDefaults(t *testing.T) {
	set := load(t, testgames.Mod("m", "[good.g]\n[stat.s]\n[var.v]\nmin = 2\n[building.B]\n[modifier.x]\n[event.x]\n[action.x]\n[country.c]\n[province.p]"))
	assert.Equal(t, "1444-11-11", set.Game.Start.String())
	assert.Equal(t, "0.5 {5 3 2 2 1.5 -1 16}", fmt.Sprint(set.Game.Refund, set.Game.Capacity))
	assert.Nil(t, set.Generate)
	assert.Equal(t, []defs.Mod{{ID: "m", Name: "m", Version: "1.0.0"}}, set.Mods)
	assert.Equal(t, []defs.Country{{ID: "c", AI: true}}, set.Countries)
	assert.Equal(t, []defs.Province{{ID: "p"}}, set.Provinces)
	for kind, want := range map[defs.Kind]string{
		defs.KindGood:     `"name": "g", "price": 1, "weight": 0`,
		defs.KindStat:     `"name": "s", "scope": "province", "base": 0`,
		defs.KindVar:      `"name": "v", "scope": "province", "default": 2, "min": 2, "dense": false`,
		defs.KindBuilding: `"name": "b", "days": 1, "max_level": 1`,
		defs.KindModifier: `"name": "x", "scope": "province", "max_stacks": 1`,
		defs.KindEvent:    `"name": "x", "scope": "province", "timeout": 30`,
		defs.KindAction:   `"name": "x", "scope": "province"`,
	} {
		assert.JSONEq(t, `{"disabled": false, `+want+"}", string(set.Headers(kind)[0].Fields))
	}
}

func TestEveryFieldOfABuilding(t *testing.T) {
	set := load(t, testgames.Mod("base", groundwork), testgames.Mod("m", `[building.inn]
name = "The Inn"
tags = ["Rest", "rest", "trade"]
data = { Icon = "inn.png", at = [0.123456789, 0x10, true], since = 1444-11-11 }
renamed_from = ["Pub", "old:tavern"]
disabled = true
cost = { ale = "10 * level", gold = 12.5 }
days = "90"
max_level = 3.0
when = "terrain == plains"
replaces = "mine"
consumes.gold = 1
produces.ale = 2
on_built = "unrest += 1"
on_removed = "unrest -= 1"
ai_weight = 2
bonuses = [
  { id = "Rent", stat = "tax", percent = 5, on = "neighbors", when = "level > 1", group = "Inns" },
  { stat = "prestige", add = 1 },
]
[good.ale]`))
	inn := set.Buildings.Get(2)
	assert.JSONEq(t, `{"name": "The Inn", "tags": ["rest", "trade"], "disabled": true,
		"data": {"Icon": "inn.png", "at": [0.123456789, 16, true], "since": "1444-11-11"},
		"renamed_from": ["m:pub", "old:tavern"], "cost": {"base:gold": 12.5, "m:ale": "10 * level"},
		"days": 90, "max_level": 3, "when": "terrain == plains", "replaces": "base:mine",
		"consumes": {"base:gold": 1}, "produces": {"m:ale": 2},
		"on_built": "unrest += 1", "on_removed": "unrest -= 1", "ai_weight": 2, "bonuses": [
		{"id": "rent", "stat": "base:tax", "percent": 5, "on": "neighbors", "when": "level > 1", "group": "inns"},
		{"stat": "base:prestige", "add": 1, "on": "owner"}]}`, string(inn.Fields))
	assert.Equal(t, []any{90, 3, defs.BuildingID(1), defs.GoodID(1), defs.GoodID(2), "unrest += 1", "unrest -= 1", true, defs.OnOwner},
		[]any{
			inn.Days, inn.MaxLevel, inn.Replaces, inn.Consumes[0].Good, inn.Produces[0].Good,
			inn.OnBuilt.String(), inn.OnRemoved.String(), inn.Bonuses[0].Percent, inn.Bonuses[1].On,
		})
	for field, line := range map[string]int{"cost.base:gold": 7, "bonuses.rent.percent": 18, "bonuses.2.add": 19, "data.Icon": 4} {
		assert.Contains(t, inn.History, defs.Write{Field: field, Op: "define", Mod: "m", File: "content.toml", Line: line})
	}
}

func TestEvents(t *testing.T) {
	events := load(t, testgames.Game("plague")).Events
	assert.Equal(t, []defs.Pulse{defs.OnMonth, defs.OnFire, defs.OnOwnerChanged}, []defs.Pulse{events.Get(1).On, events.Get(2).On, events.Get(3).On})
	rumor := events.Get(2)
	require.Len(t, rumor.Options, 2)
	assert.Equal(t, 20, rumor.Timeout)
	assert.Equal(t, "0", rumor.Options[0].AIWeight.String())
	assert.Equal(t, "quarantine", rumor.Options[1].Name)
	assert.Equal(t, "owner.gold >= 50", rumor.Options[1].When.String())
}

func TestLaterModsOverrideTheWorldKeyByKey(t *testing.T) {
	set := load(t, testgames.Mod("base", groundwork+`
buildings = { mine = 1 }
goods = { gold = 1 }
modifiers = ["plague"]
[province.Two]
owner = "RED"
neighbors = ["P1", 7]
[game]
start = 1000-01-02
capacity.goods = 9
[generate]
provinces = 50
countries = 20
`), testgames.Mod("m", `
[building.mine]
[game.capacity]
vars = 7
[generate]
provinces = 10
[country.C3]
color = [255, 0, 16]
[province.P1]
owner = ""
buildings = { mine = 1, "base:mine" = 3 }
goods = { gold = 0 }
modifiers = []
`))
	assert.Equal(t, "1000-01-02 {5 3 9 7 1.5 -1 16}", fmt.Sprint(set.Game.Start, set.Game.Capacity))
	assert.Equal(t, &defs.Generate{Map: true, Provinces: 10, Countries: 10, Buildings: 2 * fixed.One}, set.Generate)
	assert.Equal(t, defs.Country{ID: "c3", Color: "#ff0010", AI: true}, set.Countries[1])
	assert.Equal(t, []defs.Province{{
		ID: "p1", Owner: new(""), Modifiers: []defs.ModifierID{}, Goods: []defs.Held[defs.GoodID, fixed.Num]{},
		Buildings: []defs.Held[defs.BuildingID, int]{{ID: 1, Value: 3}, {ID: 2, Value: 1}},
	}, {
		ID: "Two", Owner: new("red"), Neighbors: []string{"p1", "7"},
	}}, set.Provinces)
}

func TestTooManyCountriesWarns(t *testing.T) {
	set, diagnostics, err := mods.Load(testgames.Mod("m", "[generate]\nprovinces = 2\ncountries = 3"))
	require.NoError(t, err)
	require.Len(t, diagnostics, 1)
	assert.Equal(t, mods.SeverityWarning, diagnostics[0].Severity)
	assert.Equal(t, 2, set.Generate.Countries)
}

func TestBareNames(t *testing.T) {
	const user = "[building.inn]\ncost = { gold = 1 }"
	base, a, b := testgames.Mod("base", "[good.gold]"), testgames.Mod("a", "[good.gold]"), testgames.Mod("b", "[good.gold]")
	via := testgames.Mod("via", "", `requires = { A = ">=1" }`)
	for manifest, want := range map[string]string{"": "base:gold", `after = ["b", "absent"]`: "b:gold", `requires = ["via"]`: "a:gold"} {
		set := load(t, base, a, b, via, testgames.Mod("m", user, manifest))
		assert.Equal(t, want, set.Goods.Get(set.Buildings.Get(1).Cost[0].Good).ID)
	}
	_, _, err := mods.Load(base, a, b, testgames.Mod("m", user, `requires = ["a", "b"]`))
	require.ErrorContains(t, err, "a:gold or b:gold")
}

func TestFileOrder(t *testing.T) {
	mod := testgames.Mod("m", "[good.z]\n[good.y]")
	for name, text := range map[string]string{
		"a/x.toml": "[good.second]", "a.toml": "[good.first]", "B.TOML": "[good.third]", "deep/tests/x.toml": "[good.last]",
		"tests/x.toml": "?", "Locale/en.toml": "good.y = 'Y'", ".git/x.toml": "?", "__MACOSX/x.toml": "?", "._a.toml": "?", "a.toml~": "?",
	} {
		mod[name] = &fstest.MapFile{Data: []byte(text)}
	}
	assert.Equal(t, []string{"m:first", "m:second", "m:third", "m:z", "m:y", "m:last"}, ids(load(t, mod), defs.KindGood))
}

func TestHashCoversContentNotSpelling(t *testing.T) {
	const clean = `[building.inn]
name = "Café"
days = 30
cost = { gold = 12.5, ore = 1 }
on_built = """
owner.gold += 1
"""
[province.p1]
owner = "blue"
`
	hash := func(text string) string {
		set, _, err := mods.Load(testgames.Game("iron"), testgames.Mod("m", text))
		require.NoError(t, err, text)
		return set.Hash
	}
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	utf16, err := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	windows, err := charmap.Windows1252.NewEncoder().String(clean)
	require.NoError(t, err)
	for _, same := range []string{
		with("\n", "\r\n"), with("\n", "\r"), "\ufeff" + clean, utf16, windows,
		with("days", "Days", "building.inn", "Building.INN", "gold", "GOLD", "p1", "P1", "blue", "Blue"),
		with("30", `"30"`, "12.5", "12.50"), with("days", "max_level = 1\ntags = []\ndays"),
		with("gold = 12.5, ore = 1", `ore = 1, "iron:gold" = 12.5`), with("gold += 1", "iron:gold+=1 # tip"),
	} {
		assert.Equal(t, hash(clean), hash(same), same)
	}
	for _, other := range []string{
		with("Café", "café"), with("30", "31"), with("12.5", "13"), with("+=", "-="), with("owner.gold", "owner.ore"),
		with("blue", "red"), with("on_built", "on_removed"), clean + "goods = {}", clean + "[game]\nrefund = 1", clean + "[generate]",
	} {
		assert.NotEqual(t, hash(clean), hash(other), other)
	}
}

func TestOneKindIsLimited(t *testing.T) {
	var text strings.Builder
	for i := range defs.MaxPerKind + 1 {
		fmt.Fprintf(&text, "[good.g%d]\n", i)
	}
	_, diagnostics, err := mods.Load(testgames.Mod("m", text.String()))
	require.ErrorContains(t, err, "content.toml:65001:7: error: this good is over the limit of 65000")
	assert.Len(t, diagnostics, 1)
}

func FuzzLoad(f *testing.F) {
	for _, game := range []string{"iron", "taxes", "plague", "crown", "march"} {
		for _, name := range []string{"rules.toml", "world.toml"} {
			text, err := fs.ReadFile(testgames.Game(game), name)
			require.NoError(f, err)
			f.Add(string(text))
		}
	}
	f.Add("[generate]\nprovinces = 3\n[game.capacity]\nmargin = 2\n[good.a]\ndata = { a = [1e9] }")
	f.Fuzz(func(t *testing.T, text string) {
		set, _, err := mods.Load(testgames.Mod("base", groundwork), testgames.Mod("m", text))
		require.NotEqual(t, set == nil, err == nil)
		if err != nil {
			require.NotContains(t, err.Error(), "\x1b")
		}
	})
}

// BenchmarkLoad's larger sizes should take about ten times as long as the smaller.
func BenchmarkLoad(b *testing.B) {
	run := func(name, format string, count int) {
		b.Run(fmt.Sprintf("%s=%d", name, count), func(b *testing.B) {
			mod := testgames.Mod("m", "")
			for i := range count {
				path := fmt.Sprintf("%d.toml", i*4/count)
				if mod[path] == nil {
					mod[path] = &fstest.MapFile{}
				}
				mod[path].Data = fmt.Appendf(mod[path].Data, format, i, (i+1)%count)
			}
			for b.Loop() {
				_, _, err := mods.Load(testgames.Mod("base", groundwork), mod)
				require.NoError(b, err)
			}
		})
	}
	for _, scale := range []int{1, 10} {
		run("buildings", "[building.b%d]\ncost = { gold = %d }\nwhen = \"development > 3\"\nbonuses = [{ stat = \"tax\", add = 1 }]\n", 500*scale)
		run("provinces", "[province.%d]\nowner = \"red\"\nneighbors = [\"%d\"]\nbuildings = { mine = 2 }\ngoods = { gold = 1.5 }\n", 10_000*scale)
	}
}

// Recordings hold the hash, so an addition to the format must leave these as they are.
func TestHashesOfOldGamesStay(t *testing.T) {
	for game, want := range map[string]string{
		"iron": "51fee7a6b76f9c778cfde5d400bb5b21", "plague": "7d8d7c97e07efad3a617de43b165458a", "taxes": "681d87a3db0899b27983b4b6d18c4c87",
	} {
		assert.Equal(t, want, load(t, testgames.Game(game)).Hash, game)
	}
}
