package compose

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/load/shape"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// Resolve returns what name means to the mod that wrote it. It returns false,
// with no error of its own, for a definition that is broken.
func (c *Catalog) Resolve(at tree.Span, name string, kind defs.Kind) (dialect.Entry, bool) {
	entry, err := c.Names.Resolve(at.File.Mod, name, kind)
	if err != nil {
		c.Unresolved(at, err)
	}
	return entry, err == nil && !entry.Broken
}

// Definition returns the definition with a number, which is not 0.
func (c *Catalog) Definition(kind defs.Kind, number uint16) *Definition {
	return c.Kind(kind).Definitions[number-1]
}

// Normalize gives each key within v its one spelling: lower case in a record, and
// the string ID, as the writing mod means it, in a keyed table. Trees can then be
// merged by key. It reports and drops the keys that mean nothing, and leaves
// values of the wrong type for the codecs.
func (c *Catalog) Normalize(s *shape.Shape, v *tree.Value) {
	switch {
	case s.Form == shape.List && v.Kind == tree.List:
		for _, item := range v.Items {
			c.Normalize(s.Item, item)
		}
	case s.Form == shape.Record && v.Kind == tree.Table:
		for _, item := range v.Take() {
			key := ident.Fold(item.Key)
			if inner := s.Member(key); inner != nil {
				item.Key = key
				c.Normalize(inner, item)
				v.Add(item)
			} else {
				v.Incomplete = c.UnknownKey(item, s.Title, s.Keys()) != "" || v.Incomplete
			}
		}
	case s.Form == shape.Keyed && v.Kind == tree.Table:
		for _, item := range v.Take() {
			entry, ok := c.Resolve(item.KeySpan, item.Key, s.Kind)
			if !ok {
				continue
			}
			id := entry.ID()
			if first := v.Get(id); first != nil {
				c.Errorf(item.KeySpan, "%q is %s, which is already set on line %d", item.Key, id, first.KeySpan.Line())
				continue
			}
			item.Key = id
			v.Add(item)
		}
	}
}
