package report_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

// redIn starts a test game with a mod, and returns its country red.
func redIn(t *testing.T, game, mod string) (*sim.World, sim.CountryID) {
	t.Helper()
	set, _, err := mods.Load(testgames.Game(game), testgames.Mod("m", mod))
	require.NoError(t, err)
	w, err := sim.New(set, sim.Options{})
	require.NoError(t, err)
	red, err := w.FindCountry("red")
	require.NoError(t, err)
	return w, red
}

func playUntil(t *testing.T, w *sim.World, date defs.Date) {
	t.Helper()
	for w.Date() < date {
		require.NoError(t, w.Tick())
	}
}

func TestAChoiceIsOpenOnItsLastDayAndThenTakesItsDefault(t *testing.T) {
	w, red := redIn(t, "crown", `
[event.plea]
scope = "country"
params = ["times: number", "from: country"]
timeout = 5
option = [{ id = "pay", when = "gold >= 500" }, { id = "beg", do = "gold += times" }]`)
	require.NoError(t, w.Exec(`country("red").fire(plea, times = 3, from = country("blue"))`, sim.ScriptOptions{}))
	choice := report.Choices(w, red)[0]
	assert.Equal(t, []string{"beg", "Redland", "blue", "country"}, []string{choice.Default, choice.HolderName, choice.From.ID, choice.From.Scope})
	assert.Equal(t, "Needs 500 gold; you have 100", choice.Options[0].Text)
	assert.Equal(t, "+3 gold", choice.Options[1].Effects[0].Text)

	playUntil(t, w, choice.LastDay)
	require.NoError(t, w.Check(choice.Options[1].Command))
	require.NoError(t, w.Tick())
	assert.Empty(t, report.Choices(w, red))
	assert.Equal(t, fixed.FromInt(103), report.CountryOf(w, red).Goods["crown:gold"])
}

func TestACancelGivesTheRefundThatItShows(t *testing.T) {
	w, red := redIn(t, "crown", "")
	require.NoError(t, w.Apply(sim.Order{Type: "build", Country: "red", Building: "writing"}))
	for _, option := range report.Options(w, red, sim.Holder{Country: red}) {
		if option.Command.Type == "cancel" {
			assert.Equal(t, map[string]fixed.Num{"crown:gold": fixed.FromInt(5)}, option.Refund)
			require.NoError(t, w.Apply(option.Command))
		}
	}
	assert.Equal(t, fixed.FromInt(95), report.CountryOf(w, red).Goods["crown:gold"])
}

func TestAMoveArrivesOnTheDayThatItShows(t *testing.T) {
	w, red := redIn(t, "march", "")
	army, err := w.FindEntity("army/first")
	require.NoError(t, err)
	goal, err := w.FindProvince("e")
	require.NoError(t, err)
	assert.Contains(t, report.EntityOf(w, army).Names, "march:officer/ada")
	option := report.MoveOption(w, red, army, goal)
	assert.Equal(t, []string{"b", "e"}, option.Route)
	require.NoError(t, w.Apply(option.Command))

	playUntil(t, w, w.Date()+4)
	assert.Equal(t, option.Arrives, report.EntityOf(w, army).Arrives)
	assert.Equal(t, option.Arrives, report.MoveOption(w, red, army, goal).Arrives, "the step under way keeps its progress")
	playUntil(t, w, *option.Arrives-1)
	assert.NotEqual(t, goal, w.Entity(army).Location)
	require.NoError(t, w.Tick())
	assert.Equal(t, goal, w.Entity(army).Location)
	assert.Nil(t, report.EntityOf(w, army).Arrives)
}

func TestABusyHolderIsToldWhatElseIsInTheWay(t *testing.T) {
	w, red := redIn(t, "crown", "[technology.pottery]")
	require.NoError(t, w.Apply(sim.Order{Type: "build", Country: "red", Building: "writing"}))
	besides := map[string]*report.Verdict{}
	for _, option := range report.Options(w, red, sim.Holder{Country: red}) {
		if option.Code == sim.Busy {
			besides[option.Command.Building] = option.Besides
		}
	}
	require.Contains(t, besides, "m:pottery")
	assert.Nil(t, besides["m:pottery"])
	require.NotNil(t, besides["crown:terraces"])
	assert.Equal(t, sim.RefusalCode("condition"), besides["crown:terraces"].Code)
}

func TestOffersTakeTheEntitiesThatCanReachATarget(t *testing.T) {
	w, red := redIn(t, "march", `
[entity.scout]
list = "scouts"
[var.eyes]
scope = "scout"
[action.spy]
scope = "scout"
params = ["land in location.neighbors"]
when = "eyes > 6"
do = "land.development += 1"`)
	require.NoError(t, w.Exec(`for i in range(9) { let s = province("a").spawn(scout); s.eyes = i }`, sim.ScriptOptions{}))
	spies := func(id string) (told []string) {
		p, err := w.FindProvince(id)
		require.NoError(t, err)
		for _, option := range report.Offers(w, red, sim.Holder{Province: p}) {
			if option.Command.Action == "m:spy" {
				told = append(told, option.Command.Entity+" "+string(option.Code))
			}
		}
		return told
	}
	assert.Equal(t, []string{"m:scout/8 ", "m:scout/9 ", "m:scout/1 condition", "m:scout/2 condition", "m:scout/3 condition"}, spies("b"))
	assert.Empty(t, spies("e"))
}
