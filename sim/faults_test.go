package sim_test

import (
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/saves"
	"github.com/cadastre-sim/cadastre/sim"
)

func TestHalfATickCannotBeSaved(t *testing.T) {
	var g game
	tries := 0
	try := func() {
		tries++
		require.ErrorIs(t, saves.Write(io.Discard, g.World), sim.ErrBusy)
		_, _, err := sim.Restore(g.Set(), g.Snapshot(), sim.Options{})
		require.ErrorIs(t, err, sim.ErrBusy)
		_, err = saves.NewRecorder(g.World, "test")
		require.ErrorIs(t, err, sim.ErrBusy)
	}
	g = startWith(t, load(t, testgames.Game("taxes")), sim.Options{
		Rules:    []sim.Rule{{Name: "saver", Run: func(*sim.World, *sim.Effects) { try() }}},
		OnChange: func(sim.Change) { try() },
	})
	g.days(1).do(`province("p1").development += 1`)
	assert.Equal(t, 3, tries, "once in the tick, and for the script and its write")
	require.NoError(t, saves.Write(io.Discard, g.World))
}

func TestAPanicHaltsTheWorld(t *testing.T) {
	set := load(t, testgames.Game("taxes"))
	g := startWith(t, set, sim.Options{Rules: []sim.Rule{{Name: "clumsy", Run: func(*sim.World, *sim.Effects) { panic("oops") }}}})
	require.PanicsWithValue(t, "oops", func() { _ = g.Tick() })
	require.ErrorContains(t, g.Tick(), "a panic in the rule clumsy")
	require.EqualError(t, g.reloaded().Halted(), g.Halted().Error())

	g = startWith(t, set, sim.Options{OnChange: func(sim.Change) { panic("oops") }})
	require.Panics(t, func() { _ = g.Apply(build("p2", "road")) })
	require.ErrorContains(t, g.Tick(), "a panic")
}

func TestAnOrderThatHasLostItsFootingIsRefunded(t *testing.T) {
	const text = "[building.hut]\n[building.hall]\nreplaces = 'hut'\ncost = { gold = 10 }\ndays = 3\n[country.red]\ngoods = { gold = 10 }"
	for effect, level := range map[string]string{"remove_building(hut)": "0", "add_building(hall)": "1"} {
		g := start(t, "taxes", text).do(`province("p1").add_building(hut)`)
		require.NoError(t, g.Apply(build("p1", "hall")))
		g.do(`province("p1").`+effect).days(3).expect(`country("red").gold == 10`, `province("p1").level(hall) == `+level)
	}
}

func TestTheAIAnswersAChoiceThatPassesToIt(t *testing.T) {
	g := start(t, "taxes", `[country.robot]
[var.answer]
[event.ask]
option = [{ id = "a", ai_weight = 0, do = "answer = 1" }, { id = "b", do = "answer = 2" }]`)
	g.do(`province("p1").fire(ask); province("p2").fire(ask)`).days(2).do(`province("p1").set_owner(country("robot"))`)
	for _, world := range []game{g.reloaded(), g} {
		world.days(1).expect(`province("p1").answer == 2 and province("p2").answer == 0`)
	}
}

func TestNestedLoopsAllocateNothing(t *testing.T) {
	g := startWith(t, load(t, testgames.Mod("big", provinces(400)+`[var.v]
scope = "world"
[event.e]
scope = "world"
on = "day"
when = "day == 13"
do = "for a in provinces { if v == 0 { for b in provinces { if v == 0 { for c in provinces { for d in provinces { v = 1 } } } } } }"`)), sim.Options{})
	// The run that warms up plays the 12th.
	assert.Zero(t, testing.AllocsPerRun(1, func() { _ = g.Tick() }))
	g.expect("v == 1")
}

func TestTheLimitOfWorkCountsWhatALoopDoes(t *testing.T) {
	work := func(body string) int64 {
		g := start(t, "taxes", "[var.v]\n[event.e]\nscope = 'world'\non = 'day'\ndo = 'for p in provinces { "+body+" }'")
		return g.days(1).WorkDone()
	}
	empty, untaken, write := work(""), work("if day == 0 { p.v += 1; p.v += 1 }"), work("p.v += 1")
	assert.Less(t, untaken, write)
	assert.Greater(t, write, 10*empty)
	assert.Greater(t, work("p.v += 1; p.v += p.tax"), 2*write)
}
