package systems

import (
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// workPerConquest is that of handing over a province.
const workPerConquest = 500

// workPerEntity is that of making, destroying or handing over one, or one reference to it.
const workPerEntity = 150

// statements compiles the operations of scripts that change a world.
type statements struct{}

// whole compiles the number that follows an effect's subject, cut to a whole number, or gives otherwise if there is none.
func whole(c rules.Compiler, n *script.Node, otherwise int64) rules.Value {
	const i = 2
	if i >= len(n.Args) {
		return func(*rules.Frame) int64 { return otherwise }
	}
	given := c.Value(n.Args[i])
	return func(f *rules.Frame) int64 { return fixed.Num(given(f)).Int() }
}

func (statements) Step(r *rules.Rules, n *script.Node) rules.Step {
	c := r.Compiler()
	if n.Code == dialect.Log {
		return logLine(c, n.Args[1:])
	}
	holder := c.Value(n.Args[0])
	scope, _ := dialect.ScopeOf(n.Args[0].Type)
	switch n.Code {
	case dialect.SetName:
		return func(f *rules.Frame) { SetName(engineOf(f), scope, state.Row(holder(f)), n.Text) }
	case dialect.Destroy:
		return func(f *rules.Frame) { Destroy(engineOf(f), scope, state.Row(holder(f))) }
	case dialect.Stop:
		return func(f *rules.Frame) { Stop(engineOf(f), scope, state.Row(holder(f))) }
	}
	subject := c.Value(n.Args[1])
	switch n.Code {
	case dialect.SetLocation:
		return func(f *rules.Frame) { SetLocation(engineOf(f), scope, state.Row(holder(f)), state.Row(subject(f))) }
	case dialect.MoveTo:
		return func(f *rules.Frame) { MoveTo(engineOf(f), scope, state.Row(holder(f)), state.Row(subject(f))) }
	case dialect.AddBuilding, dialect.Add:
		kind, levels := r.HoldingOf(n).Kind, whole(c, n, 1)
		return func(f *rules.Frame) {
			AddLevels(engineOf(f), state.Row(holder(f)), state.Item{Kind: kind, ID: defs.BuildingID(subject(f))}, levels(f))
		}
	case dialect.RemoveBuilding, dialect.Remove:
		kind, levels := r.HoldingOf(n).Kind, whole(c, n, defs.MaxLevel)
		return func(f *rules.Frame) {
			RemoveLevels(engineOf(f), state.Row(holder(f)), state.Item{Kind: kind, ID: defs.BuildingID(subject(f))}, levels(f))
		}
	case dialect.AddModifier:
		least, days := int64(len(n.Args)-2), whole(c, n, 0) // a duration that is given is at least a day
		return func(f *rules.Frame) {
			if h, id, days := state.Row(holder(f)), defs.ModifierID(subject(f)), days(f); r.Modifiers[id].Scope == scope {
				AddModifier(engineOf(f), h, id, max(least, days))
			}
		}
	case dialect.RemoveModifier:
		return func(f *rules.Frame) {
			if h, id := state.Row(holder(f)), defs.ModifierID(subject(f)); r.Modifiers[id].Scope == scope {
				RemoveModifier(engineOf(f), h, id)
			}
		}
	case dialect.SetOwner:
		return func(f *rules.Frame) {
			p, to := state.Row(holder(f)), state.Row(subject(f))
			if scope == defs.ScopeProvince && f.Host.Tables[scope].Owner[p] != to {
				f.Fuel -= workPerConquest
			}
			SetOwner(engineOf(f), scope, p, to)
		}
	case dialect.Fire:
		days := whole(c, n, 0)
		var given []rules.Value
		for _, arg := range n.Args[min(3, len(n.Args)):] {
			given = append(given, c.Value(arg))
		}
		return func(f *rules.Frame) {
			h, id, days := state.Row(holder(f)), defs.EventID(subject(f)), days(f)
			var args state.Args
			for i, arg := range given {
				args[i] = arg(f)
			}
			if ev := &r.Events[id]; ev.Scope == scope && len(ev.Params) == len(given) {
				Fire(engineOf(f), h, id, days, &args)
			}
		}
	}
	panic(rules.Unexpected(n))
}

// Value compiles spawn.
func (statements) Value(r *rules.Rules, n *script.Node) rules.Value {
	holder := r.Compiler().Value(n.Args[0])
	by, _ := dialect.ScopeOf(n.Args[0].Type)
	scope, _ := dialect.ScopeOf(n.Type)
	return func(f *rules.Frame) int64 {
		e, parent := engineOf(f), state.Row(holder(f))
		if scope != defs.ScopeCountry {
			h := Spawn(e, scope, by, parent)
			return int64(e.Tables[scope].Ref(h))
		}
		if parent == 0 {
			return 0
		}
		return int64(Found(e))
	}
}

// logLine compiles log, which works nothing out unless somebody listens, and uses no fuel.
func logLine(c rules.Compiler, parts []*script.Node) rules.Step {
	values := make([]rules.Value, len(parts))
	for i, part := range parts {
		if len(part.Args) > 0 {
			values[i] = c.Value(part.Args[0])
		}
	}
	return func(f *rules.Frame) {
		e, fuel := engineOf(f), f.Fuel
		if e.OnLog == nil {
			return
		}
		var line strings.Builder
		f.Host.Aside = true
		for i, part := range parts {
			if line.WriteString(part.Text); values[i] != nil {
				line.WriteString(e.Display(rules.TypeOf(part.Args[0].Type), values[i](f)))
			}
		}
		f.Fuel, f.Host.Aside = fuel, false
		e.OnLog(e.cause, line.String())
	}
}

func (statements) Place(_ *rules.Rules, n *script.Node) rules.Place {
	switch n.Code {
	case dialect.Development:
		return rules.Place{
			Get: func(f *rules.Frame, h, _ int64) int64 { return int64(f.Host.Provinces.Development[h]) },
			Set: func(f *rules.Frame, h, _, v int64) { SetDevelopment(engineOf(f), state.Row(h), fixed.Num(v)) },
		}
	case dialect.Var:
		return placeOfVar(defs.VarID(n.Value))
	case dialect.VarAt:
		return placeOfEntry(defs.VarID(n.Value))
	case dialect.StockAt:
		return rules.Place{
			Get: func(f *rules.Frame, h, good int64) int64 {
				return int64(f.Host.Ledger.Holding(state.Row(h), defs.GoodID(good)))
			},
			Set: func(f *rules.Frame, h, good, v int64) {
				SetStock(engineOf(f), state.Row(h), defs.GoodID(good), fixed.Num(v))
			},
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
