package server

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/rs/zerolog"

	"github.com/cadastre-sim/cadastre/internal/tools/release"
	"github.com/cadastre-sim/cadastre/saves"
	"github.com/cadastre-sim/cadastre/sim"
)

// tape records a served game. A recording is of one world under one set of rules,
// so there is a part for each. A nil tape records nothing.
type tape struct {
	path, release string
	log           zerolog.Logger
	world         *sim.World
	// recorder is nil if this part could not be started.
	recorder     *saves.Recorder
	steps, parts int
	failures     []error
}

func newTape(path string, w *sim.World, log zerolog.Logger) (t *tape, err error) {
	if path == "" {
		return nil, nil
	}
	t = &tape{path: path, log: log, world: w}
	if t.release, err = release.Name(); err == nil {
		t.recorder, err = saves.NewRecorder(w, t.release)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot record in %s: %w", path, err)
	}
	return t, nil
}

func (t *tape) noteTick() { t.note((*saves.Recorder).NoteTick) }

func (t *tape) noteCommand(o sim.Order) {
	t.note(func(r *saves.Recorder) error { return r.NoteCommand(o) })
}

func (t *tape) note(step func(*saves.Recorder) error) {
	if t == nil || t.recorder == nil {
		return
	}
	t.steps++
	if err := step(t.recorder); err != nil {
		t.log.Warn().Err(err).Msg("the recording goes on in a new part")
		t.cut(t.world)
	}
}

// cut writes the part so far, if anything happened in it, and starts one with w.
func (t *tape) cut(w *sim.World) {
	if t == nil {
		return
	}
	if t.steps > 0 {
		t.write()
	}
	var err error
	t.world, t.steps = w, 0
	if t.recorder, err = saves.NewRecorder(w, t.release); err != nil {
		t.recorder = nil
		t.fail(fmt.Errorf("cannot record from tick %d: %w", w.Ticks(), err))
	}
}

// finish writes the last part, and returns every failure since the start.
func (t *tape) finish() error {
	if t == nil {
		return nil
	}
	if t.recorder != nil && (t.steps > 0 || t.parts == 0) {
		t.write()
	}
	return errors.Join(t.failures...)
}

// write puts the first part at the path, and each later one under a new name beside it.
func (t *tape) write() {
	path, err := t.path, error(nil)
	if t.parts++; t.parts == 1 {
		err = t.recorder.WriteFile(path)
	} else {
		extension := filepath.Ext(path)
		path, err = writeNew(strings.TrimSuffix(path, extension), extension, t.parts, t.recorder.WriteFile)
	}
	if err != nil {
		t.fail(fmt.Errorf("part %d of the recording is lost: %w", t.parts, err))
		return
	}
	t.log.Info().Str("file", path).Int("part", t.parts).Msg("recorded")
}

func (t *tape) fail(err error) {
	t.failures = append(t.failures, err)
	t.log.Error().Err(err).Msg("the recording failed")
}

// notes has a line for each failure.
func (t *tape) notes() (notes []string) {
	if t != nil {
		for _, err := range t.failures {
			notes = append(notes, err.Error())
		}
	}
	return notes
}
