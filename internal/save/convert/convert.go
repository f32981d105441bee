// Package convert goes between the worlds and snapshots of package sim, which users
// cannot look inside, and those of package snapshot.
package convert

import (
	"github.com/cadastre-sim/cadastre/internal/lang/annex"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
	"github.com/cadastre-sim/cadastre/sim"
)

// FromWorld copies w. In the middle of a tick or a command, the error is [sim.ErrBusy].
func FromWorld(w *sim.World) (*snapshot.World, error) { return FromSim(w.Snapshot()) }

// FromSim returns what s holds, or the error that restoring it would give.
func FromSim(s *sim.Snapshot) (*snapshot.World, error) { return (*snapshot.Sealed)(s).Open() }

// ToSim wraps a valid snapshot for [sim.Restore].
func ToSim(s *snapshot.World) *sim.Snapshot { return (*sim.Snapshot)(snapshot.Seal(s, nil)) }

// Busy returns [sim.ErrBusy] if FromWorld would, without the cost of a copy.
func Busy(w *sim.World) error {
	if annex.As[interface{ Busy() bool }](w).Busy() {
		return sim.ErrBusy
	}
	return nil
}
