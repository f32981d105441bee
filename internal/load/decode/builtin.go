package decode

import (
	"cmp"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

var (
	days   = Whole(1, defs.MaxDays)
	levels = Whole(1, defs.MaxLevel)
	// The weights of a whole kind must add up without overflow.
	weight = number(0, 1_000_000*fixed.One)
)

var terrainFields = NewRecord("a terrain",
	Key("sea", Flag, func(t *defs.Terrain) *bool { return &t.Sea }),
	Key("passable", opposite, func(t *defs.Terrain) *bool { return &t.Impassable }),
	Key("weight", weight, func(t *defs.Terrain) *fixed.Num { return &t.Weight }).otherwise("0"),
	Key("bonuses", bonuses, func(t *defs.Terrain) *[]defs.Bonus { return &t.Bonuses }),
)

var price = under(nonNegativeAmount, func(r *Rule) { r.Scope = defs.ScopeCountry })

var goodFields = NewRecord("a good",
	judged(dependent("price", price.Shape, func(l *Load, v *tree.Value, g *defs.Good) {
		amount, ok := price.Read(l, v)
		if n, isConstant := amount.Constant(); isConstant {
			g.Price = n
		} else if ok && !l.Rule.unused {
			g.PriceAmount = amount
			dependsOn(l, l.Rule.node(), amount, v)
			l.reads[anyPrice] = append(l.reads[anyPrice], edge{l.Rule.node(), v})
		}
	}, func(l *Load, g *defs.Good) JSONValue { return showScript(l, cmp.Or(g.PriceAmount, constant(g.Price))) }), price).otherwise("1"),
	Key("weight", weight, func(g *defs.Good) *fixed.Num { return &g.Weight }).otherwise("0"),
	Key("bonuses", bonuses, func(g *defs.Good) *[]defs.Bonus { return &g.Bonuses }),
).From(defs.Good{Price: fixed.One})

var statFields = NewRecord("a stat",
	Key("scope", anyScope, func(s *defs.Stat) *defs.Scope { return &s.Scope }),
	Key("base", anyAmount, func(s *defs.Stat) **defs.Script { return &s.Base }).otherwise("0"),
	Key("min", anyNumber, func(s *defs.Stat) *fixed.Num { return &s.Min }).unless(func(s *defs.Stat) bool { return s.Min == fixed.Min }),
	Key("max", anyNumber, func(s *defs.Stat) *fixed.Num { return &s.Max }).unless(func(s *defs.Stat) bool { return s.Max == fixed.Max }),
	Key("pays", reference[defs.GoodID](defs.KindGood), func(s *defs.Stat) *defs.GoodID { return &s.Pays }),
).From(defs.Stat{Base: constant(0), Min: fixed.Min, Max: fixed.Max}).Checked(func(l *Load, v *tree.Value, s *defs.Stat) {
	checkBounds(l, v, &s.Min, &s.Max)
	dependsOn(l, l.Rule.node(), s.Base, v.Get("base"))
	if s.Pays != 0 && s.Scope == defs.ScopeWorld {
		l.Errorf(lastPatched(v.Get("pays"), v.Get("scope")).Span, "a stat of the world has no country to pay; give it another scope")
	}
})

// checkBounds reports a min above its max, and then lifts both.
func checkBounds(l *Load, v *tree.Value, lo, hi *fixed.Num) {
	if *lo > *hi {
		l.Errorf(lastPatched(v.Get("min"), v.Get("max")).Span, "min is %s, which is above the max of %s", *lo, *hi)
		*lo, *hi = fixed.Min, fixed.Max
	}
}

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
	paramsKey(func(a *defs.Action) *[]defs.Param { return &a.Params }),
	Key("cost", amounts, func(a *defs.Action) *[]defs.Amount { return &a.Cost }),
	Key("when", condition, func(a *defs.Action) **defs.Script { return &a.When }),
	Key("hint", Text, func(a *defs.Action) *string { return &a.Hint }),
	prose("outcome", func(l *Load, _ *defs.Action) string { return "action." + l.Rule.id }),
	Key("do", statements, func(a *defs.Action) **defs.Script { return &a.Do }),
	Key("ai_weight", nonNegativeAmount, func(a *defs.Action) **defs.Script { return &a.AIWeight }).otherwise("1"),
)
