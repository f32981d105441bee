package sim_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/sim"
)

func oneRule(run func(*sim.World, *sim.Effects)) []sim.Rule {
	return []sim.Rule{{Name: "regent", Run: run}}
}

func TestARulesCommandsAreAPlayers(t *testing.T) {
	set, raise := load(t, testgames.Game("march")), sim.Order{Type: "act", Country: "red", Province: "a", Action: "raise"}
	var got, want []sim.RefusalCode
	ruled := startWith(t, set, sim.Options{Rules: oneRule(func(w *sim.World, do *sim.Effects) {
		require.ErrorIs(t, w.Apply(raise), sim.ErrBusy)
		got = append(got, codeOf(do.Apply(raise)))
	})})
	played := startWith(t, set, sim.Options{})
	for range 12 {
		want = append(want, codeOf(played.days(1).Apply(raise)))
		require.Equal(t, played.Checksum(), ruled.days(1).Checksum())
	}
	assert.Equal(t, want, got)
	assert.Equal(t, []sim.RefusalCode{"", sim.CannotAfford}, got[9:11])
}

func TestARuleGivesCommandsWithNoAllocationAndKeepsItsName(t *testing.T) {
	gift := sim.Act{Country: 1, Action: 2, With: sim.Arguments{sim.CountryDatum(2), sim.NumberDatum(fixed.One)}}
	var last sim.Change
	var err error
	g := startWith(t, load(t, testgames.Game("crown")), sim.Options{
		OnChange: func(c sim.Change) { last = c },
		Rules: oneRule(func(w *sim.World, do *sim.Effects) {
			err = do.Apply(&gift)
			do.SetDevelopment(1, fixed.FromInt(w.Ticks()))
		}),
	})
	assert.Zero(t, testing.AllocsPerRun(4, func() { _ = g.Tick() }))
	require.NoError(t, err)
	g.expect(`country("blue").gold == 105`)
	assert.Equal(t, "regent", last.Rule)
}

func TestACommandWaitsForObserversAndQueries(t *testing.T) {
	propose := sim.Order{Type: "act", Country: "red", Action: "propose"}
	var held *sim.Effects
	var faults []error
	intrude := func() {
		if held != nil {
			faults = append(faults, held.Apply(sim.Control{Country: 1}))
		}
	}
	g := startWith(t, load(t, testgames.Game("crown"), testgames.Mod("a", `action.shout = { scope = "country", do = 'log("hey")' }`)), sim.Options{
		OnChange: func(sim.Change) { intrude() },
		OnLog:    func(string, string) { intrude() },
		Rules: oneRule(func(w *sim.World, do *sim.Effects) {
			held = do
			require.NoError(t, do.Apply(sim.Order{Type: "act", Country: "red", Action: "shout"}))
			for range w.Candidates(propose, 0) {
				intrude()
			}
			held = nil
		}),
	}).days(1)
	for range g.Candidates(propose, 0) {
		faults = append(faults, g.Apply(sim.Control{Country: 1}))
	}
	assert.Equal(t, []error{sim.ErrBusy, sim.ErrBusy, sim.ErrBusy, sim.ErrBusy}, faults)
	g.days(1)
}

func TestARulesRunawayCommandHaltsTheWorld(t *testing.T) {
	var faults []error
	g := startWith(t, load(t, testgames.Game("crown"), testgames.Mod("a", `
action.begin = { scope = "country", do = "fire(again)" }
event.again = { scope = "country", do = "fire(again)" }`)), sim.Options{Rules: oneRule(func(_ *sim.World, do *sim.Effects) {
		faults = []error{do.Apply(sim.Order{Type: "act", Country: "red", Action: "begin"}), do.Apply(sim.Control{Country: 1, AI: true})}
	})})
	err := g.Tick()
	require.ErrorContains(t, err, "runaway rule a:again")
	assert.Equal(t, []error{err, err}, faults)
}
