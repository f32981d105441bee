package sim_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/sim"
)

// crafts has eight types for each of the economy's lists, each with a link, and a rule that
// builds them all everywhere from the year WAKING on.
var crafts = `
terrain.plains = {}
generate = { provinces = 100, countries = 4, buildings = 0 }
game = { start = "1500-01-01", capacity = { buildings = 24 } }
good = { ore = {}, iron = {}, slag = {} }
stat.toll = { pays = "ore" }
building.craft = { abstract = true, when = "year >= 3000", bonuses = [{ stat = "toll", add = "1 + development / 10" }] }
` + repeated(8, `
building.simple@ = { extends = "craft", consumes = { ore = 1 }, produces = { iron = 1.@ } }
building.wide@ = { extends = "craft", consumes = { ore = 1 }, produces = { iron = 1, slag = 1.@ } }
building.scripted@ = { extends = "craft", produces = { ore = "development / 1@" } }
event.build@ = { on = "month", when = "year >= WAKING", do = "add_building(simple@); add_building(wide@); add_building(scripted@)" }`)

func grownPools(g game) (names []string) {
	for _, pool := range g.Pools() {
		if pool.Grown > 0 {
			names = append(names, pool.Name)
		}
	}
	slices.Sort(names)
	return names
}

func TestDerivedListsHaveRoomForAllThatPlayCanReach(t *testing.T) {
	g := startText(t, strings.ReplaceAll(crafts, "WAKING", "1500")).days(40)
	require.Equal(t, 2400, g.pool("buildings").Used)
	assert.Equal(t, 2400, g.pool("bonuses").Used)
	assert.Empty(t, grownPools(g))
}

func TestDerivedListsGrowForTypesThatSlept(t *testing.T) {
	g := startText(t, strings.ReplaceAll(crafts, "WAKING", "1501"))
	require.Less(t, g.pool("bonuses").Capacity, 600)
	awake := g.days(365).reloaded()
	for range 3 {
		require.Equal(t, awake.days(31).Checksum(), g.days(31).Checksum())
	}
	g.expect("any(c in countries, c.slag > 0)")
	assert.Equal(t, []string{"bonuses", "works"}, grownPools(g))
	assert.Empty(t, grownPools(awake))
}

func TestAConversionKeepsItsAmountsAtAnyLevel(t *testing.T) {
	for _, level := range []string{"65535", "65536", "70001"} {
		startText(t, strings.ReplaceAll(`
good = { ore = {}, iron = {} }
country.a = { ai = false, goods = { ore = 1000 } }
building.mill = { max_level = 100000, consumes = { ore = 0.001 }, produces = { iron = 0.002 } }
province.p = { owner = "a", buildings = { mill = LEVEL } }`, "LEVEL", level)).days(31).expect(`country("a").iron == 0.002 * ` + level)
	}
}

func TestAModifierThatNoRuleAddsExpiresWhenAScriptDoes(t *testing.T) {
	g := startText(t, "terrain.plains = {}\ngenerate = { provinces = 100, countries = 2 }\nmodifier.m = { days = 5 }")
	assert.Equal(t, sim.Pool{Name: "hooks"}, g.pool("hooks"))
	g.do("for p in provinces { p.add_modifier(m) }").days(4).expect("all(p in provinces, p.has(m))")
	g.days(1).expect("not any(p in provinces, p.has(m))")
	assert.Empty(t, grownPools(g))
}

func TestSavedWorkGoesOnWhereAModHasPutSea(t *testing.T) {
	text := `
good = { ore = {}, iron = {} }
country.a = { ai = false, goods = { ore = 100 } }
terrain = { plains = {}, ocean = { sea = true }, fen = { sea = FLOODED } }
building.mill = { max_level = 2, days = 10, cost = { ore = 1 }, consumes = { ore = 1 }, produces = { iron = 1 } }
province.water = { terrain = "ocean" }
province.dry = { owner = "a", terrain = "plains" }
` + repeated(20, `province.p@ = { terrain = "fen" }`)
	g := startText(t, strings.ReplaceAll(text, "FLOODED", "false")).do(`for p in provinces { p.set_owner(country("a")); p.add_building(mill) }`)
	for _, p := range strings.Fields("dry " + repeated(20, "p@")) {
		require.NoError(t, g.Apply(sim.Order{Type: "build", Country: "a", Province: p, Building: "mill"}))
	}
	flooded, _ := g.restored(load(t, testgames.Mod("m", strings.ReplaceAll(text, "FLOODED", "true"))))
	flooded.expect("count(p in provinces, p.ordered(mill)) == 21").days(10).expect(`province("dry").level(mill) == 2`, "not any(p in provinces, p.ordered(mill))")
	assert.Equal(t, sim.Pool{Name: "payments", Capacity: 21}, flooded.pool("payments"))
}
