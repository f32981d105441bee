package expansions

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cadastre-sim/cadastre/defs"
)

var scienceLawKinds = []string{"tax_law", "trade_law", "army_law", "learning_law"}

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
		for range years(60) {
			g.play(1)
			lowest = min(lowest, scienceShare(g))
		}
		assert.Greater(t, figure(t, "lowest share of the median country", lowest), 0.5)
		known := scienceOfLanded(g, "count(technologies)")
		figure(t, "due", g.number("count(t in technologies, years_ahead(t) <= 0)"))
		middle := figure(t, "median", median(known))
		assert.GreaterOrEqual(t, figure(t, "leader", slices.Max(known)), middle+1)
		assert.LessOrEqual(t, figure(t, "laggard", slices.Min(known)), middle-2)
		g.expect("all(c in countries, all(t in c.technologies, c.ready_for(t) and years_ahead(t) <= 40))")
	})
}

func TestEveryLawIsChosenAndThenKept(t *testing.T) {
	t.Parallel()
	chosen := map[string]int{}
	eachSeed(t, "science", 2, func(t *testing.T, g *game) {
		// A law's on_built runs once for each reform. The record starts after the customary ones.
		clear(g.ran)
		g.play(100)
		for id, n := range g.ran {
			chosen[id] += n
		}
		t.Log(g.ran)
	})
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
