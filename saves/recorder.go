package saves

import (
	"fmt"
	"io"

	"github.com/cadastre-sim/cadastre/internal/save/atomicfile"
	"github.com/cadastre-sim/cadastre/internal/save/replay"
	"github.com/cadastre-sim/cadastre/sim"
)

// Recorder makes a recording for "cadastre replay": a world's start, its commands,
// and its checksum after every step. docs/replay.md gives the format.
//
// Tell it of every tick and command, straight after the call, whatever that
// returned. A note fails if a tick was missed or the recording is full. So do all
// later ones, and what came before can still be written. A note in the middle of a
// tick gives [sim.ErrBusy], and is not taken. A Recorder reads the world, so it
// belongs to the world's goroutine.
type Recorder struct{ recorder *replay.Recorder }

// NewRecorder starts a recording at the present state of w, between ticks. Release
// names the program and its version, so that a replay by another can warn.
func NewRecorder(w *sim.World, release string) (*Recorder, error) {
	recorder, err := replay.NewRecorder(w, release)
	if err != nil {
		return nil, err
	}
	return &Recorder{recorder}, nil
}

// NoteTick follows [sim.World.Tick]. It costs one checksum.
func (r *Recorder) NoteTick() error { return r.recorder.NoteTick() }

// NoteCommand follows [sim.World.Apply]. It costs one checksum.
func (r *Recorder) NoteCommand(o sim.Order) error { return r.recorder.NoteCommand(o) }

// WriteFile puts the recording so far at path, as safely as [WriteFile] does a save.
func (r *Recorder) WriteFile(path string) error {
	data, err := r.recorder.Encode()
	if err == nil {
		err = atomicfile.Write(path, data)
	}
	if err != nil {
		return fmt.Errorf("cannot record in %s: %w", path, err)
	}
	return nil
}

// Write writes the bytes that [Recorder.WriteFile] would put in a file.
func (r *Recorder) Write(out io.Writer) error {
	data, err := r.recorder.Encode()
	if err == nil {
		_, err = out.Write(data)
	}
	return err
}
