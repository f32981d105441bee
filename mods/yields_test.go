package mods_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
)

const yielding = `
[terrain.lagoon]
[building.hut]
abstract = true
[kind.creed]
[entity.band]
[var.liege]
scope = "country"
type = "country"
inverse = "vassals"
[building.toll]
if_mod = "roads"
[highway.coastal]
if_mod = "roads"
[kind.guild]
if_mod = "roads"
[entity.ferry]
if_mod = "roads"
list = "ferries"
`

func TestAModMayYieldAnyNameOfItsOwn(t *testing.T) {
	set := load(t, testgames.Mod("base", groundwork), testgames.Mod("m", yielding,
		`yields = ["Lagoon", "hut", "creed", "creeds", "bands", "vassals", "toll", "coastal", "guilds", "ferries"]`))
	assert.Equal(t, []string{"lagoon", "hut", "creed", "creeds", "bands", "vassals", "toll", "coastal", "guilds", "ferries"}, set.Mods[1].Yields)
}

func TestYieldingANameThatTheModLacksIsAnError(t *testing.T) {
	for name, advice := range map[string]string{"lagon": `; did you mean "lagoon"?`, "tol": `; did you mean "toll"?`, "plague": ""} {
		_, diagnostics, err := mods.Load(testgames.Mod("base", groundwork), testgames.Mod("m", yielding, `yields = ["hut", "`+name+`"]`))
		require.ErrorContains(t, err, "m/mod.toml:3:18: error: ")
		require.Len(t, diagnostics, 1)
		assert.Equal(t, `this mod defines nothing named "`+name+`", so it cannot yield the name`+advice, diagnostics[0].Message)
	}
}

func TestAYieldedNameThatAFaultHidesIsNotReported(t *testing.T) {
	_, diagnostics, _ := mods.Load(testgames.Mod("base", groundwork), testgames.Mod("m", "[terain.lagoon]", `yields = ["lagoon"]`))
	require.Len(t, diagnostics, 1)
	assert.Contains(t, diagnostics[0].Message, "terain")
}
