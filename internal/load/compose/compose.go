package compose

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/diag"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// maxWrites bounds the values that extends and patches copy or change in one
// load. A short file can ask for the product of its patches and its definitions.
const maxWrites = 4_000_000

// Compose brings the tables of some kinds, or else of all that are left, to their final
// state. Mod by mod, the definitions inherit and then the patches apply.
func (c *Catalog) Compose(kinds ...defs.Kind) {
	if len(c.declared) > diag.ManyNames {
		c.Tighten()
	}
	due := func(kind defs.Kind) bool { return len(kinds) == 0 || slices.Contains(kinds, kind) }
	p := &patcher{Catalog: c, rivals: map[[2]*tree.Value]bool{}}
	for _, m := range c.mods {
		own := slices.DeleteFunc(slices.Clone(c.own[m.ID]), func(d *Definition) bool { return !due(d.Kind) || c.Kind(d.Kind).composed })
		for _, d := range own {
			c.Normalize(c.Kind(d.Kind).Shape, d.Table)
			d.History = c.appendWrites(nil, opDefine, "", c.Kind(d.Kind).Shape, d.Table)
		}
		for _, d := range own {
			c.inherit(d, nil)
			c.indexTags(d, d.Table.Get("tags"), true)
		}
		c.patches[m.ID] = slices.DeleteFunc(c.patches[m.ID], func(patch *tree.Value) bool {
			var kind defs.Kind
			if written := patch.Get("kind"); written != nil {
				kind, _ = c.Table(m.ID, written.Text)
			}
			if due(kind) {
				p.applyPatch(patch)
			}
			return due(kind)
		})
	}
	for _, k := range c.Kinds {
		k.composed = k.composed || due(k.Name)
	}
}

// spend counts n writes, and reports whether they are within maxWrites.
func (c *Catalog) spend(at tree.Span, n int) bool {
	if c.writes > maxWrites {
		return false
	}
	if c.writes += n; c.writes > maxWrites {
		c.Errorf(at, "with this, patches and extends are over the limit of %d values written", maxWrites)
		c.Blind = true
	}
	return c.writes <= maxWrites
}

// earlier returns the definition or template that v names, which must come from
// v's own mod or one loaded before it. It returns nil after a fault.
func (c *Catalog) earlier(kind defs.Kind, v *tree.Value) *Definition {
	if !c.Expect(v, "text in quotes", tree.String) {
		return nil
	}
	at := v.Within(0, len(v.Text))
	entry, err := c.Names.ResolveTemplate(v.File.Mod, v.Text, kind)
	switch {
	case err != nil:
		c.Unresolved(at, err)
	case entry.Broken:
	case c.Position[entry.Mod] > c.Position[v.File.Mod]:
		c.Errorf(at, "%s loads after this mod; add %q to after or requires in mod.toml", entry.ID(), entry.Mod)
	default:
		return c.declared[c.nameOf(entry)]
	}
	return nil
}
