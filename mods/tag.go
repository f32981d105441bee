package mods

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/ident"
	"github.com/cadastre-sim/cadastre/internal/suggest"
	"github.com/cadastre-sim/cadastre/mods/internal/tree"
)

// indexTags notes that d has gained or lost the tags in list, which may be nil.
func (l *loader) indexTags(d *definition, list *tree.Value, has bool) {
	if list == nil || d.Number == 0 {
		return
	}
	if l.tagged[d.Kind] == nil {
		l.tagged[d.Kind] = map[string]map[*definition]bool{}
	}
	index := l.tagged[d.Kind]
	for _, item := range list.Items {
		switch tag := ident.Fold(item.Text); {
		case !has:
			delete(index[tag], d)
		case index[tag] == nil:
			index[tag] = map[*definition]bool{d: true}
		default:
			index[tag][d] = true
		}
	}
}

// withTag returns the definitions that have a tag now, in numeric order. It warns
// of a tag that none has had, unless an error may be the reason.
func (l *loader) withTag(kind defs.Kind, tag string, at tree.Span) []*definition {
	const mostHints = 100 // each one searches every tag
	holders, known := l.tagged[kind][tag]
	if !known && !l.blind && !l.orphans {
		hint := ""
		if len(l.problems) < mostHints {
			hint = suggest.Hint(tag, maps.Keys(l.tagged[kind]))
		}
		l.warnf(at, "no %s so far has the tag %q, so this patch does nothing%s", kind, tag, hint)
	}
	return slices.SortedFunc(maps.Keys(holders), func(a, b *definition) int { return cmp.Compare(a.Number, b.Number) })
}
