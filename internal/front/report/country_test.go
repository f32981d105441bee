package report_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

func TestLeadersAsJSON(t *testing.T) {
	set, _, err := mods.Load(testgames.Game("taxes"), testgames.Mod("m", `
[modifier.truce]
scope = "country"
days = 10
[var.fame]
scope = "country"
[country.blue]
name = "Blue"
color = "#0000ff"
goods = { gold = 2.5 }
modifiers = ["truce"]
vars = { fame = 3 }
[province.p5]
development = 41
buildings = { market = 2 }
`))
	require.NoError(t, err)
	w, err := sim.New(set, sim.Options{})
	require.NoError(t, err)
	defer w.Close()

	got, err := json.Marshal(report.Leaders(w, 1))
	require.NoError(t, err)
	assert.JSONEq(t, `[{
		"id": "blue", "name": "Blue", "color": "#0000ff", "ai": false,
		"values": {}, "resets": {}, "inverses": {}, "has": {}, "orders": {}, "entities": {},
		"provinces": ["p5"], "development": 41, "building_levels": 2, "goods": {"taxes:gold": 2.5},
		"modifiers": {"m:truce": 1}, "expires": {"m:truce": "1000-01-11"},
		"stats": {"taxes:prestige": 0}, "vars": {"m:fame": 3}
	}]`, string(got))
}
