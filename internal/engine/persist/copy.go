package persist

import "github.com/cadastre-sim/cadastre/internal/engine/systems"

// CopyFrom makes w hold what from does. They share all but the engine, since nothing
// else changes after [Create].
func (w *World) CopyFrom(from *World) {
	engine := w.Engine
	systems.Copy(engine, from.Engine)
	*w = *from
	w.Engine = engine
}
