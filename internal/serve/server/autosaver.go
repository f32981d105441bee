package server

import (
	"cmp"
	"fmt"

	"github.com/rs/zerolog"

	"github.com/cadastre-sim/cadastre/sim"
)

// autosaver runs [Config.Autosave], and keeps its first failure.
type autosaver struct {
	save    func(*sim.World) error
	failure error
}

func (a *autosaver) noteTick(w *sim.World, log zerolog.Logger) {
	if a.save == nil {
		return
	}
	if err := a.save(w); err != nil {
		log.Warn().Str("problem", err.Error()).Msg("an autosave failed")
		a.failure = cmp.Or(a.failure, fmt.Errorf("an autosave failed: %w", err))
	}
}

func (a *autosaver) notes() []string {
	if a.failure == nil {
		return nil
	}
	return []string{a.failure.Error()}
}
