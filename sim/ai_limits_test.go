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

// populace gives the country so many pops, of which one is chosen.
func populace(n int) string {
	return fmt.Sprintf(`
[entity.pop]
[var.chosen]
scope = "pop"
[var.serial]
scope = "pop"
[var.heir]
scope = "country"
type = "pop"
[event.people]
on = "start"
do = "for i in range(%d) { let x = spawn(pop); x.serial = i + 1; if i == 1234 { x.chosen = 1; owner.heir = x } }"
`, n)
}

func TestTheAIFindsOneArgumentAmongThousands(t *testing.T) {
	for lines, c := range map[string]struct{ turns, least int }{
		"params = ['x: pop']\nwhen = 'x.chosen > 0'":                             {10, 10},
		"params = ['x in world.pops where x.chosen > 0']":                        {10, 10},
		"params = ['x in pops']\nwhen = 'x == heir'":                             {10, 10},
		"params = ['x in pops where x.serial == 77']":                            {40, 1},
		"params = ['x: pop']\nwhen = 'x.serial == 4999'":                         {40, 1},
		"params = ['x: pop', 'y: pop']\nwhen = 'x.serial == 9 and y.chosen > 0'": {10, 1},
	} {
		t.Run(lines, func(t *testing.T) {
			hamlet(t, 0, populace(5000)+counter("found", lines)).days(c.turns * 30).expect(fmt.Sprintf(`country("red").found >= %d`, c.least))
		})
	}
}

// If a decision went through the list, a turn would do twice the work that a tick may.
func TestASearchForAnArgumentIsBounded(t *testing.T) {
	hamlet(t, 0, populace(20000)+"[action.greet]\nscope = 'pop'\nparams = ['x in world.pops where pow(x.serial, 1) + pow(x.serial, 2) < 0']").days(30)
}

func TestTheAIForeseesTheUpkeepOfAScript(t *testing.T) {
	const (
		army   = "[entity.army]\nlist = 'armies'\n"
		wage   = "[stat.wage]\nscope = 'army'\npays = 'gold'\n"
		size   = "[var.size]\nscope = 'army'\n"
		burden = "[modifier.burden]\nmax_stacks = 99\nbonuses = [{ stat = 'tax', add = -3 }]\n"
		armies = `count(country("red").armies)`
		stacks = `province("p").level(burden)`
	)
	act := func(do string) string { return fmt.Sprintf("[action.x]\nai_weight = 100\ndo = %q\n", do) }
	for name, c := range map[string]struct{ text, count string }{
		"a modifier":     {burden + act("add_modifier(burden)"), stacks},
		"by luck":        {burden + act("if chance(0.5) { add_modifier(burden) }"), stacks},
		"in a loop":      {burden + act("for p in owner.provinces { p.add_modifier(burden) }"), stacks},
		"when built":     {burden + "[building.x]\nai_weight = 1\nmax_level = 99\non_built = 'add_modifier(burden)'", stacks},
		"a building":     {"[building.b]\nmax_level = 99\nconsumes = { gold = 3 }\n" + act("add_building(b)"), `province("p").level(b)`},
		"a wage":         {army + wage + "base = -3\n" + act("spawn(army)"), armies},
		"a wage by size": {army + size + wage + "base = '-size / 100'\n" + act("let a = spawn(army); a.size = 300"), armies},
		"a dearer wage": {army + wage + "base = -1\n[event.begin]\non = 'start'\ndo = 'owner.add_modifier(war)'\n[modifier.war]\nscope = 'country'\nbonuses = [{ stat = 'wage', percent = 200 }]\n" +
			act("spawn(army)"), armies},
		"an entity's bonus": {army + "bonuses = [{ stat = 'tax', add = -3, on = 'location' }]\n" + act("spawn(army)"), armies},
		"a silent wage":     {army + "bonuses = [{ stat = 'wage', add = -3 }]\n" + wage + act("spawn(army)"), armies},
		"a gift to it": {army + "[kind.unit]\nscope = 'army'\n[unit.horse]\nmax_level = 9\nconsumes = { gold = 1 }\n" +
			act("spawn(army).add(horse, 3)"), armies},
		"a wage set later": {army + size + wage + "base = '-size'\n[event.muster]\nscope = 'army'\non = 'spawned'\ndo = 'size = 3'\n" + act("spawn(army)"), armies},
	} {
		t.Run(name, func(t *testing.T) {
			hamlet(t, 0, c.text).days(1000).expect(c.count+" == 3", `country("red").gold > 0`)
		})
	}
	// The income is 400, and a turn has three decisions.
	realm(t, army+wage+"base = -90\n"+act("spawn(army)")).days(365).expect(armies + " == 4")
	// A stock carries what soon ends.
	const feast = "[modifier.feast]\ndays = 20\nbonuses = [{ stat = 'tax', add = -500 }]\n"
	for gold, taken := range map[int]bool{100: false, 100000: true} {
		hamlet(t, gold, feast+"[var.n]\n"+act("n += 1; add_modifier(feast)")).days(90).expect(fmt.Sprintf(`(province("p").n > 0) == %t`, taken))
	}
}

func TestAdviceNamesTheUpkeepOfAScript(t *testing.T) {
	g := hamlet(t, 0, "[entity.army]\n[stat.wage]\nscope = 'army'\npays = 'gold'\nbase = -30\n[action.raise]\ndo = 'spawn(army)'")
	opinions, err := private.Of(g.World).Advise(1)
	require.NoError(t, err)
	require.Len(t, opinions, 1)
	assert.Equal(t, "unwanted", opinions[0].Standing.String())
	assert.Equal(t, "by its ai_weight, but its upkeep is 30 realm:gold a month and the income is 10", opinions[0].Why)
}

func TestTheAISavesUpBesideHundredsOfCheapOrders(t *testing.T) {
	menus := map[string]string{
		"buildings":        numbered(300, "[building.b@]\ncost = { gold = 10 }\nai_weight = 1"),
		"a few buildings":  numbered(25, "[building.b@]\nmax_level = 9\ncost = { gold = 10 }\nai_weight = 1"),
		"actions":          numbered(300, "[action.a@]\ncost = { gold = 10 }"),
		"computed weights": numbered(300, "[action.a@]\ncost = { gold = 'tax' }\nai_weight = 'tax / 10'"),
	}
	for name, goal := range map[string]string{
		"an output":         "[building.mine]\ncost = { gold = 300 }\nproduces = { gold = 100 }\n",
		"a bonus":           "[building.mine]\ncost = { gold = 300 }\nbonuses = [{ stat = 'tax', add = 100 }]\n",
		"an action":         "[building.mine]\n[action.dig]\ncost = { gold = 300 }\nai_weight = 500\ndo = 'add_building(mine)'\n",
		"a computed weight": "[building.mine]\n[action.dig]\ncost = { gold = '30 * tax' }\nai_weight = '50 * tax'\ndo = 'add_building(mine)'\n",
	} {
		for beside, menu := range menus {
			t.Run(name+" beside "+beside, func(t *testing.T) {
				hamlet(t, 0, goal+menu).days(35 * 30).expect(`province("p").has(mine)`)
			})
		}
	}
}

func TestAComputedWeightCountsInALongList(t *testing.T) {
	hamlet(t, 0, counter("wise", "ai_weight = 'count(provinces) * 1000'")+numbered(300, counter("fool@", ""))).days(100 * 30).
		expect(`country("red").wise >= 95`)
}

func TestTheAIResearchesATree(t *testing.T) {
	for name, c := range map[string]struct{ entry, count string }{
		"a held kind": {"[technology.t@]\ndays = 180\nWEIGHT\nCOST\nwhen = 'NEEDS'\n", "count(c.technologies)"},
		"by bonuses":  {"[technology.t@]\ndays = 180\nbonuses = [{ stat = 'tax', percent = 3 }]\nCOST\nwhen = 'NEEDS'\n", "count(c.technologies)"},
		"actions": {
			"[modifier.t@]\nscope = 'country'\n[action.r@]\nscope = 'country'\nWEIGHT\nCOST\nwhen = 'not has(t@) and NEEDS'\ndo = 'add_modifier(t@); known += 1'\n", "c.known",
		},
	} {
		t.Run(name, func(t *testing.T) {
			text := "[generate]\nprovinces = 300\ncountries = 6\n[var.known]\nscope = 'country'\n[kind.technology]\nscope = 'country'\nlist = 'technologies'\ncommands = ['build']\n"
			for i := range 67 {
				needs := "true"
				if i >= 4 {
					needs = fmt.Sprintf("has(t%d) and has(t%d)", i-4, i*2/3-1)
				}
				text += strings.NewReplacer("@", fmt.Sprint(i), "NEEDS", needs, "COST", fmt.Sprintf("cost = { gold = %d }", 50+10*i),
					"WEIGHT", fmt.Sprintf("ai_weight = '1 + ruler / %d'", 1+i%7)).Replace(c.entry)
			}
			g := startWith(t, load(t, mods.Base(), testgames.Mod("mod", text)), sim.Options{Seed: 1}).days(50 * 365)
			g.expect("count(c in countries, count(c.provinces) >= 20) >= 3", "all(c in countries where count(c.provinces) >= 20, "+c.count+" > 55)")
		})
	}
}

func TestTheAIIsTheSameAcrossASaveAndAllocatesNothing(t *testing.T) {
	text := populace(2000) + numbered(100, "[action.a@]\ncost = { gold = 1 }") + `
[entity.army]
list = "armies"
expected = { country = 100 }
[stat.wage]
scope = "army"
pays = "gold"
base = -1
[action.raise]
ai_weight = 5
cost = { gold = 30 }
do = "spawn(army)"
[action.exile]
scope = "country"
ai_weight = 50
params = ["x in pops where x.serial % 300 == 0", "y: pop"]
do = "y.serial = x.serial; x.destroy()"
`
	played := hamlet(t, 0, text).days(400)
	loaded := played.reloaded().days(2002)
	var err error
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for i := 0; i < 1001 && err == nil; i++ {
			err = played.Tick()
		}
	}))
	require.NoError(t, err)
	assert.Equal(t, loaded.Checksum(), played.expect("count(pops) < 1990", "count(armies) > 3").Checksum())
}
