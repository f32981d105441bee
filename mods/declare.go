package mods

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/dialect"
	"github.com/cadastre-sim/cadastre/internal/ident"
	"github.com/cadastre-sim/cadastre/internal/suggest"
	"github.com/cadastre-sim/cadastre/mods/internal/tree"
)

// definition is a name and the table written for it.
type definition struct {
	dialect.Entry
	table *tree.Value
}

// namespaced is a string ID among those of one or more kinds.
type namespaced struct {
	space defs.Kind
	id    string
}

var sections = []string{
	"game", "generate", "country", "province",
	"terrain", "good", "stat", "var", "building", "modifier", "event", "action",
}

// declare numbers the definitions of one file, and sets its other tables aside.
func (l *loader) declare(root *tree.Value) {
	for _, section := range root.Items {
		name := ident.Fold(section.Key)
		if name == "patch" {
			l.errorf(section.KeySpan, "[[patch]] is not supported")
			continue
		}
		// A near miss is read as what was meant, so that its names exist.
		if !slices.Contains(sections, name) {
			if name = l.unknownKey(section, "a content file", sections); name == "" {
				continue
			}
		}
		section.Key = name
		switch kind := defs.Kind(name); {
		case !l.expect(section, "a table", tree.Table):
			l.blind = true
		case slices.Contains(defs.Kinds(), kind):
			for _, table := range section.Items {
				l.declareOne(kind, table)
			}
		default:
			l.world = append(l.world, section)
		}
	}
}

func (l *loader) declareOne(kind defs.Kind, table *tree.Value) {
	d := &definition{dialect.Entry{Kind: kind, Mod: table.File.Mod, Name: ident.Fold(table.Key)}, table}
	name := namespaced{id: d.ID()}
	if kind == defs.KindEvent || kind == defs.KindAction {
		name.space = kind
	}
	if first := l.declared[name]; first != nil {
		l.errorf(table.KeySpan, "%q is already the name of this mod's %s at %s", table.Key, first.Kind, first.table.KeySpan)
		if first.Kind != kind {
			d.Broken, l.clashed[d.Name], l.clashed[d.ID()] = true, true, true
			l.names.Add(d.Entry)
		}
		return
	}
	l.declared[name] = d
	switch count := len(l.definitions[kind]); {
	case !l.namedTable(string(kind), table) || !l.validName(table.KeySpan, table.Key):
		d.Broken = true
	case count == defs.MaxPerKind:
		l.errorf(table.KeySpan, "this %s is over the limit of %d for one kind", kind, defs.MaxPerKind)
		d.Broken = true
	default:
		d.Number = uint16(count + 1)
		l.readScope(d)
		l.definitions[kind] = append(l.definitions[kind], d)
	}
	l.names.Add(d.Entry)
}

// namedTable reports a value in [section] that is not a table such as [section.name].
func (l *loader) namedTable(section string, v *tree.Value) bool {
	if v.Kind != tree.Table {
		l.errorf(v.KeySpan, "each %s is a table of its own, such as [%s.name], but %q is %s", section, section, v.Key, v.Kind)
	}
	return v.Kind == tree.Table
}

// readScope finds d's scope ahead of its other fields, because scripts anywhere
// need it. A scope that is in doubt marks d as broken.
func (l *loader) readScope(d *definition) {
	for _, key := range []string{"extends", "abstract"} {
		if item := d.table.Get(key); item != nil {
			l.errorf(item.KeySpan, "%s is not supported", key)
			d.Broken = true
		}
	}
	if d.Broken {
		for _, item := range d.table.Take() {
			if key := ident.Fold(item.Key); key != "extends" && key != "abstract" {
				d.table.Add(item)
			}
		}
	}
	scopes, scoped := scopesOf[d.Kind]
	if !scoped {
		return
	}
	if item := d.table.Get("scope"); item != nil {
		// The field table reports a fault.
		scope, ok := scopes.read(&loader{}, item)
		if d.Broken = d.Broken || !ok; ok {
			d.Scope = scope
		}
		return
	}
	d.Broken = d.Broken || d.table.Incomplete || slices.ContainsFunc(d.table.Items, func(item *tree.Value) bool {
		_, misspelt := suggest.Nearest(item.Key, slices.Values([]string{"scope"}))
		return misspelt
	})
}
