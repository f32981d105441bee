// Package replay records a game, and plays a recording again to find the first
// point at which the two differ. Package savefile has the format.
package replay

import (
	"fmt"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/save/savefile"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/sim"
)

// Recorder notes what happens to one world. saves.Recorder gives the contract.
type Recorder struct {
	world     *sim.World
	recording *savefile.Recording
	// err is the first failure. A later note would leave a gap, so none is taken.
	err error
}

// NewRecorder starts a recording at the present state of w.
func NewRecorder(w *sim.World, release string) (*Recorder, error) {
	start := (*snapshot.Sealed)(w.Snapshot())
	if err := start.Err(); err != nil {
		return nil, err
	}
	origin := savefile.Origin{Release: release, Hash: w.Set().Hash, Start: start.Open()}
	for _, mod := range w.Set().Mods {
		origin.Mods = append(origin.Mods, snapshot.Mod{ID: mod.ID, Version: mod.Version})
	}
	for name := range w.Checksum().Parts() {
		origin.Parts = append(origin.Parts, name)
	}
	recording, err := savefile.NewRecording(origin)
	if err != nil {
		return nil, err
	}
	r := &Recorder{world: w, recording: recording}
	return r, r.note(savefile.Started, sim.Order{}, w.Ticks())
}

// NoteTick notes the tick that the world has just played.
func (r *Recorder) NoteTick() error {
	if r.world.Ticks() == r.recording.Last.Tick {
		// A world that had halted before plays no day.
		return r.err
	}
	return r.note(savefile.Ticked, sim.Order{}, r.recording.Last.Tick+1)
}

// NoteCommand notes the order that the world has just applied or refused.
func (r *Recorder) NoteCommand(o sim.Order) error {
	set := r.world.Set()
	o.Building = fullID(set, defs.KindBuilding, o.Building)
	o.Event = fullID(set, defs.KindEvent, o.Event)
	o.Action = fullID(set, defs.KindAction, o.Action)
	return r.note(savefile.Commanded, o, r.recording.Last.Tick)
}

// Encode returns the file of what has been noted so far.
func (r *Recorder) Encode() ([]byte, error) { return r.recording.Encode() }

func (r *Recorder) note(kind savefile.StepKind, o sim.Order, tick int64) error {
	if r.err == nil && r.world.Ticks() != tick {
		r.err = fmt.Errorf("the recording ends at tick %d, since the next was not noted", r.recording.Last.Tick)
	}
	if r.err != nil {
		return r.err
	}
	step, i := savefile.Step{Kind: kind, Tick: tick, Order: savefile.Order(o)}, 0
	for _, sum := range r.world.Checksum().Parts() {
		step.Sums[i] = sum
		i++
	}
	r.err = r.recording.Add(&step)
	return r.err
}

// fullID spells out a bare name, which another mod could make ambiguous. One that
// does not name exactly one definition stays as it is.
func fullID(set *defs.Set, kind defs.Kind, name string) string {
	if name == "" || strings.Contains(name, ":") {
		return name
	}
	full, suffix := name, ":"+ident.Fold(name)
	for _, h := range set.Headers(kind) {
		if strings.HasSuffix(ident.Fold(h.ID), suffix) {
			if full != name {
				return name
			}
			full = h.ID
		}
	}
	return full
}
