package server

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"sort"

	"github.com/rs/zerolog"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/front/orders"
	"github.com/cadastre-sim/cadastre/internal/save/convert"
	"github.com/cadastre-sim/cadastre/internal/serve/stream"
	"github.com/cadastre-sim/cadastre/internal/serve/timeline"
	"github.com/cadastre-sim/cadastre/sim"
)

// game is a world with all that follows it. It belongs to the loop.
type game struct {
	world   *sim.World
	mods    []fs.FS
	options sim.Options
	// epoch counts the times that the world was replaced.
	epoch int
	// roster counts the countries founded and named, and placeNames the provinces named.
	roster, placeNames int
	// playing is true within a tick or a command, and not while another world is made.
	playing bool
	// halt is why the world cannot go on, or nil.
	halt *problem
	pace pace
	// script is the commands file, and unplayed is the part that has yet to apply.
	script, unplayed []orders.Timed

	hub         *stream.Hub
	timeline    *timeline.Timeline
	recording   *recording
	history     history
	notes       []string
	diagnostics []finding
	log         zerolog.Logger
}

func openGame(c Config, hub *stream.Hub, past *timeline.Timeline) (*game, error) {
	g := &game{
		options: sim.Options{Workers: c.Workers, Logger: c.Log},
		pace:    pace{paused: true, speed: defaultSpeed},
		hub:     hub, timeline: past, log: c.Log,
	}
	g.options.OnChange = g.observe
	opening, err := c.Start(g.options)
	if err != nil {
		return nil, err
	}
	g.world, g.mods, g.script, g.unplayed = opening.World, opening.Mods, opening.Commands, opening.Commands
	if err = c.Tokens.checkCountries(g.world); err == nil {
		g.recording, err = newRecording(c.Record, g.world, c.Log)
	}
	if err != nil {
		g.world.Close()
		return nil, err
	}
	g.notes = notesOf(sim.Report{Dormant: g.world.Dormant()})
	hub.Resync(reasonLoad)
	past.Start(g.world)
	g.history.start(g.world)
	g.findHalt()
	g.playScript()
	return g, nil
}

func (g *game) observe(c sim.Change) {
	if !g.playing {
		return
	}
	switch g.hub.Observe(g.world, c); {
	case c.Kind != sim.Spawned && c.Kind != sim.NameChanged || c.Entity != sim.Entity{}:
	case c.Province != 0:
		g.placeNames++
	default:
		g.roster++
	}
}

// play runs what changes the world, and has the stream follow it.
func (g *game) play(change func() error) error {
	g.playing = true
	defer func() { g.playing = false }()
	return change()
}

// tick plays a day, and the commands that the script has for its end.
func (g *game) tick() {
	err := g.play(g.world.Tick)
	g.timeline.NoteTick(g.world)
	g.recording.noteTick()
	g.history.noteTick(g.world)
	g.hub.Flush(g.world)
	if err != nil {
		g.stop(err)
	}
	g.playScript()
}

// apply returns a *sim.Refusal, or the halt, or nil.
func (g *game) apply(o sim.Order) error {
	if g.halt != nil {
		return g.halt
	}
	err := g.play(func() error { return g.world.Apply(o) })
	if errors.As(err, new(*sim.Refusal)) {
		return err
	}
	g.timeline.NoteCommand(g.world.Ticks(), o)
	g.recording.noteCommand(o)
	g.hub.Flush(g.world)
	if err != nil {
		g.stop(err)
		return g.halt
	}
	return nil
}

func (g *game) playScript() {
	for ; g.halt == nil && len(g.unplayed) > 0 && g.unplayed[0].Tick <= g.world.Ticks(); g.unplayed = g.unplayed[1:] {
		timed := g.unplayed[0]
		if refusal, ok := errors.AsType[*sim.Refusal](g.apply(timed.Order)); ok {
			timed.LogRefusal(g.log, refusal)
		}
	}
}

func (g *game) stop(err error) {
	g.halt = problemf(http.StatusConflict, "the game stopped on %s: %v", g.world.Date(), err)
	g.halt.Code = codeHalted
	g.log.Error().Err(g.halt).Msg("the game has halted, and can still be read and saved")
	g.pace.stop(g.halt)
	g.hub.Notify()
}

// The reasons of the resync event that follows a new world.
const (
	reasonLoad   = "load"
	reasonReload = "reload"
)

// load puts another game in this one's place, paused. The script goes on after the
// save's tick, whose commands the save is taken to have had.
func (g *game) load(w *sim.World, differences sim.Report) {
	g.pace.stop(problemf(http.StatusConflict, "a save was loaded before the days had run"))
	g.unplayed = g.script[sort.Search(len(g.script), func(i int) bool { return g.script[i].Tick > w.Ticks() }):]
	g.timeline.Start(w)
	g.history.start(w)
	g.replace(w, differences, reasonLoad)
}

// reload goes on under other rules, or changes nothing and returns an error. New rules
// lift a halt, since the edit that caused it may be the one that is being mended.
func (g *game) reload(set *defs.Set, mods []fs.FS) error {
	state, err := convert.FromWorld(g.world)
	if err != nil {
		return err
	}
	resumes := state.Halted != "" && set.Hash != g.world.Set().Hash
	if resumes {
		state.Halted = ""
	}
	w, differences, err := sim.Restore(set, convert.ToSim(state), g.options)
	if err != nil {
		return err
	}
	g.mods = mods
	g.timeline.NoteReload(w)
	g.history.rename(w)
	g.replace(w, differences, reasonReload)
	if resumes {
		g.notes = append(g.notes, fmt.Sprintf("the halt is lifted; the rest of %s was not played", w.Date()))
	}
	g.playScript()
	return nil
}

func (g *game) replace(w *sim.World, differences sim.Report, reason string) {
	g.recording.nextPart(w)
	g.world.Close()
	g.world, g.halt, g.notes = w, nil, notesOf(differences)
	g.epoch++
	g.log.Info().Str("cause", reason).Int64("tick", w.Ticks()).Strs("notes", g.notes).Msg("the world was replaced")
	g.hub.Resync(reason)
	g.hub.Notify()
	g.findHalt()
}

// findHalt notices a world that had halted before it was restored.
func (g *game) findHalt() {
	if err := g.world.Halted(); err != nil {
		g.stop(err)
	}
}

func notesOf(differences sim.Report) []string {
	notes := []string{}
	for _, d := range differences.Dormant {
		notes = append(notes, fmt.Sprintf("no loaded mod defines the %s %s, so it stays dormant (%d)", d.Kind, d.ID, d.Count))
	}
	for _, n := range differences.Notes {
		notes = append(notes, fmt.Sprintf("%s %s (%d)", n.ID, n.Message, n.Count))
	}
	return notes
}
