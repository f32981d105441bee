package sim_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/sim"
)

func build(province, building string) sim.Order {
	return sim.Order{Type: "build", Country: "red", Province: province, Building: building}
}

func TestRefusals(t *testing.T) {
	g := start(t, "iron", `
[building.ruin]
disabled = true
[building.works]
replaces = "furnace"
[action.pray]
scope = "country"
[event.omen]
option = [{ id = "heed" }]
[province.p3]
buildings = { smelter = 0, works = 1 }
`)
	require.NoError(t, g.Apply(build("p4", "mine")))
	for _, c := range []struct {
		command sim.Command
		code    sim.RefusalCode
		message string
	}{
		{nil, sim.Unknown, "nil"},
		{sim.Build{Country: 1, Province: 99, Building: 1}, sim.Unknown, "no province"},
		{sim.Act{Country: 9, Province: 1, Action: 1}, sim.Unknown, "no country"},
		{build("p1", "mien"), sim.Unknown, `did you mean "mine"`},
		{sim.Order{Type: "biuld"}, sim.Unknown, `did you mean "build"`},
		{sim.Order{Type: "act", Country: "red", Province: "p1", Action: "pray"}, sim.Unknown, "takes no province"},
		{sim.Order{Type: "act", Country: "red", Action: "develop"}, sim.Unknown, "needs a province"},
		{sim.Order{Type: "choose", Country: "red", Province: "p1", Event: "omen", Option: "hed"}, sim.Unknown, `did you mean "heed"`},
		{build("p5", "ruin"), sim.NotOwner, `province "p5" does not belong to "red"`},
		{build("p4", "ruin"), sim.Disabled, "a:ruin is disabled"},
		{build("p4", "furnace"), sim.Busy, "building iron:mine"},
		{build("p1", "mine"), sim.MaxLevel, "highest level, 3"},
		{build("p1", "furnace"), sim.Replaces, "has none"},
		{build("p3", "smelter"), sim.Replaces, "has a:works"},
		{build("p2", "mine"), sim.Condition, "needs terrain == hills (left is iron:plains, right is iron:hills)"},
		{build("p2", "furnace"), sim.CannotAfford, `costs 2 iron:iron, and "red" has 0`},
		{sim.Cancel{Country: 1, Province: 1}, sim.NothingThere, "no construction"},
		{sim.Demolish{Country: 1, Province: 2, Building: 1}, sim.NothingThere, "no iron:mine"},
		{sim.Choose{Country: 1, Province: 1, Event: 1, Option: "HEED"}, sim.NothingThere, "no pending choice"},
	} {
		var refusal *sim.Refusal
		require.ErrorAs(t, g.Apply(c.command), &refusal, c.message)
		assert.Equal(t, c.code, refusal.Code, refusal.Message)
		assert.Contains(t, refusal.Message, c.message)
	}
}

func TestWorkAndItsRefundStayWithTheProvince(t *testing.T) {
	g := start(t, "iron", "[building.inn]\ndays = 9\ncost = { gold = \"10 * development\" }")
	cost, err := g.Cost(build("p4", "inn"))
	require.NoError(t, err)
	assert.Equal(t, []defs.Held[defs.GoodID, fixed.Num]{{ID: 1, Value: 10 * fixed.One}}, cost)
	require.NoError(t, g.Apply(build("p4", "inn")))
	g.do(`province("p4").development = 50; province("p4").set_owner(country("blue"))`)
	work, _ := g.Construction(4)
	assert.Equal(t, g.Date()+9, work.Due)
	require.NoError(t, g.Apply(sim.Cancel{Country: 2, Province: 4}))
	g.expect(`country("red").gold == 290`, `country("blue").gold == 5`)
}

func TestAPendingChoiceHoldsItsEventBack(t *testing.T) {
	g := start(t, "taxes", "[var.n]\nscope = \"country\"\n[event.ask]\nscope = \"country\"\non = \"day\"\ntimeout = 10\ndo = \"n += 1\"\noption = [{ id = \"ok\" }]").days(10)
	assert.Equal(t, []sim.Choice{{Country: 1, Event: 1, Due: g.Date() + 1}, {Country: 2, Event: 1, Due: g.Date() + 1}}, g.Choices())
	g.expect(`country("red").n == 1`).days(1).expect(`country("red").n == 2`)
}
