package sim_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/internal/front/private"
	"github.com/cadastre-sim/cadastre/sim"
)

// empire has one country with n provinces, each of which has a road that gives some bonuses.
func empire(n int, bonuses, more string) string {
	return `
[terrain.plains]
[good.gold]
[var.v]
[var.other]
[var.liege]
type = "province"
[var.mood]
scope = "country"
[stat.tax]
base = "development"
pays = "gold"
[stat.output]
base = "development"
[stat.fame]
scope = "world"
[stat.might]
scope = "country"
[modifier.m]
bonuses = [{ stat = "output", add = 1 }]
[country.a]
ai = false
[country.b]
ai = false
[building.road]
max_level = 3
bonuses = [` + bonuses + "]\n" + more + "\n" + repeated(n, "[province.p@]\nowner = 'a'\ndevelopment = 4\nbuildings = { road = 1 }")
}

func daily(scope, when, do string) string {
	return fmt.Sprintf("[event.e]\nscope = %q\non = 'day'\nwhen = %q\ndo = %q\n", scope, when, do)
}

func TestWorkIsLinearInTheSizeOfACountry(t *testing.T) {
	const (
		conditional = `{ stat = "tax", add = 0.01, on = "owner", when = "development > 2 and owner.mood == 0" }`
		computed    = `{ stat = "tax", percent = "output / 10 + v", on = "owner", group = "g" }`
		annex       = `for p in provinces { p.set_owner(if(day % 2 == 0, country("b"), country("a"))) }`
	)
	loop := func(body string) string { return daily("world", "true", "for p in provinces { "+body+" }") }
	for name, c := range map[string]struct{ bonuses, more string }{
		"a when":              {conditional, daily("province", "tax < 0", "v = 1")},
		"an amount":           {computed, daily("province", "tax < 0", "v = 1")},
		"a where":             {`{ stat = "tax", add = "v", on = "owner", where = "development > 1" }`, daily("province", "tax < 0", "v = 1")},
		"a sum":               {conditional, daily("country", "sum(p in provinces, p.tax) < 0", "mood = 1")},
		"the world":           {`{ stat = "fame", add = "development" }`, daily("province", "world.fame < v", "v = 1")},
		"the country":         {`{ stat = "might", add = "development", on = "owner" }`, daily("province", "owner.might < v", "v = 1")},
		"another var":         {computed, loop("p.other += p.tax; p.owner.gold += 1")},
		"the var that counts": {computed, loop("p.v += 1; p.other = p.tax")},
		"development":         {conditional, loop("p.development += 1; p.other = p.tax")},
		"a stat that counts":  {computed, loop("p.add_modifier(m, 1); p.other = p.tax")},
		"the source":          {conditional, loop("p.add_building(road); p.other = p.tax")},
		"a reference":         {`{ stat = "tax", add = "development", on = "liege" }`, loop(`p.liege = province("p1"); p.other = p.liege.tax`)},
		"an annexation":       {conditional, daily("world", "true", annex) + "[event.lost]\non = 'owner_changed'\ndo = 'other = tax + count(owner.provinces)'"},
	} {
		work := func(n int) int64 { return startText(t, empire(n, c.bonuses, c.more)).days(1).WorkDone() }
		small, large := work(50), work(500)
		assert.Greater(t, small, int64(1000), name)
		assert.Less(t, large, 11*small, name)
	}
}

// manyGroups has n provinces, each with a building of its own whose bonuses are in groups of their own.
func manyGroups(n int, more string) string {
	text := empire(n, "", repeated(n, `[building.b@]
max_level = 2
bonuses = [
  { stat = "tax", percent = 1, on = "owner", group = "g@" }, { stat = "tax", add = "v", on = "owner", group = "g@" },
`+more+"]")+daily("province", "tax < 0", "v = 1"))
	for i := range n {
		text = strings.Replace(text, "{ road = 1 }", fmt.Sprintf("{ b%d = 1 }", i), 1)
	}
	return text
}

func TestManyGroupsAreWeighedOnceForACountry(t *testing.T) {
	work := func(n int) int64 {
		return startText(t, manyGroups(n, "")).days(1).WorkDone()
	}
	assert.Less(t, work(400), 11*work(40))

	g, r := startText(t, manyGroups(30, `{ stat = "tax", add = 1, on = "owner", group = "open" }, { stat = "tax", add = "v + 1", group = "open" }`)), rand.New(rand.NewPCG(1, 1))
	tax, _ := g.Set().Stats.Lookup("m:tax")
	for range 200 {
		change := []string{"v += 1", "add_building(b%d)", "remove_building(b%d)", `set_owner(country("a"))`, `set_owner(country("b"))`}[r.IntN(5)]
		p := r.IntN(30)
		g.do(fmt.Sprintf(`let p = province("p%d"); p.other = p.tax; p.%s; p.other = p.tax`, p, strings.Replace(change, "%d", strconv.Itoa(p), 1)))
		h, err := g.FindProvince(fmt.Sprint("p", p))
		require.NoError(t, err)
		want := g.Explain(sim.Holder{Province: h}, tax).Value
		require.Equal(t, want, g.Stat(sim.Holder{Province: h}, tax))
		require.Equal(t, want.String(), g.eval(fmt.Sprintf(`province("p%d").other`, p)))
	}
}

// readings has one of each thing that a bonus can read, with a statement that changes it in a province p.
var readings = [][2]string{
	{"development", "p.development = random(1, 9)"},
	{"v", "p.v = floor(random(-3, 3))"},
	{"liege.v", "p.liege = q"},
	{"owner.mood", "p.owner.mood = floor(random(0, 3))"},
	{"owner.gold / 1000", "p.owner.gold += 100"},
	{"owner.price[gold]", "p.owner.mood += 1"},
	{"output", "p.add_modifier(m, 2)"},
	{"days_left(m)", "p.remove_modifier(m)"},
	{"sum(n in owner.provinces, n.other) / 10", "p.other += 1"},
	{"count(owner.provinces)", `p.set_owner(if(chance(0.5), country("a"), country("b")))`},
	{"level(road) + level", "p.add_building(road)"},
	{"count(buildings)", "p.remove(road, 1)"},
	{"count(armies)", "p.spawn(army)"},
	{"owner.might", "for x in p.armies { x.destroy() }"},
	{"count(x in owner.armies, x.location.v > 0)", "for x in p.armies { x.set_location(q) }"},
	{"ties[owner]", "p.ties[q.owner] += 1"},
	{"day", "p.v = 0"},
}

// restless is an empire whose bonuses read everything, and which changes at random and
// notes, after each change, some stats that those bonuses reach.
func restless(seed uint64) string {
	r := rand.New(rand.NewPCG(seed, 0))
	var bonuses, changes []string
	for i, x := range readings {
		on := []string{`"owner"`, `"owner", group = "g"`, `"owner", where = "v >= 0"`, `"liege", group = "g"`}[r.IntN(4)]
		amount := []string{`add = "%s"`, `add = 1, when = "%s > 1"`}[r.IntN(2)]
		bonuses = append(bonuses, fmt.Sprintf(`{ stat = "s%d", `+amount+", on = %s }", i, x[0], on))
		changes = append(changes, fmt.Sprintf("if chance(0.05) { %s }", x[1]))
	}
	text := empire(40, strings.Join(bonuses, ",\n"), repeated(len(readings), "[stat.s@]\npays = 'gold'")+`
[var.ties]
key = "country"
[var.seen]
[entity.army]
list = "armies"
bonuses = [{ stat = "might", add = "location.development", on = "owner" }]
[function.total]
scope = "province"
value = "`+strings.ReplaceAll(repeated(len(readings), "s@ +"), "\n", " ")+` 0"
[event.stir]
scope = "world"
on = "day"
do = '''for p in provinces {
let q = if(chance(0.8), province("p1"), province("p2"))
`+strings.Join(changes, "\n")+`
p.seen = 0; p.seen = p.total(); q.seen = 0; q.seen = q.total()
}'''
`+daily("province", "s0 + s6 + s13 > 30", "other += 1"))
	return strings.Replace(text, "[good.gold]", "[good.gold]\nprice = '1 + mood'", 1)
}

func TestRememberedBonusesAreCurrent(t *testing.T) {
	for seed := range uint64(4) {
		set := load(t, testgames.Mod("m", restless(seed)))
		var watched game
		checked := 0
		watched = startWith(t, set, sim.Options{Seed: seed, OnChange: func(c sim.Change) {
			if c.ID != "m:seen" || c.New == 0 || watched.Ticks()%4 != 0 {
				return
			}
			var read, plain fixed.Num
			for id, stat := range set.Stats.All() {
				if strings.HasPrefix(stat.ID, "m:s") {
					read, plain = read+watched.Stat(sim.Holder{Province: c.Province}, id), plain+watched.Explain(sim.Holder{Province: c.Province}, id).Value
				}
			}
			checked++
			require.Equal(t, [2]fixed.Num{plain, plain}, [2]fixed.Num{c.New, read}, "seed %d", seed)
		}})
		threaded, forgetful := startWith(t, set, sim.Options{Seed: seed}), startWith(t, set, sim.Options{Seed: seed})
		forgetful.RememberNothing()
		for day := range 33 {
			if day%16 == 0 {
				threaded = threaded.reloaded()
				threaded.ShareEverything(2)
			}
			require.Equal(t, watched.days(1).WorkDone(), threaded.days(1).WorkDone(), "seed %d, day %d", seed, day)
			require.Equal(t, forgetful.days(1).Checksum(), threaded.Checksum(), "seed %d, day %d", seed, day)
		}
		assert.Greater(t, checked, 200)
	}
}

func TestRememberingAllocatesNothing(t *testing.T) {
	g := startText(t, restless(0))
	assert.Zero(t, testing.AllocsPerRun(1, func() { g.days(3) }))
}

// appraised is an empire that the AI plays, with roads that count for as much as their provinces put out.
func appraised(n int, group string) string {
	text := empire(n, `{ stat = "tax", percent = "output + level", on = "owner"`+group+` }`, `
[building.mill]
max_level = 2
cost = { gold = 1 }
days = 5
bonuses = [{ stat = "output", add = 30 }, { stat = "output", add = 1, when = "v == 0" }]`)
	return strings.NewReplacer("[country.a]\nai = false", "[country.a]", "max_level = 3", "max_level = 3\ndays = 5\ncost = { gold = 1 }").Replace(text)
}

func TestTheAIWeighsRememberedBonusesAsPlainOnes(t *testing.T) {
	for _, group := range []string{"", `, group = "g"`} {
		g, forgetful := startText(t, appraised(30, group)), startText(t, appraised(30, group))
		forgetful.RememberNothing()
		a, _ := g.FindCountry("a")
		for range 10 {
			require.Equal(t, forgetful.days(20).Checksum(), g.days(20).Checksum())
			want, err := private.Of(forgetful.World).Advise(a)
			require.NoError(t, err)
			got, err := private.Of(g.World).Advise(a)
			require.NoError(t, err)
			require.Equal(t, want, got)
		}
		g.expect("any(p in provinces, p.level(road) > 1)")
	}
}

func TestTheAIsWorkIsLinearInTheSizeOfACountry(t *testing.T) {
	work := func(n int) (sum int64) {
		g := startText(t, appraised(n, "")).do(`country("a").gold = 100000`)
		for range 40 {
			sum += g.days(1).WorkDone()
		}
		return sum
	}
	assert.Less(t, work(1000), 12*work(100))
}

func TestABonusFollowsAReferenceThatHasNoInverse(t *testing.T) {
	g := startText(t, empire(3, `{ stat = "might", add = 2, on = "liege" }, { stat = "might", add = "development", on = "liege" }`, ""))
	g.do(`for p in provinces { p.liege = province("p1") }`).expect(`country("a").might == 18`)
	g.do(`province("p1").set_owner(country("b"))`).expect(`country("a").might == 0`, `country("b").might == 18`)
	b, _ := g.FindCountry("b")
	might, _ := g.Set().Stats.Lookup("m:might")
	assert.Equal(t, 18*fixed.One, g.Explain(sim.Holder{Country: b}, might).Value)
}

func TestTradeGoodsOfManyYieldsAreWeighedOnceForACountry(t *testing.T) {
	work := func(n int) int64 {
		g := startText(t, empire(0, "", `[good.ore]
bonuses = [{ stat = "tax", add = 1, on = "owner", group = "g" }]
`+daily("province", "tax < 0", "v = 1")+repeated(n, "[province.p@]\nowner = 'a'\ndevelopment = 4\ngoods = { ore = @.5 }")))
		return g.expect(fmt.Sprintf(`province("p0").tax == 3.5 + %d`, n)).days(1).WorkDone()
	}
	assert.Less(t, work(400), 11*work(40))
}
