package decode

import (
	"cmp"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/compose"
	"github.com/cadastre-sim/cadastre/internal/load/shape"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

var fieldFields = NewRecord("a field",
	Key("type", anyType, func(f *defs.Field) *defs.Type { return &f.Type }),
	rare("key", keyType, func(f *defs.Field) *defs.Type { return &f.Key }),
	dependent("default", anyConstant, func(l *Load, v *tree.Value, f *defs.Field) {
		if !l.Rule.broken {
			f.Default, _ = readValue(l, v, f.Type)
		}
	}, func(l *Load, f *defs.Field) JSONValue { return showValue(l, f.Default, f.Type) }).otherwise("0"),
).Checked(func(l *Load, _ *tree.Value, f *defs.Field) {
	f.Of, f.Keyed = l.Rule.of.Of, f.Key != defs.Type{}
})

// settleField finds a field's type, and the default that patches of its values start from.
func settleField(l *Load, d *compose.Definition) {
	t := settleType(l, d)
	if d.Number != 0 {
		l.Names.DescribeField(d.Entry, defs.Field{Of: d.Of, Type: t.of, Keyed: t.keyed, Key: t.key})
	}
	if d.Broken || t.of.Form != defs.TypeNumber {
		return
	}
	d.Value.Fallback = "0"
	if written := d.Table.Get("default"); written != nil {
		l.Rule = Rule{id: d.ID()}
		n, _ := anyNumber.Read(l, written)
		d.Value.Fallback = n.String()
	}
}

// fieldValues reads the key fields of a definition of a kind.
func fieldValues(kind defs.Kind) Codec[[]defs.FieldValue] {
	s := &shape.Shape{Form: shape.Keyed, Kind: defs.KindField, Of: kind}
	read := func(l *Load, v *tree.Value) (list []defs.FieldValue, ok bool) {
		if !l.Expect(v, "a table such as { name = 1 }", tree.Table) {
			return nil, false
		}
		for _, item := range v.Items {
			if field, known := l.ResolveKey(s, item.KeySpan, item.Key); known {
				for _, e := range readEntries(l, item, l.types[l.Definition(field.Kind, field.Number)]) {
					list = append(list, defs.FieldValue{Field: defs.FieldID(field.Number), Key: e.key, Value: e.value})
				}
			}
		}
		slices.SortStableFunc(list, func(a, b defs.FieldValue) int { return cmp.Compare(a.Field, b.Field) })
		return list, true
	}
	return Codec[[]defs.FieldValue]{Shape: s, Read: read, show: showFieldValues, within: func(l *Load, path []string, v *tree.Value) {
		if field, known := l.ResolveKey(s, v.KeySpan, path[0]); known {
			t := l.types[l.Definition(field.Kind, field.Number)]
			t.keyed = t.keyed && len(path) == 1
			readEntries(l, v, t)
		}
	}}
}

func showFieldValues(l *Load, list []defs.FieldValue) JSONValue {
	if len(list) == 0 {
		return nil
	}
	shown, tables := map[string]JSONValue{}, map[string]map[string]JSONValue{}
	for _, each := range list {
		field := l.Definition(defs.KindField, uint16(each.Field))
		t, name := l.types[field], compose.KeyOf(field.Entry)
		if shown[name] = showValue(l, each.Value, t.of); t.keyed {
			if tables[name] == nil {
				tables[name] = map[string]JSONValue{}
			}
			tables[name][showName(l, each.Key, t.key)], shown[name] = shown[name], tables[name]
		}
	}
	return shown
}
