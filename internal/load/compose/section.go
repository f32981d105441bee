package compose

import (
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/shape"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// worldTables are the top tables that are for no kind.
var worldTables = []string{"game", "generate", "country", "province"}

// Gather takes the top tables of one file, for [Catalog.Declare] and [Catalog.Compose].
func (c *Catalog) Gather(root *tree.Value) {
	for _, section := range root.Items {
		if ident.Fold(section.Key) == "patch" {
			c.gatherPatches(section)
		} else {
			c.sections = append(c.sections, section)
		}
	}
}

// gatherPatches sets the patches of one file aside for their turn.
func (c *Catalog) gatherPatches(section *tree.Value) {
	if section.Kind != tree.List {
		c.Errorf(section.KeySpan, "each patch starts with [[patch]], in double brackets")
		return
	}
	for _, patch := range section.Items {
		if c.Expect(patch, "a table", tree.Table) {
			c.Normalize(PatchShape, patch)
			c.patches[patch.File.Mod] = append(c.patches[patch.File.Mod], patch)
		}
	}
}

// Reserved reports whether a top table has a name that no mod can take for its own.
func Reserved(name string) bool {
	return name == "patch" || name == string(defs.KindKind) || slices.Contains(worldTables, name) || slices.Contains(defs.Kinds(), defs.Kind(name))
}

// Table returns the top table that the mod from means by a name: a reserved one, else
// the full ID of what a mod has declared, else a built-in kind.
func (c *Catalog) Table(from, written string) (defs.Kind, bool) {
	name := ident.Fold(written)
	if Reserved(name) {
		return defs.Kind(name), true
	}
	if entry, err := c.Names.Resolve(from, name, c.declaring...); err == nil {
		return defs.Kind(entry.ID()), !entry.Broken
	}
	return defs.Kind(name), c.Kind(defs.Kind(name)) != nil
}

// KindNames lists the kinds, as a mod would write them.
func (c *Catalog) KindNames() []string {
	var names []string
	for _, k := range c.Kinds {
		names = append(names, bare(string(k.Name)))
	}
	return names
}

// EntityNames lists the kinds of entity likewise.
func (c *Catalog) EntityNames() (names []string) {
	for _, d := range c.Kind(defs.KindEntity).Definitions {
		names = append(names, d.Name)
	}
	return names
}

func bare(id string) string { return id[strings.IndexByte(id, ':')+1:] }

// DeclareFirst numbers the definitions of a kind that make new top tables, and composes them.
func (c *Catalog) DeclareFirst(kind defs.Kind) {
	c.sections = slices.DeleteFunc(c.sections, func(section *tree.Value) bool {
		name, _ := c.Table(section.File.Mod, section.Key)
		if name == kind {
			c.declareSection(kind, section)
		}
		return name == kind
	})
	c.declaring = append(c.declaring, kind)
	c.Compose(kind)
}

// Declare numbers all other definitions, and sets the tables of the world aside.
func (c *Catalog) Declare() {
	for _, section := range c.sections {
		name, known := c.Table(section.File.Mod, section.Key)
		if !known && !c.allSkipped(section) {
			// A near miss is read as what was meant, so that its names exist.
			name, known = c.Table(section.File.Mod, c.unknownTable(section, slices.Concat(worldTables, c.KindNames(), c.EntityNames(), []string{"patch"})))
		}
		switch {
		case !known:
		case name == "patch":
			c.gatherPatches(section)
		case slices.Contains(c.declaring, name):
			c.Blind = true // too late
		default:
			c.declareSection(name, section)
		}
	}
	c.sections = nil
}

// unknownTable reports a key that names no table, and returns the one likely meant, or "".
func (c *Catalog) unknownTable(v *tree.Value, names []string) string {
	if c.hidden(v.KeySpan, v.Key) {
		c.Blind = true
		return ""
	}
	if _, near := suggest.Nearest(v.Key, slices.Values(names)); c.Blind && !near {
		return "" // what declares it may be lost
	}
	return c.UnknownKey(v, "a content file", names)
}

// hidden reports a name that some mod has declared as a table, but that cannot be used here.
func (c *Catalog) hidden(at tree.Span, name string) bool {
	if !c.tableNames[bare(ident.Fold(name))] {
		return false
	}
	if _, err := c.Names.Resolve(at.File.Mod, name, c.declaring...); err != nil {
		c.Unresolved(at, err)
	}
	return true
}

// allSkipped reports whether every table in section is for a mod that is not loaded.
func (c *Catalog) allSkipped(section *tree.Value) bool {
	return len(section.Items) > 0 && !slices.ContainsFunc(section.Items, func(table *tree.Value) bool { return !c.Skipped(table) })
}

// Skipped reports whether a table has an if_mod that names a mod that is not loaded.
func (c *Catalog) Skipped(table *tree.Value) bool {
	ifMod := table.Get("if_mod")
	if ifMod == nil {
		return false
	}
	id, ok := shape.ReadName(c.Report, ifMod)
	_, loaded := c.Position[id]
	if ok && !loaded {
		c.skipped = append(c.skipped, table)
	}
	return ok && !loaded
}

// NamesIn returns the bare names that a mod defines, sorted. Those that it would
// define with other mods loaded count, as do their lists and inverses.
func (c *Catalog) NamesIn(mod string) []string {
	names := slices.Collect(c.Names.Own(mod))
	for _, table := range c.skipped {
		if table.File.Mod != mod || table.Key == "" {
			continue
		}
		names = append(names, ident.Fold(table.Key), ident.Fold(table.Key)+"s")
		for _, key := range []string{"list", "inverse"} {
			if name := table.Get(key); name != nil {
				names = append(names, ident.Fold(name.Text))
			}
		}
	}
	slices.Sort(names)
	return names
}

func (c *Catalog) declareSection(kind defs.Kind, section *tree.Value) {
	switch section.Key = string(kind); {
	case !c.Expect(section, "a table", tree.Table):
		c.Blind = true
	case c.Kind(kind) == nil:
		c.World = append(c.World, section)
	case kind == defs.KindField:
		for _, fields := range section.Items {
			c.declareFields(fields)
		}
	default:
		for _, table := range section.Items {
			c.declareOne(kind, "", table)
		}
	}
}

// declareFields takes the tables under [field.KIND].
func (c *Catalog) declareFields(fields *tree.Value) {
	if !c.NamedTable("field", fields) || c.allSkipped(fields) {
		return
	}
	var open []string
	for _, k := range c.Kinds {
		if k.Shape.Member("fields") != nil {
			open = append(open, bare(string(k.Name)))
		}
	}
	of, known := c.Table(fields.File.Mod, fields.Key)
	if !known || c.Kind(of) == nil || c.Kind(of).Shape.Member("fields") == nil {
		if known || !c.hidden(fields.KeySpan, fields.Key) && !c.Blind {
			c.Errorf(fields.KeySpan, "a field is written [field.KIND.NAME], but %q is no kind that has fields%s", fields.Key, suggest.Hint(fields.Key, slices.Values(open)))
		}
		c.Blind = true
		return
	}
	for _, table := range fields.Items {
		c.declareOne(defs.KindField, of, table)
	}
}
