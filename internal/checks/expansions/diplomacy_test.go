package expansions

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/sim"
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
		for year := range years(40) {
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

func diplomacyOrder(country, action, target string) sim.Order {
	return sim.Order{Type: "act", Country: country, Action: "diplomacy:" + action, Args: sim.ArgsOf(map[string]string{"target": target})}
}

// Ten years in, when the AI has its allies, players court the two most willing courts that they know.
func TestDiplomacyLetsAPlayerWinAnAllyInTwoYears(t *testing.T) {
	t.Parallel()
	var tried, won float64
	eachSeed(t, "diplomacy", 2, func(t *testing.T, g *game) {
		g.play(10)
		holds := func(format string, args ...any) bool {
			return g.number("if("+fmt.Sprintf(format, args...)+", 1, 0)") == 1
		}
		courting := map[string][]string{}
		var players []string
		for n := 1; n <= 30; n += 4 {
			if id := fmt.Sprint("c", n); holds("country(%q).sovereign()", id) {
				require.NoError(t, g.Apply(sim.Order{Type: "control", Country: id, AI: sim.FlagOf(false)}))
				g.exec(fmt.Sprintf("let me = country(%q); me.gold += 80; for c in me.allied { me.allied[c] = false }; for c in me.envoy { me.envoy[c] = false }", id))
				players = append(players, id)
			}
		}
		for _, id := range players {
			for range 2 {
				target := fmt.Sprint("c", g.number(fmt.Sprintf(
					"best(c in country(%[1]q).acquainted where c.ai and c.may_ally(country(%[1]q)) and not country(%[1]q).envoy[c], c.alliance_interest(country(%[1]q))).banner", id)))
				if target != "c0" {
					require.NoError(t, g.Apply(diplomacyOrder(id, "send_envoy", target)))
					courting[id] = append(courting[id], target)
				}
			}
		}
		tried += float64(len(players))
		for range 24 {
			g.playDays(30)
			for _, id := range players {
				for _, target := range courting[id] {
					if holds("country(%[1]q).may_ally(country(%[2]q)) and country(%[2]q).alliance_interest(country(%[1]q)) >= 0", id, target) {
						require.NoError(t, g.Apply(diplomacyOrder(id, "propose_alliance", target)))
						g.expect(fmt.Sprintf("country(%q).allied[country(%q)]", id, target))
						won++
						delete(courting, id)
						break
					}
				}
			}
		}
	})
	assert.Greater(t, figure(t, "players who won an ally", won/tried), 0.7)
}

// diplomacyRow has four countries of one province each. Red borders blue and green.
const diplomacyRow = `
[generate]
map = false
[country]
red = { ai = false }
blue = { ai = false }
green = { ai = false }
gray = { ai = false }
[province]
r = { owner = "red", development = 20, neighbors = ["b", "g"] }
b = { owner = "blue", development = 10 }
g = { owner = "green", development = 20 }
y = { owner = "gray", development = 40 }
`

func TestDiplomacySteersTheAbstractWar(t *testing.T) {
	t.Parallel()
	const names = `let red = country("red"); let blue = country("blue"); let green = country("green"); let gray = country("gray")`
	for setup, victim := range map[string]string{
		"":                            "blue",
		"red.allied[blue] = true":     "green",
		"red.truce_with[blue] = true": "green",
		"blue.liege = red":            "green",
		"blue.allied[gray] = true; gray.army = 400":             "green",
		`red.press_claim(province("g"))`:                        "green",
		"red.rival[green] = true; green.army = 11":              "green",
		"red.liege = blue":                                      "",
		"red.allied[blue] = true; red.truce_with[green] = true": "",
	} {
		t.Run(setup, func(t *testing.T) {
			t.Parallel()
			g := startOn(t, "diplomacy", diplomacyRow, 1)
			g.exec(names + "\n" + setup)
			err := g.Apply(sim.Order{Type: "act", Country: "red", Province: "r", Action: "declare_war"})
			if victim == "" {
				require.ErrorContains(t, err, "any(")
				return
			}
			require.NoError(t, err)
			g.expect(fmt.Sprintf(`country("red").hostile(country(%q))`, victim))
		})
	}
}

func TestDiplomacyLendsStrengthAndEndsAWarInATruce(t *testing.T) {
	t.Parallel()
	g := startOn(t, "diplomacy", diplomacyRow, 1)
	g.exec(`country("blue").allied[country("gray")] = true; country("red").press_claim(province("b"))`)
	alone := g.number(`country("blue").strength`)
	require.NoError(t, g.Apply(sim.Order{Type: "act", Country: "red", Province: "r", Action: "declare_war"}))
	assert.InDelta(t, alone+10, g.number(`country("blue").strength`), 0.001)
	require.NoError(t, g.Apply(sim.Order{Type: "act", Country: "red", Action: "make_peace"}))
	g.expect(`country("blue").truce_with[country("red")] and country("red").infamy == 0`)
	g.playDays(5 * 365)
	g.expect(`country("blue").may_attack(country("red")) and country("red").claim[province("b")] and not country("blue").has(reinforced)`)
}
