package decode

import (
	"fmt"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// reachWords are the reaches that name nothing of a mod's.
var reachWords = []string{defs.OnSelf: "self", defs.OnNeighbors: "neighbors", defs.OnOwner: "owner"}

// readReach reads the key on of a bonus.
func readReach(l *Load, v *tree.Value, b *defs.Bonus) {
	if !l.Expect(v, `"self", "neighbors", "owner", or a reference or list in quotes`, tree.String) {
		return
	}
	name, source, at := ident.Fold(v.Text), l.Rule.Scope, v.Within(0, len(v.Text))
	if i := slices.Index(reachWords, name); i >= 0 {
		if b.On = defs.Reach(i); b.On == defs.OnNeighbors && isEntity(source) && !l.Rule.broken {
			l.Errorf(at, `only a province or a country has neighbors, but this bonus comes from %s`, article(l.scopeName(source)))
		}
		return
	}
	entry, err := l.Names.Resolve(v.File.Mod, name, defs.KindVar, dialect.KindInverse, dialect.KindEntityList)
	switch {
	case name == "location" && (isEntity(source) || l.Rule.broken) && (err != nil || entry.Scope != source):
		b.On = defs.OnLocation
	case name == "provinces" && (source == defs.ScopeCountry || l.Rule.broken) && (err != nil || entry.Scope != source):
		b.On, b.List = defs.OnList, defs.ScopeProvince
	case l.Clashed[name] || entry.Broken:
	case err != nil:
		if hint := suggest.Hint(name, slices.Values(reachWords)); hint != "" {
			at, err = v.Span, fmt.Errorf(`on must be "self", "neighbors", "owner", a reference or a list, not %q%s`, v.Text, hint)
		}
		l.Unresolved(at, err)
	case l.Rule.broken:
	case entry.Kind == dialect.KindEntityList && isEntity(source):
		l.Errorf(at, "only a province or a country has %s, but this bonus comes from %s", entry.ID(), article(l.scopeName(source)))
	case entry.Kind == dialect.KindEntityList:
		b.On, b.List = defs.OnList, entityScope(entry.Number)
	case entry.Scope != source:
		l.Errorf(at, "%s belongs to %s, but this bonus comes from %s", entry.ID(), article(l.scopeName(entry.Scope)), article(l.scopeName(source)))
	case entry.Kind == dialect.KindInverse:
		b.On, b.Var = defs.OnInverse, defs.VarID(entry.Number)
	default:
		if target := l.types[l.Definition(defs.KindVar, entry.Number)].target(); target.Form != defs.TypeHolder {
			l.Errorf(at, "on must lead to holders, but %s leads to the type %s", entry.ID(), typeName(l, target))
			return
		}
		b.On, b.Var = defs.OnVar, defs.VarID(entry.Number)
	}
}

func showReach(l *Load, b *defs.Bonus) JSONValue {
	switch b.On {
	case defs.OnList:
		if isEntity(b.List) {
			return listOf(l, l.entityOf(b.List))
		}
		return "provinces"
	case defs.OnLocation:
		return "location"
	case defs.OnVar:
		return l.Definition(defs.KindVar, uint16(b.Var)).ID()
	case defs.OnInverse:
		d := l.Definition(defs.KindVar, uint16(b.Var))
		return d.Mod + ":" + ident.Fold(d.Table.Get("inverse").Text)
	default:
		return reachWords[b.On]
	}
}

// reached returns the scope of the holders that b reaches, before it passes on.
func reached(l *Load, b *defs.Bonus) defs.Scope {
	switch b.On {
	case defs.OnOwner:
		return defs.ScopeCountry
	case defs.OnLocation:
		return defs.ScopeProvince
	case defs.OnList:
		return b.List
	case defs.OnVar:
		return l.types[l.Definition(defs.KindVar, uint16(b.Var))].target().Scope
	case defs.OnInverse:
		return l.Definition(defs.KindVar, uint16(b.Var)).Scope
	default:
		return l.Rule.Scope
	}
}
