package sim_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/sim"
)

// provinces declares n provinces.
func provinces(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "[province.p%d]\n", i)
	}
	return text.String()
}

func TestStatements(t *testing.T) {
	start(t, "plague").do(`
		let total = 0; let last = province("p1")
		for p in provinces {
			if p.owner == country("blue") { total += 100 }
			else if p.has(plague) { total += 10 }
			else { total = total +
				1 }
			last = p
		}
		total *= 2
		world.conquests = total
		last.development -= 3
		last.unrest = 99
		province("p1").set_owner(none)
		province("p1").owner.gold += 5
	`).expect(`conquests == 229`, `province("p6").development == 7`, `province("p6").unrest == 10`, `country("red").gold == 50`)
}

func TestStatementErrors(t *testing.T) {
	g := start(t, "plague")
	for source, want := range map[string]string{
		"year = 1": "cannot be assigned", "conquests == 1": `write "="`, "1 + 1": "does nothing", "conquests /= 2": `no "/="`,
		"conquests = true": "expected a number", "if 1 { }": "expected true or false", "for p in 3 { }": "expected a list",
		"let a = 1 let b = 2": "new line", "if true { let a = 1 }; conquests = a": `nothing is named "a"`,
		"fire(rumor)": "province event", "fire(rumour)": `did you mean "rumor"`, "if true {": `expected "}"`,
		`province("p1").tax += 1`: "cannot be assigned", "let l = provinces": "expected one value",
	} {
		assert.ErrorContains(t, g.Exec(source, sim.ScriptOptions{}), want, source)
	}
}

func TestHooksRunInOrderAfterTheScript(t *testing.T) {
	g := start(t, "taxes", `
[var.log]
scope = "world"
[building.inn]
max_level = 2
on_built = "world.log = world.log * 10 + level; fire(late)"
on_removed = "world.log = world.log * 10 + 2 + level"
[event.late]
do = "world.log = world.log * 10 + 5"
`)
	g.do(`let p = province("p1"); p.add_building(inn); p.add_building(inn); p.add_building(inn); p.remove_building(inn); log = 9`)
	assert.Equal(t, "912455", g.eval("log"))
}

func TestPulses(t *testing.T) {
	text := ""
	for _, pulse := range []string{"start", "day", "month", "year"} {
		text += fmt.Sprintf("[var.%[1]ss]\nscope = \"world\"\n[event.%[1]s]\nscope = \"world\"\non = %[1]q\ndo = \"%[1]ss += 1\"\n", pulse)
	}
	g := start(t, "taxes", text+"[event.off]\nscope = \"world\"\non = \"day\"\ndisabled = true\ndo = \"days = 0\"").days(400)
	g, _ = g.restored(g.Set())
	g.do("fire(off)").expect("starts == 1", "days == 400", "months == 13", "years == 1")
}

func TestLuckIsFairAndARulesOwn(t *testing.T) {
	base := testgames.Mod("dice", provinces(200)+"[var.hits]\n[var.pips]\n[event.roll]\non = \"day\"\nchance = 0.25\ndo = \"hits += 1; pips += random(1, 6)\"")
	other := testgames.Mod("other", "[var.noise]\n[event.aaa]\non = \"day\"\nchance = 0.5\ndo = \"noise += random(1, 6)\"")
	alone := startWith(t, load(t, base), sim.Options{}).days(100)
	alone.expect("abs(sum(p in provinces, p.hits) - 5000) < 250", "abs(sum(p in provinces, p.pips) / sum(p in provinces, p.hits) - 3.5) < 0.1")
	const fingerprint = "sum(p in provinces, p.hits * p.pips)"
	assert.Equal(t, alone.eval(fingerprint), startWith(t, load(t, base, other), sim.Options{}).days(100).eval(fingerprint))
}

func TestEachRollOfADayIsNew(t *testing.T) {
	g := start(t, "taxes", "[var.heads]\n[event.toss]\ndo = \"if chance(0.5) { heads += 1 }\"")
	for range 100 {
		g, _ = g.do(`province("p1").fire(toss)`).restored(g.Set())
	}
	g.expect(`abs(province("p1").heads - 50) < 20`)
}

func TestAnEventVisitsOnlyTheHoldersOfItsNeed(t *testing.T) {
	// Its first clause takes 1,500³ steps, which is over a tick's limit, on any province.
	const costly = "sum(a in provinces, sum(b in provinces, sum(c in provinces, 1))) > 0"
	text := provinces(1500) + "[building.inn]\n[var.n]\n[event.a]\non = \"day\"\nwhen = \"" + costly + " and has(inn)\"\n" +
		"[building.pub]\n[event.b]\non = \"day\"\nwhen = \"level(pub) >= 1\"\ndo = \"n += 1\""
	g := startWith(t, load(t, testgames.Mod("big", text)), sim.Options{}).days(2)
	g.do(`province("p7").add_building(pub)`).days(3).do(`province("p7").remove_building(pub)`).days(3)
	g.expect("sum(p in provinces, p.n) == 3")
}

func TestRunawaysHaltWithTheRulesName(t *testing.T) {
	for name, c := range map[string][2]string{
		"deep":    {"[event.echo]\non = \"day\"\ndo = \"fire(echo)\"", "64 deep"},
		"wide":    {"[event.echo]\non = \"day\"\ndo = \"fire(echo); fire(echo)\"", "7001 hooks"},
		"delayed": {"[event.echo]\non = \"day\"\ndo = \"fire(echo, 1); fire(echo, 1)\"", "7000 delayed"},
		"hooks":   {"[building.echo]\non_built = \"remove_building(echo)\"\non_removed = \"add_building(echo)\"\n[event.go]\non = \"day\"\ndo = \"add_building(echo)\"", "64 deep"},
	} {
		t.Run(name, func(t *testing.T) {
			g := start(t, "taxes", c[0])
			var err error
			for i := 0; i < 40 && err == nil; i++ {
				err = g.Tick()
			}
			require.ErrorContains(t, err, "a:echo")
			require.ErrorContains(t, err, c[1])
			again, _ := g.restored(g.Set())
			require.EqualError(t, again.Tick(), err.Error())
			assert.Equal(t, g.Checksum(), again.Checksum())
			g.expect("year == 1000")
		})
	}
}

func TestAFullPoolGrows(t *testing.T) {
	text := "[game.capacity]\nmodifiers = 1\nmargin = 1\n" + provinces(200) + "[modifier.a]\ndays = 5\n[modifier.b]\n[modifier.c]\n" +
		"[event.all]\non = \"day\"\ndo = \"add_modifier(a); add_modifier(b); add_modifier(c)\""
	pool := startWith(t, load(t, testgames.Mod("flood", text)), sim.Options{}).days(2).pool("modifiers")
	assert.Equal(t, sim.Pool{Name: "modifiers", Used: 600, Capacity: 675, Grown: 3}, pool)
}

func TestGoRulesAndChanges(t *testing.T) {
	set := load(t, testgames.Game("plague"))
	famine, _ := set.Modifiers.Lookup("plague:famine")
	changes := make([]sim.Change, 0, 10_000)
	var inside error
	g := startWith(t, set, sim.Options{
		OnChange: func(c sim.Change) { changes = append(changes, c) },
		Rules: []sim.Rule{{Name: "raid", Run: func(w *sim.World, do *sim.Effects) {
			inside = w.Tick()
			do.AddModifier(sim.Holder{Province: 2}, famine, do.Random(5, 5))
			do.SetOwner(2, sim.CountryID(1+w.Ticks()%2))
			do.SetOwner(99, 1)
		}}},
	}).days(1)
	require.ErrorIs(t, inside, sim.ErrBusy)
	assert.Equal(t, []sim.Change{
		{Kind: sim.ModifierChanged, Province: 2, Country: 1, ID: "plague:famine", New: fixed.One, Rule: "raid"},
		{Kind: sim.OwnerChanged, Province: 2, Country: 2, Previous: 1, Rule: "raid"},
		{Kind: sim.RuleRan, Province: 2, Country: 2, ID: "plague:conquered", Rule: "plague:conquered", RuleKind: defs.KindEvent},
		{Kind: sim.VarChanged, Province: 2, Country: 2, ID: "plague:unrest", New: 10 * fixed.One, Rule: "plague:conquered", RuleKind: defs.KindEvent},
		{Kind: sim.StockChanged, Country: 1, ID: "plague:gold", Old: 60 * fixed.One, New: 50 * fixed.One, Rule: "plague:conquered", RuleKind: defs.KindEvent},
		{Kind: sim.VarChanged, ID: "plague:conquests", New: fixed.One, Rule: "plague:conquered", RuleKind: defs.KindEvent},
	}, changes)
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for range defs.DaysPerYear {
			inside = g.Tick()
		}
	}))
	require.NoError(t, inside)

	_, err := sim.New(set, sim.Options{Rules: []sim.Rule{{Name: "idle"}}})
	require.ErrorContains(t, err, "idle")
}

func TestHooksRunOnceAllThatIsDueHasExpired(t *testing.T) {
	g := start(t, "iron", `
[stat.tax]
[var.left]
scope = "world"
[modifier.brief]
days = 3
max_stacks = 5
bonuses = [{ stat = "tax", add = 1 }, { stat = "tax", add = 2, when = "day > 0" }]
on_expire = "world.left += count(p in world.provinces, p.has(brief)); add_modifier(brief, 50)"
`)
	before := g.eval(`province("p1").tax`)
	g.do(`for p in provinces { p.add_modifier(brief); p.add_modifier(brief) }`).days(3)
	g.expect(`left == count(provinces) * (count(provinces) - 1) / 2`, `all(p in provinces, p.level(brief) == 1)`)
	g.do(`for p in provinces { p.remove_modifier(brief) }`)
	assert.Equal(t, before, g.eval(`province("p1").tax`))
}
