package genesis

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// starting is the typed and keyed variables of one holder.
type starting struct {
	scope  *snapshot.Scope
	row    int
	values []defs.StartValue
}

// startWith gives a scope's last row what it has of declared kinds, and notes its values.
func (b *builder) startWith(t *snapshot.Scope, has []defs.Holding, values []defs.StartValue) {
	if len(values) > 0 {
		b.starts = append(b.starts, starting{t, t.Rows, values})
	}
	if len(has) == 0 {
		return
	}
	id := func(h defs.Holding) string { return b.definition(h.Kind, h.ID) }
	for _, h := range slices.SortedFunc(slices.Values(has), func(x, y defs.Holding) int { return cmp.Compare(id(x), id(y)) }) {
		if h.Level > 0 {
			t.Column(snapshot.Has).Add(t.Rows, b.world.Name(id(h)), int64(h.Level), b.world.Name(string(h.Kind)))
		}
	}
}

// definition returns a string ID, or "" for none.
func (b *builder) definition(kind defs.Kind, id defs.DefID) string {
	if id == 0 {
		return ""
	}
	if b.headers[kind] == nil {
		b.headers[kind] = b.set.Headers(kind)
	}
	return b.headers[kind][id-1].ID
}

// addValues gives no days, so that a timed variable starts with all of its own.
func (b *builder) addValues() error {
	for _, s := range b.starts {
		list := s.scope.Column(snapshot.Values)
		for _, v := range s.values {
			variable := b.set.Vars.Get(v.Var)
			v.Value.Number = min(max(v.Value.Number, variable.Min), variable.Max)
			value, err := b.value(variable.Type, v.Value)
			var key snapshot.Value
			if variable.Keyed && err == nil {
				key, err = b.value(variable.Key, v.Key)
			}
			if err != nil {
				return fmt.Errorf("%s %q: its variable %s: %w", s.scope.ID, s.scope.Column(snapshot.ID).Text(s.row), variable.ID, err)
			}
			if value.Form != 0 && (!variable.Keyed || key.N != 0) {
				item := list.Add(s.row, b.world.Name(variable.ID))
				list.Column(snapshot.Key).SetValue(item, key)
				list.Column(snapshot.Typed).SetValue(item, value)
			}
		}
	}
	return nil
}

func (b *builder) value(typ defs.Type, v defs.Value) (snapshot.Value, error) {
	switch typ.Form {
	case defs.TypeNumber:
		return snapshot.Value{Form: snapshot.Number, N: int64(v.Number)}, nil
	case defs.TypeBoolean:
		return snapshot.Value{Form: snapshot.Flag, N: snapshot.Bit(v.Bool)}, nil
	case defs.TypeDefinition:
		return snapshot.Value{Form: snapshot.Definition, Of: uint32(b.world.Name(string(typ.Kind))), N: b.world.Name(b.definition(typ.Kind, v.Definition))}, nil
	}
	return b.holder(typ.Scope, v.Holder)
}
