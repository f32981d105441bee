package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// A conquest slides part of the list of all provinces, which counts as work.
const (
	workPerConquest  = 500
	provincesPerWork = 16
)

// statements compiles the operations of scripts that change a world.
type statements struct{}

func (statements) Step(r *rules.Rules, n *script.Node) rules.Step {
	c := r.Compiler()
	holder, subject := c.Value(n.Args[0]), c.Value(n.Args[1])
	days := func(*rules.Frame) int64 { return 0 }
	if len(n.Args) > 2 {
		given := c.Value(n.Args[2])
		days = func(f *rules.Frame) int64 { return fixed.Num(given(f)).Int() }
	}
	switch n.Code {
	case dialect.AddBuilding:
		return func(f *rules.Frame) {
			AddLevel(engineOf(f), state.Row(holder(f)), state.Item{ID: defs.BuildingID(subject(f))})
		}
	case dialect.RemoveBuilding:
		return func(f *rules.Frame) {
			RemoveItem(engineOf(f), state.Row(holder(f)), state.Item{ID: defs.BuildingID(subject(f))})
		}
	case dialect.AddModifier:
		least := int64(len(n.Args) - 2) // a duration that is given is at least a day
		return func(f *rules.Frame) {
			AddModifier(engineOf(f), state.Row(holder(f)), defs.ModifierID(subject(f)), max(least, days(f)))
		}
	case dialect.RemoveModifier:
		return func(f *rules.Frame) { RemoveModifier(engineOf(f), state.Row(holder(f)), defs.ModifierID(subject(f))) }
	case dialect.SetOwner:
		return func(f *rules.Frame) {
			p, to := state.Row(holder(f)), state.Row(subject(f))
			if provinces := &f.Host.Tables[defs.ScopeProvince]; provinces.Owner[p] != to {
				f.Fuel -= workPerConquest + int64(provinces.Size())/provincesPerWork
			}
			SetOwner(engineOf(f), p, to)
		}
	case dialect.Fire:
		return func(f *rules.Frame) {
			Fire(engineOf(f), state.Row(holder(f)), defs.EventID(subject(f)), days(f), &noArgs)
		}
	}
	panic(rules.Unexpected(n))
}

func (statements) Place(_ *rules.Rules, n *script.Node) rules.Place {
	switch n.Code {
	case dialect.Development:
		return rules.Place{
			Get: func(f *rules.Frame, h, _ int64) int64 { return int64(f.Host.Provinces.Development[h]) },
			Set: func(f *rules.Frame, h, _, v int64) { SetDevelopment(engineOf(f), state.Row(h), fixed.Num(v)) },
		}
	case dialect.Var:
		id := defs.VarID(n.Value)
		return rules.Place{
			Get: func(f *rules.Frame, h, _ int64) int64 { return int64(f.Host.Var(state.Row(h), id)) },
			Set: func(f *rules.Frame, h, _, v int64) { SetVar(engineOf(f), state.Row(h), id, fixed.Num(v)) },
		}
	case dialect.Stock:
		id := defs.GoodID(n.Value)
		return rules.Place{
			Get: func(f *rules.Frame, h, _ int64) int64 { return int64(f.Host.Ledger.Holding(state.Row(h), id)) },
			Set: func(f *rules.Frame, h, _, v int64) { SetStock(engineOf(f), state.Row(h), id, fixed.Num(v)) },
		}
	}
	panic(rules.Unexpected(n))
}
