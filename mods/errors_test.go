package mods_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
)

const groundwork = `
[terrain.plains]
[terrain.ocean]
sea = true
[good.gold]
[stat.tax]
[stat.prestige]
scope = "country"
[var.unrest]
max = 10
[var.era]
scope = "world"
[building.mine]
max_level = 3
[modifier.plague]
[modifier.golden_age]
scope = "country"
[country.red]
[province.p1]
owner = "red"
`

// mark stands in a test's text just before the place of the error.
const mark = "»"

// unmark returns text without its mark, and the line and column that it had.
func unmark(text string) (clean, position string) {
	before, after, _ := strings.Cut(text, mark)
	lines := strings.Split(before, "\n")
	return before + after, fmt.Sprintf("%d:%d", len(lines), len([]rune(lines[len(lines)-1]))+1)
}

type fault struct{ text, message string }

// expectEach checks that each text has exactly one error, at its mark.
func expectEach(t *testing.T, faults []fault) {
	t.Helper()
	expectOver(t, testgames.Mod("base", groundwork), faults)
}

func expectOver(t *testing.T, base fs.FS, faults []fault) {
	t.Helper()
	for _, f := range faults {
		t.Run(f.message, func(t *testing.T) {
			text, position := unmark(f.text)
			set, diagnostics, err := mods.Load(base, testgames.Mod("m", text))
			require.ErrorContains(t, err, "m/content.toml:"+position+": error: ")
			assert.Nil(t, set)
			require.Len(t, diagnostics, 1, "%v", err)
			assert.Contains(t, diagnostics[0].Message, f.message)
		})
	}
}

func TestSyntaxErrors(t *testing.T) {
	const inn = "[building.inn]\n"
	expectEach(t, []fault{
		{inn + "name = »“Inn”", "curly quote"},
		{inn + "name = \"Inn»”", "curly quote"},
		{inn + "days =»\u00a05", "non-breaking"},
		{inn + "cost = { gold = 12»,5 }", "comma"},
		{inn + "cost = { gold = 12»,5, x = 1 }", "comma"},
		{inn + "days = 1»,5", "comma"},
		{inn + `cost = { gold = »"12,5" }`, "comma"},
		{inn + "days = 1\n»Days = 2", `"Days" and "days" on line 2 are one key`},
		{inn + "days = 1\n»days = 2", `"days" is already set on line 2`},
		{inn + "cost.gold = 1\n»cost = 5", `"cost" is already set on line 2`},
		{inn + "[building.»inn]", "already set on line 1"},
		{inn + "[»Building.pub]", "two spellings"},
		{inn + "replaces = »mine", `text needs quotes, as in "mine"`},
		{inn + "disabled = »True", "write true"},
		{inn + "days = ».5", "a digit before the point"},
		{inn + "days = »", "expected a value"},
		{inn + "days »5", `expected = after the key "days"`},
		{inn + "cost = { base»:gold = 1 }", "a colon needs quotes"},
		{inn + "days = 5 »* 2", "expected the end of the line"},
		{inn + "name = »\"Inn\ndays = 2", `no closing "`},
		{inn + "on_built = »'''\nunrest += 1\n", "no closing '''"},
		{inn + `name = »"C:\mods"`, "write a backslash"},
		{inn + "tags = [\"a\"\n»[building.pub]\nreplaces = \"inn\"", "the ] that closes the [ on line 2"},
		{inn + "days = »007", "leading zero"},
		{"[building.big »inn]\n[province.p1]\nbuildings = { big_inn = 1 }", "expected ]"},
		{"»\x00a\x00", "zero byte"},
		{"a = " + strings.Repeat("[", 32) + mark + strings.Repeat("[", 3_000_000), "limit of 32 deep"},
		{"a = " + strings.Repeat("{a=", 32) + mark + strings.Repeat("{a=", 20_000), "limit of 32 deep"},
		{strings.Repeat("a.", 16) + "»a = 1", "limit of 16 dotted parts"},
		{mark + strings.Repeat("a", 257) + " = 1", "limit of 256 bytes"},
	})
}

func TestDefinitionErrors(t *testing.T) {
	const inn = "[building.inn]\n"
	expectEach(t, []fault{
		{"[»biulding.inn]\n[province.p1]\nbuildings = { inn = 1 }", `did you mean "building"?`},
		{"[»weather]", "the keys are game, generate"},
		{"building = »5", "building must be a table, not a number"},
		{"[building]\n»inn = 5\n[province.p1]\nbuildings = { inn = 1 }", "a table of its own"},
		{"[building.»2nd]", "not a valid name"},
		{"[var.inn]\n[building.»inn]\nwhen = \"inn > 1\"\n[province.p1]\nbuildings = { inn = 1 }", "already the name of this mod's var at content.toml:1"},
		{inn + "»dasy = 5", `unknown key "dasy" in a building; did you mean "days"?`},
		{inn + "cost = { »glod = 5 }", `no good named "glod"; did you mean "gold"?`},
		{inn + "cost = { »tax = 5 }", "base:tax is a stat"},
		{inn + `cost = { gold = 5, »"base:gold" = 6 }`, "already set"},
		{inn + "cost = »5", "cost must be a table"},
		{inn + "cost = { gold = »-1 }", "base:gold must be at least 0, not -1"},
		{inn + `consumes = { gold = »"1 - 2" }`, "at least 0, not -1"},
		{inn + "produces = { gold = »-0.5 }", "at least 0, not -0.5"},
		{inn + "cost = { gold = »0.000001 }", "five decimal places"},
		{inn + "cost = { gold = »nan }", `"nan" is not a number`},
		{inn + "cost = { gold = »-inf }", `"-inf" is not a number`},
		{inn + "cost = { gold = »1e30 }", "out of range"},
		{inn + "days = »1.5", "whole number"},
		{inn + "days = »0", "from 1 to 36500000, not 0"},
		{inn + "days = »36500001", "from 1 to 36500000"},
		{inn + "days = »true", "days must be a number, not true or false"},
		{inn + "max_level = »-1\n[province.p1]\nbuildings = { inn = 2 }", "from 1 to 1000000"},
		{inn + "»max_lvel = 2\n[province.p1]\nbuildings = { inn = 2 }", "max_level"},
		{inn + `tags = »"a"`, "tags must be a list, not text"},
		{inn + `tags = [»""]`, "must not be empty"},
		{inn + "name = »5", "text in quotes"},
		{inn + `disabled = »"yes"`, "true or false"},
		{inn + "data = { a = [»nan] }", "not a number"},
		{inn + `renamed_from = [»"a b"]`, "not a valid name"},
		{inn + "renamed_from = [\"x\"]\n[building.pub]\nrenamed_from = »[\"m:x\"]", "m:x is already renamed to m:inn"},
		{inn + `replaces = "»mien"`, `did you mean "mine"?`},
		{inn + `replaces = »"inn"`, "circle: m:inn -> m:inn"},
		{inn + "replaces = \"pub\"\n[building.pub]\nreplaces = »\"inn\"", "circle: m:pub -> m:inn -> m:pub"},
		{inn + "bonuses = [»{ add = 1 }]", `a bonus needs the key "stat"`},
		{inn + `bonuses = [{ »stta = "tax", add = 1 }]`, `did you mean "stat"?`},
		{inn + `bonuses = [»{ stat = "tax" }]`, `"add" or "percent"`},
		{inn + `bonuses = [{ stat = "tax", add = 1, »percent = 1 }]`, "not both"},
		{inn + `bonuses = [»1, { stat = "tax", add = 1 }]`, "this item must be a table"},
		{inn + `bonuses = [{ stat = "tax", add = 1, on = »"neighbours" }]`, `did you mean "neighbors"?`},
		{inn + `bonuses = [{ id = "a", stat = "tax", add = 1 }, { id = »"A", stat = "tax", add = 1 }]`, "already used"},
		{inn + `bonuses = [{ stat = "tax", add = 1, when = »"tax > 1" }]`, "circle: base:tax -> base:tax"},
		{"[stat.a]\nbase = »\"tax\"\n[modifier.x]\nbonuses = [{ stat = \"tax\", percent = \"a\" }]", "circle: m:a -> base:tax -> m:a"},
		{"[modifier.x]\nmax_stacks = »1000001", "from 1 to 1000000"},
		{"[stat.a]\nscope = »\"wrold\"\nbase = \"gold\"\n[stat.b]\nbase = \"owner.a\"", `scope must be "province", "country" or "world", not "wrold"`},
		{"[stat.a]\n»scoep = \"country\"\nbase = \"gold\"", `did you mean "scope"?`},
		{"[stat.a]\nmin = »5\nmax = 1", "min is 5, which is above the max of 1"},
		{"[var.a]\nmin = 5\ndefault = »1", "below the min of 5"},
		{"[good.a]\nprice = »-1", "at least 0"},
		{"[terrain.a]\nweight = »-1", "from 0 to 1000000"},
		{"[event.a]\nchance = »1.5", "chance must be from 0 to 1, not 1.5"},
		{"[event.a]\ntimeout = »0", "from 1 to"},
		{"[event.a]\non = »\"owner_change\"\ndo = \"previous_owner.gold += 1\"", `did you mean "owner_changed"?`},
		{"[event.a]\nscope = \"country\"\non = »\"owner_changed\"", "only a province or an entity changes owner"},
		{"[event.a]\nscope = \"world\"\n[[event.a.»option]]\nid = \"x\"", "a world event has no country"},
		{"[[event.a.option]]\nid = \"x\"\n[[event.a.»option]]", `an option needs the key "id"`},
		{"[action.a]\nai_weight = »-1", "at least 0"},
	})
}

func TestScriptErrorsAreLocated(t *testing.T) {
	const event = "[event.a]\n"
	expectEach(t, []fault{
		{event + `when = "tax > »txa"`, "txa"},
		{event + `when = '1 > »txa'`, "txa"},
		{event + `when = "\t\u0031 >\x20\U00000031 and has_tag(\"é\u00e9\") and »txa"`, "txa"},
		{event + "do = \"\"\"\nunrest += 1\n  unrest += »txa\n\"\"\"", "txa"},
		{event + "do = \"\"\"unrest += \\  \n\n   »txa\"\"\"", "txa"},
		{event + "do = '''\n# \\n\nunrest += »txa'''", "txa"},
		{event + `do = "»previous_owner.gold += 1"`, "previous_owner"},
		{event + `when = "»level > 1"`, "level"},
		{event + `when = 'province(»"p2").tax > 1'`, `no province with the ID "p2"; did you mean "p1"?`},
		{event + "when = »1", "a condition in quotes"},
	})
}

func TestWorldErrors(t *testing.T) {
	const p = "[province.p2]\n"
	expectEach(t, []fault{
		{"[game]\nstart = »\"1444-02-29\"", "month 2 has days 1 to 28"},
		{"[game]\nrefund = »2", "from 0 to 1"},
		{"[game.capacity]\nmargin = »0", "from 1 to 100"},
		{"[game.capacity]\n»building = 1", `did you mean "buildings"?`},
		{"[generate]\n[game.capacity]\nvars = »60000", "over the limit of 32000000"},
		{"[generate]\nbuildings = »60000", "over the limit of 32000000"},
		{"[generate]\nprovinces = »4000001\n" + p + `neighbors = ["20000"]`, "from 0 to 4000000"},
		{"[generate]\nprovinces = 5\n" + p + `owner = "»c6"`, `the generated ones are "c1" to "c5"`},
		{"[generate]\n" + p + `neighbors = ["»007"]`, `no province with the ID "007"`},
		{"[generate]\nmap = false\n" + p + `neighbors = ["»70"]`, `no province with the ID "70"`},
		{`[province.»""]`, "must not be empty"},
		{p + `owner = "»rde"`, `no country with the ID "rde"; did you mean "red"?`},
		{p + `neighbors = [»"P2"]`, "its own neighbor"},
		{p + "terrain = \"ocean\"\nowner = »\"red\"", "cannot have an owner"},
		{p + "terrain = \"ocean\"\nbuildings = »{ mine = 1 }", "cannot have buildings"},
		{p + "buildings = { mine = »4 }", "above its max_level of 3"},
		{p + "goods = { gold = »-1 }", "at least 0"},
		{p + `modifiers = [»"golden_age"]`, "is a country modifier, so a province cannot have it"},
		{p + `modifiers = »["plague", "plague"]`, "max_stacks of 1"},
		{p + "vars = { »era = 1 }", "is a world var"},
		{p + "vars = { unrest = »11 }", "above the max of 10"},
		{"[country.red]\nmodifiers = [»\"plague\"]", "so a country cannot have it"},
		{"[country.red]\ncolor = »\"red\"", "#c03020"},
		{"[country.red]\ncolor = [0, »256, 0]", "from 0 to 255"},
	})
}

func TestManifestErrors(t *testing.T) {
	const valid = "id = \"m\"\nversion = \"1\"\n"
	for _, f := range []fault{
		{"»version = \"1\"", `needs the key "id"`},
		{"»id = \"m\"", `needs the key "version"`},
		{"id = »\"my mod\"\nversion = \"1\"", "not a valid name"},
		{"id = »\"BASE\"\nversion = \"1\"", "already loaded"},
		{"id = \"m\"\nversion = »\"new\"", "not a version"},
		{valid + "»reqiures = []", `did you mean "requires"?`},
		{valid + `requires = { base = »"newest" }`, "not a range of versions"},
		{valid + `after = »"base"`, "must be a list"},
	} {
		text, position := unmark(f.text)
		_, diagnostics, err := mods.Load(testgames.Mod("base", ""), fstest.MapFS{"mod.toml": {Data: []byte(text)}})
		require.ErrorContains(t, err, "mod.toml:"+position+": error: ", f.text)
		require.Len(t, diagnostics, 1, f.text)
		assert.Contains(t, diagnostics[0].Message, f.message)
	}
}

func TestOneRunReportsEveryProblemInOrder(t *testing.T) {
	mod := testgames.Mod("m", `[province.p1]
owner = "nobody"
[building.inn]
name = “Inn”
dasy = 5
cost = { gold = 1
[building.pub]
replaces = "inn"
when = "txa > 1"
[game]
refund = 1`)
	mod["more.toml"] = &fstest.MapFile{Data: []byte("[game]\nrefund = 0\n[good.pub]")}
	_, diagnostics, err := mods.Load(testgames.Mod("base", groundwork), mod)
	require.Error(t, err)
	var places []string
	for _, d := range diagnostics {
		places = append(places, fmt.Sprintf("%s %s:%d", d.Mod, d.File, d.Line))
	}
	assert.Equal(t, []string{
		"m content.toml:2", "m content.toml:4", "m content.toml:5", "m content.toml:7", "m content.toml:9",
		"m more.toml:2", "m more.toml:3",
	}, places, "%v", err)
}

func TestErrorsAreBounded(t *testing.T) {
	_, diagnostics, err := mods.Load(testgames.Mod("m", "[province.p]\nneighbors = ["+strings.Repeat(`"q",`, 5000)+"]"))
	require.ErrorContains(t, err, "over the limit of 1000 errors")
	assert.Len(t, diagnostics, 1001)
	assert.Less(t, len(diagnostics[500].String()), 500)
}

func TestLongCirclesAmongManyNamesAreBounded(t *testing.T) {
	var text strings.Builder
	const count = 10_001
	for i := range count {
		fmt.Fprintf(&text, "[stat.s%d]\nbase = 's%d + s0'\n", i, (i+1)%count)
	}
	_, diagnostics, err := mods.Load(testgames.Mod("m", text.String()))
	require.ErrorContains(t, err, "over the limit of 100 errors")
	assert.Contains(t, diagnostics[len(diagnostics)-1].Message, "m:s19 -> ... -> m:s10000")
}

func TestDiagnosticIsSafeForATerminal(t *testing.T) {
	mod := testgames.Mod("m", "")
	mod["\x1b[2J.toml"] = &fstest.MapFile{Data: []byte("[good.a]\n\tdata = { a = '城\u202e', b = nan } # \u009b")}
	_, _, err := mods.Load(mod)
	require.EqualError(t, err, `m/\x1b[2J.toml:2:25: error: "nan" is not a number
    2 |     data = { a = '城\u202e', b = nan } # \u009b
      |                                  ^^^`)
}
