package sim

import (
	"reflect"

	"github.com/cadastre-sim/cadastre/internal/engine/systems"
)

// ShareEverything makes a world use its threads however little there is to do.
func (w *World) ShareEverything(workers int) { systems.StartWorkers(w.engine, workers, 0) }

// LeaveWork leaves the running tick that much of its limit of work.
func (w *World) LeaveWork(left int64) { w.engine.Frame.Fuel = left }

// WorkDone returns how much of its limit of work the latest tick used.
func (w *World) WorkDone() int64 { return w.engine.TickFuel() - w.engine.Frame.Fuel }

// RememberNothing makes a world weigh every bonus afresh on each read.
func (w *World) RememberNothing() { w.engine.Writes = nil }

// SharesWith returns the type of some memory that two worlds' engines share, or nil.
func (w *World) SharesWith(other *World) reflect.Type { return systems.Overlap(w.engine, other.engine) }

// UseClosures makes a world with one worker run no batch.
func (w *World) UseClosures() { systems.StopBatches(w.engine) }

// Sweeps returns how many events have statements that run in batches.
func (w *World) Sweeps() (n int) {
	for i := range w.engine.Rules.Events {
		if w.engine.Rules.Events[i].Sweep.Batched != nil {
			n++
		}
	}
	return n
}
