package sim

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// Item is a definition that is held in levels: one of a declared kind with a scope, or
// with [defs.KindBuilding], a building.
type Item struct {
	Kind defs.Kind
	ID   defs.DefID
}

// item returns the engine's item, and whether there is one.
func (w *World) item(x Item) (state.Item, bool) {
	kind, held := w.engine.Rules.KindNamed(x.Kind)
	return state.Item{Kind: kind, ID: defs.BuildingID(x.ID)}, held && defined(x.ID, len(w.engine.Rules.Kinds[kind].Items)-1)
}

// HeldView reads who has what of one kind that is held. That of any other kind is empty.
type HeldView struct {
	world *World
	kind  uint16
	held  *state.Held
}

// Held returns a view that is always current.
func (w *World) Held(kind defs.Kind) HeldView {
	if index, held := w.engine.Rules.KindNamed(kind); held {
		return HeldView{w, index, &w.engine.Held[index]}
	}
	return HeldView{}
}

// Has reports whether a holder has id.
func (v HeldView) Has(h Holder, id defs.DefID) bool { return v.Level(h, id) > 0 }

// Level returns the level at which a holder has id, or 0.
func (v HeldView) Level(h Holder, id defs.DefID) int {
	if v.held == nil {
		return 0
	}
	return int(v.world.engine.Level(v.world.row(v.held.Scope, h), state.Item{Kind: v.kind, ID: defs.BuildingID(id)}))
}

// Get returns what a holder has, in ascending order. The slice is good until the world
// next changes; do not write to it.
func (v HeldView) Get(h Holder) []defs.DefID {
	if v.held == nil {
		return nil
	}
	return state.CastIDs[defs.DefID](v.held.Get(v.world.row(v.held.Scope, h)))
}

// Count returns the number of holders that have id.
func (v HeldView) Count(id defs.DefID) int {
	if v.held == nil {
		return 0
	}
	return v.held.Count(defs.BuildingID(id))
}

// AppendFilter appends the holders that have id, in the order in which they were made. It
// allocates only to extend the list.
func (v HeldView) AppendFilter(holders []Holder, id defs.DefID) []Holder {
	if v.held == nil {
		return holders
	}
	return v.world.appendHolders(holders, rules.Holding{Class: rules.Items, Scope: v.held.Scope, Kind: v.kind, ID: uint16(id)})
}

func (w *World) appendHolders(holders []Holder, x rules.Holding) []Holder {
	f := w.engine.Frame
	start := len(f.Lists)
	f.Lists = w.engine.AppendHolders(f.Lists, x)
	for _, row := range f.Lists[start:] {
		holders = append(holders, w.holderAt(x.Scope, row))
	}
	f.Lists = f.Lists[:start]
	return holders
}

// Ordered returns what a holder is working on, and the day on which it is due, or 0.
func (v HeldView) Ordered(h Holder) (defs.DefID, defs.Date) {
	if v.held == nil {
		return 0, 0
	}
	id, due := v.world.engine.Ordered(v.kind, v.world.row(v.held.Scope, h))
	return defs.DefID(id), due
}
