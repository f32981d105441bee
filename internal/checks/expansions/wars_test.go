package expansions

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/sim"
)

// warsTreaty is what warfare logs when a war ends.
type warsTreaty struct {
	goal, terms                           string
	months, odds, score, countries, ceded float64
}

// warsStart begins a game that adds each treaty to signed.
func warsStart(t *testing.T, seed uint64, signed *[]warsTreaty) *game {
	t.Helper()
	g := &game{t: t, names: "warfare", ran: map[string]int{}, chosen: map[answer]int{}}
	options := g.options(seed)
	options.OnLog = func(rule, line string) {
		if rule != "warfare:treaty" {
			return
		}
		parts := strings.SplitN(line, "; ", 3)
		w := warsTreaty{goal: parts[0], terms: parts[1]}
		_, err := fmt.Sscanf(parts[2], "%g months; odds %g; score %g; %g countries; %g provinces", &w.months, &w.odds, &w.score, &w.countries, &w.ceded)
		require.NoError(t, err, line)
		*signed = append(*signed, w)
	}
	w, err := sim.New(load(t, "warfare", usualMap()), options)
	require.NoError(t, err)
	t.Cleanup(w.Close)
	g.World = w
	return g
}

// warsConnected is the share of owned land that lies in the largest piece of its country.
// Each province takes the least label among its neighbours of one owner, until none changes.
func warsConnected(t *testing.T, g *game) float64 {
	t.Helper()
	const label = "base:homeland" // the game is over, so a var can be borrowed
	g.exec(strings.ReplaceAll(`
let next = 0
for p in provinces { next += 1; p.LABEL = next }
for round in range(500) {
  let changed = false
  for p in provinces where p.owner != none {
    for n in p.neighbors where n.owner == p.owner and n.LABEL < p.LABEL { p.LABEL = n.LABEL; changed = true }
  }
  if not changed { break }
}`, "LABEL", label))
	return g.number(strings.ReplaceAll(
		"sum(c in countries, max(p in c.provinces, count(q in c.provinces, q.LABEL == p.LABEL))) / count(p in provinces, p.owner != none)", "LABEL", label))
}

func TestWarsStartSpreadAndEnd(t *testing.T) {
	t.Parallel()
	seeds := 2
	if *full {
		seeds = 10
	}
	var signed []warsTreaty
	var founded, fallen int
	for seed := range uint64(seeds) {
		g := warsStart(t, seed+1, &signed)
		for range years(25) {
			g.play(1)
			g.expect("all(w in wars, w.war_months <= 120 and w.side[w.attacker] == 1 and w.side[w.defender] == -1)")
			g.expect("all(w in wars, all(a in w.side, all(b in w.side, w.side[a] == w.side[b] or a.enemy[b])))")
			g.expect("all(a in countries, all(b in a.enemy, any(w in a.wars_fought, w.side[a] == -w.side[b])))")
			g.expect("all(c in countries, all(p in c.occupations, c.enemy[p.owner]))")
			g.expect("all(c in countries, c.banner > 0 and not c.has(at_war) and (count(c.provinces) > 0 or count(c.enemy) == 0))")
			g.expect("3 * max(c in countries, count(c.provinces)) < count(p in provinces, p.owner != none)")
		}
		g.expect("count(countries) <= most_countries")
		founded += g.ran["warfare:rebel_state"]
		fallen += g.ran["diplomacy:downfall"]
		sizes := g.numbers(defs.ScopeCountry, "count(provinces)")
		figure(t, "countries with land", g.number("count(c in countries, count(c.provinces) > 0)"))
		figure(t, "largest country's share", slices.Max(sizes)/g.number("count(p in provinces, p.owner != none)"))
		assert.Greater(t, figure(t, "land in its country's largest piece", warsConnected(t, g)), 0.8)
	}

	var months []float64
	var allied, uneven, upheld, upset, ceded float64
	ends := map[string]int{}
	for _, w := range signed {
		months = append(months, w.months)
		ends[w.goal+", "+w.terms]++
		ceded += w.ceded
		if w.countries > 2 {
			allied++
		}
		if w.odds >= 1.25 || w.odds > 0 && w.odds <= 0.8 {
			uneven++
			if lead := w.score * (w.odds - 1); lead > 0 {
				upheld++
			} else if lead < 0 {
				upset++
			}
		}
	}
	t.Log(ends)
	wars := figure(t, "wars ended", float64(len(signed)))
	require.Greater(t, wars, 20.0)
	assert.InDelta(t, 4.5, figure(t, "median years", median(months)/12), 3.5)
	assert.LessOrEqual(t, figure(t, "longest, in years", slices.Max(months)/12), 10.0)
	assert.Greater(t, figure(t, "share with more than two countries", allied/wars), 0.2)
	assert.Greater(t, figure(t, "provinces ceded a war", ceded/wars), 1.0)
	assert.Greater(t, figure(t, "share that the stronger side led at the end", upheld/uneven), 0.6)
	figure(t, "share that the weaker side led", upset/uneven)
	assert.Positive(t, figure(t, "countries founded or restored", float64(founded)))
	figure(t, "countries fallen", float64(fallen))
}

// warsTwoCountries is a row of six provinces, of which the player has the first four.
const warsTwoCountries = `
[generate]
map = false
[country.big]
ai = false
[country.small]
[province]
a = { owner = "big", development = 9, neighbors = ["b"] }
b = { owner = "big", development = 9, neighbors = ["c"] }
c = { owner = "big", development = 9, neighbors = ["d"] }
d = { owner = "big", development = 9, neighbors = ["e"] }
e = { owner = "small", development = 1, neighbors = ["f"], buildings = {} }
f = { owner = "small", development = 1 }
`

func TestAPlayerWinsAProvinceByFollowingTheNews(t *testing.T) {
	t.Parallel()
	g := startOn(t, "warfare", warsTwoCountries, 1)
	act := func(action string, args sim.Args) {
		t.Helper()
		require.NoError(t, g.Apply(sim.Order{Type: "act", Country: "big", Action: action, Args: args}))
	}
	act("make_claim", `{"target": "small"}`)
	act("go_to_war", `{"target": "small"}`)
	g.expect(`war("1").goal == conquest and war("1").prize == province("e")`)
	g.exec(`for a in country("big").armies { a.move_to(province("e")) }`)
	for day := 0; g.ran["warfare:victory_in_reach"] == 0; day++ {
		require.Less(t, day, 2*365)
		g.playDays(1)
	}
	act("demand_land", `{"conflict": "war/1"}`)
	g.expect(`province("e").owner == country("big") and count(wars) == 0 and country("big").truce_with[country("small")]`)
}
