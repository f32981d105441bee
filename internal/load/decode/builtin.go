package decode

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

var (
	holderScope = choice(defs.ScopeProvince, "province", "country")
	anyScope    = choice(defs.ScopeProvince, "province", "country", "world")

	days   = Whole(1, defs.MaxDays)
	levels = Whole(1, defs.MaxLevel)
	// The weights of a whole kind must add up without overflow.
	weight = number(0, 1_000_000*fixed.One)
)

var terrainFields = NewRecord("a terrain",
	Key("sea", Flag, func(t *defs.Terrain) *bool { return &t.Sea }),
	Key("weight", weight, func(t *defs.Terrain) *fixed.Num { return &t.Weight }).otherwise("0"),
)

var goodFields = NewRecord("a good",
	Key("price", nonNegative, func(g *defs.Good) *fixed.Num { return &g.Price }).otherwise("1"),
	Key("weight", weight, func(g *defs.Good) *fixed.Num { return &g.Weight }).otherwise("0"),
).From(defs.Good{Price: fixed.One})

var statFields = NewRecord("a stat",
	Key("scope", holderScope, func(s *defs.Stat) *defs.Scope { return &s.Scope }),
	Key("base", anyAmount, func(s *defs.Stat) **defs.Script { return &s.Base }).otherwise("0"),
	Key("min", anyNumber, func(s *defs.Stat) *fixed.Num { return &s.Min }).unless(func(s *defs.Stat) bool { return s.Min == fixed.Min }),
	Key("max", anyNumber, func(s *defs.Stat) *fixed.Num { return &s.Max }).unless(func(s *defs.Stat) bool { return s.Max == fixed.Max }),
	Key("pays", reference[defs.GoodID](defs.KindGood), func(s *defs.Stat) *defs.GoodID { return &s.Pays }),
).From(defs.Stat{Base: constant(0), Min: fixed.Min, Max: fixed.Max}).Checked(func(l *Load, v *tree.Value, s *defs.Stat) {
	checkBounds(l, v, &s.Min, &s.Max)
})

var varFields = NewRecord("a var",
	Key("scope", anyScope, func(v *defs.Var) *defs.Scope { return &v.Scope }),
	Key("default", anyNumber, func(v *defs.Var) *fixed.Num { return &v.Default }).otherwise("0"),
	Key("min", anyNumber, func(v *defs.Var) *fixed.Num { return &v.Min }).unless(func(v *defs.Var) bool { return v.Min == fixed.Min }),
	Key("max", anyNumber, func(v *defs.Var) *fixed.Num { return &v.Max }).unless(func(v *defs.Var) bool { return v.Max == fixed.Max }),
	Key("dense", Flag, func(v *defs.Var) *bool { return &v.Dense }),
).From(defs.Var{Min: fixed.Min, Max: fixed.Max}).Checked(func(l *Load, table *tree.Value, v *defs.Var) {
	checkBounds(l, table, &v.Min, &v.Max)
	if written := table.Get("default"); written != nil {
		if n, ok := anyNumber.Read(l, written); ok {
			bound := table.Get("max")
			if n < v.Min {
				bound = table.Get("min")
			}
			checkWithin(l, &tree.Value{Key: written.Key, Span: lastPatched(written, bound).Span}, n, *v)
		}
	}
	v.Default = min(max(v.Default, v.Min), v.Max)
})

// checkBounds reports a min above its max, and then lifts both.
func checkBounds(l *Load, v *tree.Value, lo, hi *fixed.Num) {
	if *lo > *hi {
		l.Errorf(lastPatched(v.Get("min"), v.Get("max")).Span, "min is %s, which is above the max of %s", *lo, *hi)
		*lo, *hi = fixed.Min, fixed.Max
	}
}

func checkWithin(l *Load, at *tree.Value, n fixed.Num, v defs.Var) {
	if n < v.Min {
		l.Errorf(at.Span, "%s is %s, which is below the min of %s", at.Key, n, v.Min)
	} else if n > v.Max {
		l.Errorf(at.Span, "%s is %s, which is above the max of %s", at.Key, n, v.Max)
	}
}

var buildingFields = NewRecord("a building",
	Key("cost", amounts, func(b *defs.Building) *[]defs.Amount { return &b.Cost }),
	Key("days", days, func(b *defs.Building) *int { return &b.Days }).otherwise("1"),
	Key("max_level", levels, func(b *defs.Building) *int { return &b.MaxLevel }).otherwise("1"),
	Key("when", Condition, func(b *defs.Building) **defs.Script { return &b.When }),
	Key("replaces", reference[defs.BuildingID](defs.KindBuilding), func(b *defs.Building) *defs.BuildingID { return &b.Replaces }),
	Key("consumes", amounts, func(b *defs.Building) *[]defs.Amount { return &b.Consumes }),
	Key("produces", amounts, func(b *defs.Building) *[]defs.Amount { return &b.Produces }),
	Key("bonuses", bonuses, func(b *defs.Building) *[]defs.Bonus { return &b.Bonuses }),
	Key("on_built", statements, func(b *defs.Building) **defs.Script { return &b.OnBuilt }),
	Key("on_removed", statements, func(b *defs.Building) **defs.Script { return &b.OnRemoved }),
	Key("ai_weight", nonNegativeAmount, func(b *defs.Building) **defs.Script { return &b.AIWeight }),
).From(defs.Building{Days: 1}).Checked(func(_ *Load, v *tree.Value, b *defs.Building) {
	settleCeiling(v, "max_level", &b.MaxLevel)
})

var modifierFields = NewRecord("a modifier",
	Key("scope", holderScope, func(m *defs.Modifier) *defs.Scope { return &m.Scope }),
	Key("days", days, func(m *defs.Modifier) *int { return &m.Days }).unless(func(m *defs.Modifier) bool { return m.Days == 0 }),
	Key("max_stacks", levels, func(m *defs.Modifier) *int { return &m.MaxStacks }).otherwise("1"),
	Key("bonuses", bonuses, func(m *defs.Modifier) *[]defs.Bonus { return &m.Bonuses }),
	Key("on_expire", statements, func(m *defs.Modifier) **defs.Script { return &m.OnExpire }),
).Checked(func(_ *Load, v *tree.Value, m *defs.Modifier) {
	settleCeiling(v, "max_stacks", &m.MaxStacks)
})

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

var actionFields = NewRecord("an action",
	Key("scope", holderScope, func(a *defs.Action) *defs.Scope { return &a.Scope }),
	Key("cost", amounts, func(a *defs.Action) *[]defs.Amount { return &a.Cost }),
	Key("when", Condition, func(a *defs.Action) **defs.Script { return &a.When }),
	Key("do", statements, func(a *defs.Action) **defs.Script { return &a.Do }),
	Key("ai_weight", nonNegativeAmount, func(a *defs.Action) **defs.Script { return &a.AIWeight }).otherwise("1"),
)
