package sim

import (
	"errors"

	"github.com/cadastre-sim/cadastre/internal/engine/ai"
)

// CopyFrom makes w a copy of from, in the memory that w already has, for trying something
// out. The copy plays exactly as from would: it takes the seed, the players, what is
// dormant, and a halt or the lack of one. It keeps its own Logger, Workers, Rules, OnChange,
// OnLog and Clock, and OnChange hears nothing of the copying.
//
// Both worlds must have been made with the same *defs.Set, and be between ticks. Views of w
// stay current, but slices that it gave out are void. From is only read, so several goroutines
// may copy one world at once while nothing else uses it.
func (w *World) CopyFrom(from *World) error {
	switch {
	case from == nil:
		return errors.New("sim: the world to copy is nil")
	case w.closed:
		return ErrClosed
	case w.busy || from.busy || w.reading() || from.reading():
		return ErrBusy
	case w.Set() != from.Set():
		return errors.New("sim: a copy needs two worlds that were made with the same *defs.Set")
	case w != from:
		w.kept.CopyFrom(from.kept)
		w.planner, w.observers = ai.New(w.engine), 0 // a panic in a hook leaves it counted
	}
	return nil
}
