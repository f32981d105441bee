package expansions

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// dynastiesSound holds between any two ticks, whatever happens to the map.
const dynastiesSound = `not any(c in characters, c.dead or c.house == none or c.owner == none or c.age > 110)
and all(c in characters where c.spouse != none, c.spouse.spouse == c)
and all(c in countries where c.monarch != none, c.monarch.house == c.ruling_house and c.heir != c.monarch)
and all(c in countries where c.monarch != none and c.senior == none, c.monarch.owner == c)
and all(c in countries, c.senior.senior == none)`

func TestDynastiesLastAndFail(t *testing.T) {
	t.Parallel()
	var realms, lasted, successions, unions float64
	eachSeed(t, "dynasties", 1, func(t *testing.T, g *game) {
		perProvince := 1 / g.number("count(provinces)")
		var characters, houses [2]float64 // Means over the second and the last quarter.
		for year := range 100 {
			g.play(1)
			g.expect(dynastiesSound)
			n := g.number("count(characters)")
			assert.GreaterOrEqual(t, n*perProvince, 0.06, "600 characters for 10,000 provinces")
			if year/25%2 == 1 {
				characters[year/50] += n / 25
				houses[year/50] += g.number("count(houses)") / 25
			}
		}
		figure(t, "characters", characters[1])
		figure(t, "houses", houses[1])
		// Both fall somewhat, since the base's wars leave fewer countries.
		assert.InDelta(t, 0.85, figure(t, "characters, late over early", characters[1]/characters[0]), 0.4)
		assert.InDelta(t, 0.85, figure(t, "houses, late over early", houses[1]/houses[0]), 0.4)

		realms += g.number("count(c in countries, c.monarch != none)")
		lasted += g.number("count(c in countries, c.monarch != none and c.house_since <= year - 100)")
		successions += float64(g.ran["base:succession"])
		unions += float64(g.ran["dynasties:union_offered"])
	})
	assert.InDelta(t, 0.5, figure(t, "share of thrones held by one house for the century", lasted/realms), 0.45)
	if *full { // One small world may go a century without any.
		assert.Positive(t, unions)
	}
	assert.Less(t, figure(t, "unions offered for each succession", unions/successions), 0.12)
}
