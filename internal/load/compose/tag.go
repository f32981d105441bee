package compose

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// MostHints bounds the suggestions of tags, each of which searches them all.
const MostHints = 100

// indexTags notes that d has gained or lost the tags in list, which may be nil.
func (c *Catalog) indexTags(d *Definition, list *tree.Value, has bool) {
	if list == nil || d.Number == 0 {
		return
	}
	index := c.Kind(d.Kind).tagged
	for _, item := range list.Items {
		switch tag := ident.Fold(item.Text); {
		case !has:
			delete(index[tag], d)
		case index[tag] == nil:
			index[tag] = map[*Definition]bool{d: true}
		default:
			index[tag][d] = true
		}
	}
}

// withTag returns the definitions that have a tag now, in numeric order. It warns
// of a tag that none has had, unless an error may be the reason.
func (c *Catalog) withTag(kind defs.Kind, tag string, at tree.Span) []*Definition {
	holders, known := c.Kind(kind).tagged[tag]
	if !known && !c.Blind && !c.orphans {
		hint := ""
		if len(c.Problems) < MostHints {
			hint = suggest.Hint(tag, maps.Keys(c.Kind(kind).tagged))
		}
		c.Warnf(at, "no %s so far has the tag %q, so this patch does nothing%s", kind, tag, hint)
	}
	return slices.SortedFunc(maps.Keys(holders), func(a, b *Definition) int { return cmp.Compare(a.Number, b.Number) })
}

// HasTag reports whether any definition of k has a tag.
func (k *Kind) HasTag(tag string) bool { return len(k.tagged[tag]) > 0 }
