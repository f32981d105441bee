package sim_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

func ExampleWorld_Value() {
	set, _, err := mods.Load(testgames.Game("crown"))
	if err != nil {
		panic(err)
	}
	w, err := sim.New(set, sim.Options{})
	if err != nil {
		panic(err)
	}
	defer w.Close()
	gift, _ := set.Actions.Lookup("crown:gift")
	opinion, _ := set.Vars.Lookup("crown:opinion")
	red, _ := w.FindCountry("red")
	blue, _ := w.FindCountry("blue")

	fmt.Println(w.Apply(sim.Act{Country: red, Action: gift, With: sim.Arguments{sim.CountryDatum(blue), sim.NumberDatum(fixed.FromInt(30))}}))
	for _, key := range w.AppendKeys(nil, sim.Holder{Country: blue}, opinion) {
		fmt.Println(w.Show(key), w.Value(sim.Holder{Country: blue}, opinion, key).Number())
	}
	// Output:
	// <nil>
	// red 30
}

func TestGoRulesReadAndWriteWhatModsDeclare(t *testing.T) {
	set := load(t, testgames.Game("crown"))
	truce, _ := set.Vars.Lookup("crown:truce")
	liege, _ := set.Vars.Lookup("crown:liege")
	offer, _ := set.Events.Lookup("crown:offer")
	tithe, _ := set.Fields.Lookup("crown:religion.tithe")
	red, blue := sim.Holder{Country: 1}, sim.Holder{Country: 2}
	toRed, toBlue, yes := sim.CountryDatum(1), sim.CountryDatum(2), sim.BoolDatum(true)
	empire, writing := sim.Item{Kind: "crown:government", ID: 3}, sim.Item{Kind: "crown:technology", ID: 1}
	var changed [][3]sim.Datum
	g := startWith(t, set, sim.Options{
		OnChange: func(c sim.Change) {
			if c.Kind == sim.ValueChanged {
				changed = append(changed, [3]sim.Datum{c.Key, c.Was, c.Is})
			}
		},
		Rules: []sim.Rule{{Name: "decree", Run: func(_ *sim.World, do *sim.Effects) {
			do.Add(red, empire, 1)
			assert.NoError(t, do.SetValue(blue, liege, sim.Datum{}, toRed))
			assert.NoError(t, do.SetValue(red, truce, toBlue, yes))
			assert.NoError(t, do.FireWith(blue, offer, 0, sim.Arguments{toRed}))
			require.ErrorContains(t, do.SetValue(blue, liege, sim.Datum{}, sim.ProvinceDatum(1)), "must be a country")
			require.ErrorContains(t, do.SetValue(red, truce, sim.CountryDatum(9), yes), "the key")
			assert.ErrorContains(t, do.FireWith(blue, offer, 0, sim.Arguments{}), "from")
		}}},
	}).days(1).expect(inCrown("@p3.tax == 16"))

	no := sim.BoolDatum(false)
	assert.Equal(t, [][3]sim.Datum{{{}, sim.CountryDatum(0), toRed}, {toBlue, no, yes}, {toRed, no, yes}}, changed)
	assert.Equal(t, yes, g.Value(blue, truce, toRed))
	assert.Equal(t, 100, g.ValueDays(blue, truce, toRed))
	assert.Equal(t, []sim.Holder{blue}, g.AppendInverse(nil, red, liege))
	assert.Equal(t, []defs.DefID{empire.ID}, g.Held(empire.Kind).Get(red))
	assert.Equal(t, []sim.Holder{red}, g.Held(empire.Kind).AppendFilter(nil, empire.ID))
	assert.Equal(t, fixed.FromInt(3), g.Field(1, tithe, sim.Datum{}).Number())
	assert.Equal(t, "Redland offers an alliance.", g.Description("event.crown:offer", blue, g.Choices()[0].With))

	require.NoError(t, g.Apply(sim.Build{Country: 1, Item: writing}))
	id, due := g.Held(writing.Kind).Ordered(red)
	assert.Equal(t, writing.ID, id)
	assert.Equal(t, g.Date()+30, due)
	require.NoError(t, g.Apply(sim.Cancel{Country: 1, Kind: writing.Kind}))
	g.expect(inCrown("not @red.ordered(writing)"))
}

func TestTypedQueriesOfNothingReadAsZero(t *testing.T) {
	g := start(t, "crown", "[kind.idle]\nscope = 'country'\n[idle.x]\n[var.unused]\nkey = 'country'\ninverse = 'back'\ndays = 4")
	for _, n := range []uint16{0, 1, 999} {
		h, key := sim.Holder{Province: sim.ProvinceID(n), Country: sim.CountryID(n)}, sim.CountryDatum(sim.CountryID(n))
		for _, id := range []defs.VarID{0, defs.VarID(g.Set().Vars.Len()), 999} {
			assert.Zero(t, g.Value(h, id, key).Number())
			assert.Zero(t, g.ValueDays(h, id, key))
			assert.Empty(t, g.AppendKeys(nil, h, id))
			assert.Empty(t, g.AppendInverse(nil, h, id))
		}
		for _, kind := range []defs.Kind{"", "crown:religion", "crown:technology", "a:idle"} {
			held := g.Held(kind)
			ordered, _ := held.Ordered(h)
			assert.Zero(t, held.Level(h, defs.DefID(n))+held.Count(defs.DefID(n))+len(held.Get(h))+len(held.AppendFilter(nil, defs.DefID(n)))+int(ordered))
		}
		assert.Zero(t, g.Field(defs.DefID(n), 999, key))
		assert.Zero(t, g.Price(h.Country, 999))
	}
}
