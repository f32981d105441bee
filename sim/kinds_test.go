package sim_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/sim"
)

// inCrown spells out @red and @p1 as the scripts that find them.
var inCrown = strings.NewReplacer(
	"@red", `country("red")`, "@blue", `country("blue")`, "@green", `country("green")`,
	"@p1", `province("p1")`, "@p2", `province("p2")`, "@p3", `province("p3")`, "@p4", `province("p4")`,
).Replace

func (g game) refuses(c sim.Command, code sim.RefusalCode) sim.Refusal {
	g.t.Helper()
	var refusal *sim.Refusal
	before := g.Checksum()
	require.ErrorAs(g.t, g.Apply(c), &refusal, c)
	assert.Equal(g.t, code, refusal.Code, refusal.Message)
	assert.Equal(g.t, before, g.Checksum())
	return *refusal
}

func TestScriptsOnKindsAndReferences(t *testing.T) {
	const counted = "[var.log]\nscope = 'world'\n[technology.x]\nmax_level = 3\non_built = 'world.log += level'\non_removed = 'world.log += 100 * level'\n"
	const siege = "[modifier.siege]\ndays = 9\n[modifier.walls]\n"
	for name, c := range map[string]struct {
		mod, do string
		days    int
		want    string
	}{
		"add stops at the top":          {counted, "@red.add(x, 2); @red.add(x, 5); @red.add(x)", 0, "@red.level(x) == 3 and log == 6"},
		"remove takes some":             {counted, "@red.add(x, 3); @red.remove(x, 2)", 0, "@red.level(x) == 1 and log == 6"},
		"remove takes all":              {counted, "@red.add(x, 2); @red.remove(x); @red.remove(x)", 0, "not @red.has(x) and log == 203"},
		"a count below 1 does nothing":  {counted, "@red.add(x); @red.add(x, -1); @red.remove(x, 0); @blue.add(x, 0.5)", 0, "sum(c in countries, c.level(x)) == 1 and log == 1"},
		"add works on buildings":        {"[building.x]\nmax_level = 5", "@p1.add(x, 4); @p1.remove(x, 1)", 0, "@p1.level(x) == 3 and count(@p1.buildings) == 1"},
		"a rival runs its hook":         {"[government.x]\non_removed = 'gold = 7'", "@blue.add(x); @blue.add(tribe)", 0, "@blue.gold == 7 and count(@blue.governments) == 1"},
		"tags of what is held":          {"[technology.x]\ntags = ['war']", "@red.add(x)", 0, "@red.has_tag('war') and not @blue.has_tag('war') and x.has_tag('war') and not writing.has_tag('war')"},
		"a held kind has a recipe":      {"[technology.x]\nconsumes = { rifle = 4 }\nproduces = { cannon = 1 }", "@red.add(x)", 31, "@red.rifle == 6 and @red.cannon == 4 and x.consumes[rifle] == 4 and x.produces[cannon] == 1"},
		"constants of a definition":     {"", "", 0, "writing.cost[gold] == 10 and writing.max_level == 1 and not hills.sea and @p3.faith.tithe == 0"},
		"a keyed field":                 {"[field.religion.gift]\nkey = 'good'\ndefault = 1\n[religion.x]\nfields = { gift = { rifle = 4 } }", "", 0, "x.gift[rifle] == 4 and x.gift[gold] == 1 and sun.gift[rifle] == 1"},
		"days_left":                     {siege, "@p1.add_modifier(siege); @p1.add_modifier(walls)", 2, "@p1.days_left(siege) == 7 and @p1.days_left(walls) == 0 and @p2.days_left(siege) == 0 and count(@p1.modifiers) == 2"},
		"a scripted price":              {"[good.x]\nprice = '100 / (1 + rifle)'", "@red.rifle = 9", 0, "@red.price[x] == 10 and @blue.price[x] == 100 and @red.price[gold] == 1"},
		"a stock that no rule names":    {"[good.x]", "for g in world.goods { @blue.stock[g] += 2 }", 0, "@blue.x == 2 and @blue.gold == 102 and count(@blue.goods) == 4"},
		"a world stat":                  {"[stat.x]\nscope = 'world'\nbase = 1\n[modifier.m]\nbonuses = [{ stat = 'x', add = 2 }]", "@p1.add_modifier(m); @p3.add_modifier(m)", 0, "x == 5"},
		"a trade good's bonus":          {"[good.x]\nbonuses = [{ stat = 'tax', add = 2 }]\n[province.p3]\ngoods = { x = 1.5 }", "", 0, "@p3.tax == 23"},
		"a plain timed var":             {"[var.x]\ndays = 3\ndefault = 1", "@p1.x = 5", 3, "@p1.x == 1"},
		"timed vars go before hooks":    {"[var.x]\ndays = 3\n[modifier.m]\ndays = 3\non_expire = 'development = x'", "@p1.x = 5; @p1.add_modifier(m)", 3, "@p1.development == 0"},
		"lists are in the made order":   {"", "@green.liege = @red; @blue.liege = @red; @red.claims[@p4] = true; @red.claims[@p2] = true", 0, "best(c in @red.vassals, 0) == @blue and best(p in @red.claims, 0) == @p2"},
		"a loop outlives its list":      {"", "for p in provinces { @red.claims[p] = true }; for p in @red.claims { @red.claims[p] = false; @red.gold += 1 }", 0, "@red.gold == 105 and count(@red.claims) == 0"},
		"neighbors follow conquest":     {"", "@p3.set_owner(@red)", 0, "best(c in @red.neighbors, 0) == @green and count(@blue.neighbors) == 0 and not @red.ai"},
		"range and break":               {"", "for i in range(9) { if i == 4 { break }; @blue.gold += i }", 0, "@blue.gold == 106 and count(range(-1)) == 0 and max(i in range(0), 5) == 0"},
		"pick needs a weight":           {"", "@red.capital = pick(p in provinces, -1)", 0, "@red.capital == none"},
		"a function with do and value":  {"[function.f]\nscope = 'country'\ndo = 'let half = gold / 2; gold -= half'\nvalue = 'half'", "let got = @red.f(); @blue.gold += got", 0, "@red.gold == 50 and @blue.gold == 150"},
		"arguments last through delays": {"", "@blue.fire(offer, 5, from = @red); @blue.fire(offer, 5, from = @green); @blue.fire(offer, 6, from = @red)", 26, "@red.opinion[@blue] == 40 and @green.opinion[@blue] == -10"},
		"scripts ignore a limit":        {"", "@p1.add(colossus); @p2.add(colossus)", 0, "count(p in provinces, p.has(colossus)) == 2 and count(p in @blue.provinces, p.has(colossus)) == 0"},
	} {
		t.Run(name, func(t *testing.T) {
			start(t, "crown", c.mod).do(inCrown(c.do)).reloaded().days(c.days).expect(inCrown(c.want))
		})
	}
}

func TestALimitForEachCountry(t *testing.T) {
	g := start(t, "crown", "[building.palace]\nmax_level = 2\ndays = 1\nlimit = { country = 1 }\nwhen = 'development > 5'")
	require.NoError(t, g.Apply(build("p1", "palace")))
	g.refuses(build("p2", "palace"), sim.Limit)
	require.NoError(t, g.Apply(sim.Order{Type: "build", Country: "blue", Province: "p3", Building: "palace"}))
	require.NoError(t, g.days(1).Apply(build("p1", "palace")), "another level is no other holder")
	g.days(1).refuses(build("p1", "palace"), sim.MaxLevel)
	g.do(inCrown("@p1.set_owner(@blue)")).expect(inCrown("count(p in @blue.provinces, p.has(palace)) == 2"))
	g.refuses(build("p2", "palace"), sim.Condition)
}

func TestWeightIsAShareOfGeneratedBuildings(t *testing.T) {
	startWith(t, load(t, testgames.Mod("m", `
terrain.plains = {}
generate = { map = true, provinces = 2000, countries = 4, buildings = 0.2 }
building = { hut = { weight = 3 }, inn = {}, wonder = { limit = { world = 9 } }, folly = { ai_weight = 0 }, ruin = { ai_weight = 0, weight = 1 } }
`)), sim.Options{Seed: 1}).expect(
		"abs(count(p in provinces, p.has(hut)) / count(p in provinces, p.has(inn)) - 3) < 1",
		"any(p in provinces, p.has(ruin)) and not any(p in provinces, p.has(wonder) or p.has(folly))")
}

func TestAHintComesWithAFailedCondition(t *testing.T) {
	g := start(t, "crown", `
technology.x = { when = "has(writing)", hint = "Learn to write.", cost = { gold = 999 } }
action.y = { scope = "country", when = "false", hint = "Never." }
event.z = { scope = "country", option = [{ id = "a", when = "false", hint = "Not that." }, { id = "b" }] }`).do(inCrown("@red.fire(z)"))
	assert.Equal(t, "Learn to write.", g.refuses(build("", "x"), sim.Condition).Hint)
	assert.Equal(t, "Never.", g.refuses(sim.Order{Type: "act", Country: "red", Action: "y"}, sim.Condition).Hint)
	assert.Equal(t, "Not that.", g.refuses(sim.Order{Type: "choose", Country: "red", Event: "z", Option: "a"}, sim.Condition).Hint)
	assert.Empty(t, g.do(inCrown("@red.add(writing)")).refuses(build("", "x"), sim.CannotAfford).Hint)
}

func TestWrongArgumentsAreRefused(t *testing.T) {
	g := start(t, "crown")
	for args, want := range map[sim.Args]string{
		`{"target": "blue"}`:                           `needs the argument "amount"`,
		`{"target": "blue", "amount": 1, "amont": 1}`:  `did you mean "amount"`,
		`{"target": "bleu", "amount": 1}`:              `"bleu"`,
		`{"target": "p1", "amount": 1}`:                `"p1"`,
		`{"target": "blue", "amount": "much"}`:         `"amount"`,
		`{"target": "blue", "amount": 1e99}`:           `"amount"`,
		`{"target": ["blue"], "amount": 1}`:            `must be text`,
		`{"target": "blue", "amount": 1, "AMOUNT": 2}`: `twice`,
		`[1]`: `must be an object`,
	} {
		assert.Contains(t, g.refuses(sim.Order{Type: "act", Country: "red", Action: "gift", Args: args}, sim.Unknown).Message, want)
	}
	propose, _ := g.Set().Actions.Lookup("crown:propose")
	blue := sim.CountryDatum(2)
	for _, with := range []sim.Arguments{{}, {sim.ProvinceDatum(2)}, {sim.CountryDatum(9)}, {blue, blue}, {7: blue}} {
		g.refuses(sim.Act{Country: 1, Action: propose, With: with}, sim.Unknown)
	}
	g.refuses(sim.Act{Country: 1, Action: propose, With: sim.Arguments{sim.CountryDatum(0)}}, sim.Condition)
	g.refuses(sim.Order{Type: "choose", Country: "red", Event: "offer", Option: "accept", Args: `{"from": "blue"}`}, sim.NothingThere)
	g.refuses(build("p1", "writing"), sim.Unknown)
	g.refuses(build("", "republic"), sim.Disabled)
	for _, item := range []sim.Item{{Kind: "crown:technology", ID: 9}, {Kind: "crown:religion", ID: 1}, {ID: 1}} {
		g.refuses(sim.Build{Country: 1, Item: item}, sim.Unknown)
	}
}

func TestACancelSaysWhatOrWhere(t *testing.T) {
	g, cancel := start(t, "crown"), sim.Order{Type: "cancel", Country: "red"}
	require.NoError(t, g.Apply(build("", "writing")))
	require.ErrorContains(t, cancel.Validate(), `needs "province"`)
	g.refuses(cancel, sim.Unknown)
	cancel.Building = "terraces"
	g.refuses(cancel, sim.NothingThere)
	cancel.Building = "writing"
	assert.NoError(t, g.Apply(cancel))
}

func TestChooseAnswersTheOldest(t *testing.T) {
	g := start(t, "crown").do(inCrown("@blue.fire(offer, from = @green); @blue.fire(offer, from = @red)")).reloaded()
	require.NoError(t, g.Apply(sim.Order{Type: "choose", Country: "blue", Event: "offer", Option: "accept"}))
	require.Len(t, g.expect(inCrown("@blue.allied[@green] and not @blue.allied[@red]")).Choices(), 1)
	assert.Equal(t, sim.CountryDatum(1), g.Choices()[0].With[0])
}

func TestNewsAndLogs(t *testing.T) {
	var g game
	var heard []string
	g = startWith(t, load(t, testgames.Game("crown"), testgames.Mod("m", `
[event.raid]
params = ["by: country", "loot: number"]
description = "{by} took {loot} {{gold} from {owner}."
do = 'log("{loot / 2} each")'
[event.quiet]`)), sim.Options{
		OnLog: func(rule, line string) { heard = append(heard, rule+": "+line) },
		OnChange: func(c sim.Change) {
			if c.Kind == sim.News {
				heard = append(heard, g.Country(c.Country).ID+": "+g.Description("event."+c.ID, sim.Holder{Province: c.Province}, g.Arguments(c)))
			}
		},
	})
	g.do(inCrown("@p1.fire(raid, by = @red, loot = 5); @p1.fire(quiet)"))
	assert.Equal(t, []string{"m:raid: 2.5 each", "red: Redland took 5 {gold} from Redland."}, heard)
}

func TestPickIsFair(t *testing.T) {
	start(t, "crown", "[var.won]").do("for i in range(5600) { pick(p in provinces, p.development).won += 1 }").
		expect("all(p in provinces, abs(p.won - 100 * p.development) < 40 * sqrt(p.development))")
}

func TestSpreadEventsGiveEachHolderItsDay(t *testing.T) {
	for pulse, period := range map[string]int{"month": 31, "year": 365} {
		text := fmt.Sprintf(`
game.start = "1000-12-31"
var = { n = {}, on = {} }
event.first = { on = %q, spread = true, do = "n += 1; on = today" }
event.second = { on = %[1]q, spread = true, do = "n *= 10" }
`, pulse)
		for i := range 300 {
			text += fmt.Sprintf("province.p%d = {}\n", i)
		}
		g := startWith(t, load(t, testgames.Mod("m", text)), sim.Options{}).days(period)
		g.expect("all(p in provinces, p.n == 10 and count(q in provinces, q.on == p.on) < 30)")
		first := g.eval("sum(p in provinces, p.on * p.on % 977)")
		other := startWith(t, g.Set(), sim.Options{Seed: 5}).days(period)
		assert.Equal(t, first, other.eval("sum(p in provinces, p.on * p.on % 977)"), "the seed has no say")
		g.reloaded().days(map[string]int{"month": 28, "year": 365}[pulse]).expect("all(p in provinces, p.n == 110)")
	}
}

func TestTheAIOrdersHeldKinds(t *testing.T) {
	realm(t, `
[kind]
art = { scope = "country", commands = ["build"] }
regime = { scope = "country", commands = ["build"], single = true }
custom = { scope = "province", commands = ["build"] }
gift = { scope = "country" }
[art]
ploughs = { cost = { gold = 100 }, bonuses = [{ stat = "tax", add = 1 }] }
mills = { when = "has(ploughs)", ai_weight = 1 }
poetry = { cost = { gold = 100 } }
[regime]
good_rule = { ai_weight = 2, on_removed = "ore += 1" }
misrule = { ai_weight = 1 }
[custom]
fairs = { produces = { gold = 5 } }
[gift]
luck = { ai_weight = 9 }
`).days(3650).expect(inCrown("@red.has(mills) and not @red.has(poetry) and not @red.has(luck)"),
		inCrown("@red.regime == good_rule and @red.ore == 0"), "count(p in provinces, p.has(fairs)) > 35")
}

func TestTheAIActsWithArguments(t *testing.T) {
	realm(t, `
[var]
visits = {}
paid = { scope = "world" }
[action.visit]
scope = "country"
params = ["p in provinces where p.development < 3", "g: good"]
when = "g == ore"
do = "p.development += 1; p.visits += 1"
[action.pay]
scope = "country"
params = ["amount: number"]
do = "world.paid += 1"
`).days(7300).expect("paid == 0", "max(p in provinces, p.development) == 3", "count(p in provinces, p.visits > 0) > 30")
}

func TestAYearOfARandomGameAllocatesNothing(t *testing.T) {
	room := testgames.Mod("room", `
game.capacity = { buildings = 6, modifiers = 8, vars = 6 }
patch = [{ kind = "kind", id = "tech", set.expected = 6 }, { kind = "kind", id = "custom", set.expected = 6 }]`)
	for seed := range 8 {
		g := startWith(t, load(t, newChaos(seed).game(), room), sim.Options{Seed: uint64(seed), OnChange: func(sim.Change) {}})
		var err error
		days := 0 // for the run that warms up, which is not counted
		assert.Zero(t, testing.AllocsPerRun(1, func() {
			for ; days > 0 && err == nil; days-- {
				err = g.Tick()
			}
			days = defs.DaysPerYear
		}), "seed %d: %v", seed, g.Pools())
		require.NoError(t, err)
	}
}

func TestWhatNothingUsesCostsAWorldNothing(t *testing.T) {
	const plain = "terrain.plains = {}\ngenerate = { map = true, provinces = 5000, countries = 500 }\n"
	const count = 20
	var unused strings.Builder
	for i := range count {
		fmt.Fprintf(&unused, `[kind.k%d]
scope = "province"
[k%[1]d.d%[1]d]
[field.k%[1]d.f]
key = "province"
[var.v%[1]d]
key = "province"
inverse = "i%[1]d"
days = 9
`, i)
	}
	measure := func(set *defs.Set) (uint64, []sim.Pool) {
		first := startWith(t, set, sim.Options{}) // it holds the compiled rules, which worlds share
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		startWith(t, set, sim.Options{})
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc, first.Pools()
	}
	bare, pools := measure(load(t, testgames.Mod("m", plain)))
	with, same := measure(load(t, testgames.Mod("m", plain+unused.String())))
	assert.Equal(t, pools, same)
	assert.Less(t, with, bare+count*5000, "under a byte for each province")
}
