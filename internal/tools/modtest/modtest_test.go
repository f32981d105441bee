package modtest_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/internal/tools/modtest"
	"github.com/cadastre-sim/cadastre/mods"
)

// tested returns the mod "m", with one file of tests.
func tested(content, tests string) fstest.MapFS {
	mod := testgames.Mod("m", content)
	mod["tests/a.toml"] = &fstest.MapFile{Data: []byte(tests)}
	return mod
}

// steps returns a test whose steps start on line 4.
func steps(each ...string) string {
	return "[[test]]\nname = \"t\"\nsteps = [\n" + strings.Join(each, ",\n") + "\n]\n"
}

const (
	holds = `{ expect = "year > 0" }`
	build = `command = { type = "build", country = "red", province = "p4", building = "mine" }`
)

func TestGamesPassTheirTests(t *testing.T) {
	for name, want := range map[string]int{"taxes": 5, "iron": 7, "plague": 8, "crown": 9, "march": 11} {
		passed, err := modtest.Verify(testgames.Game(name))
		require.NoError(t, err, name)
		assert.Equal(t, want, passed, name)
	}
}

func TestFaultsSayWhereAndWhy(t *testing.T) {
	const echo = "[event.echo]\nscope = \"world\"\ndo = \"fire(echo)\"\n"
	for _, c := range []struct{ tests, want string }{
		{steps(holds, `{ expect = 'country("red").gold == 7 * 2' }`), `a.toml:5:12: error: test "t", step 2: expected`},
		{steps(`{ expect = 'country("red").gold == 7 * 2' }`), "300"},
		{steps(`{ expect = 'country("red").gold == 7 * 2' }`), "14"},
		{steps(`{ expect = 'country("red").glod == 1' }`), "a.toml:4:28: error"},
		{steps("{ do = '''\nlet a = 1\nlet b = nope''' }", holds), "a.toml:6:9: error"},
		{steps(`{ expect = "1 + 1" }`), `step 1`},
		{steps(`{ do = "fire(echo)" }`, holds), "m:echo"},
		{steps(`{ do = "fire(echo, 2)" }`, `{ days = 3 }`, holds), "step 2"},
		{steps("{"+build+"}", "{"+build+"}", holds), "step 2: the command was refused (busy)"},
		{steps("{" + build + `, refused = "busy" }`), "the command was carried out"},
		{steps("{"+build+"}", "{"+build+`, refused = "not_owner" }`), "but got another (busy)"},
		{steps(`{ command = { type = "biuld", country = "red" }, refused = "unknown" }`), `not "biuld"`},
		{steps("{" + build + `, refused = "" }`), "refused must not be empty"},
		{steps(`{ days = 1, expect = "true" }`), "a.toml:4:13: error: a step does one thing"},
		{steps(`{ days = 1, refused = "busy" }`), "refused belongs"},
		{steps(`{}`, holds), "a step needs one of"},
		{steps(`{ reload = false }`, holds), "reload must be true"},
		{steps(`{ days = -1 }`, holds), "days must be from 0"},
		{steps(`{ expcet = "true" }`), `did you mean "expect"?`},
		{steps(`{ days = 1 }`), `a.toml:3:1: error: the test "t" asserts nothing`},
		{steps(), "asserts nothing"},
		{steps("3"), "must be a table"},
		{steps(holds) + "seed = -1", "seed must be from 0"},
		{"[test]\nname = \"t\"", "[[test]]"},
		{"[[test]]\nname = \"t\"", `needs the key "steps"`},
		{"", "no tests"},
	} {
		passed, err := modtest.Verify(testgames.Game("iron"), tested(echo, c.tests))
		assert.Zero(t, passed, c.tests)
		assert.ErrorContains(t, err, c.want, c.tests)
	}
}

func TestNamesAreTheTestedMods(t *testing.T) {
	other := testgames.Mod("other", "[building.mine]\n[building.secret]\n")
	mod := tested("[building.mine]\n", steps("{"+build+"}", `{ days = 1 }`,
		`{ expect = 'province("p4").has(mine) and province("p4").has(m:mine)' }`,
		`{ do = 'province("p4").remove_building(mine)' }`, `{ expect = 'not province("p4").has(m:mine)' }`,
		"{"+strings.Replace(build, "mine", "secret", 1)+`, refused = "unknown" }`))
	passed, err := modtest.Verify(testgames.Game("iron"), other, mod)
	require.NoError(t, err)
	assert.Equal(t, 1, passed)
}

func TestEachTestHasANewWorldAndAFailureStopsNoOther(t *testing.T) {
	spend := steps("{"+build+"}", `{ expect = 'country("red").gold == 200' }`)
	passed, err := modtest.Verify(testgames.Game("iron"), tested("", spend+steps(`{ expect = "false" }`)+spend))
	require.Error(t, err)
	assert.Equal(t, 2, passed)
}

func TestSeedsDecideLuck(t *testing.T) {
	const roll = "[var.roll]\nscope = \"world\"\n"
	failure := func(seed string) string {
		test := steps(`{ do = "roll = random(1, 1000000)" }`, `{ expect = "roll == 0" }`) + seed
		_, err := modtest.Verify(testgames.Game("iron"), tested(roll, test))
		require.ErrorContains(t, err, "step 2")
		return err.Error()
	}
	assert.Equal(t, failure(""), failure("seed = 1.0"))
	assert.NotEqual(t, failure(""), failure(`seed = "18446744073709551615"`))
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	text := "[[TEST]]\r\nName = 't'\r\nSteps = [{ Days = '31' }, { EXPECT = 'month == 2' }]\r\n"
	wide := []byte{0xff, 0xfe}
	for _, b := range []byte(text) {
		wide = append(wide, b, 0)
	}
	mod := testgames.Mod("m", "")
	mod["Tests/A.TOML"] = &fstest.MapFile{Data: wide}
	mod["Tests/deep/b.toml"] = &fstest.MapFile{Data: []byte(text)}
	mod["Tests/._A.toml"] = &fstest.MapFile{Data: []byte{0, 5}}
	passed, err := modtest.Verify(testgames.Game("iron"), mod)
	require.NoError(t, err)
	assert.Equal(t, 2, passed)
}

func TestALinkOutOfTheModIsRefused(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(filepath.Join(dir, "a"), testgames.Mod("m", "")))
	require.NoError(t, os.CopyFS(filepath.Join(dir, "b"), tested("", steps(holds))))
	if err := os.Symlink("../b/tests", filepath.Join(dir, "a", "tests")); err != nil {
		t.Skip(err)
	}
	_, _, err := mods.ReadTests(os.DirFS(filepath.Join(dir, "a")))
	assert.ErrorContains(t, err, "outside the mod's folder")
}

func TestTheManualShowsARealFailure(t *testing.T) {
	page, err := fs.ReadFile(os.DirFS("../../../docs"), "testing.md")
	require.NoError(t, err)
	blocks := strings.Split(string(page), "```toml\n")
	require.Len(t, blocks, 3)
	content, _, _ := strings.Cut(blocks[1], "```")
	example, _, _ := strings.Cut(blocks[2], "```")
	_, err = modtest.Verify(mods.Base(), tested(content, strings.Replace(example, "200", "250", 1)))
	require.Error(t, err)
	assert.Contains(t, string(page), err.Error())
}
