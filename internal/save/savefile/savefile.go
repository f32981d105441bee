// Package savefile turns a snapshot into the bytes of a save, and back.
// docs/saves.md describes the format.
//
// A file is an envelope (envelope.go) around compressed sections (layout.go, tables.go),
// which are made of cells (cells.go) of numbers and strings (coder.go). A recording
// (recording.go, docs/replay.md) has the same envelope and the same numbers.
package savefile

import (
	"fmt"
	"io"

	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// Encode returns the save of w. It refuses a world that Decode would refuse.
func Encode(w *snapshot.World) ([]byte, error) {
	if err := w.Validate(); err != nil {
		return nil, fmt.Errorf("the world has impossible contents: %w", err)
	}
	body, err := encodeBody(w, maxMemory)
	if err != nil {
		return nil, err
	}
	return saveEnvelope.seal(body)
}

// Decode reads one save, which must be all that r holds. The world that it returns
// has passed [snapshot.World.Validate].
func Decode(r io.Reader) (*snapshot.World, error) {
	body, err := saveEnvelope.unseal(r)
	if err != nil {
		return nil, err
	}
	w, err := decodeBody(body, maxMemory)
	if err != nil {
		return nil, err
	}
	if err := w.Validate(); err != nil {
		return nil, fmt.Errorf("the save has impossible contents: %w", err)
	}
	return w, nil
}
