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
		b.On = defs.Reach(i)
		return
	}
	entry, err := l.Names.Resolve(v.File.Mod, name, defs.KindVar, dialect.KindInverse)
	switch {
	case name == "provinces" && (source == defs.ScopeCountry || l.Rule.broken) && (err != nil || entry.Scope != source):
		b.On, b.List = defs.OnList, defs.ScopeProvince
	case l.Clashed[name] || entry.Broken:
	case err != nil:
		if hint := suggest.Hint(name, slices.Values(reachWords)); hint != "" {
			at, err = v.Span, fmt.Errorf(`on must be "self", "neighbors", "owner", a reference or a list, not %q%s`, v.Text, hint)
		}
		l.Unresolved(at, err)
	case l.Rule.broken:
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
		return "provinces"
	case defs.OnVar:
		return l.Definition(defs.KindVar, uint16(b.Var)).ID()
	case defs.OnInverse:
		d := l.Definition(defs.KindVar, uint16(b.Var))
		return d.Mod + ":" + ident.Fold(d.Table.Get("inverse").Text)
	default:
		return reachWords[b.On]
	}
}
