package rules

import (
	"slices"
	"sync"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// routeOf returns the route of a list that is one.
func (r *Rules) routeOf(n *script.Node) (Route, bool) {
	switch n.Code {
	case dialect.Owned:
		return Owned(defs.ScopeProvince), true
	case dialect.CountryNeighbors:
		return CountryNeighbors, true
	case dialect.Entities:
		scope, _ := dialect.ScopeOf(n.Type.Item)
		return Route{Way: defs.OnList, From: scopeOf(n.Args[0]), To: scope}, !isWhole(n)
	case dialect.Inverse:
		return r.Vars[n.Value].Forward.Reverse(), true
	}
	return Route{}, false
}

// isWhole reports whether a list is all the holders of a scope.
func isWhole(n *script.Node) bool {
	return n.Code == dialect.AllProvinces || n.Code == dialect.AllCountries || n.Code == dialect.Entities && scopeOf(n.Args[0]) == defs.ScopeWorld
}

func (b backend) List(n *script.Node) list {
	if isWhole(n) {
		scope, _ := dialect.ScopeOf(n.Type.Item)
		return func(f *Frame) []state.Row { return f.Host.All(scope) }
	}
	holder := b.subject(n, 0)
	switch n.Code {
	case dialect.Neighbors:
		return func(f *Frame) []state.Row { return f.Host.Provinces.Borders.Of(holder.row(f, holder.Of(f))) }
	case dialect.Owned:
		return func(f *Frame) []state.Row { return provincesOf(f, holder.row(f, holder.Of(f))) }
	case dialect.Nearby:
		borders := b.arg(n, 1)
		return func(f *Frame) []state.Row { return within(f, holder.row(f, holder.Of(f)), fixed.Num(borders(f)).Int()) }
	case dialect.Defined:
		all := sequence()[:len(b.rules.Headers(dialect.KindOf(n.Type.Item)))]
		return func(*Frame) []state.Row { return all }
	case dialect.VarKeys:
		id := defs.VarID(n.Value)
		return func(f *Frame) []state.Row { return Keys(f, holder.row(f, holder.Of(f)), id) }
	case dialect.FieldKeys:
		x := b.rules.fields[n.Value]()
		return func(f *Frame) []state.Row { return x.keysOf(f, holder.Of(f)) }
	case dialect.Holdings:
		return b.holdings(n, holder)
	}
	route, ok := b.rules.routeOf(n)
	if !ok {
		panic(Unexpected(n))
	}
	return func(f *Frame) []state.Row { return InOrder(f, route, holder.row(f, holder.Of(f))) }
}

func (backend) Steady(n *script.Node) bool {
	return n.Code == dialect.Neighbors || n.Code == dialect.Defined
}

// sequence counts from 1, as far as a kind can.
var sequence = sync.OnceValue(func() []state.Row {
	numbers := make([]state.Row, defs.MaxPerKind)
	for i := range numbers {
		numbers[i] = state.Row(i + 1)
	}
	return numbers
})

// Keys lists the keys of a variable that are not at its default. The list is as for [Targets].
func Keys(f *Frame, h state.Row, id defs.VarID) []state.Row {
	if rule := &f.Host.Rules.Vars[id]; IsEntity(rule.Key) {
		return InOrder(f, rule.Forward, h)
	}
	keys, _ := f.Host.Values[id].Keys(h)
	return keys
}

func (b backend) holdings(n *script.Node, holder *subject) list {
	scope, kind := scopeOf(n.Args[0]), dialect.KindOf(n.Type.Item)
	switch {
	case kind == defs.KindModifier:
		return func(f *Frame) []state.Row {
			return push(f, f.Host.Tables[scope].Modifiers.Get(holder.row(f, holder.Of(f))))
		}
	case kind == defs.KindGood && scope == defs.ScopeProvince:
		return func(f *Frame) []state.Row {
			return push(f, f.Host.Provinces.TradeGoods.Get(holder.row(f, holder.Of(f))))
		}
	case kind == defs.KindGood:
		return func(f *Frame) []state.Row {
			c, start := holder.row(f, holder.Of(f)), len(f.Lists)
			if c != 0 {
				f.Lists = f.Host.Ledger.AppendStocked(f.Lists, c)
			}
			return f.Lists[start:]
		}
	}
	index, _ := b.rules.KindNamed(kind)
	return func(f *Frame) []state.Row { return push(f, f.Host.Held[index].Get(holder.row(f, holder.Of(f)))) }
}

// push puts definitions on the frame's stack of lists.
func push[ID ~uint16](f *Frame, ids []ID) []state.Row {
	start := len(f.Lists)
	for _, id := range ids {
		f.Lists = append(f.Lists, state.Row(id))
	}
	return f.Lists[start:]
}

// Len counts a route's targets without listing them.
func (b backend) Len(n *script.Node) Value {
	if n.Op == script.OpHost && isWhole(n) {
		scope, _ := dialect.ScopeOf(n.Type.Item)
		return func(f *Frame) int64 { return int64(f.Host.Tables[scope].Len()) * int64(fixed.One) }
	}
	route, ok := b.rules.routeOf(n)
	if !ok || n.Op != script.OpHost {
		return nil
	}
	holder := b.subject(n, 0)
	return func(f *Frame) int64 {
		return int64(CountTargets(f, route, holder.row(f, holder.Of(f)))) * int64(fixed.One)
	}
}

func (backend) Item(typ *script.Type) func(*Frame, state.Row) int64 {
	if !typ.Mortal {
		return nil
	}
	scope, _ := dialect.ScopeOf(typ)
	return func(f *Frame, h state.Row) int64 { return int64(f.Host.Tables[scope].Generation[h])<<32 | int64(h) }
}

func (backend) Alive(typ *script.Type) func(*Frame, int64) int64 {
	scope, _ := dialect.ScopeOf(typ)
	return func(f *Frame, ref int64) int64 {
		if f.Host.Tables[scope].Generation[state.Row(ref)] != uint32(ref>>32) {
			return 0
		}
		return ref
	}
}

// Loop has any, count and sum go through the holders of x alone, if they count only
// items that have x, which may be computed. Other conditions go to the planner.
func (b backend) Loop(n *script.Node) Value {
	all, condition := n.Args[0], n.Args[1]
	if n.Op == script.OpSum && condition.Op == script.OpChoose && condition.Args[2].Op == script.OpConst && condition.Args[2].Value == 0 {
		condition = condition.Args[0]
	} else if n.Op != script.OpAny && n.Op != script.OpCount && n.Op != script.OpSum {
		return nil
	}
	whole := all.Op == script.OpHost && isWhole(all)
	i := slices.IndexFunc(condition.Clauses(), func(clause *script.Node) bool {
		return clause.Op == script.OpHost && clause.Code == dialect.Has &&
			clause.Args[0].Op == script.OpLocal && clause.Args[0].Value == n.Value && !clause.Args[1].Reads(n.Value)
	})
	if all.Op != script.OpHost || !whole && all.Code != dialect.Owned || !isPure(n) {
		return nil
	}
	if i < 0 {
		return b.plannedLoop(n)
	}
	has := condition.Clauses()[i]
	x, subject, items, holder := b.rules.HoldingOf(has), b.arg(has, 1), b.List(all), b.subject(all, 0)
	if whole && n.Op == script.OpCount && condition == has {
		return func(f *Frame) int64 {
			return int64(f.Host.Count(Holding{x.Class, x.Scope, x.Kind, uint16(subject(f))})) * int64(fixed.One)
		}
	}
	return b.rules.Compiler().LoopOver(n, func(f *Frame) []state.Row {
		w, x, start := f.Host.World, Holding{x.Class, x.Scope, x.Kind, uint16(subject(f))}, len(f.Lists)
		if listed := items(f); len(listed) <= w.Count(x) {
			return listed
		}
		f.Lists = w.AppendHolders(f.Lists, x)
		if whole {
			return f.Lists[start:]
		}
		c, owner := holder.row(f, holder.Of(f)), w.Tables[x.Scope].Owner
		return slices.DeleteFunc(f.Lists[start:], func(h state.Row) bool { return owner[h] != c })
	})
}
