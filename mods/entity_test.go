package mods_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
)

func TestMarchLoads(t *testing.T) {
	set := load(t, testgames.Game("march"), translated("m", `
[entity.scout]
extends = "army"
list = "scouts"
[[patch]]
kind = "entity"
id = "scout"
multiply.move.days = 0.5
[army.first]
location = "b"
[army.third]
if_mod = "absent"
[modifier.parade]
bonuses = [{ stat = "power", add = 1, on = "armies" }]
[trait.stern]
bonuses = [{ stat = "power", add = 1, on = "location" }]`, "en.toml", `army.first = "The First"`))
	army, officer := named(t, set.Entities, "march:army"), named(t, set.Entities, "march:officer")
	assert.Equal(t, []defs.Scope{3, 4}, []defs.Scope{army.Scope, officer.Scope})
	assert.Equal(t, []string{"march:armies", "march:officers"}, []string{army.List, officer.List})
	assert.Equal(t, []fixed.Num{4 * fixed.One, fixed.One}, []fixed.Num{army.PerCountry, officer.PerCountry})
	assert.Equal(t, "to.terrain.slog", army.Move.Days.String())
	assert.Nil(t, officer.Move)
	assert.Contains(t, named(t, set.Entities, "m:scout").Move.Days.String(), "0.5")

	require.Len(t, army.Start, 2)
	first := army.Start[0]
	assert.Equal(t, []string{"first", "red", "b"}, []string{first.ID, first.Owner, first.Location})
	require.Len(t, first.Values, 3)
	assert.Equal(t, "ada", first.Values[2].Value.Holder)
	assert.Equal(t, []defs.Holding{{Kind: "march:trait", ID: 1, Level: 1}}, officer.Start[0].Has)
	assert.Equal(t, "The First", set.Text("march:army.first", ""))

	parade := named(t, set.Modifiers, "m:parade").Bonuses[0]
	assert.Equal(t, defs.OnList, parade.On)
	assert.Equal(t, army.Scope, parade.List)
	assert.Equal(t, defs.OnLocation, named(t, named(t, set.Declared, "march:trait").Definitions, "m:stern").Bonuses[0].On)
	assert.True(t, named(t, set.Vars, "march:escort").Needed)
	assert.Equal(t, []int{-1, 16}, []int{set.Game.Capacity.Countries, set.Game.Capacity.RouteSteps})
}

func TestErrorsOfEntities(t *testing.T) {
	var many strings.Builder
	for i := range defs.MaxEntityKinds - 4 {
		fmt.Fprintf(&many, "[entity.e%d]\n", i)
	}
	expectOver(t, testgames.Game("march"), []fault{
		{many.String() + "[entity.»more]", "over the limit of 200"},
		{"[entity.»province]", "already the name of a table"},
		{"[kind.spy]\n[entity.»spy]", "already the name of this mod's kind"},
		{"[»amry.third]", `did you mean "army"?`},
		{"[army.»12]", "all digits"},
		{"[army.third]\nlocation = '»z'", `no province with the ID "z"`},
		{"[army.third]\nvars.general = '»adda'", `no officer with the ID "adda"; did you mean "ada"?`},
		{"[army.third]\nhas.»brave = 1", "a march:army cannot have it"},
		{"[army.third]\nmodifiers = [»'drill']", "cannot have it"},
		{"[pop.herders]\n»owner = 'red'", "owned by its location"},
		{"[stat.s]\nscope = »'amry'", `did you mean "army"?`},
		{"[var.v]\nscope = 'country'\ntype = 'army'\nneeded = »true", "needed is for a var of an entity"},
		{"[var.v]\nscope = 'army'\nkey = 'wagon'\nsymmetric = »true", `write key = "march:army"`},
		{"[event.e]\non = »'arrived'", "only an entity arrives"},
		{"[event.e]\non = »'spawned'", "only a country or an entity is spawned"},
		{"[trait.t]\nbonuses = [{ stat = »'power', add = 1 }]", "reaches march:officer, and cannot pass on"},
		{"[trait.t]\nbonuses = [{ stat = 'power', add = 1, on = '»laeds' }]", `did you mean "leads"?`},
		{"[trait.t]\nbonuses = [{ stat = 'calm', add = 1, on = '»neighbors' }]", "only a province or a country has neighbors"},
		{"[trait.t]\nbonuses = [{ stat = 'calm', add = 1, on = '»armies' }]", "only a province or a country has march:armies"},
		{"[entity.spy.move]\ndays = '1 + »travel_days(to)'", "travel_days"},
		{"[entity.spy.move]\ndays = »'s'\n[stat.s]\nscope = 'spy'\nbase = 'travel_days(location)'", "circle: travel_days -> m:s -> travel_days"},
		{"[generate]\n[entity.spy]\nexpected.province = »60000", "over the limit of 32000000"},
	})
}
