package mods

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

var (
	holderScope = choice(defs.ScopeProvince, "province", "country")
	anyScope    = choice(defs.ScopeProvince, "province", "country", "world")
	scopesOf    = map[defs.Kind]codec[defs.Scope]{
		defs.KindStat: holderScope, defs.KindModifier: holderScope, defs.KindAction: holderScope,
		defs.KindVar: anyScope, defs.KindEvent: anyScope,
	}

	days   = whole(1, defs.MaxDays)
	levels = whole(1, defs.MaxLevel)
	// The weights of a whole kind must add up without overflow.
	weight = number(0, 1_000_000*fixed.One)
)

var terrainKind = newKind(defs.KindTerrain, func(t *defs.Terrain) *defs.Header { return &t.Header }, newRecord("a terrain",
	key("sea", flag, func(t *defs.Terrain) *bool { return &t.Sea }),
	key("weight", weight, func(t *defs.Terrain) *fixed.Num { return &t.Weight }).otherwise("0"),
))

var goodKind = newKind(defs.KindGood, func(g *defs.Good) *defs.Header { return &g.Header }, newRecord("a good",
	key("price", nonNegative, func(g *defs.Good) *fixed.Num { return &g.Price }).otherwise("1"),
	key("weight", weight, func(g *defs.Good) *fixed.Num { return &g.Weight }).otherwise("0"),
).from(defs.Good{Price: fixed.One}))

var statKind = newKind(defs.KindStat, func(s *defs.Stat) *defs.Header { return &s.Header }, newRecord("a stat",
	key("scope", scopesOf[defs.KindStat], func(s *defs.Stat) *defs.Scope { return &s.Scope }),
	key("base", anyAmount, func(s *defs.Stat) **defs.Script { return &s.Base }).otherwise("0"),
	key("min", anyNumber, func(s *defs.Stat) *fixed.Num { return &s.Min }).unless(func(s *defs.Stat) bool { return s.Min == fixed.Min }),
	key("max", anyNumber, func(s *defs.Stat) *fixed.Num { return &s.Max }).unless(func(s *defs.Stat) bool { return s.Max == fixed.Max }),
	key("pays", reference[defs.GoodID](defs.KindGood), func(s *defs.Stat) *defs.GoodID { return &s.Pays }),
).from(defs.Stat{Base: constant(0), Min: fixed.Min, Max: fixed.Max}).checked(func(l *loader, v *tree.Value, s *defs.Stat) {
	l.checkBounds(v, &s.Min, &s.Max)
}))

var varKind = newKind(defs.KindVar, func(v *defs.Var) *defs.Header { return &v.Header }, newRecord("a var",
	key("scope", scopesOf[defs.KindVar], func(v *defs.Var) *defs.Scope { return &v.Scope }),
	key("default", anyNumber, func(v *defs.Var) *fixed.Num { return &v.Default }).otherwise("0"),
	key("min", anyNumber, func(v *defs.Var) *fixed.Num { return &v.Min }).unless(func(v *defs.Var) bool { return v.Min == fixed.Min }),
	key("max", anyNumber, func(v *defs.Var) *fixed.Num { return &v.Max }).unless(func(v *defs.Var) bool { return v.Max == fixed.Max }),
	key("dense", flag, func(v *defs.Var) *bool { return &v.Dense }),
).from(defs.Var{Min: fixed.Min, Max: fixed.Max}).checked(func(l *loader, table *tree.Value, v *defs.Var) {
	l.checkBounds(table, &v.Min, &v.Max)
	if written := table.Get("default"); written != nil {
		if n, ok := anyNumber.read(l, written); ok {
			bound := table.Get("max")
			if n < v.Min {
				bound = table.Get("min")
			}
			l.checkWithin(&tree.Value{Key: written.Key, Span: lastPatched(written, bound).Span}, n, *v)
		}
	}
	v.Default = min(max(v.Default, v.Min), v.Max)
}))

// checkBounds reports a min above its max, and then lifts both.
func (l *loader) checkBounds(v *tree.Value, lo, hi *fixed.Num) {
	if *lo > *hi {
		l.errorf(lastPatched(v.Get("min"), v.Get("max")).Span, "min is %s, which is above the max of %s", *lo, *hi)
		*lo, *hi = fixed.Min, fixed.Max
	}
}

func (l *loader) checkWithin(at *tree.Value, n fixed.Num, v defs.Var) {
	if n < v.Min {
		l.errorf(at.Span, "%s is %s, which is below the min of %s", at.Key, n, v.Min)
	} else if n > v.Max {
		l.errorf(at.Span, "%s is %s, which is above the max of %s", at.Key, n, v.Max)
	}
}

var buildingKind = newKind(defs.KindBuilding, func(b *defs.Building) *defs.Header { return &b.Header }, newRecord("a building",
	key("cost", amounts, func(b *defs.Building) *[]defs.Amount { return &b.Cost }),
	key("days", days, func(b *defs.Building) *int { return &b.Days }).otherwise("1"),
	key("max_level", levels, func(b *defs.Building) *int { return &b.MaxLevel }).otherwise("1"),
	key("when", condition, func(b *defs.Building) **defs.Script { return &b.When }),
	key("replaces", reference[defs.BuildingID](defs.KindBuilding), func(b *defs.Building) *defs.BuildingID { return &b.Replaces }),
	key("consumes", amounts, func(b *defs.Building) *[]defs.Amount { return &b.Consumes }),
	key("produces", amounts, func(b *defs.Building) *[]defs.Amount { return &b.Produces }),
	key("bonuses", bonuses, func(b *defs.Building) *[]defs.Bonus { return &b.Bonuses }),
	key("on_built", statements, func(b *defs.Building) **defs.Script { return &b.OnBuilt }),
	key("on_removed", statements, func(b *defs.Building) **defs.Script { return &b.OnRemoved }),
	key("ai_weight", nonNegativeAmount, func(b *defs.Building) **defs.Script { return &b.AIWeight }),
).from(defs.Building{Days: 1}).checked(func(_ *loader, v *tree.Value, b *defs.Building) {
	settleCeiling(v, "max_level", &b.MaxLevel)
}))

var modifierKind = newKind(defs.KindModifier, func(m *defs.Modifier) *defs.Header { return &m.Header }, newRecord("a modifier",
	key("scope", scopesOf[defs.KindModifier], func(m *defs.Modifier) *defs.Scope { return &m.Scope }),
	key("days", days, func(m *defs.Modifier) *int { return &m.Days }).unless(func(m *defs.Modifier) bool { return m.Days == 0 }),
	key("max_stacks", levels, func(m *defs.Modifier) *int { return &m.MaxStacks }).otherwise("1"),
	key("bonuses", bonuses, func(m *defs.Modifier) *[]defs.Bonus { return &m.Bonuses }),
	key("on_expire", statements, func(m *defs.Modifier) **defs.Script { return &m.OnExpire }),
).checked(func(_ *loader, v *tree.Value, m *defs.Modifier) {
	settleCeiling(v, "max_stacks", &m.MaxStacks)
}))

// settleCeiling makes a ceiling 1 if it was left out. One that was faulty is
// lifted, so that nothing is reported for being over it.
func settleCeiling(v *tree.Value, key string, ceiling *int) {
	switch {
	case *ceiling != 0:
	case v.Get(key) == nil && !v.Incomplete:
		*ceiling = 1
	default:
		*ceiling = defs.MaxLevel
	}
}

var actionKind = newKind(defs.KindAction, func(a *defs.Action) *defs.Header { return &a.Header }, newRecord("an action",
	key("scope", scopesOf[defs.KindAction], func(a *defs.Action) *defs.Scope { return &a.Scope }),
	key("cost", amounts, func(a *defs.Action) *[]defs.Amount { return &a.Cost }),
	key("when", condition, func(a *defs.Action) **defs.Script { return &a.When }),
	key("do", statements, func(a *defs.Action) **defs.Script { return &a.Do }),
	key("ai_weight", nonNegativeAmount, func(a *defs.Action) **defs.Script { return &a.AIWeight }).otherwise("1"),
))
