package mods_test

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
)

func overCrown(t *testing.T, texts ...string) *defs.Set {
	t.Helper()
	var more []fs.FS
	for i, text := range texts {
		more = append(more, testgames.Mod(string(rune('a'+i)), text))
	}
	return load(t, testgames.Game("crown"), more...)
}

func named[ID ~uint16, T any](t *testing.T, r defs.Registry[ID, T], id string) T {
	t.Helper()
	number, ok := r.Lookup(id)
	require.True(t, ok, id)
	return r.Get(number)
}

var aCountry = defs.Type{Form: defs.TypeHolder, Scope: defs.ScopeCountry}

func TestCrownLoads(t *testing.T) {
	set := overCrown(t)
	technology := named(t, set.Declared, "crown:technology")
	assert.Equal(t, "crown:technologies", technology.List)
	assert.Equal(t, []bool{true, true, true, false}, []bool{technology.Held, technology.CanBuild, technology.CanCancel, technology.CanDemolish})
	assert.Equal(t, 30, named(t, technology.Definitions, "crown:writing").Days)
	terraces := named(t, technology.Definitions, "crown:terraces")
	assert.Equal(t, "61 / (1 + count(technologies))", terraces.DaysAmount.String())
	assert.Equal(t, "terrain == hills", terraces.Bonuses[0].Where.String())

	governments := named(t, set.Declared, "crown:government").Definitions
	republic, empire := governments.Get(2).Bonuses[0], governments.Get(3).Bonuses[0]
	assert.Equal(t, []defs.Reach{defs.OnVar, defs.OnInverse}, []defs.Reach{republic.On, empire.On})
	assert.Equal(t, []string{"crown:capital", "crown:liege"}, []string{set.Vars.Get(republic.Var).ID, set.Vars.Get(empire.Var).ID})

	truce := named(t, set.Vars, "crown:truce")
	assert.True(t, truce.Keyed && truce.Symmetric)
	assert.JSONEq(t, `{"scope": "country", "type": "boolean", "key": "country", "default": false, "symmetric": true, "days": 100,
		"expected": 4, "dense": false, "disabled": false, "name": "truce"}`, string(truce.Fields))
	assert.Equal(t, []defs.StartValue{
		{Var: republic.Var, Value: defs.Value{Holder: "p1"}},
		{Var: empire.Var + 1, Key: defs.Value{Holder: "blue"}, Value: defs.Value{Number: 50 * fixed.One}},
	}, set.Countries[0].Values)
	assert.Equal(t, []defs.Holding{{Kind: "crown:government", ID: 1, Level: 1}}, set.Countries[0].Has)

	assert.Zero(t, named(t, set.Buildings, "crown:colossus").Weight)
	assert.Equal(t, []defs.Param{{Name: "from", Type: aCountry}}, named(t, set.Events, "crown:offer").Params)
	assert.Equal(t, aCountry, named(t, set.Actions, "crown:propose").Params[0].Type)
	offer := set.Description("event.crown:offer")
	require.Len(t, offer, 2)
	assert.NotNil(t, offer[0].Value)
	assert.Equal(t, defs.TextPart{Literal: " offers an alliance."}, offer[1])
}

func TestFieldsAreInheritedAndPatched(t *testing.T) {
	set := overCrown(t, `
[field.religion.gifts]
key = "good"
default = 2
[religion.star]
extends = "sun"
fields = { gifts = { rifle = 5 } }
[[patch]]
kind = "religion"
id = "moon"
multiply = { fields.tithe = 7, fields.gifts.gold = 3 }
[[patch]]
kind = "field"
id = "religion.tithe"
add = { default = 1 }`)
	religions := named(t, set.Declared, "crown:religion").Definitions
	assert.JSONEq(t, `{"name": "star", "disabled": false, "extends": "crown:sun", "fields": {"crown:tithe": 3, "a:gifts": {"crown:rifle": 5}}}`, string(religions.Get(3).Fields))
	assert.JSONEq(t, `{"name": "moon", "disabled": false, "fields": {"crown:tithe": 14, "a:gifts": {"crown:gold": 6}}}`, string(religions.Get(2).Fields))
	assert.Equal(t, []string{"multiply a:11"}, writers(religions.Get(2).Header, "fields.crown:tithe"))
}

func TestAPatchMakesAKindHeld(t *testing.T) {
	set := overCrown(t, "[[patch]]\nkind = 'kind'\nid = 'religion'\nset.scope = 'province'\n[religion.star]\nmax_level = 2\n[province.p1]\nhas.star = 2")
	assert.Equal(t, []defs.Holding{{Kind: "crown:religion", ID: 3, Level: 2}}, set.Provinces[0].Has)
}

func TestALaterModReplacesASingle(t *testing.T) {
	assert.Equal(t, []defs.Holding{{Kind: "crown:government", ID: 3, Level: 1}}, overCrown(t, "[country.red]\nhas.empire = 1").Countries[0].Has)
}

func TestIfModSkipsWhatItNames(t *testing.T) {
	set := overCrown(t, `
[religion.star]
if_mod = "crown"
[religion.void]
if_mod = "absent"
[spell.fire]
if_mod = "absent"
[field.spell.mana]
if_mod = "absent"
[[patch]]
kind = "spell"
id = "ice"
if_mod = "absent"
set.days = 1`)
	assert.Equal(t, []string{"crown:sun", "crown:moon", "a:star"}, ids(set, "crown:religion"))
}

func TestAModsOwnKindHidesANewTable(t *testing.T) {
	set := overCrown(t, "[kind.function]\n[function.priest]\n[kind.field]\n[field.barley]", "[function.one]\nvalue = '1'")
	assert.Equal(t, []string{"a:priest"}, ids(set, "a:function"))
	assert.Equal(t, []string{"a:barley"}, ids(set, "a:field"))
	assert.Contains(t, ids(set, defs.KindFunction), "b:one")
}

func TestPatchesOfDaysAndPrices(t *testing.T) {
	set := overCrown(t, `
[building.hut]
days = "3 / 2"
[[patch]]
kind = "building"
id = "colossus"
add.days = "development"
[[patch]]
kind = "good"
id = "rifle"
multiply.price = "1 + firepower"`)
	assert.Equal(t, 2, named(t, set.Buildings, "a:hut").Days)
	assert.Contains(t, named(t, set.Buildings, "crown:colossus").DaysAmount.String(), "development")
	assert.Contains(t, named(t, set.Goods, "crown:rifle").PriceAmount.String(), "firepower")
}

func TestHintsAndDescriptionsAreTranslated(t *testing.T) {
	german := translated("de", "", "de.toml", `
religion.sun = "Sonne"
field.religion.tithe = "Zehnt"
action.propose.hint = "Schon verbündet"
event.offer.description = "Ein Bündnis mit {from}?"
option.offer.accept.description = "Ja"`)
	set, _ := load(t, testgames.Game("crown"), german).In("de")
	assert.Equal(t, "Sonne", set.Text("crown:religion.crown:sun", "sun"))
	assert.Equal(t, "Zehnt", set.Text("field.crown:religion.tithe", "tithe"))
	assert.Equal(t, "Schon verbündet", set.Text("hint.action.crown:propose", ""))
	assert.Equal(t, "Ein Bündnis mit ", set.Description("event.crown:offer")[0].Literal)
	assert.Equal(t, defs.Text{{Literal: "Ja"}}, set.Description("option.crown:offer.accept"))

	_, _, err := mods.Load(testgames.Game("crown"), translated("de", "", "de.toml", `event.offer.description = "{form}"`))
	assert.ErrorContains(t, err, "de.toml:1:29: error: ")
}

func TestTestsHaveArgumentsAndConditions(t *testing.T) {
	mod := testgames.Mod("m", "")
	mod["tests/a.toml"] = &fstest.MapFile{Data: []byte(`[[test]]
name = "a"
if_mod = "absent"
steps = [{ command = { type = "act", country = "red", action = "gift", args = { Target = "blue", amount = 1_0.5, yes = true } } }, { expect = "mana > 0" }]`)}
	tests, _, err := mods.ReadTests(mod)
	require.NoError(t, err)
	assert.Equal(t, "absent", tests[0].IfMod)
	assert.JSONEq(t, `{"amount": 10.5, "target": "blue", "yes": true}`, tests[0].Steps[0].Command["args"])
	assert.Empty(t, mods.Check(testgames.Game("crown"), mod).Diagnostics)
}

func TestTheHashCoversEveryNewKey(t *testing.T) {
	const kinds = "[kind.k]\nscope = 'country'\n[k.d]\n"
	seen := map[string]string{}
	for _, text := range []string{
		"", kinds, kinds + "weight = 0", kinds + "weight = 2", kinds + "limit.world = 1", kinds + "hint = 'a'", kinds + "days = 'gold'",
		kinds + "description = 'a'", kinds + "description = '{gold}'", kinds + "[country.red]\nhas.d = 1", kinds + "[field.k.f]",
		kinds + "fields.f = 1\n[field.k.f]", "[function.f]\nvalue = '1'", "[function.f]\nvalue = '2'", "[country.red]\nvars.liege = 'blue'",
	} {
		hash := overCrown(t, text).Hash
		assert.NotContains(t, seen, hash, text)
		seen[hash] = text
	}
}

func TestErrorsOfKinds(t *testing.T) {
	const bonus = "[modifier.m]\nscope = 'country'\nbonuses = [{ stat = 'tax', add = 1, "
	expectOver(t, testgames.Game("crown"), []fault{
		{"[»religoin.star]", `did you mean "religion"?`},
		{"[»knid.spell]\n[spell.fire]", `did you mean "kind"?`},
		{"[kind.»building]", "already the name of a table"},
		{"[kind.law]\n»single = true", "single is for a kind that is held"},
		{"[kind.law]\nscope = »'world'\n[law.a]\nwhen = 'gold > 1'", `not "world"`},
		{"[kind.»law]\n[var.laws]", `the list "laws" of m:law has the name of this mod's var`},
		{"[religion.star]\n»cost.gold = 1", `unknown key "cost" in a religion`},
		{"[var.a]\n[religion.»a]", "already the name of this mod's var"},
		{"[technology.a]\nreplaces = '»tribe'", "tribe"},
		{"[technology.a]\nreplaces = »'a'", "replace each other in a circle: m:a -> m:a"},
		{"[[patch]]\nkind = »'religoin'\nid = 'sun'\nset.name = 'a'", `did you mean "religion"?`},
		{"[field.»religoin.zeal]", `did you mean "religion"?`},
		{"[religion.star]\nfields.»tihte = 1", "tithe"},
		{"[religion.star]\nfields.tithe = »true", "must be a number"},
		{"[field.good.patron]\ntype = 'religion'\n[good.a]\nfields.patron = '»snu'", `did you mean "sun"?`},
		{"[[patch]]\nkind = 'field'\nid = 'good.attack'\nset.type = '»nubmer'", "nubmer"},
		{"[var.a]\ntype = '»contry'\n[event.e]\ndo = 'a = owner'", `did you mean "country"?`},
		{"[var.a]\n»tpye = 'country'\n[event.e]\ndo = 'a = owner'", `did you mean "type"?`},
		{"[var.a]\nkey = »'number'", "key must be a type of holder or a kind"},
		{"[var.a]\ntype = 'country'\nmin = »0", "min is for a number"},
		{"[var.a]\ntype = 'country'\ndefault = »'red'", "none by default"},
		{"[generate]\n[var.a]\nkey = 'good'\nexpected = »60000", "over the limit of 32000000"},
		{"[var.a]\nkey = 'good'\ndense = »true", "cannot be dense"},
		{"[var.a]\nscope = 'country'\nkey = 'province'\nsymmetric = »true", `write key = "country"`},
		{"[var.a]\ninverse = »'bs'\n[event.e]\nwhen = 'count(bs) > 0'", "an inverse follows the value"},
		{"[var.a]\nkey = 'good'\ntype = 'country'\ninverse = »'bs'", "an inverse follows the key"},
		{"[var.a]\ntype = 'country'\ninverse = »'a'", `the inverse "a" of m:a has the name`},
		{"[country.blue]\nvars.liege = '»rde'", `no country with the ID "rde"`},
		{"[country.blue]\nvars.opinion = »5", "a table with a value for each country"},
		{"[country.blue]\nvars.opinion = { »pink = 5 }", `no country with the ID "pink"`},
		{"[country.blue]\nvars.opinion.red = »500", "above the max of 100"},
		{"[country.red]\nvars.allied.blue = true\n[country.blue]\nvars.allied.red = »false", "the other side has another value"},
		{"[country.blue]\nhas = { »sun = 1 }", "is not held"},
		{"[country.blue]\nhas = { tribe = 1, »empire = 1 }", "is single"},
		{"[country.blue]\nhas.writing = »2", "above its max_level"},
		{"[province.p1]\nhas.»writing = 1", "a province cannot have it"},
		{bonus + "on = '»vasals' }]", `did you mean "vassals"?`},
		{bonus + "on = '»claimants' }]", "belongs to a province, but this bonus comes from a country"},
		{"[terrain.a]\nbonuses = [{ stat = 'tax', add = 1, on = '»faith' }]", "on must lead to holders"},
		{bonus + "where = »'tax > 1' }]", "circle: crown:tax -> crown:tax"},
		{"[function.f]\nscope = 'country'\nvalue = 'firepower'\n[technology.a]\nbonuses = [{ stat = 'firepower', add = »'f()' }]", "circle"},
		{"[good.a]\nprice = »'s'\n[stat.s]\nscope = 'country'\nbase = 'sum(g in goods, price[g])'", "the price of m:a -> m:s -> any price"},
		{"[stat.s]\nscope = 'world'\npays = »'gold'", "no country to pay"},
		{"[event.e]\non = 'day'\nspread = »true", "spread is for an event"},
		{"[event.e]\non = 'day'\nparams = »['a: number']", "only fire starts"},
		{"[event.e]\nparams = [»'a in neighbors']\ndo = 'a.development = 1'", "only an action chooses"},
		{"[event.e]\nparams = ['a: »contry']\n[action.a]\ndo = 'fire(e, a = owner)'", "contry"},
		{"[event.e]\ndescription = 'By {»onwer}'", "owner"},
		{"[function.»f]", `needs the key "value" or "do"`},
		{"[function.hen]\nvalue = 'egg() + 1'\n[function.egg]\nvalue = '»hen()'", "egg"},
	})
}
