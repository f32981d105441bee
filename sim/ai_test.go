package sim_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/internal/front/private"
	"github.com/cadastre-sim/cadastre/mods"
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

// hamlet is a country with one province, an income of 10 gold and some gold.
func hamlet(t *testing.T, gold int, content string) game {
	t.Helper()
	text := fmt.Sprintf("[good.gold]\n[good.ore]\n[stat.tax]\nbase = 10\npays = \"gold\"\n[country.red]\ngoods = { gold = %d }\n[province.p]\nowner = \"red\"\n", gold)
	return startWith(t, load(t, testgames.Mod("realm", text), testgames.Mod("mod", content)), sim.Options{Seed: 1})
}

// numbered repeats a text, with its number in place of each @.
func numbered(n int, text string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.ReplaceAll(text, "@", fmt.Sprint(i)) + "\n")
	}
	return all.String()
}

func counter(name, lines string) string {
	return fmt.Sprintf("[var.%[1]s]\nscope = \"country\"\n[action.%[1]s]\nscope = \"country\"\ndo = \"%[1]s += 1\"\n%s\n", name, lines)
}

func TestTheAIIsNotSwayedByWhatIsLocked(t *testing.T) {
	locked := "[modifier.key]\nscope = \"country\"\n" + numbered(100, `
[building.late@]
produces = { gold = 50 }
when = "year >= 1900"
[building.heir@]
replaces = "base:farm"
produces = { gold = 50 }
when = "owner.has(key)"
[action.late@]
ai_weight = 50
when = "owner.has(key)"`)
	play := func(more string) (changes []string) {
		set := load(t, mods.Base(), testgames.Mod("mod", "[generate]\nprovinces = 300\ncountries = 6\n"+more))
		startWith(t, set, sim.Options{Seed: 1, OnChange: func(c sim.Change) {
			if c.Kind == sim.BuildingChanged || c.Kind == sim.RuleRan {
				changes = append(changes, fmt.Sprint(c.ID, c.Province, c.Country, c.New))
			}
		}}).days(3650)
		return changes
	}
	without := play("")
	assert.Greater(t, len(without), 500)
	assert.Equal(t, without, play(locked))
}

func TestTheAIGoesThroughALongListInTurn(t *testing.T) {
	// No index knows that these are out of reach.
	text := numbered(499, "[building.b@]\nproduces = { gold = 5 }\nwhen = \"tax > 1000\"") + "[building.farm]\nproduces = { gold = 5 }\n"
	hamlet(t, 0, text).days(17*30 + 31).expect(`province("p").has(farm)`)
}

func TestTheAIClimbsAChain(t *testing.T) {
	text := "[modifier.t0]\nscope = \"country\"\n[event.first]\nscope = \"country\"\non = \"start\"\ndo = \"add_modifier(t0)\"\n"
	for i := 1; i <= 100; i++ {
		text += fmt.Sprintf("[modifier.t%[1]d]\nscope = \"country\"\n[action.r%[1]d]\nscope = \"country\"\nwhen = \"not has(t%[1]d) and has(t%d)\"\ndo = \"add_modifier(t%[1]d)\"\n", i, i-1)
	}
	hamlet(t, 0, text).days(100 * 30).expect(`country("red").has(t100)`)
}

func TestTheAIDrawsActionsByWeight(t *testing.T) {
	hamlet(t, 0, counter("a", "ai_weight = 3")+counter("b", "ai_weight = 1")).days(1000*30).
		expect(`country("red").a + country("red").b == 1000`, `abs(country("red").a - 750) < 50`)
	hamlet(t, 0, counter("wise", "ai_weight = 1000")+numbered(200, counter("fool@", "ai_weight = 0.001"))).days(300 * 30).
		expect(`country("red").wise >= 297`)
	hamlet(t, 0, counter("seldom", "ai_weight = 0.1")).days(1000 * 30).expect(`abs(country("red").seldom - 100) < 35`)
}

func TestTheAIFindsTheOneArgument(t *testing.T) {
	for _, param := range []string{"p: province", "p in provinces"} {
		realm(t, counter("found", fmt.Sprintf("params = [%q]\nwhen = 'p == province(\"p7\")'", param))).days(100 * 30).expect(`country("red").found > 25`)
	}
}

func TestTheAISavesUp(t *testing.T) {
	const mine = "[building.mine]\ncost = { gold = 300 }\nproduces = { gold = 100 }\n"
	feast := counter("feast", "cost = { gold = 10 }")
	hamlet(t, 0, mine+feast).days(34*30).expect(`province("p").has(mine)`, `country("red").feast < 4`)
	hamlet(t, 0, mine+counter("free", "")).days(20 * 30).expect(`country("red").free == 20`)
	hamlet(t, 0, strings.Replace(mine, "300", "300, ore = 1", 1)+feast).days(20 * 30).expect(`country("red").feast >= 19`)
}

func TestTheAISpendsItsLastGoodsOnWhatItCanPayFor(t *testing.T) {
	const dear = "[building.dear]\ncost = { gold = 5000 }\nai_weight = 1\n"
	for _, cost := range []string{
		"{ gold = 2000 }", "{ gold = '2000 * level' }", "{ gold = 'if(tax > 0, 2000, 9000)' }", "{ gold = 'min(9000, 200 * tax)' }",
		"{ gold = '9000 + -700 * tax' }", "{ gold = 'max(2000, -tax)', ore = '5 - tax' }",
	} {
		t.Run(cost, func(t *testing.T) {
			realm(t, "[building.x]\nai_weight = 1\ncost = "+cost+"\n"+dear+
				"[event.levy]\nscope = 'country'\non = 'day'\ndo = 'gold = min(gold, 2000)'").days(125).expect("any(p in provinces, p.has(x))")
		})
	}
}

func TestTheAISavesUpOnAnIncomeFromOneProvince(t *testing.T) {
	text := "[good.gem]\n[stat.dig]\nbase = 'if(this == province(\"p7\"), 10, 0)'\npays = 'gem'\n" +
		counter("feast", "cost = { gem = 10 }") + counter("crown", "cost = { gem = 300 }\nai_weight = 100")
	realm(t, text).days(34*30).expect(`country("red").crown == 1`, `country("red").feast < 4`)
}

func TestTheAIGivesAllTheOrdersOfAGreatCountry(t *testing.T) {
	text := "[good.gold]\n[country.red]\ngoods = { gold = 1000 }\n[building.x]\ncost = { gold = 10 }\nai_weight = 1\n" + numbered(1000, "[province.p@]\nowner = 'red'")
	g := startWith(t, load(t, testgames.Mod("realm", text)), sim.Options{Seed: 1})
	g.days(30).expect(`country("red").gold == 1000 - 10 * 63`).days(150).expect(`country("red").gold == 0`)
}

func TestTheAIKeepsUpkeepWithinIncome(t *testing.T) {
	const bonus = `bonuses = [{ stat = "tax", add = -3 }]`
	for _, lines := range []string{bonus, "consumes = { gold = 3 }", bonus + "\nai_weight = 5"} {
		hamlet(t, 5000, "[good.art]\nprice = 50\n[building.opera]\nmax_level = 100\nproduces = { art = 1 }\n"+lines).days(3650).
			expect(`province("p").level(opera) == 3`)
	}
	// Those that are still being built count too: the income is 400.
	realm(t, "[building.opera]\ndays = 2000\nai_weight = 1\nconsumes = { gold = 90 }").days(3650).expect("count(p in provinces, p.has(opera)) == 4")
}

func TestTheAIDemolishesWhatRuinsIt(t *testing.T) {
	for lines, stays := range map[string]bool{
		`bonuses = [{ stat = "tax", add = -30 }]`:             false,
		"consumes = { gold = 30 }":                            false,
		`bonuses = [{ stat = "tax", add = -3 }]`:              true,
		"consumes = { gold = 3 }":                             true,
		"consumes = { ore = 3 }\nproduces = { gold = 9 }":     true,
		"consumes = { gold = 30 }\nproduces = { ore = 1000 }": true,
	} {
		hamlet(t, 100, "[province.p]\nbuildings = { folly = 1 }\n[building.folly]\n"+lines).days(730).
			expect(fmt.Sprintf(`province("p").has(folly) == %t`, stays), `country("red").gold >= 0`)
	}
}

func TestTheAIHeedsAGlut(t *testing.T) {
	const mine = "[building.mine]\ncost = { gold = 100 }\nproduces = { ore = 5 }\n"
	hamlet(t, 100000, mine).days(365).expect(`province("p").has(mine)`)
	hamlet(t, 100000, mine+"[country.red]\ngoods = { ore = 100000 }\n").days(365).expect(`not province("p").has(mine)`)
}

func TestAdviceChangesNothing(t *testing.T) {
	set := load(t, mods.Base(), testgames.Mod("mod", "[generate]\nprovinces = 300\ncountries = 6\n"))
	advised, alone := startWith(t, set, sim.Options{Seed: 1}), startWith(t, set, sim.Options{Seed: 1})
	wanted := 0
	for c := range sim.CountryID(6) {
		opinions, err := private.Of(advised.days(200).World).Advise(c + 1)
		require.NoError(t, err)
		for _, o := range opinions {
			if o.Standing.String() == "wanted" {
				wanted++
				require.NoError(t, advised.Check(sim.Order(o.Order)))
			}
		}
	}
	assert.Positive(t, wanted)
	assert.Equal(t, alone.days(1200).Checksum(), advised.Checksum())
	_, err := private.Of(advised.World).Advise(0)
	assert.EqualError(t, err, "no country has the number 0")
}

func TestTheGeneratorDrawsWhatCouldStand(t *testing.T) {
	text := "[terrain.plains]\nweight = 1\n[generate]\nprovinces = 400\ncountries = 2\nbuildings = 2\n" + numbered(6, "[building.open@]")
	built := func(more string) float64 {
		g, n := startWith(t, load(t, testgames.Mod("mod", text+more)), sim.Options{Seed: 1}), 0
		for id := range g.Set().Buildings.All() {
			n += g.Buildings().Count(id)
		}
		return float64(n)
	}
	assert.InDelta(t, built(""), built(numbered(500, "[building.shut@]\nwhen = \"development > 1000\"")), 0)
	assert.Greater(t, built(""), 400.0)
}
