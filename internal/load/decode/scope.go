package decode

import (
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/compose"
	"github.com/cadastre-sim/cadastre/internal/load/shape"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

var (
	holderScope = scopeAmong("province", "country")
	anyScope    = scopeAmong("province", "country", "world")
)

// scopeAmong reads one of the first built-in scopes, or the name of an entity.
func scopeAmong(words ...string) Codec[defs.Scope] {
	return Codec[defs.Scope]{
		Shape: &shape.Shape{Form: shape.Choice, Choices: words, Open: true},
		Read: func(l *Load, v *tree.Value) (defs.Scope, bool) {
			if i := slices.Index(words, ident.Fold(v.Text)); i >= 0 {
				return defs.Scope(i), true
			}
			entry, err := l.Names.Resolve(v.File.Mod, v.Text, defs.KindEntity)
			switch all := slices.Concat(words, l.EntityNames()); {
			case err == nil:
				return entityScope(entry.Number), !entry.Broken
			case slices.Contains(all, ident.Fold(v.Text)) || strings.Contains(v.Text, ":"):
				l.Unresolved(v.Span, err)
			case !l.Blind:
				shape.ReadChoice(l.Report, v, all)
			}
			return 0, false
		},
		show: func(l *Load, scope defs.Scope) JSONValue { return l.scopeName(scope) },
	}
}

func entityScope(number uint16) defs.Scope { return defs.ScopeWorld + defs.Scope(number) }

func isEntity(scope defs.Scope) bool { return scope > defs.ScopeWorld }

// entityOf returns the definition of a scope that is an entity's.
func (l *Load) entityOf(scope defs.Scope) *compose.Definition {
	return l.Definition(defs.KindEntity, uint16(scope-defs.ScopeWorld))
}

func (l *Load) scopeName(scope defs.Scope) string {
	if isEntity(scope) {
		return l.entityOf(scope).ID()
	}
	return scope.String()
}
