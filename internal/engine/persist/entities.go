package persist

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// entities are what only those holders have: a location, an order, and a count of spawns.
type entities struct{}

var _ = register(entities{})

func (entities) prepare(r *restorer) {
	for scope := range r.columns(snapshot.Location) {
		r.Tables[scope].Location = cells(r, scope, snapshot.Location, as[state.Row])
	}
	dormant := map[string]bool{}
	for index, s := range r.saved.Scopes {
		_, live := r.liveAs[uint32(index)]
		dormant[ident.Fold(s.ID)] = !live
	}
	r.each(snapshot.Spawned, func(e entry) bool {
		number := r.numbering(defs.KindEntity).peek(e.cell(0))
		if number == 0 || dormant[ident.Fold(r.saved.Names[e.cell(0)])] {
			return false
		}
		t := &r.Tables[defs.ScopeWorld+defs.Scope(number)]
		t.Made = max(t.Made, uint64(e.cell(1)))
		return true
	})
}

func (entities) restore(*restorer) {}

// orphan is an entity whose needed target was destroyed while the reference was dormant.
type orphan struct {
	scope defs.Scope
	ref   state.Ref
}

func (r *restorer) destroyOrphans() {
	for _, o := range r.orphans {
		r.note(r.Rules.Scopes[o.scope].Name, "is destroyed, since an entity that it needs was destroyed while it was dormant")
		if r.Tables[o.scope].Alive(o.ref) {
			systems.Destroy(r.Engine, o.scope, o.ref.Row())
		}
	}
}

func (entities) capture(c *capturer) {
	for scope := range c.scopes(snapshot.Location) {
		putCells(c, scope, snapshot.Location, c.Tables[scope].Location)
	}
	c.own(snapshot.Spawned, func(list *snapshot.Column) {
		for scope := range c.Tables {
			if made := c.Tables[scope].Made; made > 0 {
				list.Add(1, c.out.Name(c.Rules.Scopes[scope].Name), int64(made))
			}
		}
	})
}

func (entities) sum(w *World, sums *Sums) {
	countries, provinces := w.Tables[defs.ScopeCountry].Hash, w.Tables[defs.ScopeProvince].Hash
	for scope := range w.Tables {
		t := &w.Tables[scope]
		if !t.Mortal() || t.Len() == 0 && t.Made == 0 {
			continue
		}
		// The order in which they were made decides what happens, so it counts here.
		sum := luck.Mix(w.Rules.Scopes[scope].Entity.Hash, t.Made)
		for _, h := range t.All() {
			sum = luck.Mix(sum, record(t.Hash[h], countries[t.Owner[h]], provinces[t.Location[h]]))
		}
		sums[entitiesPart] += sum
	}
}
