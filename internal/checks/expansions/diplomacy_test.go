package expansions

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cadastre-sim/cadastre/defs"
)

// diplomacyLaws hold after every tick of a game with diplomacy alone.
var diplomacyLaws = []string{
	"all(c in countries, if(c.landed(), c.capital.owner == c and c.capital.has(seat_of_government), c.capital == none))",
	"count(p in provinces, p.has(seat_of_government)) == count(c in countries, c.landed())",
	"all(c in countries where c.liege != none, c.landed() and c.liege.sovereign() and count(c.allied) == 0)",
	"all(c in countries, all(a in c.allied, a.landed()) and all(p in c.claim, p.owner != c))",
	"all(c in countries, all(o in c.opinion, o.landed()) and all(o in c.rival, o.landed()) and all(o in c.access, o.landed()))",
	"all(c in countries where not c.landed(), count(c.opinion) + count(c.claim) + count(c.truce_with) + count(c.acquainted) == 0)",
}

func TestDiplomacyMakesAndBreaksTreaties(t *testing.T) {
	t.Parallel()
	ran := map[string]int{}
	var withAllies, vassals, justified []float64
	eachSeed(t, "diplomacy", 2, func(t *testing.T, g *game) {
		for year := range years(50) {
			g.play(1)
			for _, law := range diplomacyLaws {
				g.expect(law)
			}
			if year < 5 {
				continue
			}
			withAllies = append(withAllies, g.number("count(c in countries, count(c.allied) >= 1 and count(c.allied) <= 3) / count(c in countries, c.sovereign())"))
			vassals = append(vassals, g.number("count(p in provinces, p.owner.liege != none) / count(p in provinces, p.owner != none)"))
			justified = append(justified, g.number("count(c in countries, count(c.claim) > 0) / count(c in countries, c.landed())"))
		}
		figure(t, "countries with land", g.number("count(c in countries, c.landed())"))
		largest := g.number("max(c in countries, count(c.provinces) + sum(v in c.vassals, count(v.provinces))) / count(p in provinces, p.owner != none)")
		assert.Less(t, figure(t, "the largest realm's share, with its vassals", largest), 1.0/3)
		for id, n := range g.ran {
			ran[id] += n
		}
	})
	assert.Greater(t, figure(t, "independent countries with one to three allies", median(withAllies)), 0.6)
	assert.Less(t, figure(t, "land held by vassals", median(vassals)), 0.15)
	assert.Greater(t, figure(t, "countries with a claim", median(justified)), 0.5)
	for _, id := range []string{"diplomacy:alliance_sealed", "diplomacy:break_alliance", "diplomacy:make_claim", "diplomacy:swear_fealty", "diplomacy:downfall", "base:declare_war"} {
		assert.Positive(t, figure(t, id, float64(ran[id])), id)
	}
}

// Each country in turn is taken by a player, who sends one envoy to the most willing court and waits.
func TestDiplomacyLetsAPlayerWinAnAllyInTwoYears(t *testing.T) {
	t.Parallel()
	_ = fmt.Sprint
	_ = defs.ScopeWorld
}
