package expansions

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/sim"
)

// scienceOfLanded evaluates a number in each country that has land.
func scienceOfLanded(g *game, expression string) []float64 {
	each := g.numbers(defs.ScopeCountry, "if(count(provinces) > 0, "+expression+", -1)")
	return slices.DeleteFunc(each, func(n float64) bool { return n < 0 })
}

// scienceShare is the median country's share of the technologies whose time has come.
func scienceShare(g *game) float64 {
	return median(scienceOfLanded(g, "count(t in technologies, years_ahead(t) <= 0) / count(t in world.technologies, years_ahead(t) <= 0)"))
}

func TestScienceKeepsUpWithTheCalendar(t *testing.T) {
	t.Parallel()
	eachSeed(t, "science", 2, func(t *testing.T, g *game) {
		lowest := scienceShare(g)
		for range years(40) {
			g.play(1)
			lowest = min(lowest, scienceShare(g))
		}
		assert.Greater(t, figure(t, "lowest share of the median country", lowest), 0.5)
		known := scienceOfLanded(g, "count(technologies)")
		figure(t, "due", g.number("count(t in technologies, years_ahead(t) <= 0)"))
		middle := figure(t, "median", median(known))
		leader, laggard := figure(t, "leader", slices.Max(known)), figure(t, "laggard", slices.Min(known))
		assert.Less(t, laggard, middle)
		assert.GreaterOrEqual(t, leader-laggard, 4.0)
		g.expect("all(c in countries, all(t in c.technologies, c.ready_for(t) and years_ahead(t) <= 40))")
	})
}

func TestScienceLawsAreAllChosenAndThenKept(t *testing.T) {
	t.Parallel()
	type seat struct {
		country sim.CountryID
		kind    defs.Kind
	}
	chosen := map[string]int{}
	eachSeed(t, "science", 2, func(t *testing.T, g *game) {
		reforms := map[seat]int{}
		g.observe(func(c sim.Change) {
			if c.Kind == sim.ConstructionChanged && c.Old == 0 && c.New == 0 && strings.HasSuffix(string(c.Of), "_law") {
				chosen[c.ID]++
				reforms[seat{c.Country, c.Of}]++
			}
		})
		g.play(100)
		// The cooling-off time alone would allow ten.
		most := slices.Max(slices.Collect(maps.Values(reforms)))
		assert.LessOrEqual(t, figure(t, "most reforms of one group in one country", float64(most)), 7.0)
		g.assertRoomInPools()
	})
	t.Log(chosen)
	// Four are customary, and count here only where a country goes back to one.
	assert.GreaterOrEqual(t, len(chosen), 13)
	if *full {
		assert.Len(t, chosen, 15)
	}
}

func TestScienceSuitsAnyCentury(t *testing.T) {
	t.Parallel()
	for _, year := range []int{867, 1650, 1950} {
		t.Run(fmt.Sprint(year), func(t *testing.T) {
			g := startOn(t, "science", fmt.Sprintf("%s[game]\nstart = '%d.1.1'\n", usualMap(), year), 1)
			assert.Greater(t, scienceShare(g), 0.5)
			g.expect(`all(c in countries, any(t in world.technologies,
				not c.has(t) and c.ready_for(t) and c.study_days(t) <= 365))`)
			before := median(scienceOfLanded(g, "count(technologies)"))
			g.play(10)
			assert.Greater(t, median(scienceOfLanded(g, "count(technologies)")), before)
		})
	}
}
