package sim_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/sim"
)

var throne = `
[terrain.plains]
[country.red]
[country.blue]
[var.answers]
scope = "country"
[var.reigned]
scope = "country"
[stat.zeal]
scope = "country"
[modifier.loyal]
bonuses = [{ stat = "zeal", on = "owner", add = 1, when = "not owner.ai" }]
[event.crowning]
scope = "country"
on = "start"
timeout = 100
do = "for p in provinces { p.add_modifier(loyal) }"
option = [{ id = "yes", do = "answers += 1" }]
[event.reign]
scope = "country"
on = "day"
when = "not ai"
do = "reigned += 1"
` + numbered(40, "[province.p@]\nowner = \"red\"\nterrain = \"plains\"\n")

func TestControlIsSeenAtOnceAndTheAIAnswersWhatIsLeft(t *testing.T) {
	var told []sim.Change
	g := startWith(t, load(t, testgames.Mod("throne", throne)), sim.Options{
		Players: []string{"RED"}, PlayersIfPresent: []string{"nobody"},
		OnChange: func(c sim.Change) {
			if c.Kind == sim.ControlChanged {
				told = append(told, c)
			}
		},
	})
	red, err := g.FindCountry("red")
	require.NoError(t, err)
	g.days(2).expect(`country("red").answers == 0`, `country("blue").answers == 1`, `country("red").zeal == 40`)

	for range 2 {
		require.NoError(t, g.Apply(sim.Control{Country: red, AI: true}))
	}
	assert.Equal(t, []sim.Change{{Kind: sim.ControlChanged, Country: red, New: fixed.One}}, told)
	g.expect(`country("red").zeal == 0`)
	for _, each := range []game{g.reloaded(), g} {
		each.days(1).expect(`country("red").answers == 1`, `country("red").reigned == 2`)
	}

	require.NoError(t, g.Apply(sim.Order{Type: "control", Country: "red", AI: sim.FlagOf(false)}))
	g.expect(`country("red").zeal == 40`).days(1).expect(`country("red").reigned == 3`)

	_, _, err = sim.Restore(g.Set(), g.Snapshot(), sim.Options{Players: []string{"blu"}})
	assert.ErrorContains(t, err, `no country has the ID "blu"; did you mean "blue"?`)
}

func TestControlNeedsItsFlagAndNothingElse(t *testing.T) {
	for text, want := range map[string]string{
		`{"type":"control","country":"red"}`:                           `needs "ai"`,
		`{"type":"control","country":"red","ai":null}`:                 `needs "ai"`,
		`{"type":"control","country":"red","ai":true,"province":"p1"}`: `takes no "province"`,
		`{"type":"act","country":"red","action":"dig","ai":false}`:     `takes no "ai"`,
	} {
		var o sim.Order
		require.NoError(t, json.Unmarshal([]byte(text), &o))
		require.ErrorContains(t, o.Validate(), want, text)
	}
	require.ErrorContains(t, json.Unmarshal([]byte(`{"ai":"no"}`), new(sim.Order)), "true or false")
	require.ErrorContains(t, sim.Order{Type: "control", Country: "red", AI: "no"}.Validate(), "true or false")
	text, err := json.Marshal(sim.Order{Type: "control", Country: "red", AI: sim.FlagOf(false)})
	require.NoError(t, err)
	assert.JSONEq(t, `{"type":"control","country":"red","ai":false}`, string(text))
}
