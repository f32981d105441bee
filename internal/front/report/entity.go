package report

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/sim"
)

// EntityListing is an entity as a list shows it.
type EntityListing struct {
	// ID has its kind too, as in "march:army/1".
	ID   string `json:"id"`
	Name string `json:"name"`
	// Each of these is nil if it has none.
	Owner       *string `json:"owner"`
	Location    *string `json:"location"`
	Destination *string `json:"destination"`
}

// Entity is an entity with all that it holds.
type Entity struct {
	EntityListing
	// Route has the provinces that it has yet to enter, and Due the day of the first.
	Route []string   `json:"route"`
	Due   *defs.Date `json:"due,omitempty"`
	// Arrives is the day on which it will end its route.
	Arrives *defs.Date `json:"arrives,omitempty"`
	Condition
}

// EntityListingOf describes the entity x of w in brief.
func EntityListingOf(w *sim.World, x sim.Entity) EntityListing {
	now := w.Entity(x)
	orNil := func(id string) *string {
		if id == "" {
			return nil
		}
		return &id
	}
	return EntityListing{
		w.EntityID(x), NameOf(w, sim.Holder{Entity: x}),
		orNil(w.Country(now.Owner).ID), orNil(w.Province(now.Location).ID), orNil(w.Province(now.Destination).ID),
	}
}

// EntityOf describes the entity x of w.
func EntityOf(w *sim.World, x sim.Entity) Entity {
	r := Entity{EntityListingOf(w, x), ProvinceIDs(w, w.AppendRoute(nil, x)), nil, nil, ConditionOf(w, sim.Holder{Entity: x})}
	if now := w.Entity(x); now.Next != 0 {
		r.Due = &now.Due
	}
	if arrives, moving := w.Arrival(x); moving {
		r.Arrives = &arrives
	}
	return r
}

// countEntities counts by kind those in a province, those of a country, or all.
func countEntities(w *sim.World, of sim.Holder) map[string]int {
	counts := map[string]int{}
	for id, kind := range w.Set().Entities.All() {
		if counts[kind.ID] = w.EntityCount(id); of != (sim.Holder{}) {
			counts[kind.ID] = len(w.AppendEntities(nil, id, of))
		}
	}
	return counts
}
