package persist

import (
	"maps"
	"slices"

	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// joined is the mods that have run their join events. Those that a snapshot was taken with
// all have, so it lists only those that have left.
type joined struct{}

var (
	_           = register(joined{})
	joinedField = snapshot.Declare(&snapshot.Field{
		Name: "joined", Form: snapshot.List, In: snapshot.InWorld, Noun: "joined mod", Key: 1, Repeats: true,
		Items: []*snapshot.Field{{Name: "id", Form: snapshot.Definition, Required: true}},
	})
)

func (joined) prepare(*restorer) {}

func (joined) restore(r *restorer) {
	met, list := map[string]bool{}, r.saved.Own(joinedField)
	for item := range list.All() {
		met[ident.Fold(r.saved.Names[list.Cell(item, 0)])] = true
	}
	for _, mod := range r.saved.Mods {
		met[ident.Fold(mod.ID)] = true
	}
	for _, mod := range r.Rules.Set.Mods {
		if !met[mod.ID] {
			r.Joining = append(r.Joining, mod.ID)
		}
		delete(met, mod.ID)
	}
	for _, id := range slices.Sorted(maps.Keys(met)) {
		r.left.Own(joinedField).Add(1, r.left.Name(id))
	}
}

func (joined) capture(c *capturer) { c.own(joinedField, func(*snapshot.Column) {}) }

// sum has nothing, so that a mod that came and went leaves the checksum as it was.
func (joined) sum(*World, *Sums) {}
