package systems

import (
	"fmt"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// backend compiles the game's own operations. This file has those that read, and
// backend_effects.go those that write. It changes nothing in the rules, so that
// scripts can also be compiled while worlds run.
type backend struct{ rules *Rules }

func (b backend) compiler() script.Compiler[context, state.Holder] {
	return script.Compiler[context, state.Holder]{Backend: b}
}

func (b backend) arg(n *script.Node, i int) value { return b.compiler().Value(n.Args[i]) }

func unexpected(n *script.Node) string {
	return fmt.Sprintf("systems: operation %d was checked as %s", n.Code, n.Type.Name)
}

func (b backend) Value(n *script.Node) value {
	holder := b.arg(n, 0)
	switch n.Code {
	case dialect.Year:
		return func(f *frame) int64 { return int64(fixed.FromInt(int64(f.Host.Date.Year()))) }
	case dialect.Month:
		return func(f *frame) int64 { return int64(whole(int32(f.Host.Date.Month()))) }
	case dialect.Day:
		return func(f *frame) int64 { return int64(whole(int32(f.Host.Date.Day()))) }
	case dialect.RuleLevel:
		return func(f *frame) int64 { return int64(whole(f.Host.level)) }
	case dialect.PreviousOwner:
		return func(f *frame) int64 { return int64(f.Host.previous) }
	case dialect.ProvinceByID, dialect.CountryByID:
		scope, _ := dialect.ScopeOf(n.Type)
		return func(f *frame) int64 { return int64(f.Host.Holders[scope].Row[n.Text]) }
	case dialect.Owner:
		return func(f *frame) int64 { return int64(f.Host.Provinces.Owner[holder(f)]) }
	case dialect.Terrain:
		return func(f *frame) int64 { return int64(f.Host.Provinces.Terrain[holder(f)]) }
	case dialect.Development:
		if isOwn(n, dialect.Development) {
			return func(f *frame) int64 { return int64(f.Host.Provinces.Development[f.This]) }
		}
		return func(f *frame) int64 { return int64(f.Host.Provinces.Development[holder(f)]) }
	case dialect.Stat:
		id := defs.StatID(n.Value)
		return func(f *frame) int64 {
			if f.Fuel -= 1 + f.Rate*f.Host.Rules.stats[id].work; f.Fuel < 0 {
				return 0
			}
			return int64(readStat(f, id, state.Holder(holder(f))))
		}
	case dialect.Var:
		return b.variable(n, holder)
	case dialect.Stock:
		id := defs.GoodID(n.Value)
		return func(f *frame) int64 { return int64(f.Host.Ledger.Holding(state.CountryID(holder(f)), id)) }
	case dialect.Level:
		return b.level(n, holder)
	case dialect.Random:
		lo, hi := b.arg(n, 1), b.arg(n, 2)
		return func(f *frame) int64 { return int64(between(fixed.Num(lo(f)), fixed.Num(hi(f)), roll(f))) }
	}
	panic(unexpected(n))
}

// variable saves the call for the holder where that is this or a loop's variable.
func (b backend) variable(n *script.Node, holder value) value {
	id, of := defs.VarID(n.Value), n.Args[0]
	switch {
	case !b.rules.vars[id].dense:
		return func(f *frame) int64 { return int64(Var(f.Host.Engine, state.Holder(holder(f)), id)) }
	case of.Op == script.OpThis:
		return func(f *frame) int64 { return int64(f.Host.DenseVars[id][f.This]) }
	case of.Op == script.OpLocal:
		slot := uint8(of.Value)
		return func(f *frame) int64 { return int64(f.Host.DenseVars[id][f.Local(slot)]) }
	}
	return func(f *frame) int64 { return int64(f.Host.DenseVars[id][holder(f)]) }
}

func (b backend) level(n *script.Node, holder value) value {
	subject := b.arg(n, 1)
	switch n.Args[1].Type {
	case dialect.BuildingType:
		return func(f *frame) int64 {
			return int64(whole(Level(f.Host.Engine, state.Holder(holder(f)), defs.BuildingID(subject(f)))))
		}
	case dialect.GoodType:
		return func(f *frame) int64 {
			return int64(Yield(f.Host.Engine, state.Holder(holder(f)), defs.GoodID(subject(f))))
		}
	}
	return func(f *frame) int64 {
		return int64(whole(Stacks(f.Host.Engine, state.Holder(holder(f)), defs.ModifierID(subject(f)))))
	}
}

func (b backend) Test(n *script.Node) test {
	scope, _ := dialect.ScopeOf(n.Args[0].Type)
	switch n.Code {
	case dialect.Has:
		if isOwn(n, dialect.Has) && n.Args[1].Op == script.OpConst {
			return hasOwn(n.Args[1], scope)
		}
		return b.has(n, scope)
	case dialect.HasTag:
		holder, tag := b.arg(n, 0), b.rules.tags[n.Text]
		return func(f *frame) bool { return hasTag(f.Host.Engine, scope, state.Holder(holder(f)), tag) }
	case dialect.Chance:
		probability := b.arg(n, 1)
		return func(f *frame) bool { return succeeds(fixed.Num(probability(f)), roll(f)) }
	}
	panic(unexpected(n))
}

func hasOwn(subject *script.Node, scope defs.Scope) test {
	id := subject.Value
	switch subject.Type {
	case dialect.BuildingType:
		return func(f *frame) bool { return f.Host.Buildings.Has(state.Holder(f.This), defs.BuildingID(id)) }
	case dialect.GoodType:
		return func(f *frame) bool { return f.Host.TradeGoods.Has(state.Holder(f.This), defs.GoodID(id)) }
	}
	return func(f *frame) bool { return f.Host.Modifiers[scope].Has(state.Holder(f.This), defs.ModifierID(id)) }
}

func (b backend) has(n *script.Node, scope defs.Scope) test {
	holder, id := b.arg(n, 0), b.arg(n, 1)
	switch n.Args[1].Type {
	case dialect.BuildingType:
		return func(f *frame) bool { return f.Host.Buildings.Has(state.Holder(holder(f)), defs.BuildingID(id(f))) }
	case dialect.GoodType:
		return func(f *frame) bool { return f.Host.TradeGoods.Has(state.Holder(holder(f)), defs.GoodID(id(f))) }
	}
	return func(f *frame) bool {
		return f.Host.Modifiers[scope].Has(state.Holder(holder(f)), defs.ModifierID(id(f)))
	}
}

func hasTag(e *Engine, scope defs.Scope, h state.Holder, tag int32) bool {
	r := e.Rules
	if slices.ContainsFunc(e.Modifiers[scope].Get(h), func(m defs.ModifierID) bool { return slices.Contains(r.modifiers[m].tags, tag) }) {
		return true
	}
	return scope == defs.ScopeProvince &&
		(slices.ContainsFunc(e.Buildings.Get(h), func(b defs.BuildingID) bool { return slices.Contains(r.buildings[b].tags, tag) }) ||
			slices.ContainsFunc(e.TradeGoods.Get(h), func(g defs.GoodID) bool { return slices.Contains(r.goods[g].tags, tag) }))
}

func (backend) Within(n *script.Node, lo, hi int64) test {
	switch {
	case isOwn(n, dialect.Development):
		return func(f *frame) bool { return script.Within(int64(f.Host.Provinces.Development[f.This]), lo, hi) }
	case isOwn(n, dialect.Terrain):
		return func(f *frame) bool { return script.Within(int64(f.Host.Provinces.Terrain[f.This]), lo, hi) }
	case isOwn(n, dialect.Owner):
		return func(f *frame) bool { return script.Within(int64(f.Host.Provinces.Owner[f.This]), lo, hi) }
	}
	return nil
}

func (b backend) List(n *script.Node) list {
	holder := b.arg(n, 0)
	switch n.Code {
	case dialect.AllProvinces, dialect.AllCountries:
		scope, _ := dialect.ScopeOf(n.Type.Item)
		return func(f *frame) []state.Holder { return f.Host.All(scope) }
	case dialect.Neighbors:
		return func(f *frame) []state.Holder { return f.Host.Borders.Of(state.Holder(holder(f))) }
	case dialect.Owned:
		return func(f *frame) []state.Holder { return f.Host.Realms.Of(state.CountryID(holder(f))) }
	}
	panic(unexpected(n))
}
