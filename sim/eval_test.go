package sim_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/sim"
)

func TestExpressions(t *testing.T) {
	g := start(t, "taxes", "[province.wild]\n[var.mood]\ndefault = 3\n[building.inn]\ntags = [\"Cosy\"]\n[province.p3]\nbuildings = { inn = 1 }")
	for _, c := range [][2]string{
		{"1 + 2 * 3 - 4 / 8", "6.5"}, {"-2 / 3", "-0.66666"}, {"7 % 3 + 1 % 0 + 1 / 0", "1"}, {"10 - 2 - 3", "5"},
		{"not 1 > 2 and true", "true"}, {"!false && (false || true)", "true"}, {"true or false and false", "true"},
		{"min(3, 1, 2) + max(1, 5)", "6"}, {"clamp(9, 0, 4) + abs(-1) + floor(-0.5)", "4"}, {"if(year > 999, 1, 2)", "1"},
		{"90000000000000 * year", "92233720368547.75807"}, {"1 + # a comment\n 1", "2"}, {"YEAR + Month + day", "1002"},
		{"year != 1000", "false"}, {"year != 1", "true"}, {"year < 1000", "false"}, {"year <= 1000", "true"}, {"1000 >= year", "true"},
		{`province("P2").owner`, "red"}, {`province("p2").terrain`, "taxes:plains"}, {"this", "world"}, {"taxes:road", "taxes:road"},
		{`province("wild").owner`, "none"}, {`province("wild").owner.gold + province("wild").owner.prestige`, "0"},
		{`count(province("wild").owner.provinces)`, "0"}, {`province("wild").mood`, "3"}, {`if(day > 1, province("p1"), none).mood`, "0"},
		{`count(provinces) + count(world.countries) + count(country("red").provinces)`, "12"},
		{`sum(p in provinces, count(n in p.neighbors, n.has(road)))`, "2"}, {`sum(p in provinces, p.level(market))`, "1"},
		{`any(p in provinces, p.has(drought))`, "true"}, {`all(p in provinces, p.owner != none)`, "false"},
		{`count(p in provinces, p.has_tag("COSY"))`, "1"}, {`any(p in provinces, p.has_tag("absent"))`, "false"},
		{`count(p in provinces, p.has(if(p.development > 5, market, road)))`, "3"},
	} {
		assert.Equal(t, c[1], g.eval(c[0]), c[0])
	}
}

func TestScriptErrorsPointAtTheirCause(t *testing.T) {
	g := start(t, "taxes")
	for _, c := range [][3]string{
		{"1 + true", "true", "expected a number"}, {"1 +", "", "the script ends"}, {"1 < 2 < 3", "<", "do not chain"},
		{"mnoth", "mnoth", `did you mean "month"`}, {"mxa(1, 2)", "mxa", `did you mean "max"`}, {"year = 1", "=", `write "=="`},
		{"tax", "tax", "province stat"}, {`province("p1").gold`, "gold", "write owner.gold"},
		{`province("p1").has(raod)`, "raod", `did you mean "road"`}, {`province("p1").has(tax)`, "tax", "taxes:tax is a stat"},
		{`country("red").has(road)`, "road", "this is a building"}, {`country("rde")`, `"rde"`, `did you mean "red"`},
		{"provinces", "provinces", "expected one value"}, {"1 == none", "1 == none", "cannot compare"},
		{"chance(0.5)", "chance", "only in statements"}, {"0.000001", "0.000001", "five decimal places"},
		{"1,5", ",", "decimal comma"}, {"abs(1,5)", "abs(1,5)", "decimal comma"}, {"province(“p1”)", "“", "curly quote"},
		{"1 +\u00a01", "\u00a0", "non-breaking"}, {"level", "level", "only in a building"}, {"year.day", "day", "before a dot"},
		{strings.Repeat("(", 33) + "1", "(", "limit of 32"}, {strings.Repeat("1+", 200_000), "1", "limit"},
	} {
		_, err := g.Eval(c[0], sim.ScriptOptions{})
		var fault *sim.ScriptError
		require.ErrorAs(t, err, &fault, c[0])
		assert.Contains(t, fault.Message, c[2])
		assert.Equal(t, c[1], c[0][fault.Start:fault.End], fault.Message)
	}
}

func TestADefinitionHidesABuiltIn(t *testing.T) {
	g := start(t, "taxes", "[var.year]\nscope = \"world\"\ndefault = 7")
	assert.Equal(t, "7", g.eval("year"))
	value, err := g.Eval("year", sim.ScriptOptions{Mod: "taxes"})
	require.NoError(t, err)
	assert.Equal(t, "1000", value.String())
}

func TestALoopSurvivesAStatWithItsOwnLoop(t *testing.T) {
	g := start(t, "taxes", "[stat.near]\nbase = \"sum(n in neighbors, n.development)\"")
	assert.Equal(t, "78", g.eval("sum(p in provinces, p.near + p.development)"))
}

func TestStepsAreBounded(t *testing.T) {
	g := start(t, "taxes")
	_, err := g.Eval("sum(a in provinces, sum(b in provinces, 1))", sim.ScriptOptions{MaxSteps: 29})
	require.ErrorIs(t, err, sim.ErrSteps)
	values, err := g.EvalEach(defs.ScopeProvince, "tax", sim.ScriptOptions{MaxSteps: 5})
	require.NoError(t, err)
	assert.Equal(t, "13.8", values[1].String())
}

func TestExpectShowsBothSides(t *testing.T) {
	err := start(t, "taxes").Expect(`year == 1000 and province("p2").tax == 14`, sim.ScriptOptions{})
	assert.EqualError(t, err, `expected province("p2").tax == 14 (left is 13.8, right is 14)`)
}
