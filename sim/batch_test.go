package sim_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/sim"
)

// batchRules adds to rareRules what statements write, and bonuses of every sort of link.
const batchRules = `
[var.wide]
dense = true
[var.bounded]
dense = true
min = -3
max = 900
[var.thin]
default = 1
[var.ware]
key = "creed"
max = 5000
[var.pay]
scope = "army"
dense = true
[var.regard]
scope = "country"
key = "country"
symmetric = true
[stat.might]
scope = "country"
base = "score"
[stat.drill]
scope = "army"
base = "scars * 2 + location.heat"
[stat.near]
base = "bounded / 3"
pays = "amber"
[building.camp]
max_level = 3
ai_weight = 0
bonuses = [
  { stat = "might", add = "heat + thin", on = "owner" },
  { stat = "near", percent = "level * 7", group = "rule" },
]
[modifier.edict]
scope = "country"
bonuses = [{ stat = "near", percent = "skill * 3", on = "provinces", group = "rule" }, { stat = "drill", add = "skill", on = "armies" }]
[event.settle]
on = "start"
do = """
for k in creeds { if chance(0.5) { ware[k] = random(2, 90) } }
wide = random(-50, 50); bounded = random(0, 60); add(camp, random(0, 2)); spawn(army)
if owner != none { owner.add_modifier(edict); for c in world.countries { owner.regard[c] = random(20, 99) } }
"""
`

var terms = map[string][]string{
	"province": {
		"development", "wide", "bounded", "thin", "heat", "mood", "calm", "ware[oak]", "level(fort)", "owner.amber", "owner.skill", "twin.heat", "faith.rank",
		"sum(k in ware, ware[k] * k.rank + heat)", "count(n in neighbors, n.heat > mood - 2 or n.owner != owner)", "sum(n in neighbors, n.calm)", "big(wide)",
		"max(n in neighbors, n.development)", "sum(p in owner.provinces, p.calm * p.development)", "count(owner.provinces)", "sum(a in armies, a.scars)",
	},
	"army":    {"pay", "scars", "drill", "location.calm", "owner.might", "location.near + owner.skill", "sum(a in owner.armies, a.drill)", "if(this == best(a in location.armies, a.scars), 1, 2)"},
	"country": {"score", "might", "amber", "sum(p in provinces, p.near)", "count(p in provinces, p.heat > score or p.has(camp))", "sum(c in regard, regard[c] / 7)"},
	"": {
		"0", "1", "-1", "0.00001", "3", "200", "0.37", "-12.5", "21474.83648", "92233720368547", "-92233720368547", "day",
		"sum(p in world.provinces, p.mood)", "country('c1').might",
	},
}

// number writes an expression in a scope, which uses the extra terms too.
func (c chaos) number(scope string, depth int, extra ...string) string {
	part := func() string { return c.number(scope, depth-1, extra...) }
	switch roll := c.IntN(12); {
	case depth > 0 && roll < 7:
		return "(" + part() + c.pick(" + ", " - ", " * ", " * ", " / ", " / ", " % ") + part() + ")"
	case depth > 0 && roll == 7:
		return c.pick("min(", "max(", "pow(") + part() + ", " + part() + ")"
	case depth > 0 && roll == 8:
		return c.pick("abs(", "floor(", "ceil(", "round(", "sqrt(", "-(") + part() + ")"
	case depth > 0 && roll == 9:
		return "if(" + c.test(scope, depth-1, extra...) + ", " + part() + ", " + part() + ")"
	case len(extra) > 0 && c.IntN(3) == 0:
		return c.pick(extra...)
	case c.IntN(3) == 0:
		scope = ""
	}
	return strings.ReplaceAll(c.pick(terms[scope]...), "'", `"`)
}

func (c chaos) test(scope string, depth int, extra ...string) string {
	if c.IntN(3) == 0 {
		return c.condition(scope, depth)
	}
	compared := c.number(scope, depth, extra...) + c.pick(" < ", " <= ", " > ", " >= ", " == ", " != ") + c.number(scope, depth, extra...)
	if depth > 0 && c.IntN(2) == 0 {
		return "(" + c.pick("", "not ") + compared + c.pick(" and ", " or ") + c.test(scope, depth-1, extra...) + ")"
	}
	return compared
}

func (c chaos) ownStatement(scope string, depth int, extra ...string) string {
	targets := map[string][]string{"province": {"wide", "wide", "bounded", "thin", "ware[oak]"}, "army": {"pay"}, "country": {"score"}}[scope]
	assign, name := c.pick(" = ", " += ", " *= ", " -= "), fmt.Sprint("v", depth)
	switch roll := c.IntN(8); {
	case depth > 0 && roll < 2:
		test := c.pick(c.test(scope, 1, extra...), "chance(0.4)")
		return fmt.Sprintf("if %s { %s } else { %s }", test, c.ownStatement(scope, depth-1, extra...), c.ownStatement(scope, depth-1, extra...))
	case depth > 0 && roll < 4:
		return fmt.Sprintf("let %[1]s = %s; if %s { %[1]s%[4]s3 }; %s; %s += %[1]s", name, c.number(scope, 1, extra...), c.test(scope, 0, extra...), assign,
			c.ownStatement(scope, depth-1, append([]string{name}, extra...)...), targets[0])
	case roll == 4 && scope == "province":
		return fmt.Sprintf("for key in ware { if key.rank != 1 { ware[key]%s%s } }", assign, c.pick("0.9", "key.rank + heat", "ware[key] - 1", "ware[sun]", "wide"))
	case roll < 7 && scope == "country":
		return fmt.Sprintf("for other in regard { regard[other]%s%s }", assign, c.pick("0.9", "other.skill", "regard[other] + 1"))
	}
	return c.pick(targets...) + assign + c.number(scope, 2, append([]string{"random(-2, 5)"}, extra...)...)
}

func (c chaos) batchGame() string {
	var text strings.Builder
	text.WriteString(strings.Replace(rareRules, "provinces = 160, countries = 26, buildings = 0", "provinces = 400, countries = 8, buildings = 4", 1) + batchRules)
	for i := range 24 {
		scope := c.pick("province", "province", "province", "army", "country")
		fmt.Fprintf(&text, "[event.e%d]\nscope = %q\non = 'day'\ndo = '%s'\n", i, scope, c.ownStatement(scope, i%3))
		text.WriteString([]string{"", "when = '" + c.test(scope, 2) + "'\n", "chance = 'day / 99 + " + c.number(scope, 2) + "'\n", ""}[c.IntN(4)])
	}
	// It rolls before the pulse does, on the same day.
	text.WriteString("[event.a]\non = 'day'\nchance = 0.3\ndo = 'fire(lucky)'\n[event.lucky]\non = 'day'\ndo = 'wide += random(0, 9)'\n")
	for i := range 3 {
		fmt.Fprintf(&text, "[stat.paid%d]\npays = 'salt'\nbase = '%s'\n", i, c.number("province", i))
		shared := c.number("province", 1, "level")
		for k := range 3 {
			fmt.Fprintf(&text, "[building.works%d_%d]\nai_weight = 0\nmax_level = 3\nproduces = { amber = '%d * (level + %s) + %d' }\n", i, k, 2+k, shared, i*k)
			if k > 0 {
				fmt.Fprintf(&text, "consumes = { salt = 'level / 2 + %s', amber = %d }\n", c.number("province", i, "level"), k-1)
			}
		}
	}
	return text.String()
}

// The world with batches has threads in every other game. Both must also use the same work, since that decides when a runaway rule halts.
func TestBatchesAgreeWithClosures(t *testing.T) {
	allowThreads(t, 2)
	sweeps := 0
	for seed := range 16 {
		text := newChaos(seed).batchGame()
		set := load(t, testgames.Mod("rare", strings.NewReplacer("1444-12-01", "1444-12-27", "c26", "c8").Replace(text)))
		batches, closures := startWith(t, set, sim.Options{Seed: uint64(seed)}), startWith(t, set, sim.Options{Seed: uint64(seed)})
		if closures.UseClosures(); seed%2 == 0 {
			batches.ShareEverything(2)
		}
		sweeps += batches.Sweeps()
		for day := range 7 {
			require.Equal(t, closures.days(1).Checksum(), batches.days(1).Checksum(), "seed %d, day %d", seed, day)
			require.Equal(t, closures.WorkDone(), batches.WorkDone(), "seed %d, day %d", seed, day)
		}
	}
	assert.Greater(t, sweeps, 100, "too few events run in batches to prove much")
}

func TestABatchThatRunsAwayHaltsWhereItsHoldersWould(t *testing.T) {
	const rules = `
generate = { provinces = 60, countries = 2 }
terrain.plains = {}
var = { visits.dense = true, size.dense = true }
event.grow = { on = "start", do = 'visits = 1; size = if(this == province("30"), 1000000000, 1)' }
event.count = { on = "day", do = "visits += 1; visits += sum(i in range(size), pow(i, 0))" }
`
	set := load(t, testgames.Mod("runaway", rules))
	batches, closures := startWith(t, set, sim.Options{}), startWith(t, set, sim.Options{})
	closures.UseClosures()
	require.Equal(t, 1, batches.Sweeps())
	for _, g := range []game{batches, closures} {
		require.ErrorContains(t, g.Tick(), "runaway rule in runaway:count")
		assert.Equal(t, "29", g.eval("count(p in provinces, p.visits == 3)"))
	}
	assert.Equal(t, closures.Checksum(), batches.Checksum())
}

// Constant amounts are run by other code. A country's flows fill several batches, and the last two types have more than one holds.
func TestScriptedBuildingsYieldWhatConstantOnesDo(t *testing.T) {
	const goods = 300
	stocks := func(amount string) (all []string) {
		var text strings.Builder
		text.WriteString("generate = { provinces = 90, countries = 2, buildings = 0 }\nterrain.plains = {}\nvar.zero = {}\n")
		flows := func(key string, first, count int) {
			for g := first; g < first+count; g++ {
				fmt.Fprintf(&text, "%s.g%d = "+amount+"\n", key, g, 1+(g+count)%7)
			}
		}
		for g := range goods {
			fmt.Fprintf(&text, "[good.g%d]\n", g)
		}
		for i, size := range [][2]int{{0, 1}, {0, 3}, {1, 1}, {2, 0}, {9, 30}, {0, goods}, {270, 20}} {
			fmt.Fprintf(&text, "[event.place%d]\non = 'start'\nwhen = 'owner != none'\ndo = 'add(b%[1]d, random(1, 3))'\n[building.b%[1]d]\nai_weight = 0\nmax_level = 3\n", i)
			flows("consumes", 0, size[0])
			flows("produces", goods-size[1], size[1])
		}
		g := startWith(t, load(t, testgames.Mod("mills", text.String())), sim.Options{Seed: 1}).days(95)
		for good := range goods {
			all = append(all, g.eval(fmt.Sprintf("sum(c in countries, c.g%d)", good)))
		}
		return all
	}
	want := stocks("%d")
	assert.NotEqual(t, "0", want[goods-1])
	assert.Equal(t, want, stocks("'%d + zero'"))
}
