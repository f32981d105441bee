package sim

import "github.com/cadastre-sim/cadastre/internal/engine/systems"

// ShareEverything makes a world use its threads however little there is to do.
func (w *World) ShareEverything(workers int) { systems.Hire(w.engine, workers, 0) }

// WorkDone returns how much of its limit of work the latest tick used.
func (w *World) WorkDone() int64 { return systems.WorkDone(w.engine) }
