package wording_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/internal/front/private"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

const titled = `
[entity.war_band]
[entity.war]
title = "{owner}–{foe} War"
[entity.heir]
names = ["Offa"]
title = "{this}, child of {father}"
[entity.host]
title = "Host of {chief}"
[var.foe]
scope = "war"
type = "country"
[var.father]
scope = "heir"
type = "heir"
[var.chief]
scope = "host"
type = "heir"
[war.great]
name = "The Great War"
owner = "red"
vars = { foe = "blue" }
[action.it]
outcome = "{this} rises"
do = """
spawn(war_band)
spawn(war).foe = country("blue")
spawn(war)
let a = spawn(heir)
let b = spawn(heir)
b.set_name("Penda")
a.father = b
b.father = a
spawn(host).chief = a
"""
`

func TestEntitiesGoByTheirTitles(t *testing.T) {
	german := testgames.Mod("de", "", `requires = ["m"]`)
	german["locale/de.toml"] = &fstest.MapFile{Data: []byte(`
entity.war = { name = "Krieg", title = "Krieg gegen {foe}" }
action.it.outcome = "{this} steht auf"`)}
	set, warnings, err := mods.Load(testgames.Mod("m", game+titled), german)
	require.NoError(t, err)
	assert.Empty(t, warnings)
	w, err := sim.New(set, sim.Options{})
	require.NoError(t, err)
	defer w.Close()
	require.NoError(t, w.Apply(act))
	name := func(id string) string {
		x, err := w.FindEntity(id)
		require.NoError(t, err)
		return w.EntityName(x)
	}
	for id, want := range map[string]string{
		"war_band/1": "War band 1", "army/first": "Army first",
		"war/1": "Redland–Blueland War", "war/2": "War 2", "war/great": "The Great War",
		"heir/1": "Offa, child of Penda", "heir/2": "Penda, child of Offa", "host/1": "Host of Offa, child of Penda",
	} {
		assert.Equal(t, want, name(id))
	}
	assert.Empty(t, w.EntityName(sim.Entity{}))
	de, _ := set.In("de")
	require.NoError(t, private.Of(w).ReadIn(de, func() error {
		assert.Equal(t, []string{"Krieg gegen Blueland", "Krieg 2"}, []string{name("war/1"), name("war/2")})
		assert.Equal(t, "Aston steht auf", effectsOf(t, w, act))
		return nil
	}))
}

func TestAnOutcomeStandsForTheScript(t *testing.T) {
	w := worldWith(t, 1, `params = ["target in neighbors"]
do = "unrest += 1"
outcome = """
{target} hears of it

{unrest / 9} go there"""`)
	assert.Equal(t, "The target hears of it | 4.67 go there", effectsOf(t, w, act))
	order := act
	order.Args = sim.ArgsOf(map[string]string{"target": "b"})
	assert.Equal(t, "Bree hears of it | 4.67 go there", effectsOf(t, w, order))

	_, _, err := mods.Load(testgames.Mod("m", game+"[action.it]\noutcome = \"{unrst}\""))
	assert.ErrorContains(t, err, "unrest")
}

func TestARefusalRoundsLeftoversAway(t *testing.T) {
	w := worldWith(t, 1, "cost = { gold = 50 }\ndo = \"owner.gold = 0.00021\"")
	require.NoError(t, w.Apply(act))
	assert.Equal(t, "Needs 50 Gold; you have 0", refusalOf(t, w, act).Text)
}
