package decode

import (
	"cmp"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/load/shape"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

var limitFields = NewRecord("a limit",
	rare("world", holderCount, func(m *defs.Limit) *int { return &m.World }),
	rare("country", holderCount, func(m *defs.Limit) *int { return &m.Country }),
)

var holderCount = Whole(1, maxProvinces)

// buildingFields returns the field table of buildings, or of a kind that is held as they are.
func buildingFields(title string, kind defs.Kind) Record[defs.Building] {
	r := NewRecord(title,
		Key("cost", amounts, func(b *defs.Building) *[]defs.Amount { return &b.Cost }),
		judged(dependent("days", buildDays.Shape, func(l *Load, v *tree.Value, b *defs.Building) {
			amount, _ := buildDays.Read(l, v)
			if n, isConstant := amount.Constant(); isConstant {
				b.Days = int(min(max(-(-max(n, 0)).Floor().Int(), 1), defs.MaxDays))
			} else {
				b.DaysAmount = amount
			}
		}, func(l *Load, b *defs.Building) JSONValue {
			return showScript(l, cmp.Or(b.DaysAmount, constant(fixed.FromInt(int64(b.Days)))))
		}), buildDays).otherwise("1"),
		Key("max_level", levels, func(b *defs.Building) *int { return &b.MaxLevel }).otherwise("1"),
		rare("limit", limitFields.Codec(), func(b *defs.Building) *defs.Limit { return &b.Limit }),
		Key("when", condition, func(b *defs.Building) **defs.Script { return &b.When }),
		Key("hint", Text, func(b *defs.Building) *string { return &b.Hint }),
		Key("replaces", reference[defs.BuildingID](kind), func(b *defs.Building) *defs.BuildingID { return &b.Replaces }),
		Key("consumes", amounts, func(b *defs.Building) *[]defs.Amount { return &b.Consumes }),
		Key("produces", amounts, func(b *defs.Building) *[]defs.Amount { return &b.Produces }),
		Key("bonuses", bonuses, func(b *defs.Building) *[]defs.Bonus { return &b.Bonuses }),
		Key("on_built", statements, func(b *defs.Building) **defs.Script { return &b.OnBuilt }),
		Key("on_removed", statements, func(b *defs.Building) **defs.Script { return &b.OnRemoved }),
		Key("ai_weight", nonNegativeAmount, func(b *defs.Building) **defs.Script { return &b.AIWeight }),
		Key("weight", weight, func(b *defs.Building) *fixed.Num { return &b.Weight }).otherwise("1").
			unless(func(b *defs.Building) bool { return b.Weight == usualWeight(b) }),
	).From(defs.Building{Days: 1}).Checked(func(l *Load, v *tree.Value, b *defs.Building) {
		if b.Replaces != 0 && !l.Rule.unused {
			l.replaces[l.Rule.node()] = []edge{{node{kind, uint16(b.Replaces)}, v.Get("replaces")}}
		}
		settleCeiling(v, "max_level", &b.MaxLevel)
		if v.Get("weight") == nil {
			b.Weight = usualWeight(b)
		}
	})
	r.unsaid = func(b *defs.Building) { b.Weight -= usualWeight(b) }
	return r
}

func usualWeight(b *defs.Building) fixed.Num {
	if n, isConstant := b.AIWeight.Constant(); isConstant && n == 0 || b.Limit != (defs.Limit{}) {
		return 0
	}
	return fixed.One
}

// buildDays reads whole days, or an amount if it or a patch of it is an expression.
var buildDays = Codec[*defs.Script]{
	Shape: &shape.Shape{Form: shape.Whole, Min: days.Shape.Min, Max: days.Shape.Max, Scripted: true},
	Read: func(l *Load, v *tree.Value) (*defs.Script, bool) {
		for each := v; each != nil; each = each.Prior {
			if shape.IsExpression(each) {
				return anyAmount.Read(l, v)
			}
		}
		n, ok := l.Number(v, days.Shape)
		return constant(n), ok
	},
}
