// Package replay records a game, and plays a recording again to find the first
// point at which the two differ. Package savefile has the format.
package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/save/convert"
	"github.com/cadastre-sim/cadastre/internal/save/savefile"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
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
	start, err := convert.FromWorld(w)
	if err != nil {
		return nil, err
	}
	origin := savefile.Origin{Release: release, Mods: snapshot.ModsOf(w.Set()), Hash: w.Set().Hash, Start: start}
	for name := range w.Checksum().Parts() {
		origin.Parts = append(origin.Parts, name)
	}
	recording, err := savefile.NewRecording(origin)
	if err != nil {
		return nil, err
	}
	r := &Recorder{world: w, recording: recording}
	return r, r.note(savefile.Started, verbs.Order{}, w.Ticks())
}

// NoteTick notes the tick that the world has just played.
func (r *Recorder) NoteTick() error {
	if err := convert.Busy(r.world); err != nil {
		return err
	}
	if r.world.Ticks() == r.recording.Last.Tick {
		// A world that had halted before plays no day.
		return r.err
	}
	return r.note(savefile.Ticked, verbs.Order{}, r.recording.Last.Tick+1)
}

// NoteCommand notes the order that the world has just applied or refused.
func (r *Recorder) NoteCommand(o sim.Order) error {
	if err := convert.Busy(r.world); err != nil {
		return err
	}
	return r.note(savefile.Commanded, inFull(r.world.Set(), verbs.Order(o)), r.recording.Last.Tick)
}

// inFull spells out bare names, which another mod could make ambiguous. One that does
// not name exactly one definition stays as it is.
func inFull(set *defs.Set, o verbs.Order) verbs.Order {
	spell := func(name string, kind defs.Kind) string {
		if name != "" && kind != "" && !strings.Contains(name, ":") {
			kinds := []defs.Kind{kind}
			if kind == defs.KindBuilding {
				kinds = append(kinds, dialect.AnyHeld)
			}
			if found, err := dialect.NamesOf(set).Resolve("", name, kinds...); err == nil {
				return found.ID()
			}
		}
		return name
	}
	for _, field := range verbs.Fields {
		*field.In(&o) = spell(*field.In(&o), field.Kind)
	}
	if kind, id, ok := strings.Cut(o.Entity, "/"); ok {
		o.Entity = spell(kind, defs.KindEntity) + "/" + id
	}
	args, err := o.Args.Values()
	if err != nil || len(args) == 0 {
		return o
	}
	action, _ := set.Actions.Lookup(o.Action)
	event, _ := set.Events.Lookup(o.Event)
	for _, param := range slices.Concat(set.Actions.Get(action).Params, set.Events.Get(event).Params) {
		if value, given := args[param.Name]; given {
			args[param.Name] = spell(value, param.Type.Kind)
		}
	}
	o.Args = verbs.ArgsOf(args)
	return o
}

// Encode returns the file of what has been noted so far.
func (r *Recorder) Encode() ([]byte, error) { return r.recording.Encode() }

func (r *Recorder) note(kind savefile.StepKind, o verbs.Order, tick int64) error {
	if r.err == nil && r.world.Ticks() != tick {
		r.err = fmt.Errorf("the recording ends at tick %d, since the next was not noted", r.recording.Last.Tick)
	}
	if r.err != nil {
		return r.err
	}
	step, i := savefile.Step{Kind: kind, Tick: tick, Order: o}, 0
	for _, sum := range r.world.Checksum().Parts() {
		step.Sums[i] = sum
		i++
	}
	r.err = r.recording.Add(&step)
	return r.err
}
