package decode

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/compose"
	"github.com/cadastre-sim/cadastre/internal/load/shape"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// valueType is what a var or a field holds.
type valueType struct {
	of    defs.Type
	keyed bool
	key   defs.Type
}

var anyType = Codec[defs.Type]{
	Shape: &shape.Shape{Form: shape.Text, Caseless: true},
	Read: func(l *Load, v *tree.Value) (defs.Type, bool) {
		if !l.Expect(v, "the name of a type", tree.String) {
			return defs.Type{}, false
		}
		t, err := l.Names.ParseType(v.File.Mod, v.Text)
		if err != nil {
			l.Unresolved(v.Within(0, len(v.Text)), err)
		}
		return t, err == nil
	},
	show: func(l *Load, t defs.Type) JSONValue { return typeName(l, t) },
}

var keyType = anyType.Then(func(l *Load, v *tree.Value, t defs.Type) (defs.Type, bool) {
	ok := t.Form == defs.TypeHolder || t.Form == defs.TypeDefinition
	if !ok {
		l.Errorf(v.Span, "key must be a type of holder or a kind of definition, such as country or good, not %s", typeName(l, t))
	}
	return t, ok
})

func typeName(l *Load, t defs.Type) string {
	switch t.Form {
	case defs.TypeBoolean:
		return "boolean"
	case defs.TypeHolder:
		return l.scopeName(t.Scope)
	case defs.TypeDefinition:
		return string(t.Kind)
	default:
		return "number"
	}
}

// anyConstant is the shape of a value whose type is declared elsewhere.
var anyConstant = &shape.Shape{Form: shape.Constant}

// settleType finds the type of a var or a field. One that is in doubt marks d as broken.
func settleType(l *Load, d *compose.Definition) valueType {
	var t valueType
	typed, keyed := true, true
	if written := d.Table.Get("type"); written != nil {
		t.of, typed = anyType.Read(l, written)
	}
	if written := d.Table.Get("key"); written != nil {
		t.key, keyed = keyType.Read(l, written)
		t.keyed = keyed
	}
	d.Broken = d.Broken || !typed || !keyed || d.Table.Incomplete && d.TypeInDoubt
	switch d.Value.Shape = anyConstant; t.of.Form {
	case defs.TypeNumber:
		d.Value.Shape = anyNumber.Shape
	case defs.TypeDefinition:
		d.Value.Shape = &shape.Shape{Form: shape.Reference, Kind: t.of.Kind}
	default:
	}
	if t.keyed {
		d.Value.Shape = &shape.Shape{Form: shape.Keyed, Kind: t.key.Kind, Item: d.Value.Shape}
	}
	l.types[d] = t
	l.Names.Add(d.Entry)
	return t
}

// readValue reads a constant. None is written "", or "none" if nothing has that name.
func readValue(l *Load, v *tree.Value, t defs.Type) (value defs.Value, ok bool) {
	switch {
	case t.Form == defs.TypeNumber:
		value.Number, ok = anyNumber.Read(l, v)
	case v.Prior != nil:
		l.Errorf(v.Span, "a patch adds to or multiplies a number, but %s has the type %s; use set", v.Key, typeName(l, t))
	case t.Form == defs.TypeBoolean:
		value.Bool, ok = Flag.Read(l, v)
	case t.Form == defs.TypeHolder && !l.Expect(v, "the ID of "+article(typeName(l, t)), tree.String, tree.Number):
	case t.Form == defs.TypeDefinition && !l.Expect(v, "the name of "+article(typeName(l, t)), tree.String):
	case v.Text == "":
		ok = true
	default:
		value, err := named(l, v.File.Mod, v.Text, t)
		if ok = err == nil || ident.Fold(v.Text) == "none"; !ok {
			l.Unresolved(v.Within(0, len(v.Text)), err)
		}
		return value, ok
	}
	return value, ok
}

// named returns the holder or the definition that the mod from means by a name.
func named(l *Load, from, name string, t defs.Type) (defs.Value, error) {
	if t.Form == defs.TypeHolder {
		id, err := l.holders(t.Scope).find(name)
		return defs.Value{Holder: id}, err
	}
	entry, err := l.Names.Resolve(from, name, t.Kind)
	return defs.Value{Definition: defs.DefID(entry.Number)}, err
}

func showValue(l *Load, value defs.Value, t defs.Type) JSONValue {
	switch t.Form {
	case defs.TypeNumber:
		return value.Number
	case defs.TypeBoolean:
		return value.Bool
	default:
		return showName(l, value, t)
	}
}

func showName(l *Load, value defs.Value, t defs.Type) string {
	if value.Definition != 0 {
		return l.Definition(t.Kind, uint16(value.Definition)).ID()
	}
	return value.Holder
}

// entry is what is written for a var or a field, or for one key of it.
type entry struct {
	key, value defs.Value
	at         *tree.Value
}

// readEntries returns the entries of v in the order of their keys.
func readEntries(l *Load, v *tree.Value, t valueType) (entries []entry) {
	if !t.keyed {
		if value, ok := readValue(l, v, t.of); ok {
			entries = append(entries, entry{value: value, at: v})
		}
		return entries
	}
	if !l.Expect(v, "a table with a value for each "+typeName(l, t.key), tree.Table) {
		return nil
	}
	for _, item := range v.Items {
		key, err := named(l, item.KeySpan.File.Mod, item.Key, t.key)
		if err != nil {
			l.Unresolved(item.KeySpan, err)
		}
		if value, ok := readValue(l, item, t.of); ok && err == nil {
			entries = append(entries, entry{key, value, item})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.key.Definition, b.key.Definition), strings.Compare(ident.Fold(a.key.Holder), ident.Fold(b.key.Holder)))
	})
	return entries
}
