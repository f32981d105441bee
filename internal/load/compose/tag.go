package mods

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// mostHints bounds the suggestions of tags, each of which searches them all.
const mostHints = 100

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

// collectHeldTags returns the final tags of what a province or a country can hold.
func (l *loader) collectHeldTags() map[defs.Scope]map[string]bool {
	held := map[defs.Scope]map[string]bool{defs.ScopeProvince: {}, defs.ScopeCountry: {}}
	for _, kind := range []defs.Kind{defs.KindBuilding, defs.KindModifier, defs.KindGood} {
		for _, d := range l.definitions[kind] {
			list := d.table.Get("tags")
			if d.Broken || d.doubtful || d.table.Incomplete || list != nil && list.Kind != tree.List {
				return nil
			}
			if list == nil {
				continue
			}
			scope := defs.ScopeProvince
			if kind == defs.KindModifier {
				scope = d.Scope
			}
			for _, item := range list.Items {
				held[scope][ident.Fold(item.Text)] = true
			}
		}
	}
	return held
}

// checkTags warns of each has_tag in v's program that can never be true.
func (l *loader) checkTags(v *tree.Value, program *script.Program) {
	if l.heldTags == nil {
		return
	}
	for n := range program.Root().All() {
		if n.Op != script.OpHost || n.Code != dialect.HasTag {
			continue
		}
		scope, _ := dialect.ScopeOf(n.Args[0].Type)
		at := v.Within(n.Bounds())
		if l.heldTags[scope][n.Text] || l.blamed[at] {
			continue
		}
		l.blamed[at] = true // once, though many may inherit the script
		holdings, hint := "building, good or province modifier", ""
		if scope == defs.ScopeCountry {
			holdings = "country modifier"
		}
		if len(l.tagged[defs.KindTerrain][n.Text]) > 0 {
			hint = "; has_tag does not look at terrain"
		} else if len(l.problems) < mostHints {
			hint = suggest.Hint(n.Text, maps.Keys(l.heldTags[scope]))
		}
		l.warnf(at, "no %s has the tag %q, so this is always false%s", holdings, n.Text, hint)
	}
}
