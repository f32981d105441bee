package sim_test

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/sim"
)

// repeated returns text n times, with each @ replaced by its number.
func repeated(n int, text string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.ReplaceAll(text, "@", strconv.Itoa(i)) + "\n")
	}
	return all.String()
}

// crowd defines as many stats of a scope as get columns unasked, so that later ones are scattered.
func crowd(scope string) string {
	return repeated(8, fmt.Sprintf("[stat.a_%s@]\nscope = %[1]q\n[modifier.crowd_%[1]s@]\nbonuses = [{ stat = 'a_%[1]s@', add = 1 }]", scope))
}

func startText(t *testing.T, text string) game {
	t.Helper()
	return startWith(t, load(t, testgames.Mod("m", text)), sim.Options{})
}

// A base that is computed has the economy and the AI visit every holder, whatever it comes to.
func TestTheLayoutOfStatsChangesNoGame(t *testing.T) {
	cells := 0
	for seed := range 12 {
		var games []game
		var c chaos
		for _, layout := range []chaos{{taxBase: "0 * development"}, {taxBase: "0"}, {taxBase: "0", scattered: true}} {
			c = newChaos(seed)
			c.scattered, c.taxBase = layout.scattered, layout.taxBase
			games = append(games, startWith(t, load(t, c.game()), sim.Options{Seed: uint64(seed)}))
		}
		for i := range 300 {
			step := c.step()
			for _, g := range games {
				step(g)
				require.Equal(t, games[0].Checksum(), g.Checksum(), "seed %d, step %d", seed, i)
			}
			if cells += games[2].pool("stat_cells").Used; i == 200 {
				games[2] = games[2].reloaded()
			}
		}
	}
	require.Greater(t, cells, 20_000, "too little was scattered")
}

func TestAScatteredStatPaysOnceForEachEntity(t *testing.T) {
	g := startText(t, "[entity.pop]\nowned_by_location = true\n"+strings.ReplaceAll(crowd("pop"), "bonuses", "scope = 'pop'\nbonuses")+`
[good.gold]
[stat.dues]
scope = "pop"
pays = "gold"
[modifier.rich]
scope = "pop"
bonuses = [{ stat = "dues", add = 1 }]
[modifier.fair]
bonuses = [{ stat = "dues", add = 10, on = "pops" }]
[modifier.levy]
scope = "country"
bonuses = [{ stat = "dues", add = 100, on = "pops" }]
[country.a]
[province.p]
owner = "a"
[province.q]
owner = "a"
`)
	g.do(`for p in provinces { p.spawn(pop); p.spawn(pop).add_modifier(rich) }; province("p").add_modifier(fair)`)
	assert.Equal(t, 3, g.pool("stat_cells").Used)
	g.days(31).expect(`country("a").gold == 22`)
	g.do(`country("a").add_modifier(levy)`).days(28).expect(`country("a").gold == 444`)
}

func TestAColumnThatManyUseIsGatheredOnLoading(t *testing.T) {
	g := startText(t, crowd("province")+`
[terrain.plains]
[generate]
provinces = 640
[stat.rare]
[modifier.m]
bonuses = [{ stat = "rare", add = 1 }, { stat = "rare", add = 2, when = "year > 0" }]`)
	for _, step := range []struct{ more, cells int }{{19, 19}, {1, 0}} {
		g.do(strings.Repeat("pick(p in provinces where not p.has(m), 1).add_modifier(m);", step.more))
		assert.Equal(t, strconv.Itoa(g.pool("stat_cells").Used), g.eval("count(p in provinces, p.has(m))"))
		g = g.reloaded().expect("all(p in provinces, p.rare == 3 * p.level(m))")
		assert.Equal(t, step.cells, g.pool("stat_cells").Used)
	}
}

func TestGoodsGetAccountsWhenFirstUsed(t *testing.T) {
	var told []string
	set := load(t, testgames.Mod("m", "[country.a]\nai = false\n[province.p]\nowner = 'a'\n"+repeated(100, "[good.g@]\n[building.b@]\nproduces = { g@ = 1@ }")))
	g := startWith(t, set, sim.Options{OnChange: func(c sim.Change) { told = append(told, c.ID) }})
	assert.Equal(t, sim.Pool{Name: "accounts", Capacity: 64}, g.pool("accounts"))
	g.do(`province("p").add_building(b7); province("p").add_building(b3)`)
	told = nil
	g.days(31)
	assert.Equal(t, []string{"m:g3", "m:g7"}, told, "not in the order of use")
	g.do(repeated(70, `province("p").add_building(b@)`)).days(28)
	assert.Equal(t, sim.Pool{Name: "accounts", Used: 70, Capacity: 96, Grown: 1}, g.pool("accounts"))
	g.expect(`country("a").g7 == 34`, `country("a").g69 == 169`, `country("a").g70 == 0`)
}

func TestEqualGroupedBonusesShareALink(t *testing.T) {
	g := startText(t, `
[stat.tax]
base = 100
[country.a]
[building.r]
max_level = 2
bonuses = [{ stat = "tax", percent = 1, on = "owner", group = "g" }]
`+repeated(50, "[province.p@]\nowner = 'a'\nbuildings = { r = 1 }"))
	for _, step := range []struct {
		do, tax string
		links   int
	}{
		{`province("p1").add_building(r)`, "102", 2},
		{`province("p1").set_owner(none)`, "101", 1},
		{`for p in provinces { p.remove_building(r) }`, "100", 0},
	} {
		g.do(step.do).expect(`province("p0").tax == ` + step.tax)
		assert.Equal(t, step.links, g.pool("bonuses").Used)
	}
}

func TestGroupsOfACountryCompeteAfreshInEachProvince(t *testing.T) {
	startText(t, `
[good.gold]
[stat.tax]
pays = "gold"
[country.a]
modifiers = ["law"]
[province.p]
owner = "a"
modifiers = ["local"]
[province.q]
owner = "a"
[modifier.law]
scope = "country"
bonuses = [`+repeated(200, `{ stat = "tax", add = 100, group = "g@" },`)+`]
[modifier.local]
bonuses = [`+repeated(200, `{ stat = "tax", add = @, group = "g@" },`)+`]
`).days(31).expect(`province("p").tax == 24950`, `country("a").gold == 44950`)
}

func TestDenseVarsThatNoRuleWritesStayApart(t *testing.T) {
	g := startText(t, "[province.p]\n[province.q]\n"+repeated(2, "[var.v@]\ndense = true\ndefault = 3"))
	g.do(`province("p").v0 = 5`).reloaded().expect(`province("p").v0 == 5`, `province("q").v0 == 3`, `province("p").v1 == 3`)
}

func TestUnusedDefinitionsTakeLittleMemory(t *testing.T) {
	plain := "terrain.plains = {}\ngood.gold = {}\ngenerate = { provinces = 2000, countries = 100 }\nvar.used = {}\n" + crowd("province") +
		"[entity.band]\n[action.muster]\ndo = 'spawn(band)'\n"
	measure := func(text string) int64 {
		first := startText(t, text) // it holds the compiled rules, which worlds share
		var before, after runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&before)
		second := startWith(t, first.Set(), sim.Options{})
		runtime.GC()
		runtime.ReadMemStats(&after)
		runtime.KeepAlive([]game{first, second})
		return int64(after.HeapAlloc) - int64(before.HeapAlloc)
	}
	bare := measure(plain)
	const asleep = "\n[event.w@]\non = 'month'\nwhen = 'year >= 1900 + @'\ndo = "
	for _, unused := range []struct {
		count int
		text  string
	}{
		{5000, "[stat.s@]\npays = 'gold'"},
		{5000, "[stat.s@]\n[modifier.m@]\nbonuses = [{ stat = 's@', add = 1 }, { stat = 's@', add = 1, when = 'development > 2' }]"},
		{5000, "[good.g@]\n[building.b@]\ndisabled = true\nproduces = { g@ = 1 }"},
		{5000, "[var.v@]"},
		{5000, "[var.v@]\ndense = true\ndefault = @"},
		{5000, "[building.b@]\nbonuses = [{ stat = 'a_province0', add = 1 }]"},
		{5000, "[event.e@]\n[action.x@]"},
		{5000, "[var.v@]\nkey = 'province'" + asleep + "'v@[this] += 1'"},
		{500, "[var.v@]\ndense = true" + asleep + "'v@ += 1'"},
		{500, "[var.v@]\ndays = 30" + asleep + "'v@ += 1'"},
		{500, "[var.v@]\ntype = 'country'\ninverse = 'of@'" + asleep + "'v@ = owner'"},
		{2000, "[var.v@]\nscope = 'band'\nkey = 'country'" + asleep + "'v@[owner] = 1'\nscope = 'band'"},
		{200, "[kind.k@]\nscope = 'province'\ncommands = ['build']\n[k@.d@]\nwhen = 'year > 1900'"},
		{199, "[entity.x@]\n[stat.s@]\nscope = 'x@'\n[modifier.m@]\nbonuses = [{ stat = 's@', add = 1, on = 'x@s' }]" + asleep + "'spawn(x@)'"},
	} {
		more := measure(plain+repeated(unused.count, unused.text)) - bare
		assert.Less(t, more, int64(1_750_000), unused.text)
	}
}

// Sleepers that are too many for all to get room change no game, and take none from a rule that is awake.
func TestRoomThatIsMadeLateChangesNoGame(t *testing.T) {
	const text = `
terrain.plains = {}
good.gold = {}
generate = { provinces = 60, countries = 3, goods = { gold = 100 } }
game.start = "1500-01-01"
entity.band = { expected = { province = 2 }, bonuses = [{ stat = "toll", add = 1, on = "location" }] }
kind.craft = { scope = "province", commands = ["build"] }
craft.weaving = { when = "year >= WAKING", cost = { gold = 1 }, days = 3, ai_weight = 10, produces = { gold = 1 } }
kind.drill = { scope = "band" }
drill.pikes = {}
stat.toll = { pays = "gold" }
stat.loot = { scope = "band", base = 1, pays = "gold" }
modifier.tired = { scope = "band", days = 9, bonuses = [{ stat = "loot", add = 2 }] }
modifier.levy = { scope = "country", bonuses = [{ stat = "loot", add = 5, on = "bands" }] }
country.c1 = { modifiers = ["levy"] }
var.claim = { key = "country", days = 40 }
var.unrest = { dense = true, default = 3 }
var.guard = { type = "band", inverse = "guarded" }
var.men = { scope = "band" }
[event.muster]
on = "year"
when = "year >= WAKING"
do = "fire(gather)"
[event.gather]
do = "claim[owner] += 1; unrest += 1; guard = spawn(band)"
[event.train]
scope = "band"
on = "spawned"
do = "men = 5; add(pikes); add_modifier(tired)"
`
	sleepers := repeated(1000, "[var.idle@]\nscope = 'country'\ntype = 'boolean'\n[event.idle@]\nscope = 'country'\non = 'year'\nwhen = 'year > 1900'\ndo = 'idle@ = true'")
	for waking, grown := range map[string]int{"1500": 0, "1501": 1} {
		text := strings.ReplaceAll(text, "WAKING", waking)
		few, many := startText(t, text), startText(t, text+sleepers)
		for range 26 {
			require.Equal(t, few.days(30).Checksum(), many.days(30).Checksum(), few.Date())
		}
		many.expect("count(bands) == 120", "any(p in provinces, p.has(weaving))", "all(p in provinces, p.unrest == 5)")
		for _, name := range []string{"m:band", "m:craft", "m:drill", "m:claim"} {
			assert.Zero(t, few.pool(name).Grown, name)
			assert.Equal(t, grown, many.pool(name).Grown, name)
		}
	}
}

func TestWhatPlayCanReachHasItsRoomAmongManySleepers(t *testing.T) {
	const text = `
terrain.plains = {}
generate = { provinces = 600, countries = 30 }
entity.band = {}
kind.oath = { scope = "country" }
oath.sworn = { on_built = "by_hook[this] = 1" }
modifier.roused = { scope = "country", days = 3, on_expire = "spawn(band)" }
var.ready = { scope = "country" }
var.by_hook = { scope = "country", key = "country" }
var.by_option = { scope = "band", key = "country" }
var.age = { scope = "world" }
var.by_age = { key = "country" }
event.setup = { scope = "country", on = "join", do = "ready = 1" }
event.rouse = { scope = "country", on = "month", when = "ready > 0", do = "add_modifier(roused); add(sworn); ready = 0" }
event.ask = { scope = "band", on = "spawned", option = [{ id = "yes", do = "by_option[owner] = 1; world.age = 2" }] }
event.late = { on = "month", when = "world.age > 1", do = "by_age[owner] = 1" }
`
	g := startText(t, text+repeated(1000, "[var.idle@]\nscope = 'country'\nkey = 'country'\nexpected = 0.1\n[event.idle@]\nscope = 'country'\non = 'year'\nwhen = 'year > 1900'\ndo = 'idle@[this] = 1'"))
	g.days(100).expect("count(bands) == 30", "any(p in provinces, count(p.by_age) > 0)", "all(c in countries, count(c.by_hook) == 1)")
	for _, name := range []string{"m:band", "m:oath", "m:by_hook", "m:by_option", "m:by_age"} {
		assert.Zero(t, g.pool(name).Grown, name)
	}
}

func TestAPoolOfManyUnwrittenVarsGetsItsRoomAtOnce(t *testing.T) {
	const plain = "terrain.plains = {}\ngenerate = { provinces = 100, countries = 2 }\n"
	few, many := startText(t, plain+repeated(64, "[var.v@]")), startText(t, plain+repeated(65, "[var.v@]"))
	require.Zero(t, many.pool("vars").Capacity)
	many.do("for p in provinces { p.v7 = 2 }").expect("sum(p in provinces, p.v7) == 200")
	assert.Equal(t, sim.Pool{Name: "vars", Used: 100, Capacity: few.pool("vars").Capacity, Grown: 1}, many.pool("vars"))
}

func TestWhatCannotStandTakesNoPlaceInTheStartingWorld(t *testing.T) {
	plain := "terrain.plains = {}\ngenerate = { provinces = 300, countries = 10 }\n" + repeated(6, "[building.house@]")
	want := startText(t, plain).pool("buildings").Used
	require.Greater(t, want, 500)
	for _, unfit := range []string{
		"[building.b@]\nwhen = 'year >= 1900'",
		"[terrain.t@]\nweight = 0\n[building.b@]\nwhen = 'terrain == t@'",
		"[building.b@]\nwhen = 'development * 2 < -@'",
		"[building.b@]\nlimit = { world = 1 }\nweight = 1000",
	} {
		assert.Equal(t, want, startText(t, plain+repeated(500, unfit)).pool("buildings").Used, unfit)
	}
}
