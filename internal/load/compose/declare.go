package compose

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/load/shape"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// Definition is a name and the table written for it.
type Definition struct {
	dialect.Entry
	Table   *tree.Value
	History []defs.Write

	// Of is the kind that a field is for. Value is what may be written for a field or a var.
	Of    defs.Kind
	Value shape.Member

	Parent    *Definition
	inherited bool
	depth     int // its place from 1 among those that wait to inherit, or 0

	// Doubtful is set when a fault has kept fields from it, and scopeInDoubt when
	// its scope may be among them.
	Doubtful, ScopeInDoubt bool
	// TypeInDoubt is set when a fault may have kept its type, key or params from it.
	TypeInDoubt bool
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

// declareOne numbers a definition. For a field, of is the kind that has it.
func (c *Catalog) declareOne(kind, of defs.Kind, table *tree.Value) {
	if c.Skipped(table) {
		return
	}
	d := &Definition{Entry: dialect.Entry{Kind: kind, Mod: table.File.Mod, Name: ident.Fold(table.Key)}, Table: table, Of: of}
	section := bare(string(kind))
	if of != "" {
		d.Name, section = bare(string(of))+"."+d.Name, section+"."+bare(string(of))
	}
	declares := c.Kind(kind).Space == defs.KindKind
	if declares {
		c.tableNames[d.Name] = true
	}
	name := c.nameOf(d.Entry)
	if first := c.declared[name]; first != nil {
		c.Errorf(table.KeySpan, "%q is already the name of this mod's %s at %s", table.Key, bare(string(first.Kind)), first.Table.KeySpan)
		if first.Kind != kind {
			d.Broken, c.Clashed[d.Name], c.Clashed[d.ID()] = true, true, true
			c.Names.Add(d.Entry)
		}
		return
	}
	c.declared[name] = d
	switch count := len(c.Kind(kind).Definitions); {
	case !c.NamedTable(section, table) || !c.ValidName(table.KeySpan, table.Key):
		d.Broken = true
	case declares && (Reserved(d.Name) || d.Name == string(kind)):
		c.Errorf(table.KeySpan, "%q is already the name of a table; give this %s another", table.Key, kind)
		d.Broken = true
	case isTemplate(table):
		c.Kind(kind).Templates = append(c.Kind(kind).Templates, d)
	case count == c.Kind(kind).Limit:
		c.Errorf(table.KeySpan, "this %s is over the limit of %d for one kind", section, count)
		d.Broken = true
	default:
		d.Number = uint16(count + 1)
		c.Kind(kind).Definitions = append(c.Kind(kind).Definitions, d)
	}
	if !d.Broken {
		d.ScopeInDoubt, d.TypeInDoubt = mayHaveLost(table, "scope", "extends"), mayHaveLost(table, "type", "key", "params", "extends")
		c.own[d.Mod] = append(c.own[d.Mod], d)
	}
	c.Names.Add(d.Entry)
}

func isTemplate(table *tree.Value) bool {
	abstract := table.Get("abstract")
	return abstract != nil && abstract.Kind == tree.Bool && abstract.Text == "true"
}

// mayHaveLost reports whether a table, which may be nil, has a misspelt or
// garbled key that could have been one of keys.
func mayHaveLost(table *tree.Value, keys ...string) bool {
	return table != nil && (table.Incomplete || slices.ContainsFunc(table.Items, func(item *tree.Value) bool {
		nearest, misspelt := suggest.Nearest(item.Key, slices.Values(keys))
		return misspelt && nearest != ident.Fold(item.Key)
	}))
}

// Claim takes a name for a list or the like that d brings with it, among those that
// scripts read as values. It reports one that is taken.
func (c *Catalog) Claim(d *Definition, name, what string, at tree.Span) bool {
	id := namespaced{id: d.Mod + ":" + name}
	if first := c.declared[id]; first != nil {
		c.Errorf(at, "the %s %q of %s has the name of this mod's %s at %s; rename one of them", what, name, d.ID(), bare(string(first.Kind)), first.Table.KeySpan)
		c.Clashed[name], c.Clashed[id.id] = true, true
		return false
	}
	c.declared[id] = &Definition{Entry: dialect.Entry{Kind: defs.Kind(what)}, Table: &tree.Value{KeySpan: at}}
	return true
}
