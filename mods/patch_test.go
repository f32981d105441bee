package mods_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
)

const patchable = `[building.mill]
tags = ["industry", "wind"]
days = 90
cost = { gold = 100, iron = "2 * level" }
data = { Size = 2, doors = ["n", "s"] }
bonuses = [{ id = "rent", stat = "tax", add = 1 }, { stat = "tax", percent = 5 }]
[building.hut]
tags = ["industry"]
[terrain.plains]
[good.gold]
[good.iron]
[stat.tax]
[var.unrest]
[modifier.plague]
[action.pray]
[event.feast]
on = "month"
option = [{ id = "yes" }, { id = "no" }]
[country.red]
goods = { gold = 1, iron = 1 }
`

// loadOver loads the mods m0, m1 and so on over patchable.
func loadOver(texts ...string) (*defs.Set, []mods.Diagnostic, error) {
	var more []fs.FS
	for i, text := range texts {
		more = append(more, testgames.Mod(fmt.Sprint("m", i), text))
	}
	return mods.Load(testgames.Mod("base", patchable), more...)
}

func patched(t *testing.T, texts ...string) *defs.Set {
	t.Helper()
	set, _, err := loadOver(texts...)
	require.NoError(t, err)
	return set
}

func writers(h defs.Header, field string) (list []string) {
	for _, w := range h.History {
		if w.Field == field {
			list = append(list, fmt.Sprintf("%s %s:%d", w.Op, w.Mod, w.Line))
		}
	}
	return list
}

const (
	onMill     = "[[patch]]\nkind = 'building'\nid = 'mill'\n"
	onIndustry = "[[patch]]\nkind = 'building'\ntag = 'Industry'\n"
)

func TestPatchOperations(t *testing.T) {
	for _, c := range []struct{ kind, id, body, field, want string }{
		{"building", "mill", "multiply.days = 2\nadd.days = 1\nset.days = 5", "days", "12"},
		{"building", "mill", "multiply.days = 0.75", "days", "67"},
		{"building", "mill", "add.days = -100\nmultiply.days = -1", "days", "10"},
		{"building", "mill", "add.days = -100", "days", "1"},
		{"building", "mill", "multiply.days = 1000000", "days", "36500000"},
		{"building", "mill", "multiply.max_level = 0.5", "max_level", "1"},
		{"event", "feast", "multiply.timeout = 0", "timeout", "1"},
		{"modifier", "plague", "add.max_stacks = -1", "max_stacks", "1"},
		{"building", "mill", "add.max_level = '2'", "max_level", "3"},
		{"building", "mill", "set.Cost.'base:GOLD' = 7\nmultiply.cost.iron = 1.5", "cost", `{"base:gold": 7, "base:iron": "(2 * level) * 1.5"}`},
		{"building", "mill", "add.cost.gold = 'level'\nremove.cost = ['iron']", "cost", `{"base:gold": "100 + (level)"}`},
		{"building", "mill", "set.produces.iron = 1", "produces", `{"base:iron": 1}`},
		{"building", "mill", "append.tags = ['water', 'industry']\nremove.tags = ['WIND']", "tags", `["industry", "water"]`},
		{"building", "mill", "append.renamed_from = ['a', 'b']\nremove.renamed_from = ['m0:a']", "renamed_from", `["m0:b"]`},
		{"building", "mill", "set.data.a.b = true\nadd.data.size = 0.5\nappend.data.doors = [1]\nremove.data.doors = ['n']", "data", `{"Size": 2.5, "a": {"b": true}, "doors": ["s", 1]}`},
		{"building", "mill", "remove.data = ['size', 'doors']", "data", `{}`},
		{"building", "mill", "remove = ['days']", "days", `1`},
		{"building", "mill", "remove.bonuses = ['rent']", "bonuses", `[{"stat": "base:tax", "percent": 5, "on": "self"}]`},
		{"building", "mill", "set.bonuses = [{ id = 'a', Stat = 'tax', add = 2 }]\nmultiply.bonuses.A.add = 3", "bonuses", `[{"id": "a", "stat": "base:tax", "add": 6, "on": "self"}]`},
		{"event", "feast", "add.option.yes.ai_weight = 2\nappend.option = [{ id = 'later' }]\nremove.option = ['no']", "option", `[{"id": "yes", "name": "yes", "ai_weight": 3}, {"id": "later", "name": "later"}]`},
		{"event", "feast", "multiply.chance = 0.5", "chance", "0.5"},
		{"event", "feast", "add.timeout = 1", "timeout", "31"},
		{"event", "feast", "set = { scope = 'country', do = 'gold += 1' }", "scope", `"country"`},
		{"terrain", "plains", "add.weight = 2", "weight", "2"},
		{"good", "gold", "multiply.price = 3", "price", "3"},
		{"stat", "tax", "add.base = 'development'", "base", `"0 + (development)"`},
		{"var", "unrest", "add.default = 4", "default", "4"},
		{"modifier", "plague", "add.max_stacks = 4", "max_stacks", "5"},
		{"action", "pray", "set.disabled = true", "disabled", "true"},
	} {
		t.Run(c.body, func(t *testing.T) {
			set := patched(t, fmt.Sprintf("[[patch]]\nkind = %q\nid = %q\n%s", c.kind, c.id, c.body))
			var fields map[string]json.RawMessage
			require.NoError(t, json.Unmarshal(set.Headers(defs.Kind(c.kind))[0].Fields, &fields))
			assert.JSONEq(t, c.want, string(fields[c.field]))
		})
	}
}

func TestTagMeansTheDefinitionsThatHaveItSoFar(t *testing.T) {
	const inn = "[building.inn]\ntags = ['industry']\n"
	set := patched(t, onMill+"remove.tags = ['industry']\n"+onIndustry+"add = { days = 1, cost.gold = 1 }\n"+inn, inn)
	var days []int
	for _, b := range set.Buildings.All() {
		days = append(days, b.Days)
	}
	assert.Equal(t, []int{90, 2, 2, 1}, days)
	assert.Empty(t, set.Buildings.Get(2).Cost)
}

func TestArithmeticOnAnotherModsNumbersLoads(t *testing.T) {
	set := load(t, testgames.Mod("base", patchable), testgames.Mod("haste", onIndustry+"multiply.days = 0.9"))
	assert.Equal(t, 81, set.Buildings.Get(1).Days)
	assert.Equal(t, 1, set.Buildings.Get(2).Days)

	for _, texts := range [][]string{
		{onIndustry + "add.cost.gold = -120"},
		{onMill + "add.cost.gold = -60", onMill + "add.cost.gold = -60"},
		{onMill + "set.cost.gold = 40", onMill + "add.cost.gold = -60"},
	} {
		set, diagnostics, err := loadOver(texts...)
		require.NoError(t, err)
		assert.Equal(t, "0", set.Buildings.Get(1).Cost[0].Value.String())
		require.Len(t, diagnostics, 1)
		assert.Contains(t, diagnostics[0].Message, "at least 0, not -20, so it is held at 0")
	}
}

func TestIfMod(t *testing.T) {
	set := patched(t, onMill+"if_mod = 'absent'\nset.cost.'absent:tea' = 1\n"+onMill+"if_mod = 'M1'\nadd.days = 1", "")
	assert.Equal(t, 91, set.Buildings.Get(1).Days)
}

func TestPatchResolvesNamesFromItsOwnMod(t *testing.T) {
	mill := patched(t, onMill+"set.cost.gold = 1\n[good.gold]").Buildings.Get(1)
	assert.Contains(t, string(mill.Fields), `"cost":{"base:gold":100,"base:iron":"2 * level","m0:gold":1}`)
}

func TestPatchOfScopeReachesOtherScripts(t *testing.T) {
	set := patched(t, "[[patch]]\nkind = 'var'\nid = 'unrest'\nset.scope = 'world'\n[action.a]\ndo = 'world.unrest += 1'")
	assert.Equal(t, defs.ScopeWorld, set.Vars.Get(1).Scope)
}

func TestHistory(t *testing.T) {
	mill := patched(t, onIndustry+"multiply.cost.gold = 0.9", onMill+"add.cost.gold = 15\nremove.bonuses = ['rent']").Buildings.Get(1)
	assert.Equal(t, "105", mill.Cost[0].Value.String())
	assert.Equal(t, []string{"define base:4", "multiply m0:4", "add m1:4"}, writers(mill.Header, "cost.base:gold"))
	assert.Equal(t, []string{"remove m1:5"}, writers(mill.Header, "bonuses.rent"))
	assert.Equal(t, []string{"define base:6"}, writers(mill.Header, "bonuses.1.percent"))
}

func TestPatchWarnings(t *testing.T) {
	for _, c := range []struct{ first, second, want string }{
		{onIndustry + "set.days = 5", onIndustry + "set.days = 6", "the mods m0 (at content.toml:4) and m1 set days of base:mill"},
		{onMill + "set.cost.gold = 5", onMill + "set.cost.'base:gold' = 6", "cost.base:gold"},
		{onMill + "set.days = 5", onMill + "set.days = '5.0'", ""},
		{onMill + "set.tags = ['a']", onMill + "set.tags = ['A']", ""},
		{onMill + "set.days = 5\n" + onMill + "set.days = 6", onMill + "add.days = 1", ""},
		{onMill + "remove.tags = ['wind']", onMill + "remove.tags = ['wind']", ""},
		{onMill + "remove.bonuses = ['rent']", onMill + "add.bonuses.rent.add = 1", "the mod m0 removed bonuses.rent"},
		{onMill + "set.bonuses = []", onMill + "add.bonuses.rent.add = 1", "the mod m0 removed bonuses.rent"},
		{"", "[[patch]]\nkind = 'building'\ntag = 'indsutry'\nset.days = 1", `did you mean "industry"?`},
	} {
		_, diagnostics, err := loadOver(c.first, c.second)
		require.NoError(t, err)
		if c.want == "" {
			assert.Empty(t, diagnostics, c.second)
		} else if assert.Len(t, diagnostics, 1, c.second) {
			assert.Contains(t, diagnostics[0].Message, c.want)
		}
	}
}

func TestADependantIsNoRival(t *testing.T) {
	load(t, testgames.Mod("base", patchable), testgames.Mod("a", onMill+"set.days = 5"), fstest.MapFS{
		"mod.toml": {Data: []byte("id = 'b'\nversion = '1'\nafter = ['a']")},
		"b.toml":   {Data: []byte(onMill + "set.days = 6")},
	})
}

func TestPatchErrors(t *testing.T) {
	for _, f := range []fault{
		{"[»patch]\nkind = 'building'", "double brackets"},
		{"[[»patch]]\nid = 'mill'", `needs the key "kind"`},
		{"[[»patch]]\nkind = 'good'", `"id" or "tag"`},
		{"[[patch]]\nkind = »'biulding'\nid = 'mill'\nset.days = 1", `did you mean "building"?`},
		{"[[patch]]\nkind = 'building'\nid = '»mlil'\nset.days = 1", `did you mean "mill"?`},
		{"[[patch]]\nkind = 'good'\nid = '»m1:tea'\nset.price = 1", "loads after this mod"},
		{onMill + "»tag = 'wind'\nset.days = 1", "not both"},
		{onMill + "»mutliply.days = 1", `did you mean "multiply"?`},
		{onMill + "set = »5", "must be a table"},
		{onIndustry + "set.»dasy = 1", `did you mean "days"?`},
		{onIndustry + "set.days = »0", "days must be from 1"},
		{onMill + "set.days = »0\n" + onMill + "set.days = 1", "days must be from 1"},
		{onMill + "set.cost.»glod = 1", `did you mean "gold"?`},
		{onMill + "set.cost = { gold = 1, »'base:gold' = 2 }", "already has"},
		{onMill + "set.cost = »1", "must be a table"},
		{onMill + "set.»prodcues.iron = 1\n" + onMill + "add.produces.iron = 1", `did you mean "produces"?`},
		{onMill + "set.bonuses.»rnet.add = 1", `did you mean "rent"?`},
		{onMill + "set.bonuses.rent.»percent = 1", "not both"},
		{onMill + "set.»extends = 'hut'", "cannot change extends"},
		{onMill + "add.produces.»iron = 1", "base:mill has no produces.base:iron; use set"},
		{onMill + "add.»when = 1", "works on a number"},
		{onMill + "add.»tags = ['a']", `did you mean "append"?`},
		{onMill + "add.days = »0.5", "whole number"},
		{onMill + "add.data.»doors = 1", "is a list"},
		{onIndustry + "add.cost.gold = '»levle'", `did you mean "level"?`},
		{onIndustry + "add.produces.gold = '»levle'", `did you mean "level"?`},
		{onMill + "multiply.cost.gold = »-1", "at least 0, not -100"},
		{onMill + "append.»days = [1]", "works on a list"},
		{onMill + "append.tags = »'a'", "must be a list"},
		{onMill + "append.bonuses = [{ id = »'rent', stat = 'tax', add = 1 }]", "already used by the mod base"},
		{onMill + "remove.tags = [»'wnid']", `did you mean "wind"?`},
		{onMill + "remove.»days = [1]", `write remove = ["days"]`},
		{onMill + "remove.bonuses.rent = [»'stat']", "cannot remove it"},
		{"[[patch]]\nkind = 'var'\nid = 'v'\nset.max = »1\n[var.v]\nmin = 2", "above the max"},
		{"[[patch]]\nkind = 'var'\nid = 'v'\nset.max = »1\n[var.v]\ndefault = 2", "above the max"},
		{"[[patch]]\nkind = 'event'\nid = 'feast'\nset.»scope = 'world'", "a world event"},
		{"[[patch]]\nkind = 'action'\nid = 'pray'\nset = { »scoep = 'country', do = 'gold += 1' }", `did you mean "scope"?`},
		{strings.Repeat(onMill+"add.cost.iron = 1\n", 256) + onMill + "add.cost.iron = »1", "over the limit of 256"},
	} {
		t.Run(f.message, func(t *testing.T) {
			text, position := unmark(f.text)
			_, diagnostics, err := loadOver(text, "[good.tea]")
			require.ErrorContains(t, err, "m0/content.toml:"+position+": error: ")
			require.Len(t, diagnostics, 1, "%v", diagnostics)
			assert.Contains(t, diagnostics[0].Message, f.message)
		})
	}
}

// BenchmarkPatches loads n definitions, each with a template, a patch by ID and one by tag.
func BenchmarkPatches(b *testing.B) {
	for _, n := range []int{2000, 20_000} {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, "[building.b%d]\nextends = 'mill'\ntags = ['t%[1]d']\n[[patch]]\nkind = 'building'\nid = 'b%[1]d'\nset.days = 5\n"+
				"[[patch]]\nkind = 'building'\ntag = 't%[1]d'\nmultiply.cost.iron = 2\n", i)
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				_, _, err := loadOver(text.String())
				require.NoError(b, err)
			}
		})
	}
}
