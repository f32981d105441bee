package persist_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/save/savediff"
	"github.com/cadastre-sim/cadastre/internal/save/savejson"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/saves"
	"github.com/cadastre-sim/cadastre/sim"
)

const depot = `
[terrain.plains]
[good.gold]
[kind.religion]
[religion.sun]
[kind.government]
scope = "country"
single = true
commands = ["build"]
[government.tribe]
[var.faith]
type = "religion"
default = "sun"
[var.zeal]
scope = "country"
key = "religion"
[var.creed]
scope = "country"
key = "country"
type = "religion"
symmetric = true
days = 10
[event.schism]
scope = "country"
params = ["to: religion"]
[[event.schism.option]]
id = "follow"
do = "zeal[to] += 1"
[country.red]
ai = false
[country.blue]
ai = false
[province.p1]
[province.p2]
`

const stars = "[religion.star]\n[government.empire]\ndays = 30\n"

// game loads one mod, so that a definition keeps its ID whatever else is there.
func game(t *testing.T, text string) *defs.Set {
	t.Helper()
	set, diagnostics, err := mods.Load(fstest.MapFS{"mod.toml": {Data: []byte("id = 'a'\nversion = '1'")}, "game.toml": {Data: []byte(text)}})
	require.NoError(t, err, diagnostics)
	return set
}

type playing struct {
	*sim.World
	t     *testing.T
	notes string
}

func start(t *testing.T, text, script string) playing {
	t.Helper()
	w, err := sim.New(game(t, text), sim.Options{})
	require.NoError(t, err)
	t.Cleanup(func() { w.Close() })
	return playing{World: w, t: t}.exec(script)
}

const names = `let red = country("red"); let blue = country("blue"); let p1 = province("p1"); let p2 = province("p2"); `

func (p playing) exec(script string) playing {
	p.t.Helper()
	require.NoError(p.t, p.Exec(names+script, sim.ScriptOptions{}))
	return p
}

func (p playing) play(days int) playing {
	for range days {
		require.NoError(p.t, p.Tick())
	}
	return p
}

// under saves the game and loads it under other rules.
func (p playing) under(text string) playing {
	p.t.Helper()
	var file bytes.Buffer
	require.NoError(p.t, saves.Write(&file, p.World))
	w, report, err := saves.Read(&file, game(p.t, text), sim.Options{})
	require.NoError(p.t, err)
	p.t.Cleanup(func() { w.Close() })
	return playing{w, p.t, fmt.Sprint(report.Notes)}
}

func (p playing) expect(conditions ...string) playing {
	p.t.Helper()
	for _, condition := range conditions {
		assert.NoError(p.t, p.Expect(condition, sim.ScriptOptions{}))
	}
	return p
}

func (p playing) sameAs(other playing) {
	p.t.Helper()
	assert.Empty(p.t, savediff.Compare(capture(p.t, other.World), capture(p.t, p.World)))
	assert.Equal(p.t, other.Checksum(), p.Checksum())
}

func TestAMissingDefinitionComesBackWhereverItWas(t *testing.T) {
	whole := start(t, depot+stars, `p1.faith = star; p2.faith = star; red.zeal[star] = 4; red.zeal[sun] = 1; red.creed[blue] = star; red.add(empire)
		red.fire(schism, to = star); red.fire(schism, to = sun); blue.fire(schism, 5, to = star); blue.fire(schism, 5, to = sun)`)
	require.NoError(t, whole.Apply(sim.Order{Type: "build", Country: "blue", Building: "empire"}))
	without := whole.under(depot).expect(`province("p1").faith == none`, `count(country("red").zeal) == 1`, `country("red").government == none`)
	assert.Equal(t, []sim.Dormant{{Kind: "a:government", ID: "a:empire", Count: 2}, {Kind: "a:religion", ID: "a:star", Count: 7}}, without.Dormant())
	without.under(depot).under(depot + stars).sameAs(whole)
	without.under(depot).play(20).under(depot + stars).expect(`country("blue").creed[country("red")] == star`)

	back := without.exec(`p1.faith = none; blue.creed[red] = sun; red.add(tribe)`).under(depot + stars)
	back.expect(`province("p1").faith == none`, `province("p2").faith == star`, `country("red").creed[country("blue")] == sun`, `country("red").government == tribe`)
	assert.Contains(t, back.notes, "a:empire is dropped")
	assert.Empty(t, back.Dormant())
}

func TestAnotherTypeIsDormantUntilItChangesBack(t *testing.T) {
	whole := start(t, depot, `p1.faith = none; red.zeal[sun] = 2; red.fire(schism, to = sun)`)
	changed := strings.NewReplacer("type = \"religion\"\ndefault = \"sun\"", "", `key = "religion"`, `key = "country"`, "to: religion", "to: country").Replace(depot)
	other := whole.under(changed).expect(`province("p1").faith == 0`, `count(country("red").zeal) == 0`)
	assert.Contains(t, other.notes, "a:zeal has another type or key now")
	assert.Contains(t, other.notes, "a:schism takes other arguments now")
	other.exec(`p1.faith = 3; red.zeal[blue] = 7`)
	back := other.under(depot)
	assert.Equal(t, whole.Checksum(), back.Checksum())
	back.under(changed).sameAs(other)
}

func TestRenamesReachKeysValuesAndKinds(t *testing.T) {
	whole := start(t, depot+stars, `p1.faith = star; red.zeal[star] = 4; red.zeal[sun] = 1; red.add(empire); red.fire(schism, 3, to = star)`)
	renamed := strings.NewReplacer("[kind.religion]", "[kind.cult]\nrenamed_from = ['religion']", "religion", "cult",
		"[government.tribe]", "[government.tribe]\nrenamed_from = ['empire']").Replace(depot)
	after := whole.under(strings.Replace(renamed, "[cult.sun]", "[cult.sun]\nrenamed_from = ['star']", 1))
	after.expect(`province("p1").faith == sun`, `country("red").zeal[sun] == 4`, `country("red").government == tribe`)
	assert.Empty(t, after.Dormant())
}

func TestImpossibleReferencesAreRefused(t *testing.T) {
	text, err := savejson.Export(capture(t, start(t, depot, `red.creed[blue] = sun`).World))
	require.NoError(t, err)
	compact := strings.Join(strings.Fields(string(text)), "")
	for replacement, want := range map[string]string{
		`{"scope":"country","holder":"green"}`: `no country named "green"`,
		`{"scope":"army","holder":"blue"}`:     `the scope is "army"`,
		`{"scope":"country"}`:                  "key must be a holder or a definition",
		`5`:                                    "key must be a holder or a definition",
		`{"scope":"world"}`:                    "key cannot be the world",
		`{"kind":"a:religion","holder":"red"}`: `expected either "scope" and "holder"`,
		`{"scope":"country","holder":"blue"},"value":{"kind":"a:religion"}},{"var":"A:creed","key":{"scope":"country","holder":"blue"}`: "listed twice",
	} {
		_, _, err := savejson.Import("a.json", strings.NewReader(strings.Replace(compact, `{"scope":"country","holder":"blue"}`, replacement, 1)))
		assert.ErrorContains(t, err, want)
	}
}
