package decode

import (
	"maps"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/load/compose"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// collectHeldTags returns the final tags of what each scope can hold.
func collectHeldTags(l *Load) map[defs.Scope]map[string]bool {
	held := map[defs.Scope]map[string]bool{}
	for _, k := range l.Kinds {
		if !l.kinds[k.Name].levels && k.Name != defs.KindGood {
			continue
		}
		for _, d := range k.Definitions {
			list := d.Table.Get("tags")
			if d.Broken || d.Doubtful || d.Table.Incomplete || list != nil && list.Kind != tree.List {
				return nil
			}
			if list == nil {
				continue
			}
			if held[d.Scope] == nil {
				held[d.Scope] = map[string]bool{}
			}
			for _, item := range list.Items {
				held[d.Scope][ident.Fold(item.Text)] = true
			}
		}
	}
	return held
}

// checkTags warns of each has_tag in v's program that can never be true.
func checkTags(l *Load, v *tree.Value, program *script.Program) {
	if l.heldTags == nil {
		return
	}
	for n := range program.Root().All() {
		if n.Op != script.OpHost || n.Code != dialect.HasTag || n.Inlined {
			continue
		}
		scope, _ := dialect.ScopeOf(n.Args[0].Type)
		at := v.Within(n.Bounds())
		if l.heldTags[scope][n.Text] || l.blamed[at] {
			continue
		}
		l.blamed[at] = true // once, though many may inherit the script
		holdings, hint := "building, good or province modifier", ""
		if scope != defs.ScopeProvince {
			holdings = l.scopeName(scope) + " modifier"
		}
		for _, d := range l.Kind(defs.KindKind).Definitions {
			if k := l.kinds[defs.Kind(d.ID())]; k.levels && k.scope == scope {
				holdings += " or " + d.Name
			}
		}
		if l.Kind(defs.KindTerrain).HasTag(n.Text) {
			hint = "; has_tag does not look at terrain"
		} else if len(l.Problems) < compose.MostHints {
			hint = suggest.Hint(n.Text, maps.Keys(l.heldTags[scope]))
		}
		l.Warnf(at, "no %s has the tag %q, so this is always false%s", holdings, n.Text, hint)
	}
}
