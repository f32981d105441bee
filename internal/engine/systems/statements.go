package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

func (b backend) Step(n *script.Node) step {
	holder, subject := b.arg(n, 0), b.arg(n, 1)
	days := func(*frame) int64 { return 0 }
	if len(n.Args) > 2 {
		given := b.arg(n, 2)
		days = func(f *frame) int64 { return fixed.Num(given(f)).Int() }
	}
	switch n.Code {
	case dialect.AddBuilding:
		return func(f *frame) { AddBuilding(f.Host.Engine, state.Holder(holder(f)), defs.BuildingID(subject(f))) }
	case dialect.RemoveBuilding:
		return func(f *frame) { RemoveBuilding(f.Host.Engine, state.Holder(holder(f)), defs.BuildingID(subject(f))) }
	case dialect.AddModifier:
		least := int64(len(n.Args) - 2) // a duration that is given is at least a day
		return func(f *frame) {
			AddModifier(f.Host.Engine, state.Holder(holder(f)), defs.ModifierID(subject(f)), max(least, days(f)))
		}
	case dialect.RemoveModifier:
		return func(f *frame) { RemoveModifier(f.Host.Engine, state.Holder(holder(f)), defs.ModifierID(subject(f))) }
	case dialect.SetOwner:
		return func(f *frame) {
			p, to := state.Holder(holder(f)), state.CountryID(subject(f))
			if f.Host.Provinces.Owner[p] != to {
				f.Fuel -= workPerConquest + int64(len(f.Host.Sequence))/provincesPerWork
			}
			SetOwner(f.Host.Engine, p, to)
		}
	case dialect.Fire:
		return func(f *frame) { Fire(f.Host.Engine, state.Holder(holder(f)), defs.EventID(subject(f)), days(f)) }
	}
	panic(unexpected(n))
}

func (backend) Place(n *script.Node) place {
	switch n.Code {
	case dialect.Development:
		return place{
			Get: func(f *frame, h int64) int64 { return int64(f.Host.Provinces.Development[h]) },
			Set: func(f *frame, h, v int64) { SetDevelopment(f.Host.Engine, state.Holder(h), fixed.Num(v)) },
		}
	case dialect.Var:
		id := defs.VarID(n.Value)
		return place{
			Get: func(f *frame, h int64) int64 { return int64(Var(f.Host.Engine, state.Holder(h), id)) },
			Set: func(f *frame, h, v int64) { SetVar(f.Host.Engine, state.Holder(h), id, fixed.Num(v)) },
		}
	case dialect.Stock:
		id := defs.GoodID(n.Value)
		return place{
			Get: func(f *frame, h int64) int64 { return int64(f.Host.Ledger.Holding(state.CountryID(h), id)) },
			Set: func(f *frame, h, v int64) { SetStock(f.Host.Engine, state.CountryID(h), id, fixed.Num(v)) },
		}
	}
	panic(unexpected(n))
}
