package expansions

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// armiesMap declares a row of provinces p0, p1 and so on, one for each letter of row: the
// owner, or ~ for sea. No diplomacy interferes, since only the country a is the AI's.
func armiesMap(row string) string {
	var world strings.Builder
	world.WriteString("[generate]\nmap = false\nbuildings = 0\n[country.a]\n[country.b]\nai = false\n[country.n]\nai = false\n")
	for i, owner := range row {
		fmt.Fprintf(&world, "[province.p%d]\n", i)
		if i > 0 {
			fmt.Fprintf(&world, "neighbors = ['p%d']\n", i-1)
		}
		if owner == '~' {
			world.WriteString("terrain = 'ocean'\n")
		} else {
			fmt.Fprintf(&world, "terrain = 'plains'\ndevelopment = 5\nowner = '%c'\n", owner)
		}
	}
	return world.String()
}

// armiesOn leaves one army on such a map: a's, of 5,000 men, in p0.
func armiesOn(t *testing.T, row string) *game {
	t.Helper()
	g := startOn(t, "warfare", armiesMap(row), 1)
	g.exec(`
for c in countries { c.liege = none; for o in countries { c.allied[o] = false; c.access[o] = false; c.truce_with[o] = c != o } }
for x in armies { x.destroy() }
province("p0").muster(country("a"), 5000)`)
	return g
}

func TestArmiesGetHome(t *testing.T) {
	t.Parallel()
	for name, row := range map[string]string{
		"through a neutral":       "nnnnaa",
		"from behind two":         "bnnaa",
		"from an island":          "n~~~~~aa",
		"from the sea":            "~~~~~naa",
		"from a neutral's island": "n~naa",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := armiesOn(t, row)
			g.playDays(120)
			g.expect(`count(country("a").armies) == 1 and all(x in country("a").armies, x.location.owner == x.owner)`)
		})
	}
}

func TestArmiesReachTheFront(t *testing.T) {
	t.Parallel()
	for name, row := range map[string]string{
		"far off":         "aaaaaaaabb",
		"from an enclave": "annnnaabb",
		"from an island":  "a~~~~~aabb",
		"over a strait":   "aa~bb",
		"over an ocean":   "aa~~~~~~bb",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := armiesOn(t, row)
			g.exec(`country("a").enemy[country("b")] = true`)
			g.play(2)
			g.expect(`all(p in country("b").provinces, p.occupier == country("a"))`)
		})
	}
}

func TestArmiesRelieveASiege(t *testing.T) {
	t.Parallel()
	g := armiesOn(t, "aaaaaabbbb")
	g.exec(`
country("a").enemy[country("b")] = true
province("p5").add(castle, 2)
province("p5").muster(country("b"), 1500)`)
	g.playDays(70)
	assert.Positive(t, g.ran["warfare:battle_won"])
	g.expect(`province("p5").occupier == none and count(x in province("p5").armies, x.owner == country("b")) == 0`)
}

func TestArmiesMergeOnTheMarch(t *testing.T) {
	t.Parallel()
	g := armiesOn(t, "bba")
	g.exec(`province("p0").muster(country("b"), 1000).move_to(province("p1"))`)
	days := int(g.number(`sum(x in country("b").armies, x.travel_days(province("p1")))`))
	g.playDays(days - 1)
	g.exec(`let marching = best(x in country("b").armies, 0); marching.absorb(province("p0").muster(country("b"), 1000))`)
	g.playDays(1)
	g.expect(`sum(x in province("p1").armies where x.owner == country("b"), x.men) >= 2000`)
}

// Pairs of neighbours of whom one has half as many men again fight for two years, with no treaty to stop them.
func TestArmiesOfTheStrongerSideGainGround(t *testing.T) {
	t.Parallel()
	var pairs, won float64
	eachSeed(t, "warfare", 2, func(t *testing.T, g *game) {
		g.exec(`
for c in countries { for o in c.neighbors { c.truce_with[o] = true } }
for c in countries where count(c.enemy) == 0 {
  let weaker = best(o in c.neighbors where count(o.enemy) == 0 and o.army * 1.5 < c.army, o.army)
  c.enemy[weaker] = true
}`)
		const stronger = "c in countries where count(c.enemy) == 1 and count(c.wars_fought) == 0 and all(e in c.enemy, count(e.provinces) < count(c.provinces))"
		g.play(2)
		pairs += g.number("count(" + stronger + ")")
		won += g.number("count(" + stronger + ", all(e in c.enemy, count(c.occupations) > count(e.occupations) + 1))")
		figure(t, "provinces occupied by each", g.number("sum("+stronger+", count(c.occupations)) / count("+stronger+")"))
	})
	assert.Greater(t, figure(t, "pairs", pairs), 8.0)
	assert.Greater(t, figure(t, "share won", won/pairs), 0.7)
}

func TestArmiesAreKeptAndNeverStuck(t *testing.T) {
	t.Parallel()
	for seed := range uint64(years(10) / 10) {
		g := startOn(t, "warfare", usualMap()+"[var.months_stuck]\nscope = 'warfare:army'\ndense = true\n", seed+1)
		g.names = ""
		const stock = "sum(c in countries, sum(x in c.goods where x.wear > 0, c.stock[x]))"
		for range years(12) * 12 {
			g.playDays(30)
			g.expect("count(armies) >= count(c in countries, count(c.provinces) > 0)")
			// The var `months_stuck` is the test's own.
			g.exec(`for x in armies {
  let stranded = not x.moving and not x.has(in_transit) and (x.location.owner == none or not x.owner.may_enter(x.location.owner))
  let idle = not x.moving and x.ready() and not x.besieging() and any(n in x.location.neighbors, x.open_to_siege(n))
  x.months_stuck = if(stranded or idle, x.months_stuck + 1, 0)
}`)
			g.expect("max(x in armies, x.months_stuck) < 4")
		}
		thousands := g.number("sum(x in armies, x.men) / 1000")
		assert.Greater(t, figure(t, "types of equipment carried", g.number("sum(x in armies, sum(e in x.equipment, x.equipment[e]))")/thousands), 5.0)
		assert.Less(t, figure(t, "spare units for 1,000 men", g.number(stock)/thousands), 24.0)
		assert.Less(t, figure(t, "share of countries in debt", g.number("count(c in countries, c.gold < 0) / count(countries)")), 0.2)
		assert.Less(t, figure(t, "mean devastation", g.number("sum(p in provinces, p.devastation) / count(provinces)")), 10.0)
	}
}
