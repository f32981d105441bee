package mods_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/sim"
)

const appendable = `
terrain.plains = {}
good.gold = {}
country.red = { ai = false, goods = { gold = 1 } }
province.home = { owner = "red" }
var.tally = { scope = "country" }
function.reward = { scope = "country", do = "let n = 7; tally += 1", value = "n" }
action.work = { scope = "country", when = "gold > 0 or tally > 0 # either", do = "gold = reward()" }
`

func TestAppendedScriptsKeepTheirOwnNamesAndVariables(t *testing.T) {
	set := load(t, testgames.Mod("base", appendable), testgames.Mod("more", `
var.tally = { scope = "country" }
[[patch]]
kind = "function"
id = "reward"
append.do = "let n = 100; tally += n"
[[patch]]
kind = "action"
id = "work"
append = { when = "tally < 50", do = "gold = gold * 1000 + tally + base:tally" }
`))
	w, err := sim.New(set, sim.Options{})
	require.NoError(t, err)
	defer w.Close()
	work := sim.Order{Type: "act", Country: "red", Action: "work"}
	require.NoError(t, w.Apply(work))
	assert.Equal(t, fixed.FromInt(7101), w.Stock(1, 1))
	assert.ErrorContains(t, w.Apply(work), "tally < 50 (left is 100, right is 50)")
}

func TestAppendingToAScriptReportsFaultsInPlace(t *testing.T) {
	const onWork = "[[patch]]\nkind = 'action'\nid = 'work'\n"
	expectOver(t, testgames.Mod("base", appendable), []fault{
		{onWork + "append.do = 'gold += »taly'", `did you mean "tally"?`},
		{onWork + "append.do = »['gold += 1']", "in quotes"},
		{onWork + "append.when = '»gold'", "expected true or false"},
		{onWork + "append.do = '»taly = 1'\n" + onWork + "set.do = 'gold = 1'", `did you mean "tally"?`},
		{"[[patch]]\nkind = 'function'\nid = 'reward'\nappend.value = »'1'", "use set"},
		{strings.Repeat(onWork+"append.do = 'gold += 1'\n", 256) + onWork + "append.do = »'gold += 1'", "limit of 256"},
	})
}
