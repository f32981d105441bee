package modtest

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
)

func TestNamesAreThoseOfTheTestedMod(t *testing.T) {
	const own = "[religion.sun]\n[technology.writing]\n[action.preach]\nparams = ['creed: religion', 'n: number']"
	set, _, err := mods.Load(testgames.Game("crown"), testgames.Mod("m", own))
	require.NoError(t, err)
	keys, err := qualify(set, "m", map[string]string{"building": "writing", "action": "preach", "args": `{"creed": "sun", "n": 2.5}`})
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"building": "m:writing", "action": "m:preach", "args": `{"creed":"m:sun","n":2.5}`}, keys)

	_, err = qualify(set, "m", map[string]string{"action": "preach", "args": `{"creed": "snu"}`})
	assert.ErrorContains(t, err, `did you mean "sun"?`)
}

func TestEntitiesAreThoseOfTheTestedMod(t *testing.T) {
	set, _, err := mods.Load(testgames.Game("march"), testgames.Mod("m", "[entity.army]\n[action.join]\nscope = 'army'\nparams = ['other: army']"))
	require.NoError(t, err)
	keys, err := qualify(set, "m", map[string]string{"entity": "army/1", "action": "join", "args": `{"other": "army/2"}`})
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"entity": "m:army/1", "action": "m:join", "args": `{"other":"m:army/2"}`}, keys)
}
