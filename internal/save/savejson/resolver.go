package savejson

import (
	"fmt"
	"maps"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// reference names a holder or a scope, at an offset in the text.
type reference struct {
	id string
	at int
}

// link is a cell that names a holder. It names the scope too if its field does not.
type link struct {
	column        *snapshot.Column
	row           int
	scope, holder reference
}

// resolve turns the links into rows, and checks the world.
func (r *reader) resolve() error {
	w := r.world
	scopes, rows := map[string]uint32{}, make([]map[string]int64, len(w.Scopes))
	for i, s := range w.Scopes {
		scopes[s.ID], rows[i] = uint32(i), map[string]int64{}
		ids := s.Column(snapshot.ID)
		for row := 1; row <= s.Rows && ids != nil; row++ {
			if rows[i][ident.Fold(ids.Text(row))] = int64(row); len(rows[i]) < row {
				return r.errorf("impossible contents: %s %q is listed twice", s.ID, ids.Text(row))
			}
		}
	}
	for _, l := range r.links {
		v, known := snapshot.Value{Form: snapshot.Holder, Of: uint32(l.column.Scope)}, true
		if l.column.Form != snapshot.Holder {
			v.Of, known = scopes[l.scope.id]
		}
		switch id := l.holder.id; {
		case !known:
			return r.errorAt(l.scope.at, fmt.Errorf(`the scope is %.40q, not "province", "country", "world" or one of the "entities"`, l.scope.id))
		case v.Of == uint32(defs.ScopeWorld) && id != "":
			return r.errorAt(l.holder.at, fmt.Errorf(`the scope %q takes no "holder"`, l.scope.id))
		case v.Of == uint32(defs.ScopeWorld):
			v.N = 1
		case id == "" && l.column.Form == snapshot.Anyone:
			return r.errorAt(l.scope.at, fmt.Errorf(`the scope %q needs a "holder"`, l.scope.id))
		case id != "" || l.column.Form == snapshot.Holder && l.column.Required:
			if v.N = rows[v.Of][ident.Fold(id)]; v.N == 0 {
				hint := suggest.Hint(id, slices.Values(slices.Sorted(maps.Keys(rows[v.Of]))))
				return r.errorAt(l.holder.at, fmt.Errorf("no %s named %.80q%s", w.Scopes[v.Of].ID, id, hint))
			}
		}
		l.column.SetValue(l.row, v)
	}
	neighbors := w.Provinces().Column(snapshot.Neighbors)
	for p := range w.Provinces().All() {
		slices.Sort(neighbors.Ints(p))
	}
	if err := w.Validate(); err != nil {
		return r.errorf("impossible contents: %w", err)
	}
	return nil
}
