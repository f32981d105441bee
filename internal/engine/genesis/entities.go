package genesis

import (
	"cmp"
	"fmt"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// entityTable is the place of a kind of entity in the snapshot, and its rows by folded ID.
type entityTable struct {
	index uint32
	rows  map[string]uint32
}

// addEntities gives a table to each kind that has some at the start.
func (b *builder) addEntities() error {
	b.entities = map[defs.Scope]entityTable{}
	for _, kind := range b.set.Entities.All() {
		if len(kind.Start) == 0 {
			continue
		}
		b.entities[kind.Scope] = entityTable{uint32(len(b.world.Scopes)), map[string]uint32{}}
		t := b.world.AddScope(kind.ID)
		for _, e := range kind.Start {
			owner, badOwner := b.holder(defs.ScopeCountry, e.Owner)
			location, badLocation := b.holder(defs.ScopeProvince, e.Location)
			if err := cmp.Or(badOwner, badLocation); err != nil {
				return fmt.Errorf("%s %q: %w", kind.ID, e.ID, err)
			}
			if kind.OwnedByLocation {
				owner.N = b.world.Provinces().Column(snapshot.Owner).Int(int(location.N))
			}
			t.Rows++
			b.entities[kind.Scope].rows[ident.Fold(e.ID)] = uint32(t.Rows)
			t.Column(snapshot.ID).SetText(t.Rows, e.ID)
			t.Column(snapshot.Name).SetText(t.Rows, cmp.Or(e.Name, e.ID))
			t.Column(snapshot.Owner).Set(t.Rows, owner.N)
			t.Column(snapshot.Location).Set(t.Rows, location.N)
			b.put(t.Column(snapshot.Modifiers), t.Rows, b.modifiers(e.Modifiers))
			b.put(t.Column(snapshot.Vars), t.Rows, b.vars(e.Vars))
			b.startWith(t, e.Has, e.Values)
		}
	}
	return nil
}

// holder finds one by its ID. For "" it returns the zero Value.
func (b *builder) holder(scope defs.Scope, id string) (snapshot.Value, error) {
	if id == "" {
		return snapshot.Value{}, nil
	}
	index, row := b.entities[scope].index, b.entities[scope].rows[ident.Fold(id)]
	switch scope {
	case defs.ScopeProvince:
		index, row = uint32(scope), b.position(id)
	case defs.ScopeCountry:
		index, row = uint32(scope), b.countries[ident.Fold(id)]
	}
	if row == 0 {
		return snapshot.Value{}, fmt.Errorf("%q is no %s", id, b.set.ScopeName(scope))
	}
	return snapshot.Value{Form: snapshot.Holder, Of: index, N: int64(row)}, nil
}
