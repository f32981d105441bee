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

// recording records a served game. A recording is of one world under one set of rules,
// so there is a part for each. A nil recording records nothing.
type recording struct {
	path, release string
	log           zerolog.Logger
	world         *sim.World
	// recorder is nil if this part could not be started.
	recorder     *saves.Recorder
	steps, parts int
	failures     []error
}

func newRecording(path string, w *sim.World, log zerolog.Logger) (r *recording, err error) {
	if path == "" {
		return nil, nil
	}
	r = &recording{path: path, log: log, world: w}
	if r.release, err = release.Name(); err == nil {
		r.recorder, err = saves.NewRecorder(w, r.release)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot record in %s: %w", path, err)
	}
	return r, nil
}

func (r *recording) noteTick() { r.note((*saves.Recorder).NoteTick) }

func (r *recording) noteCommand(o sim.Order) {
	r.note(func(recorder *saves.Recorder) error { return recorder.NoteCommand(o) })
}

func (r *recording) note(step func(*saves.Recorder) error) {
	if r == nil || r.recorder == nil {
		return
	}
	r.steps++
	if err := step(r.recorder); err != nil {
		r.log.Warn().Err(err).Msg("the recording goes on in a new part")
		r.nextPart(r.world)
	}
}

// nextPart writes the part so far, if anything happened in it, and starts one with w.
func (r *recording) nextPart(w *sim.World) {
	if r == nil {
		return
	}
	if r.steps > 0 {
		r.write()
	}
	var err error
	r.world, r.steps = w, 0
	if r.recorder, err = saves.NewRecorder(w, r.release); err != nil {
		r.recorder = nil
		r.fail(fmt.Errorf("cannot record from tick %d: %w", w.Ticks(), err))
	}
}

// finish writes the last part, and returns every failure since the start.
func (r *recording) finish() error {
	if r == nil {
		return nil
	}
	if r.recorder != nil && (r.steps > 0 || r.parts == 0) {
		r.write()
	}
	return errors.Join(r.failures...)
}

// write puts the first part at the path, and each later one under a new name beside it.
func (r *recording) write() {
	path, err := r.path, error(nil)
	if r.parts++; r.parts == 1 {
		err = r.recorder.WriteFile(path)
	} else {
		extension := filepath.Ext(path)
		path, err = writeNew(strings.TrimSuffix(path, extension), extension, r.parts, r.recorder.WriteFile)
	}
	if err != nil {
		r.fail(fmt.Errorf("part %d of the recording is lost: %w", r.parts, err))
		return
	}
	r.log.Info().Str("file", path).Int("part", r.parts).Msg("recorded")
}

func (r *recording) fail(err error) {
	r.failures = append(r.failures, err)
	r.log.Error().Err(err).Msg("the recording failed")
}

// notes has a line for each failure.
func (r *recording) notes() (notes []string) {
	if r != nil {
		for _, err := range r.failures {
			notes = append(notes, err.Error())
		}
	}
	return notes
}
