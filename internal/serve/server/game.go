package server

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"slices"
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
	// id differs for each process and epoch.
	id string
	// roster counts foundings, names and changes of control, and placeNames the provinces named.
	roster, placeNames int
	// playing is true within a tick or a command, and not while another world is made.
	playing bool
	// halt is why the world cannot go on, or nil.
	halt *problem
	pace pace
	// seats are the IDs that have tokens, and founded those of new countries that may have one.
	seats, founded []string
	// glance is nil if the world has changed since the last status.
	glance *glance
	// asked says that a player has been offered a choice.
	asked bool
	// script is the commands file, and unplayed is the part that has yet to apply.
	script, unplayed []orders.Timed

	hub         *stream.Hub
	timeline    *timeline.Timeline
	recording   *recording
	autosaver   autosaver
	history     history
	feed        feed
	notes       []string
	diagnostics []finding
	log         zerolog.Logger
}

func openGame(c Config, hub *stream.Hub, past *timeline.Timeline) (*game, error) {
	g := &game{
		options: sim.Options{Workers: c.Workers, Logger: c.Log},
		pace:    pace{paused: true, speed: defaultSpeed},
		hub:     hub, timeline: past, log: c.Log, autosaver: autosaver{save: c.Autosave},
		id: rand.Text(), seats: slices.Sorted(maps.Keys(c.Tokens.Countries)),
	}
	g.options.OnChange = g.observe
	opening, err := c.Start(g.seated())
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
	if g.notes = notesOf(opening.Differences); opening.Save != "" {
		g.announce("the game was started from the save %q", opening.Save)
	}
	for _, d := range opening.Warnings {
		g.diagnostics = append(g.diagnostics, finding{d, d.Source()})
	}
	hub.Resync(reasonLoad)
	past.Start(g.world)
	g.history.start(g.world)
	g.findHalt()
	g.take(g.unseated(g.world))
	g.playScript()
	return g, nil
}

func (g *game) observe(c sim.Change) {
	if !g.playing {
		return
	}
	g.feed.observe(g.world, c)
	switch g.hub.Observe(g.world, c); {
	case c.Kind == sim.ChoiceOffered:
		g.asked = g.asked || c.Country != 0 && !g.world.Country(c.Country).AI
	case c.Kind == sim.Spawned && c.Entity == sim.Entity{}:
		if g.roster++; len(g.seats) > 0 {
			g.founded = append(g.founded, g.world.Country(c.Country).ID)
		}
	case c.Kind == sim.NameChanged, c.Kind == sim.ControlChanged:
		if g.roster++; c.Province != 0 {
			g.placeNames++
		}
	}
}

// play runs what changes the world, and has the stream follow it.
func (g *game) play(change func() error) error {
	g.playing, g.glance = true, nil
	defer func() { g.playing = false }()
	return change()
}

// tick plays a day, and the commands that the script has for its end.
func (g *game) tick() {
	g.feed.ticking = true
	err := g.play(g.world.Tick)
	g.feed.ticking = false
	g.timeline.NoteTick(g.world)
	g.recording.noteTick()
	g.history.noteTick(g.world)
	g.hub.Flush(g.world)
	if err != nil {
		g.stop(err)
	}
	g.takeFounded()
	if g.playScript(); g.halt == nil {
		g.autosaver.noteTick(g.world, g.log)
	}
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
	g.takeFounded()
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
	reasonNew    = "new"
	reasonReload = "reload"
)

// load puts another game in this one's place, paused. The script goes on after the
// save's tick, whose commands the save is taken to have had.
func (g *game) load(name string, w *sim.World, mods []fs.FS, differences sim.Report) {
	g.pace.stop(problemf(http.StatusConflict, "a save was loaded before the days had run"))
	g.unplayed = g.script[sort.Search(len(g.script), func(i int) bool { return g.script[i].Tick > w.Ticks() }):]
	g.restart(w, mods, differences, reasonLoad)
	g.announce("the save %q was loaded", name)
}

// begin puts a new game in this one's place, paused. The script was not written for it.
func (g *game) begin(w *sim.World, mods []fs.FS) {
	g.pace.stop(problemf(http.StatusConflict, "a new game was started before the days had run"))
	g.unplayed = nil
	g.restart(w, mods, sim.Report{}, reasonNew)
	g.announce("a new game was started, with the seed %d", w.Seed())
}

func (g *game) restart(w *sim.World, mods []fs.FS, differences sim.Report, reason string) {
	g.mods = mods
	g.timeline.Start(w)
	g.history.start(w)
	g.feed.clear()
	g.replace(w, differences, reason)
	g.take(g.unseated(w))
}

// announce puts where the game came from before the other notes.
func (g *game) announce(format string, args ...any) {
	g.notes = slices.Insert(g.notes, 0, fmt.Sprintf(format, args...))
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
	g.world, g.halt, g.notes, g.glance = w, nil, notesOf(differences), nil
	g.id, g.asked, g.founded = rand.Text(), false, nil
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
