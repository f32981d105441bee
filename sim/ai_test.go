package sim_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/sim"
)

func realm(t *testing.T, content string) game {
	t.Helper()
	text := "[good.gold]\n[good.ore]\n[stat.tax]\nbase = \"10 + skill\"\nmax = 40\npays = \"gold\"\n[stat.skill]\n[stat.fame]\nscope = \"country\"\npays = \"gold\"\n" +
		"[country.red]\ngoods = { gold = 2000 }\n"
	for i := range 40 {
		text += fmt.Sprintf("[province.p%d]\nowner = \"red\"\nneighbors = [\"p%d\"]\n", i, (i+1)%40)
	}
	return startWith(t, load(t, testgames.Mod("realm", text), testgames.Mod("mod", content)), sim.Options{Seed: 1})
}

func TestTheAIBuildsWhatPays(t *testing.T) {
	for name, c := range map[string]struct {
		lines       string
		least, most int
	}{
		"output":                     {"produces = { gold = 10 }", 38, 40},
		"only upkeep":                {"consumes = { gold = 5 }", 0, 0},
		"a loss":                     {"consumes = { gold = 5 }\nproduces = { ore = 4 }", 0, 0},
		"upkeep that pays":           {"consumes = { gold = 5 }\nproduces = { ore = 9 }", 38, 40},
		"a return in centuries":      {"produces = { gold = 0.05 }", 0, 0},
		"an input that nobody has":   {"consumes = { ore = 1 }\nproduces = { gold = 50 }", 0, 0},
		"a bonus":                    {`bonuses = [{ stat = "tax", percent = 20 }]`, 38, 40},
		"a bonus at one remove":      {`bonuses = [{ stat = "skill", add = 2 }]`, 38, 40},
		"a bonus to neighbours":      {`bonuses = [{ stat = "tax", add = 1, on = "neighbors" }]`, 38, 40},
		"a bonus to the country":     {`bonuses = [{ stat = "fame", add = 2 }]`, 38, 40},
		"a bonus that is unmet":      {`bonuses = [{ stat = "tax", add = 9, when = "development > 5" }]`, 0, 0},
		"a bonus that counts once":   {`bonuses = [{ stat = "tax", add = 1, on = "owner", group = "g" }]`, 1, 3},
		"a bonus that costs more":    {"produces = { gold = 2 }\n" + `bonuses = [{ stat = "tax", percent = -1, on = "owner" }]`, 0, 0},
		"a hint":                     {"ai_weight = 1", 38, 40},
		"a hint against what pays":   {"ai_weight = 0\nproduces = { gold = 10 }", 0, 0},
		"a building that's disabled": {"disabled = true\nproduces = { gold = 10 }", 0, 0},
	} {
		t.Run(name, func(t *testing.T) {
			built := realm(t, "[building.x]\ncost = { gold = 100 }\ndays = 30\n"+c.lines).days(3650).Buildings().Count(1)
			assert.GreaterOrEqual(t, built, c.least)
			assert.LessOrEqual(t, built, c.most)
		})
	}
}

func TestTheAIDoesNotDowngrade(t *testing.T) {
	realm(t, `
[building.farm]
produces = { gold = 5 }
[building.worse]
replaces = "farm"
produces = { gold = 4 }
[building.better]
replaces = "farm"
produces = { gold = 6 }
`).days(7300).expect("count(p in provinces, p.has(better)) > 35", "not any(p in provinces, p.has(worse))")
}

func TestTheAICanDrawEveryType(t *testing.T) {
	var text strings.Builder
	for i := range 60 {
		fmt.Fprintf(&text, "[building.b%d]\nproduces = { gold = 1 }\n", i)
	}
	g := realm(t, text.String()).days(30 * 365)
	for id, b := range g.Set().Buildings.All() {
		assert.Positive(t, g.Buildings().Count(id), b.ID)
	}
}

func TestTheAIActsAndChoosesByWeight(t *testing.T) {
	realm(t, `
[var.a]
[var.b]
[var.never]
[action.grow]
cost = { gold = 1 }
do = "development += 1"
[action.shun]
ai_weight = 0
do = "never += 1"
[event.ask]
on = "month"
option = [
  { id = "no", ai_weight = 0, do = "never += 1" },
  { id = "barred", when = "false", do = "never += 1" },
  { id = "a", ai_weight = 3, do = "a += 1" },
  { id = "b", do = "b += 1" },
]
`).days(3650).expect("sum(p in provinces, p.never) == 0", "sum(p in provinces, p.development) > 300",
		"abs(sum(p in provinces, p.a) / sum(p in provinces, p.b) - 3) < 0.3")
}
