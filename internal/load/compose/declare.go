package compose

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// Definition is a name and the table written for it.
type Definition struct {
	dialect.Entry
	Table   *tree.Value
	History []defs.Write

	Parent    *Definition
	inherited bool
	depth     int // its place from 1 among those that wait to inherit, or 0

	// Doubtful is set when a fault has kept fields from it, and scopeInDoubt when
	// its scope may be among them.
	Doubtful, ScopeInDoubt bool
	// Moved is set when a patch has changed what its scripts run on.
	Moved bool
	// sets holds each mod's last set of a field, and removed each removal, by path.
	sets    map[string][]*tree.Value
	removed map[string]*tree.Value
	Spares  []Spare
}

// namespaced is a string ID among those of one or more kinds.
type namespaced struct {
	space defs.Kind
	id    string
}

func (c *Catalog) nameOf(e dialect.Entry) namespaced { return namespaced{c.Kind(e.Kind).Space, e.ID()} }

// Declare numbers the definitions of one file, and sets its other tables aside.
func (c *Catalog) Declare(root *tree.Value) {
	sections := slices.Concat([]string{"game", "generate", "country", "province"}, c.KindNames(), []string{"patch"})
	for _, section := range root.Items {
		name := ident.Fold(section.Key)
		// A near miss is read as what was meant, so that its names exist.
		if !slices.Contains(sections, name) {
			if name = c.UnknownKey(section, "a content file", sections); name == "" {
				continue
			}
		}
		section.Key = name
		switch kind := defs.Kind(name); {
		case name == "patch":
			c.declarePatches(section)
		case !c.Expect(section, "a table", tree.Table):
			c.Blind = true
		case c.Kind(kind) != nil:
			for _, table := range section.Items {
				c.declareOne(kind, table)
			}
		default:
			c.World = append(c.World, section)
		}
	}
}

func (c *Catalog) declareOne(kind defs.Kind, table *tree.Value) {
	d := &Definition{Entry: dialect.Entry{Kind: kind, Mod: table.File.Mod, Name: ident.Fold(table.Key)}, Table: table}
	name := c.nameOf(d.Entry)
	if first := c.declared[name]; first != nil {
		c.Errorf(table.KeySpan, "%q is already the name of this mod's %s at %s", table.Key, first.Kind, first.Table.KeySpan)
		if first.Kind != kind {
			d.Broken, c.Clashed[d.Name], c.Clashed[d.ID()] = true, true, true
			c.Names.Add(d.Entry)
		}
		return
	}
	c.declared[name] = d
	switch count := len(c.Kind(kind).Definitions); {
	case !c.NamedTable(string(kind), table) || !c.ValidName(table.KeySpan, table.Key):
		d.Broken = true
	case isTemplate(table):
		c.Kind(kind).Templates = append(c.Kind(kind).Templates, d)
	case count == defs.MaxPerKind:
		c.Errorf(table.KeySpan, "this %s is over the limit of %d for one kind", kind, defs.MaxPerKind)
		d.Broken = true
	default:
		d.Number = uint16(count + 1)
		c.Kind(kind).Definitions = append(c.Kind(kind).Definitions, d)
	}
	if !d.Broken {
		d.ScopeInDoubt = mayHaveLostScope(table)
		c.own[d.Mod] = append(c.own[d.Mod], d)
	}
	c.Names.Add(d.Entry)
}

func isTemplate(table *tree.Value) bool {
	abstract := table.Get("abstract")
	return abstract != nil && abstract.Kind == tree.Bool && abstract.Text == "true"
}

// mayHaveLostScope reports whether a table, which may be nil, has a misspelt or
// garbled key that could have given it a scope.
func mayHaveLostScope(table *tree.Value) bool {
	return table != nil && (table.Incomplete || slices.ContainsFunc(table.Items, func(item *tree.Value) bool {
		nearest, misspelt := suggest.Nearest(item.Key, slices.Values([]string{"scope", "extends"}))
		return misspelt && nearest != ident.Fold(item.Key)
	}))
}

// declarePatches sets the patches of one file aside for their turn.
func (c *Catalog) declarePatches(section *tree.Value) {
	if section.Kind != tree.List {
		c.Errorf(section.KeySpan, "each patch starts with [[patch]], in double brackets")
		return
	}
	for _, patch := range section.Items {
		if c.Expect(patch, "a table", tree.Table) {
			c.patches[patch.File.Mod] = append(c.patches[patch.File.Mod], patch)
		}
	}
}
