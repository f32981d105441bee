package decode

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/load/compose"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// expectedEntries is how many entries of a keyed var a holder has, unless a mod says.
const expectedEntries = 4 * fixed.One

func noNumber(v *defs.Var) bool { return v.Type.Form != defs.TypeNumber }

var varFields = NewRecord("a var",
	Key("scope", anyScope, func(v *defs.Var) *defs.Scope { return &v.Scope }),
	rare("type", anyType, func(v *defs.Var) *defs.Type { return &v.Type }),
	rare("key", keyType, func(v *defs.Var) *defs.Type { return &v.Key }),
	Key("min", anyNumber, func(v *defs.Var) *fixed.Num { return &v.Min }).unless(func(v *defs.Var) bool { return v.Min == fixed.Min }),
	Key("max", anyNumber, func(v *defs.Var) *fixed.Num { return &v.Max }).unless(func(v *defs.Var) bool { return v.Max == fixed.Max }),
	dependent("default", anyConstant, readDefault, func(l *Load, v *defs.Var) JSONValue {
		if noNumber(v) {
			return showValue(l, v.Initial, v.Type)
		}
		return v.Default
	}).otherwise("0"),
	Key("dense", Flag, func(v *defs.Var) *bool { return &v.Dense }),
	Key("inverse", Identifier, func(v *defs.Var) *string { return &v.Inverse }),
	rare("symmetric", Flag, func(v *defs.Var) *bool { return &v.Symmetric }),
	rare("needed", Flag, func(v *defs.Var) *bool { return &v.Needed }),
	rare("days", days, func(v *defs.Var) *int { return &v.Days }),
	rare("expected", perHolder, func(v *defs.Var) *fixed.Num { return &v.Expected }).otherwise(expectedEntries.String()),
).From(defs.Var{Min: fixed.Min, Max: fixed.Max}).Checked(checkVar)

func readDefault(l *Load, written *tree.Value, v *defs.Var) {
	if l.Rule.of.Broken || l.Rule.unused && l.Rule.of.Table.Get("type") == nil && written.Kind != tree.Number {
		return
	}
	value, ok := readValue(l, written, v.Type)
	switch table := l.Rule.of.Table; {
	case !ok:
	case value.Holder != "":
		l.Errorf(written.Span, "a var that holds %s is none by default; give its first value in a starting holder's vars", article(typeName(l, v.Type)))
	case noNumber(v):
		v.Initial = value
	case v.Min <= v.Max:
		bound := table.Get("max")
		if v.Default = value.Number; v.Default < v.Min {
			bound = table.Get("min")
		}
		checkWithin(l, &tree.Value{Key: written.Key, Span: lastPatched(written, bound).Span}, v.Default, *v)
	}
}

func checkVar(l *Load, table *tree.Value, v *defs.Var) {
	checkBounds(l, table, &v.Min, &v.Max)
	v.Default = min(max(v.Default, v.Min), v.Max)
	if v.Keyed = (v.Key != defs.Type{}); v.Keyed && table.Get("expected") == nil {
		v.Expected = expectedEntries
	}
	if v.Inverse != "" {
		v.Inverse = l.Rule.of.Mod + ":" + v.Inverse
	}
	// A template may leave its type to those that extend it.
	if l.Rule.broken || l.Rule.unused {
		return
	}
	refuse := func(key, other, format string, args ...any) {
		l.Errorf(lastPatched(table.Get(key), table.Get(other)).Span, format, args...)
	}
	for _, bound := range []string{"min", "max"} {
		if table.Get(bound) != nil && noNumber(v) {
			refuse(bound, "type", "%s is for a number, but this var has the type %s", bound, typeName(l, v.Type))
		}
	}
	if v.Dense && v.Keyed {
		refuse("dense", "key", "a var with a key stores only its entries, so it cannot be dense")
	}
	if !v.Keyed && table.Get("expected") != nil {
		refuse("expected", "key", "expected is for a var with a key")
	}
	if v.Needed && (!isEntity(v.Scope) || v.Keyed || v.Type.Form != defs.TypeHolder || !isEntity(v.Type.Scope)) {
		refuse("needed", "type", "needed is for a var of an entity that has no key, and whose type is an entity")
	}
	switch scope := l.scopeName(v.Scope); {
	case !v.Symmetric:
	case v.Scope == defs.ScopeWorld:
		refuse("symmetric", "scope", "a var of the world cannot be symmetric")
	case v.Key != defs.Type{Form: defs.TypeHolder, Scope: v.Scope}:
		refuse("symmetric", "key", "the key of a symmetric var must be its scope; write key = %q", scope)
	}
	switch target := l.types[l.Rule.of].target(); {
	case v.Inverse == "":
	case v.Scope == defs.ScopeWorld:
		refuse("inverse", "scope", "a var of the world cannot have an inverse, which lists holders")
	case target.Form != defs.TypeHolder && v.Keyed:
		refuse("inverse", "key", "an inverse follows the key, which must be a holder such as country, not %s", typeName(l, target))
	case target.Form != defs.TypeHolder:
		refuse("inverse", "type", "an inverse follows the value, whose type must be a holder such as country, not %s", typeName(l, target))
	}
}

// target returns what an inverse or a bonus follows: the key, or else the value.
func (t valueType) target() defs.Type {
	if t.keyed {
		return t.key
	}
	return t.of
}

func checkWithin(l *Load, at *tree.Value, n fixed.Num, v defs.Var) {
	if n < v.Min {
		l.Errorf(at.Span, "%s is %s, which is below the min of %s", at.Key, n, v.Min)
	} else if n > v.Max {
		l.Errorf(at.Span, "%s is %s, which is above the max of %s", at.Key, n, v.Max)
	}
}

// settleVar gives scripts the type of a var, and its inverse.
func settleVar(l *Load, d *compose.Definition) {
	t := settleType(l, d)
	if d.Number == 0 {
		return
	}
	described := defs.Var{Type: t.of, Keyed: t.keyed, Key: t.key}
	if written := d.Table.Get("inverse"); written != nil {
		name, ok := Identifier.Read(l, written)
		if ok && l.Claim(d, name, "inverse", written.Span) && !d.Broken && t.target().Form == defs.TypeHolder && d.Scope != defs.ScopeWorld {
			described.Inverse = d.Mod + ":" + name
		} else {
			l.Clashed[name], l.Clashed[d.Mod+":"+name] = true, true // its fault is reported once, here or by checkVar
		}
	}
	l.Names.DescribeVar(d.Entry, described)
}
