// Package persist makes a world from a snapshot, and a snapshot or a checksum from a world.
//
// Each piece of state has one file here, with a type that is a [piece]. What a piece
// cannot restore, for want of a definition, stays in a snapshot of its own: that is
// the dormant state, which every capture carries along.
package persist

import (
	"errors"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// World is a running world, and what lies dormant beside it. Only the engine may change
// after [Create], since copies share the rest.
type World struct {
	*systems.Engine
	// left has the saved records that no definition took, in the rows that they were saved in.
	left *snapshot.World
	// savedAs has, by scope, its table in left, or nil. liveAs is the inverse, and lacks the dormant kinds.
	savedAs []*savedScope
	liveAs  map[uint32]defs.Scope
	// Joining lists the loaded mods that the snapshot had never met, in load order.
	Joining []string
	// remarks has what more must be known of some of them.
	remarks map[leftItem]remark
	// bordersSum is worked out once, since borders never change.
	bordersSum uint64
}

// piece is one piece of state.
type piece interface {
	// prepare fills what the engine must have before it allocates, and counts what pools must hold.
	prepare(*restorer)
	restore(*restorer)
	capture(*capturer)
	// sum adds one hash for each record, made from string IDs, so that no numbering,
	// order in a pool or capacity has any part in it.
	sum(*World, *Sums)
}

var pieces []piece

// register adds a piece. None may rely on running before another.
//
//nolint:unparam // the result lets a file register its piece in a declaration
func register(p piece) piece {
	pieces = append(pieces, p)
	return p
}

// Create makes the world that a valid snapshot describes, and draws buildings for
// the unbuilt provinces. The world shares nothing that can change with the snapshot.
func Create(set *defs.Set, s *snapshot.World, unbuilt []uint32, setup systems.Setup) (*World, []Note, error) {
	e := systems.Start(set, setup)
	e.Seed, e.Date, e.Tick = s.Seed, s.Date, s.Tick
	r := newRestorer(&World{Engine: e, left: s.Blank(), remarks: map[leftItem]remark{}}, s)
	r.compareMods(s.Mods, set.Mods)
	if err := r.makeTables(); err != nil {
		return nil, nil, err
	}
	for _, p := range pieces {
		p.prepare(r)
	}
	for _, p := range unbuilt {
		count, _ := systems.PlannedBuildings(e, state.Row(p))
		r.needs[systems.KindPoolName(e, 0)] += count
	}
	if err := systems.Allocate(e, r.needs); err != nil {
		return nil, nil, err
	}
	for _, good := range r.goods {
		systems.UseGood(e, good)
	}
	for _, p := range pieces {
		p.restore(r)
	}
	r.destroyOrphans()
	for _, p := range unbuilt {
		systems.DrawBuildings(e, state.Row(p))
	}
	if s.Halted != "" {
		e.Halt = errors.New(s.Halted)
	}
	systems.Finish(e)
	return r.World, r.notes(), nil
}

// Capture copies the world into a snapshot. Dormant records follow the live ones, but
// for delayed events, which all stay in the order in which they were fired.
func (w *World) Capture() *snapshot.World {
	s := w.left.Blank()
	s.Date, s.Tick, s.Mods, s.Halted = w.Date, w.Tick, snapshot.ModsOf(w.Rules.Set), ""
	if w.Halt != nil {
		s.Halted = w.Halt.Error()
	}
	c := &capturer{World: w, out: s}
	c.makeTables()
	for _, p := range pieces {
		p.capture(c)
	}
	c.carryKinds()
	return s
}
