package sim

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/persist"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// Snapshot is a world at one moment, by string ID. It never changes, and shares
// nothing that can with any world, so any goroutine may restore it.
type Snapshot snapshot.Sealed

// Snapshot copies the world, between ticks. One that a [Rule] or [Options.OnChange]
// takes is empty, and restoring it gives [ErrBusy].
func (w *World) Snapshot() *Snapshot {
	if w.busy {
		return (*Snapshot)(snapshot.Seal(nil, ErrBusy))
	}
	return (*Snapshot)(snapshot.Seal(w.kept.Capture(), nil))
}

// Report says how a snapshot differs from the definitions that it was restored with.
type Report struct {
	Dormant []Dormant
	Notes   []Note
}

// Dormant counts what a missing definition left behind. All of it is without
// effect, its timers stand still, it goes into every later snapshot, and it is
// alive again when a set that has the definition restores one. A construction or a
// choice that then finds its place taken is counted until the place is free.
type Dormant struct {
	Kind  defs.Kind `json:"kind"`
	ID    string    `json:"id"`
	Count int       `json:"count"`
}

// Note tells of a mod or definition that has changed since a snapshot.
type Note struct {
	// Message continues a sentence that starts with ID.
	ID      string `json:"id"`
	Message string `json:"message"`
	// Count is the number of records concerned.
	Count int `json:"count"`
}

// Restore makes a world that continues from s, under a set that may differ from the
// one that s was taken with. It runs the join events of the mods that the game has never had.
func Restore(set *defs.Set, s *Snapshot, opts Options) (*World, Report, error) {
	if set == nil {
		return nil, Report{}, errNoSet
	}
	saved, err := (*snapshot.Sealed)(s).Open()
	if err != nil {
		return nil, Report{}, err
	}
	kept, notes, err := persist.Create(set, saved, nil, opts.setup())
	if err != nil {
		return nil, Report{}, err
	}
	w, err := wrap(kept, opts)
	if err != nil {
		return nil, Report{}, err
	}
	if w.engine.Halt == nil && len(kept.Joining) > 0 {
		if systems.RunJoin(w.engine, kept.Joining); w.engine.Halt != nil {
			w.Close()
			return nil, Report{}, w.engine.Halt
		}
	}
	return w, Report{w.Dormant(), convert(notes, func(n persist.Note) Note { return Note(n) })}, nil
}

// Dormant lists what is dormant, by kind and then by ID.
func (w *World) Dormant() []Dormant {
	return convert(w.kept.Dormant(), func(d persist.Dormant) Dormant { return Dormant(d) })
}
