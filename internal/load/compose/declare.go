package mods

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// definition is a name and the table written for it.
type definition struct {
	dialect.Entry
	table   *tree.Value
	history []defs.Write

	parent    *definition
	inherited bool
	depth     int // its place from 1 among those that wait to inherit, or 0

	// doubtful is set when a fault has kept fields from it, and scopeInDoubt when
	// its scope may be among them.
	doubtful, scopeInDoubt bool
	// moved is set when a patch has changed what its scripts run on.
	moved bool
	// sets holds each mod's last set of a field, and removed each removal, by path.
	sets    map[string][]*tree.Value
	removed map[string]*tree.Value
	spares  []spare
}

// namespaced is a string ID among those of one or more kinds.
type namespaced struct {
	space defs.Kind
	id    string
}

func nameOf(e dialect.Entry) namespaced {
	if e.Kind == defs.KindEvent || e.Kind == defs.KindAction {
		return namespaced{e.Kind, e.ID()}
	}
	return namespaced{id: e.ID()}
}

var sections = []string{
	"game", "generate", "country", "province",
	"terrain", "good", "stat", "var", "building", "modifier", "event", "action", "patch",
}

// declare numbers the definitions of one file, and sets its other tables aside.
func (l *loader) declare(root *tree.Value) {
	for _, section := range root.Items {
		name := ident.Fold(section.Key)
		// A near miss is read as what was meant, so that its names exist.
		if !slices.Contains(sections, name) {
			if name = l.unknownKey(section, "a content file", sections); name == "" {
				continue
			}
		}
		section.Key = name
		switch kind := defs.Kind(name); {
		case name == "patch":
			l.declarePatches(section)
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
	d := &definition{Entry: dialect.Entry{Kind: kind, Mod: table.File.Mod, Name: ident.Fold(table.Key)}, table: table}
	name := nameOf(d.Entry)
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
	case isTemplate(table):
		l.templates[kind] = append(l.templates[kind], d)
	case count == defs.MaxPerKind:
		l.errorf(table.KeySpan, "this %s is over the limit of %d for one kind", kind, defs.MaxPerKind)
		d.Broken = true
	default:
		d.Number = uint16(count + 1)
		l.definitions[kind] = append(l.definitions[kind], d)
	}
	if !d.Broken {
		d.scopeInDoubt = mayHaveLostScope(table)
		l.own[d.Mod] = append(l.own[d.Mod], d)
	}
	l.names.Add(d.Entry)
}

func isTemplate(table *tree.Value) bool {
	abstract := table.Get("abstract")
	return abstract != nil && abstract.Kind == tree.Bool && abstract.Text == "true"
}

// namedTable reports a value in [section] that is not a table such as [section.name].
func (l *loader) namedTable(section string, v *tree.Value) bool {
	if v.Kind != tree.Table {
		l.errorf(v.KeySpan, "each %s is a table of its own, such as [%s.name], but %q is %s", section, section, v.Key, v.Kind)
	}
	return v.Kind == tree.Table
}

// settleScope finds d's scope ahead of its other fields, because scripts anywhere
// need it. A scope that is in doubt marks d as broken.
func (l *loader) settleScope(d *definition) {
	scopes, scoped := scopesOf[d.Kind]
	if !scoped {
		return
	}
	if item := d.table.Get("scope"); item != nil {
		// The field table reports a fault.
		scope, ok := scopes.read(&loader{}, item)
		if d.Broken = !ok; ok {
			d.Scope = scope
		}
	} else {
		d.Broken = d.scopeInDoubt
	}
	l.names.Add(d.Entry)
}

// mayHaveLostScope reports whether a table, which may be nil, has a misspelt or
// garbled key that could have given it a scope.
func mayHaveLostScope(table *tree.Value) bool {
	return table != nil && (table.Incomplete || slices.ContainsFunc(table.Items, func(item *tree.Value) bool {
		nearest, misspelt := suggest.Nearest(item.Key, slices.Values([]string{"scope", "extends"}))
		return misspelt && nearest != ident.Fold(item.Key)
	}))
}
