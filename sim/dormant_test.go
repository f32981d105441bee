package sim_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/sim"
)

const millRules = `
[terrain.fen]
[good.flour]
[var.skill]
[var.lore]
scope = "country"
dense = true
[var.age]
scope = "world"
[building.mill]
max_level = 3
days = 50
produces = { flour = 1 }
bonuses = [{ stat = "tax", add = 100 }]
[modifier.boom]
days = 100
max_stacks = 2
[modifier.law]
scope = "country"
[event.feast]
do = "skill += 1"
option = [{ id = "eat", do = "skill += 10" }]
`

const millWorld = `
[country.green]
ai = false
modifiers = ["law"]
vars = { lore = 3 }
[province.p1]
buildings = { mill = 2 }
modifiers = ["boom", "boom"]
vars = { skill = 4 }
[province.isle]
owner = "green"
terrain = "fen"
goods = { flour = 0.5 }
`

func withMills(t *testing.T, rules string) *defs.Set {
	t.Helper()
	return load(t, testgames.Game("taxes"), testgames.Mod("mills", rules))
}

// millGame has one of everything that a mod can leave behind.
func millGame(t *testing.T) game {
	t.Helper()
	g := startWith(t, withMills(t, millRules+millWorld), sim.Options{}).days(40)
	require.NoError(t, g.Apply(build("p2", "mill")))
	return g.do(`age = 7; province("p3").fire(feast); province("p4").fire(feast, 20)`)
}

func TestARemovedModComesBackWhole(t *testing.T) {
	g := millGame(t)
	bare := load(t, testgames.Game("taxes"))
	without, report := g.restored(bare)
	assert.Equal(t, []sim.Dormant{
		{Kind: "building", ID: "mills:mill", Count: 2}, {Kind: "event", ID: "mills:feast", Count: 2},
		{Kind: "good", ID: "mills:flour", Count: 3}, {Kind: "modifier", ID: "mills:boom", Count: 1},
		{Kind: "modifier", ID: "mills:law", Count: 1}, {Kind: "terrain", ID: "mills:fen", Count: 1},
		{Kind: "var", ID: "mills:age", Count: 1}, {Kind: "var", ID: "mills:lore", Count: 1}, {Kind: "var", ID: "mills:skill", Count: 2},
	}, report.Dormant)
	assert.Equal(t, []sim.Note{{ID: "mills", Message: "is a mod of the save, at version 1.0.0, and is not loaded", Count: 1}}, report.Notes)
	without.expect(`province("p1").tax == 5.5`, `province("isle").terrain == plains`, `province("isle").owner == country("green")`)

	atOnce, _ := without.restored(g.Set())
	assert.Equal(t, exported(t, g.World), exported(t, atOnce.World))

	for range 3 {
		without, _ = without.days(365).restored(bare)
	}
	assert.Equal(t, report.Dormant, without.Dormant())
	back, report := without.restored(g.Set())
	assert.Empty(t, report.Dormant)
	back.expect(`province("p1").level(mill) == 2 and province("p1").skill == 4 and age == 7`, `province("isle").terrain == fen`,
		`country("red").flour == 2 and country("green").lore == 3 and country("green").has(law)`)
	back.days(19).expect(`province("p4").skill == 0`).days(1).expect(`province("p4").skill == 1`)
	back.days(9).expect(`province("p3").skill == 1`).days(1).expect(`province("p3").skill == 11`)
	back.days(19).expect(`not province("p2").has(mill)`).days(1).expect(`province("p2").has(mill)`)
	back.days(9).expect(`province("p1").level(boom) == 2`).days(1).expect(`not province("p1").has(boom)`)
}

func TestDormantWorkWaitsForABusyProvince(t *testing.T) {
	g := millGame(t)
	without, _ := g.restored(load(t, testgames.Game("taxes")))
	require.NoError(t, without.Apply(build("p2", "road")))
	back, report := without.restored(g.Set())
	assert.Equal(t, []sim.Dormant{{Kind: "building", ID: "mills:mill", Count: 1}}, report.Dormant)
	assert.Empty(t, back.days(1).Dormant())
	back.days(49).expect(`province("p2").has(road) and not province("p2").has(mill)`).days(1).expect(`province("p2").has(mill)`)

	cancelled, _ := without.restored(g.Set())
	require.NoError(t, cancelled.Apply(sim.Cancel{Country: 1, Province: 2}))
	work, _ := cancelled.Construction(2)
	assert.Equal(t, cancelled.Date()+50, work.Due)
	assert.Equal(t, cancelled.Checksum(), cancelled.reloaded().Checksum())
}

func TestASecondChoiceWaitsForTheFirst(t *testing.T) {
	const option = "option = [{ id = 'x', do = 'n += 1' }]\n"
	g := startWith(t, withMills(t, "[var.n]\n[event.a]\n"+option+"[event.b]\n"+option), sim.Options{})
	g.do(`province("p1").fire(a); province("p1").fire(b)`)
	merged, _ := g.restored(withMills(t, "[var.n]\n[event.a]\nrenamed_from = ['b']\n"+option))
	for range 2 {
		require.Len(t, merged.Choices(), 1)
		require.NoError(t, merged.Apply(sim.Order{Type: "choose", Country: "red", Province: "p1", Event: "a", Option: "x"}))
	}
	assert.Empty(t, merged.expect(`province("p1").n == 2`).Choices())
}

func TestDormantEventsKeepTheirOrder(t *testing.T) {
	base, extra := testgames.Mod("one", "[var.v]\nscope = 'world'\n[event.double]\nscope = 'world'\ndo = 'v *= 2'"),
		testgames.Mod("extra", "[event.add]\nscope = 'world'\ndo = 'v += 1'")
	g := startWith(t, load(t, base, extra), sim.Options{}).do("v = 1; fire(double, 8); fire(add, 5); fire(double, 8)")
	without, _ := g.restored(load(t, base))
	back, _ := without.days(3).reloaded().restored(g.Set())
	back.days(5).expect("v == 6")
}

func TestLandStaysLandAndSeaStaysSea(t *testing.T) {
	extra := testgames.Mod("extra", "terrain = { marsh = {}, reef = { sea = true } }\nprovince = { p = { terrain = 'marsh' }, q = { terrain = 'reef' } }")
	for terrains, want := range map[string][2]string{
		"ocean = { sea = true }, plains = {}": {"one:plains", "one:ocean"},
		"plains = {}":                         {"one:plains", "none"},
		"ocean = { sea = true }":              {"none", "one:ocean"},
	} {
		base := testgames.Mod("one", "building.farm = {}\nterrain = { "+terrains+" }")
		without, _ := startWith(t, load(t, base, extra), sim.Options{}).reloaded().restored(load(t, base))
		without = without.reloaded().do("for p in provinces { p.add_building(farm) }")
		without.expect(`province("p").has(farm) and not province("q").has(farm)`)
		assert.Equal(t, want, [2]string{without.eval(`province("p").terrain`), without.eval(`province("q").terrain`)})
	}
}

func TestARefundInAMissingGoodIsKept(t *testing.T) {
	const inn = "[building.inn]\ndays = 9\n"
	g := startWith(t, withMills(t, "[good.flour]\n[country.red]\ngoods = { flour = 10 }\n"+inn+"cost = { flour = 8 }"), sim.Options{})
	require.NoError(t, g.Apply(build("p1", "inn")))
	without, _ := g.restored(withMills(t, inn))
	require.NoError(t, without.Apply(sim.Cancel{Country: 1, Province: 1}))
	back, _ := without.restored(g.Set())
	back.expect(`country("red").flour == 6`)
}

func TestRenamesAdoptEverythingAcrossMods(t *testing.T) {
	rules := millRules
	for _, name := range []string{"fen", "flour", "skill", "lore", "age", "mill", "boom", "law", "feast"} {
		rules = strings.Replace(rules, "."+name+"]", "."+name+"]\nrenamed_from = [\"mills:"+name+"\"]", 1)
	}
	g := millGame(t)
	moved, report := g.restored(load(t, testgames.Game("taxes"), testgames.Mod("water", rules)))
	assert.Empty(t, report.Dormant)
	assert.Contains(t, report.Notes, sim.Note{ID: "mills:mill", Message: "is now water:mill", Count: 2})
	g.days(200)
	moved.days(200)
	for _, expression := range []string{`sum(p in provinces, p.skill + p.level(mill) + p.tax)`, `sum(c in countries, c.flour + c.lore + c.gold)`, `age`} {
		assert.Equal(t, g.eval(expression), moved.eval(expression), expression)
	}
}

func TestAMergeKeepsTheHigherAndAddsStocks(t *testing.T) {
	g := startWith(t, withMills(t, `
good = { a = {}, b = {} }
building = { c = { max_level = 3 }, d = { max_level = 3 } }
modifier = { e = { days = 5 }, f = { days = 9 } }
var = { g = {}, h = {} }
country.red.goods = { a = 1, b = 2 }
province.p1 = { buildings = { c = 3, d = 1 }, goods = { a = 1, b = 4 }, modifiers = ["e", "f"], vars = { g = -2, h = -5 } }
`), sim.Options{})
	merged, report := g.restored(withMills(t, `
good.a.renamed_from = ["b"]
building.x = { max_level = 3, renamed_from = ["c", "d"] }
modifier.y.renamed_from = ["e", "f"]
var.z.renamed_from = ["g", "h"]
`))
	assert.Empty(t, report.Dormant)
	assert.Contains(t, report.Notes, sim.Note{ID: "mills:x", Message: "had two instances in one holder after a rename; the higher stays", Count: 1})
	merged.expect(`country("red").a == 3`, `province("p1").level(x) == 3 and province("p1").level(a) == 4 and province("p1").z == -2`)
	merged.days(8).expect(`province("p1").has(y)`).days(1).expect(`not province("p1").has(y)`)
	merged.days(30).expect(`country("red").a == 7`)
}

func TestChangedDefinitionsLoseNothing(t *testing.T) {
	g := millGame(t)
	changed, report := g.restored(withMills(t, strings.NewReplacer(
		"max_level = 3", "max_level = 1", "max_stacks = 2", "", "[var.skill]", "[var.skill]\nmax = 2",
		"[modifier.law]\nscope = \"country\"", "[modifier.law]", "scope = \"world\"", "",
	).Replace(millRules)))
	var noted []string
	for _, note := range report.Notes {
		noted = append(noted, note.ID)
	}
	assert.Equal(t, []string{"mills:age", "mills:boom", "mills:law", "mills:mill", "mills:skill"}, noted)
	assert.Equal(t, []sim.Dormant{{Kind: "modifier", ID: "mills:law", Count: 1}, {Kind: "var", ID: "mills:age", Count: 1}}, report.Dormant)
	changed.expect(`province("p1").level(mill) == 2`)
	back, _ := changed.restored(g.Set())
	assert.Equal(t, g.Checksum(), back.Checksum())
}

func TestARestoredWorldSharesNothingWithItsSource(t *testing.T) {
	c := newChaos(3)
	source := startWith(t, load(t, c.game()), sim.Options{}).days(60)
	snapshot, before := source.Snapshot(), source.Checksum()
	copied, _ := source.restored(source.Set())
	for range 100 {
		c.step()(copied)
	}
	assert.Equal(t, before, source.Checksum())
	source.days(60)
	again, _, err := sim.Restore(source.Set(), snapshot, sim.Options{})
	require.NoError(t, err)
	defer again.Close()
	assert.Equal(t, before, again.Checksum())
}
