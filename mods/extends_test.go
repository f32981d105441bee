package mods_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
)

func TestExtendsMergesTablesAndReplacesTheRest(t *testing.T) {
	set := patched(t, `[building.barn]
extends = "shed"
cost = { iron = 1 }
tags = ["big"]
data.size.w = 9
[building.shed]
abstract = true
renamed_from = ["hut"]
tags = ["small"]
days = 7
cost = { gold = 5, iron = 3 }
data.size = { w = 1, h = 2 }`)
	assert.Equal(t, []string{"base:mill", "base:hut", "m0:barn"}, ids(set, defs.KindBuilding))
	barn := set.Buildings.Get(3)
	assert.JSONEq(t, `{"name": "barn", "extends": "m0:shed", "disabled": false, "days": 7, "max_level": 1, "tags": ["big"],
		"cost": {"base:gold": 5, "base:iron": 1}, "data": {"size": {"w": 9, "h": 2}}}`, string(barn.Fields))
	assert.Equal(t, []string{"extends m0:11"}, writers(barn.Header, "cost.base:gold"))
	assert.Equal(t, []string{"define m0:3"}, writers(barn.Header, "cost.base:iron"))
}

func TestExtendsCopiesWhatStandsWhenItsModLoads(t *testing.T) {
	const more = "[[patch]]\nkind = 'building'\nid = 'm0:shed'\nadd = { days = 10 }\n"
	set := patched(t, more+"[building.shed]\nabstract = true\ndays = 1\n[building.a]\nextends = 'shed'",
		more+"[building.b]\nextends = 'm0:shed'", "[building.c]\nextends = 'm0:shed'")
	assert.Equal(t, []int{1, 11, 21}, []int{set.Buildings.Get(3).Days, set.Buildings.Get(4).Days, set.Buildings.Get(5).Days})
	assert.Equal(t, []string{"extends m0:7", "add m0:4", "add m1:4"}, writers(set.Buildings.Get(5).Header, "days"))
}

func TestPatchOfACopyLeavesTheOriginal(t *testing.T) {
	set := patched(t, "[building.a]\nextends = 'mill'\n[[patch]]\nkind = 'building'\nid = 'a'\nset = { bonuses.rent.add = 9, cost.gold = 1 }")
	assert.Equal(t, patched(t).Buildings.Get(1).Fields, set.Buildings.Get(1).Fields)
	assert.Equal(t, "9", set.Buildings.Get(3).Bonuses[0].Value.String())
}

func TestExtendsErrors(t *testing.T) {
	const inn = "[building.inn]\n"
	expectEach(t, []fault{
		{inn + "extends = '»mien'\n[[patch]]\nkind = 'building'\nid = 'inn'\nadd = { cost.gold = 1 }", `did you mean "mine"?`},
		{inn + "extends = '»tax'", "base:tax is a stat"},
		{inn + "extends = »5", "must be text"},
		{inn + "abstract = »1", "true or false"},
		{"[building.mine]\nextends = »'mine'", "m:mine -> m:mine; to extend another mod's"},
		{inn + "extends = 'a'\n[building.a]\nextends = 'b'\n[building.b]\nextends = »'a'", "in a circle: m:b -> m:a -> m:b"},
		{inn + "abstract = true\n[building.a]\nreplaces = '»inn'", "is abstract"},
		{inn + "abstract = true\ndays = »0\n[building.a]\nextends = 'inn'\n[building.b]\nextends = 'inn'", "days must be from 1"},
		{inn + "abstract = true\nwhen = '»nonsense'", "nonsense"},
		{"[action.a]\ndo = '»development += 1'\n[action.b]\nextends = 'a'\nscope = 'country'", "m:b extends m:a with another scope"},
		{"[action.a]\nextends = '»b'\ndo = 'gold += 1'", "no action named"},
	})
}

func TestExtendsHasALimit(t *testing.T) {
	var text strings.Builder
	text.WriteString("[good.t]\ndata.x = [" + strings.Repeat("1,", 100_000) + "]\n")
	for i := range 50 {
		fmt.Fprintf(&text, "[good.g%d]\nextends = 't'\n", i)
	}
	_, diagnostics, err := mods.Load(testgames.Mod("m", text.String()))
	require.ErrorContains(t, err, "over the limit")
	assert.Len(t, diagnostics, 1)
}
