package sim_test

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/rs/zerolog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
	"github.com/cadastre-sim/cadastre/sparse"
)

func TestTaxesArePaidMonthly(t *testing.T) {
	g := start(t, "taxes").expect(`province("p2").tax == 13.8`, `province("p5").tax == 4`, `country("red").prestige == 7`)
	g.days(30).expect(`country("red").gold == 0`)
	g.days(14).expect(`province("p5").has(drought)`)
	g.days(1).expect(`not province("p5").has(drought)`)
	g.days(14).expect(`country("red").gold == 93.6`, `country("blue").gold == 12`)
}

func TestAShortageIsShared(t *testing.T) {
	start(t, "iron").days(365).expect(`country("red").iron == 24`, `country("red").ore == 0`, `country("blue").ore == 18`)
}

func TestScriptedAmountsMatchConstantOnes(t *testing.T) {
	const mod = "[building.kiln]\nmax_level = 2\nconsumes = { ore = %s, gold = %s }\nproduces = { iron = %s }\n" +
		"[building.pit]\nproduces = { ore = %s }\n[province.p4]\nbuildings = { kiln = 2, pit = 1 }"
	constant := start(t, "iron", fmt.Sprintf(mod, "0.7", "0", "1.3", "1")).days(365)
	scripted := start(t, "iron", fmt.Sprintf(mod, `"0.35 * level"`, `"development - 1"`, `"1.3 * development"`, `"development"`)).days(365)
	assert.Equal(t, constant.Checksum(), scripted.Checksum())
	constant.expect(`country("red").iron > 30`)
}

func TestEveryShapeOfRecipeGivesTheSameGoods(t *testing.T) {
	for _, recipe := range []string{
		"consumes = { ore = 7$ }",
		"consumes = { ore = 0.7$, gold = 31$ }\nproduces = { iron = 1.3$ }",
		"consumes = { ore = 0.7$ }\nproduces = { iron = 30000$ }",
		"consumes = { ore = 1$, gold = 3$, iron = 0.3$ }\nproduces = { iron = 1$, gold = 2$ }",
	} {
		quoted := regexp.MustCompile(`([\d.]+)\$`)
		play := func(amount string) sim.Checksum {
			g := start(t, "iron", "[building.kiln]\nmax_level = 3\n"+quoted.ReplaceAllString(recipe, amount))
			for _, p := range []string{"p1", "p4", "p4", "p5"} {
				g.do(`province("` + p + `").add_building(kiln)`).days(70)
			}
			return g.do(`province("p1").set_owner(country("blue"))`).days(70).Checksum()
		}
		assert.Equal(t, play(`"$1 * development"`), play("$1"), recipe)
	}
}

func TestPaymentsEqualTheStatsThatPay(t *testing.T) {
	for _, add := range []string{"3", "-40", "42949.67296", "-42949.67297", "9000000000000"} {
		for _, percent := range []string{"7", "-300", "2584.35456", "90000"} {
			g := start(t, "iron", fmt.Sprintf(`
[stat.toll]
base = "development"
pays = "coin"
[good.coin]
[building.gate]
bonuses = [{ stat = "toll", add = %[1]s }, { stat = "toll", percent = %[2]s }, { stat = "toll", add = %[1]s, on = "owner" }]
[province.p1]
buildings = { gate = 1 }`, add, percent))
			g.days(31).expect(`country("red").coin == sum(p in country("red").provinces, p.toll)`)
		}
	}
}

func TestGroupsAndBounds(t *testing.T) {
	start(t, "taxes", `
[stat.mood]
base = 10
max = 40
[building.a]
max_level = 3
bonuses = [{ stat = "mood", add = 2, group = "g" }, { stat = "mood", percent = 50, group = "g" }]
[building.b]
bonuses = [{ stat = "mood", add = -6, group = "g", on = "owner" }]
[modifier.law]
scope = "country"
bonuses = [{ stat = "mood", add = "prestige" }, { stat = "prestige", percent = 100 }]
[country.red]
modifiers = ["law"]
[province.p1]
buildings = { a = 3 }
[province.p2]
buildings = { a = 2, b = 1 }
`).expect(`province("p1").mood == 40`, `province("p2").mood == 36`, `province("p3").mood == 18`, `province("p5").mood == 10`)
}

func TestViews(t *testing.T) {
	g := start(t, "taxes")
	road, _ := g.Set().Buildings.Lookup("taxes:road")
	fair, _ := g.Set().Buildings.Lookup("taxes:fair")
	view := g.Buildings()
	assert.True(t, view.Has(1, road))
	assert.Equal(t, []defs.BuildingID{road, fair}, view.Get(1))
	assert.Equal(t, []sim.ProvinceID{1, 3}, view.Filter(road))
	assert.Equal(t, []sim.ProvinceID{2, 4, 5}, view.Select(sparse.Query[defs.BuildingID]{None: []defs.BuildingID{road}}))
	g.do(`province("p2").add_building(road)`)
	assert.Equal(t, []sim.ProvinceID{1, 2, 3}, view.Filter(road), "a cached filter is never stale")
}

func TestIDsThatNameNothingReadAsZero(t *testing.T) {
	g := start(t, "plague")
	for _, n := range []uint16{0, 999} {
		h := sim.Holder{Province: sim.ProvinceID(n), Country: sim.CountryID(n)}
		assert.Empty(t, g.Province(h.Province).ID)
		assert.Empty(t, g.Country(h.Country).Provinces)
		assert.Zero(t, g.Stat(h, 1))
		assert.Zero(t, g.Stat(sim.Holder{Province: 1}, defs.StatID(n)))
		assert.Zero(t, g.Explain(h, 1))
		assert.Zero(t, g.Var(h, defs.VarID(n)))
		assert.Zero(t, g.Stock(h.Country, 1))
		assert.Zero(t, g.Stock(1, defs.GoodID(n)))
		assert.Empty(t, g.Modifiers().Filter(defs.ModifierID(n)))
	}
}

func TestPoolsWarnOnceAtEightyPercent(t *testing.T) {
	for used, warnings := range map[int]int{7: 0, 8: 1} {
		text := "[game.capacity]\nmodifiers = 1\nmargin = 1\n[modifier.calm]\n"
		for i := range 10 {
			text += fmt.Sprintf("[province.p%d]\n", i)
			if i < used {
				text += "modifiers = [\"calm\"]\n"
			}
		}
		var log bytes.Buffer
		g := startWith(t, load(t, testgames.Mod("tight", text)), sim.Options{Logger: zerolog.New(&log)}).days(90)
		assert.Equal(t, sim.Pool{Name: "modifiers", Used: used, Capacity: 10}, g.pool("modifiers"))
		assert.Equal(t, warnings, strings.Count(log.String(), `"pool":"modifiers","used":8,"capacity":10`))
	}
}

func TestAnEmptyGameRuns(t *testing.T) {
	g := startWith(t, load(t, testgames.Mod("empty", "")), sim.Options{}).days(400)
	again, _ := g.restored(g.Set())
	assert.Equal(t, g.Checksum(), again.Checksum())
}

func TestAClosedWorldCanOnlyBeRead(t *testing.T) {
	g := start(t, "taxes")
	g.Close()
	require.ErrorIs(t, g.Tick(), sim.ErrClosed)
	g.expect("year == 1000")
}

func TestTheBaseGameRepeatsAndAllocatesNothing(t *testing.T) {
	set := load(t, mods.Base())
	a, b, other := startWith(t, set, sim.Options{Seed: 7}), startWith(t, set, sim.Options{Seed: 7}), startWith(t, set, sim.Options{Seed: 8})
	assert.NotEqual(t, a.Checksum(), other.Checksum())
	// AllocsPerRun calls it twice.
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for range defs.DaysPerYear {
			if err := a.Tick(); err != nil {
				t.Fatal(err)
			}
		}
	}))
	assert.Equal(t, a.Checksum(), b.days(2*defs.DaysPerYear).Checksum())
}

func TestTheChecksumIgnoresModOrderAndCapacity(t *testing.T) {
	const inn, jail = "[building.inn]\n[province.p1]\nbuildings = { inn = 1 }", "[building.jail]\n[province.p2]\nbuildings = { jail = 1 }"
	a, b := testgames.Mod("a", inn), testgames.Mod("b", jail)
	g := startWith(t, load(t, testgames.Game("taxes"), a, b), sim.Options{}).days(40)
	again, report := g.restored(load(t, testgames.Game("taxes"), testgames.Mod("x", "[building.first]\n[game.capacity]\nbuildings = 50"), b, a))
	assert.Empty(t, report.Dormant)
	assert.Equal(t, g.days(100).Checksum(), again.days(100).Checksum())
	_, report = g.restored(load(t, testgames.Game("taxes"), b))
	assert.Equal(t, []sim.Dormant{{Kind: defs.KindBuilding, ID: "a:inn", Count: 1}}, report.Dormant)
}
