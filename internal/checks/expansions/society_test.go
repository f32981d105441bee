package expansions

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cadastre-sim/cadastre/defs"
)

var societyGoods = []string{"grain", "fish", "flour", "salt", "cloth", "planks", "tools", "wine", "timber", "wool", "stone", "ore", "grapes", "iron"}

// societyPrices returns the price levels of the first countries, good by good.
func societyPrices(g *game, countries int) (levels []float64) {
	for _, good := range societyGoods {
		levels = append(levels, g.numbers(defs.ScopeCountry, "price_level["+good+"]")[:countries]...)
	}
	return levels
}

func TestSocietyGrowsWhilePopsAndPricesSettle(t *testing.T) {
	t.Parallel()
	eachSeed(t, "society", 1, func(t *testing.T, g *game) {
		const people, span = "sum(p in pops, p.size)", 10
		first := g.number(people)
		g.play(years(30) - span)
		pops := g.number("count(pops)")
		g.play(span - 2)

		countries := int(g.number("count(countries)"))
		last := societyPrices(g, countries)
		moves := make([]float64, len(last))
		var steps []float64
		swings := 0
		for range 24 {
			// Thirty days would hold two market days in February.
			for month := g.number("month"); g.number("month") == month; {
				g.playDays(1)
			}
			for i, level := range societyPrices(g, countries) {
				move := level/last[i] - 1
				if move*moves[i] < 0 && min(math.Abs(move), math.Abs(moves[i])) > 0.02 {
					swings++
				}
				steps = append(steps, math.Abs(move))
				last[i], moves[i] = level, move
			}
		}
		assert.Less(t, figure(t, "median monthly move of a price", median(steps)), 0.01)
		assert.Less(t, figure(t, "largest monthly move", slices.Max(steps)), 0.2)
		assert.Less(t, figure(t, "share of moves that reverse one, both over 2%", float64(swings)/float64(len(steps))), 0.002)
		assert.Greater(t, figure(t, "lowest price level", slices.Min(last)), 0.21)
		assert.Less(t, figure(t, "highest price level", slices.Max(last)), 4.5)

		assert.Greater(t, figure(t, "population, against the start", g.number(people)/first), 1.02)
		assert.InDelta(t, 1, figure(t, "pops, against ten years before", g.number("count(pops)")/pops), 0.04)
		assert.Greater(t, figure(t, "pops for each province of land", g.number("count(pops) / count(p in provinces, not p.terrain.sea)")), 4.0)
		g.assertRoomInPools()
	})
}

func TestSocietyPricesAnswerAShortageAndSettle(t *testing.T) {
	t.Parallel()
	eachSeed(t, "society", 1, func(t *testing.T, g *game) {
		const level = "sum(c in countries, c.price_level[grain] * count(c.provinces)) / sum(c in countries, count(c.provinces))"
		g.play(10)
		before := figure(t, "grain before", g.number(level))
		for range 2 * 365 {
			g.exec("for c in countries { c.grain = 0 }")
			g.playDays(1)
		}
		assert.Greater(t, figure(t, "after two years with none", g.number(level)), 1.5*before)
		g.play(5)
		assert.InEpsilon(t, before, figure(t, "five years later", g.number(level)), 0.25)
	})
}

func TestSocietyPricesSteerWhatTheAIBuilds(t *testing.T) {
	t.Parallel()
	quarriesAt := func(level float64) float64 {
		g := start(t, "society", 1)
		const quarries = "sum(p in provinces, p.level(quarry))"
		first := g.number(quarries)
		for range 120 {
			g.exec(fmt.Sprintf("for c in countries { c.price_level[stone] = %g; c.stone = 100 }", level))
			g.playDays(15)
		}
		return g.number(quarries) - first
	}
	assert.Greater(t, figure(t, "quarries built while stone is dear", quarriesAt(3)), 10+2*figure(t, "while it is cheap", quarriesAt(0.3)))
}

func TestSocietyLosesPeopleToFamineAndWar(t *testing.T) {
	t.Parallel()
	const people = "sum(p in pops, p.size)"
	for _, blow := range []string{"famine", "occupied"} {
		g := start(t, "society", 1)
		first := g.number(people)
		g.exec("for p in provinces where p.owner != none { p.add_modifier(" + blow + ") }")
		g.play(1)
		assert.Less(t, figure(t, "population a year after "+blow, g.number(people)/first), 0.985)
	}
}

func TestSocietyConservesMoneyInEveryYear(t *testing.T) {
	t.Parallel()
	const money = "(clearing_house + sum(c in countries, c.gold + c.till + sum(k in c.purse, c.purse[k])))"
	eachSeed(t, "society", 1, func(_ *testing.T, g *game) {
		for range years(10) {
			g.play(1)
			g.exec("unclaimed[gold] = " + money + "; for c in countries { c.hold_market() }; for g in wares { hold_fair(g) }")
			g.expect("unclaimed[gold] == " + money)
		}
	})
}

func TestSocietyTradesALaterModsGoods(t *testing.T) {
	t.Parallel()
	g := startOn(t, "society", usualMap()+`
[good.tea]
price = 2
weight = 5
fields = { "society:appetite" = { "society:nobles" = 0.05 } }

[good.silk]
extends = "society:ware"
price = "4 * society:price_level[definition]"
fields = { "society:appetite" = { "society:nobles" = 0.05 } }
`, 1)
	g.play(3)
	g.expect("any(c in countries, c.price_level[map:tea] < 0.8 and c.market_demand[map:tea] > 0)")
	g.expect("any(c in countries, c.price[map:silk] > 4.2) and all(c in countries, c.market_price(map:silk) == c.price[map:silk])")
}

func TestSocietyRegionsGrowFromWhatAMapGives(t *testing.T) {
	t.Parallel()
	g := startOn(t, "society", `
[generate]
map = false

[country.red]

[province]
a = { owner = "red", terrain = "plains", neighbors = ["b"], vars = { "society:local_culture" = "society:kesh" } }
b = { owner = "red", terrain = "plains", neighbors = ["c"] }
c = { owner = "red", terrain = "plains", neighbors = ["d"] }
d = { terrain = "plains", vars = { "society:local_culture" = "society:lothic" } }
island = { terrain = "plains" }
`, 1)
	g.expect(`province("b").local_culture == kesh and province("c").local_culture == lothic`)
	g.play(20)
	g.expect("all(p in provinces, p.population > 0 and p.local_culture != none and p.local_faith != none)")
	g.assertRoomInPools()
}
