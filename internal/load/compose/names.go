package compose

import (
	"strings"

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

// ResolveKey is Resolve for a key of a table of shape s, whose keys name definitions.
func (c *Catalog) ResolveKey(s *shape.Shape, at tree.Span, key string) (dialect.Entry, bool) {
	if s.Kind != defs.KindField {
		return c.Resolve(at, key, s.Kind)
	}
	entry, err := c.Names.Field(at.File.Mod, key, s.Of)
	if err != nil {
		c.Unresolved(at, err)
	}
	return entry, err == nil && !entry.Broken
}

// spell returns the one spelling of a key of a keyed table.
func (c *Catalog) spell(s *shape.Shape, at tree.Span, key string) (string, bool) {
	if s.Kind == "" {
		return key, true
	}
	entry, ok := c.ResolveKey(s, at, key)
	return KeyOf(entry), ok
}

// KeyOf returns a definition's name in full, as a key. A field's leaves out its kind.
func KeyOf(e dialect.Entry) string { return e.Mod + ":" + e.Name[strings.IndexByte(e.Name, '.')+1:] }

// Part returns what may be written for a normalized item of a value of shape s.
func (c *Catalog) Part(s *shape.Shape, item *tree.Value) shape.Member {
	part := shape.Member{Shape: s.Part(item.Key)}
	if s.Form == shape.Keyed && s.Item == nil {
		entry, _ := c.ResolveKey(s, item.KeySpan, item.Key)
		part = c.Definition(entry.Kind, entry.Number).Value
	}
	part.Key = item.Key
	return part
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
			id, ok := c.spell(s, item.KeySpan, item.Key)
			if !ok {
				continue
			}
			if first := v.Get(id); first != nil {
				c.Errorf(item.KeySpan, "%q is %s, which is already set on line %d", item.Key, id, first.KeySpan.Line())
				continue
			}
			item.Key = id
			c.Normalize(c.Part(s, item).Shape, item)
			v.Add(item)
		}
	}
}
