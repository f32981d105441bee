package examples_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

var (
	seeds     = flag.Uint64("seeds", 1, "how many seeds of the overhaul to play for a century")
	provinces = flag.Int("provinces", 1500, "the size of their map")
	countries = flag.Int("countries", 40, "the countries on it")
)

// century is a game of the overhaul.
type century struct {
	*sim.World
	t *testing.T
	// built counts the mod's buildings that were finished in play.
	built map[string]int
	// prices are those of a country that has nothing, by good.
	prices map[string]float64
}

func startCentury(t *testing.T, seed uint64) *century {
	t.Helper()
	set, _, err := mods.Load(mods.Base(), os.DirFS("overhaul"), fstest.MapFS{
		"mod.toml":   {Data: []byte("id = 'map'\nversion = '1'\n")},
		"world.toml": {Data: fmt.Appendf(nil, "[generate]\nprovinces = %d\ncountries = %d\n", *provinces, *countries)},
	})
	require.NoError(t, err)
	g := &century{t: t, built: map[string]int{}, prices: map[string]float64{}}
	g.World, err = sim.New(set, sim.Options{Seed: seed, OnChange: func(c sim.Change) {
		if g.World != nil && c.Kind == sim.BuildingChanged && c.New > c.Old && strings.HasPrefix(c.ID, "overhaul:") {
			g.built[c.ID]++
		}
	}})
	require.NoError(t, err)
	t.Cleanup(g.Close)
	for _, good := range set.Goods.All() {
		g.prices[good.ID] = g.number(`country("guilds").price[%s]`, good.ID)
	}
	return g
}

func (g *century) number(format string, args ...any) float64 {
	g.t.Helper()
	v, err := g.Eval(fmt.Sprintf(format, args...), sim.ScriptOptions{})
	require.NoError(g.t, err)
	return float64(v.Number) / float64(fixed.One)
}

func (g *century) play(years int) {
	g.t.Helper()
	for range years * defs.DaysPerYear {
		require.NoError(g.t, g.Tick())
	}
}

// worth returns the world's gold, and what all its other goods are worth.
func (g *century) worth() (gold, goods float64) {
	for good, price := range g.prices {
		goods += g.number("sum(c in countries, c.%s)", good) * price
	}
	gold = g.number("sum(c in countries, c.gold)")
	goods -= gold
	g.t.Logf("%s: gold %.0f, other goods worth %.0f", g.Date(), gold, goods)
	return gold, goods
}

// market sums samples of a good's stock and monthly flows. Countries do not trade, so
// met is what each both makes and wants.
type market struct{ stock, made, wanted, met float64 }

func (g *century) sample(markets map[string]market) {
	const flow = "sum(p in c.provinces, sum(b in p.buildings, b.%s[%s]))"
	for good := range g.prices {
		if !strings.HasPrefix(good, "overhaul:") {
			continue
		}
		m, made, wanted := markets[good], fmt.Sprintf(flow, "produces", good), fmt.Sprintf(flow, "consumes", good)
		m.stock += g.number("sum(c in countries, c.%s)", good)
		m.made += g.number("sum(c in countries, %s)", made)
		m.wanted += g.number("sum(c in countries, %s)", wanted)
		m.met += g.number("sum(c in countries, min(%s, %s))", made, wanted)
		markets[good] = m
	}
}

func (g *century) assertNoGlutOrFamine(markets map[string]market) {
	require.Len(g.t, markets, 52)
	used, supplied, months := 1.0, 1.0, 0.0
	for good, m := range markets {
		assert.Greater(g.t, m.met/m.made, 0.5, "the share of %s that is used", good)
		assert.Greater(g.t, m.met/m.wanted, 0.5, "the share of the demand for %s that is met", good)
		assert.Less(g.t, m.stock/m.made, 12.0, "months of %s in stock", good)
		used, supplied, months = min(used, m.met/m.made), min(supplied, m.met/m.wanted), max(months, m.stock/m.made)
	}
	g.t.Logf("the worst goods: %.2f used, %.2f of demand met, %.1f months in stock", used, supplied, months)
}

func (g *century) assertVariety() {
	for _, tag := range []string{"village", "town", "guild", "chartered", "royal", "source", "craft", "shop", "public"} {
		defined := g.number("count(b in buildings, b.has_tag(%q))", tag)
		standing := g.number("count(b in buildings, b.has_tag(%q) and any(p in provinces, p.has(b)))", tag)
		g.t.Logf("%s: %.0f of %.0f types stand", tag, standing, defined)
		assert.Greater(g.t, standing/defined, 0.7, "the share of %s types that stand", tag)
	}
}

func (g *century) finished() (levels int) {
	for _, n := range g.built {
		levels += n
	}
	return levels
}

func TestOverhaulIsBalancedLateInTheGame(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed+1), func(t *testing.T) {
			g := startCentury(t, seed+1)
			g.play(60)
			g.worth()
			g.play(20)
			earlierGold, earlierGoods := g.worth()
			earlierLevels, markets := g.finished(), map[string]market{}
			for range 4 {
				g.play(5)
				g.sample(markets)
			}

			// Wars move either figure by several percent on a small map. As in the base, one
			// good swings with its makers and users, so only their sum must be steady.
			gold, goods := g.worth()
			assert.InDelta(t, 1, (gold+goods)/(earlierGold+earlierGoods), 0.15, "stocks level off")
			assert.Less(t, goods/earlierGoods, 1.15, "goods do not pile up behind the gold")
			g.assertNoGlutOrFamine(markets)
			g.assertVariety()

			debtors, alive := g.number("count(c in countries, c.gold < 0)"), g.number("count(c in countries, count(c.provinces) > 0)")
			late := g.finished() - earlierLevels
			t.Logf("%.0f of %.0f countries in debt; %d types built, and %d buildings in the last 20 years", debtors, alive, len(g.built), late)
			assert.Less(t, debtors/alive, 0.15, "few are in debt")
			assert.Greater(t, late, *provinces, "the AI still builds")
			assert.Greater(t, len(g.built), 440, "nearly all of the 470 types are built")
			for _, pool := range g.Pools() {
				assert.Zero(t, pool.Grown, pool.Name)
			}
		})
	}
}
