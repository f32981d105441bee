package rules

import (
	"fmt"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// Effects compiles the operations that change a world.
type Effects interface {
	Step(r *Rules, n *script.Node) Step
	Place(r *Rules, n *script.Node) Place
	// Value is for an effect that gives something.
	Value(r *Rules, n *script.Node) Value
	// Assign is Place for a batch. It returns nil for a target that cannot be written so.
	Assign(r *Rules, b Batch, target *script.Node, value Kernel) Sweep
}

// backend compiles the operations that read. It changes nothing in the rules, so
// that scripts can also be compiled while worlds run.
type backend struct{ rules *Rules }

// Compiler returns a compiler of scripts that were checked against the rules' set.
func (r *Rules) Compiler() Compiler { return Compiler{Backend: backend{r}} }

func (b backend) Step(n *script.Node) Step { return b.rules.effects.Step(b.rules, n) }

func (b backend) Place(n *script.Node) Place { return b.rules.effects.Place(b.rules, n) }

func (backend) Roll(f *Frame) uint64 { return Roll(f) }

// scopeOf returns the scope of a node that is a holder.
func scopeOf(n *script.Node) defs.Scope {
	scope, _ := dialect.ScopeOf(n.Type)
	return scope
}

func (b backend) arg(n *script.Node, i int) Value { return b.rules.Compiler().Value(n.Args[i]) }

// subject is an argument of a read. If it is an entity, Of may give a dead one, and row tells.
type subject struct {
	script.Operand[Context, state.Row]
	scope defs.Scope
	// stale says that it is an entity which a script has kept.
	stale bool
}

func (b backend) subject(n *script.Node, i int) *subject {
	of := n.Args[i]
	return &subject{b.rules.Compiler().Kept(of), scopeOf(of), of.Type.Mortal && (of.Op == script.OpThis || of.Op == script.OpLocal)}
}

// row returns the row of the subject's value, or 0 if that has been destroyed.
func (s *subject) row(f *Frame, value int64) state.Row {
	if s.stale {
		return f.Host.livingRow(s.scope, value)
	}
	return state.Row(value)
}

// Unexpected describes a node that no case of a backend takes.
func Unexpected(n *script.Node) string {
	return fmt.Sprintf("rules: operation %d was checked as %s", n.Code, n.Type.Name)
}

func (b backend) Value(n *script.Node) Value {
	holder := b.subject(n, 0)
	switch n.Code {
	case dialect.Year:
		return func(f *Frame) int64 { return int64(fixed.FromInt(int64(f.Host.Date.Year()))) }
	case dialect.Month:
		return func(f *Frame) int64 { return int64(Whole(int32(f.Host.Date.Month()))) }
	case dialect.Day:
		return func(f *Frame) int64 { return int64(Whole(int32(f.Host.Date.Day()))) }
	case dialect.Today:
		return func(f *Frame) int64 { return int64(Whole(int32(f.Host.Date))) }
	case dialect.Distance:
		from, to := b.arg(n, 1), b.arg(n, 2)
		return func(f *Frame) int64 { return distance(f, state.Row(from(f)), state.Row(to(f))) * int64(fixed.One) }
	case dialect.ProvinceByID, dialect.CountryByID, dialect.EntityByID:
		scope := scopeOf(n)
		return func(f *Frame) int64 {
			t := &f.Host.Tables[scope]
			return int64(t.Ref(t.Find(n.Text)))
		}
	case dialect.Location:
		scope := scopeOf(n.Args[0])
		return func(f *Frame) int64 { return int64(f.Host.Tables[scope].Location[holder.row(f, holder.Of(f))]) }
	case dialect.Destination, dialect.Moving:
		scope := scopeOf(n.Args[0])
		return func(f *Frame) int64 {
			if destinations := f.Host.Tables[scope].Moves.Destination; destinations != nil {
				return int64(destinations[holder.row(f, holder.Of(f))])
			}
			return 0
		}
	case dialect.TravelDays:
		scope, goal := scopeOf(n.Args[0]), b.arg(n, 1)
		return func(f *Frame) int64 {
			if h, goal := holder.row(f, holder.Of(f)), state.Row(goal(f)); h != 0 {
				return int64(fixed.FromInt(FindRoute(f, scope, h, goal)))
			}
			return 0
		}
	case dialect.Spawn:
		return b.rules.effects.Value(b.rules, n)
	case dialect.Owner:
		return ownerOf(n.Args[0], holder)
	case dialect.Terrain:
		return func(f *Frame) int64 { return int64(f.Host.Provinces.Terrain[holder.Of(f)]) }
	case dialect.Development:
		return func(f *Frame) int64 { return int64(f.Host.Provinces.Development[holder.Of(f)]) }
	case dialect.Stat:
		id := defs.StatID(n.Value)
		return func(f *Frame) int64 {
			if f.Fuel -= 1 + f.Rate*f.Host.Rules.Stats[id].work; f.Fuel < 0 {
				return 0
			}
			return int64(ReadStat(f, id, holder.row(f, holder.Of(f))))
		}
	case dialect.Var:
		return b.variable(n, holder)
	case dialect.Stock:
		id := defs.GoodID(n.Value)
		return func(f *Frame) int64 { return int64(f.Host.Ledger.Holding(holder.row(f, holder.Of(f)), id)) }
	case dialect.VarAt:
		return b.entry(n, holder)
	case dialect.StockAt:
		good := b.subject(n, 1)
		return func(f *Frame) int64 {
			return int64(f.Host.Ledger.Holding(holder.row(f, holder.Of(f)), defs.GoodID(good.Of(f))))
		}
	case dialect.Price:
		good := b.arg(n, 1)
		return func(f *Frame) int64 {
			if c := holder.row(f, holder.Of(f)); c != 0 {
				return int64(PriceOf(f, c, defs.GoodID(good(f))))
			}
			return 0
		}
	case dialect.Single:
		kind, _ := b.rules.KindNamed(dialect.KindOf(n.Type))
		return func(f *Frame) int64 {
			if has := f.Host.Held[kind].Get(holder.row(f, holder.Of(f))); len(has) > 0 {
				return int64(has[0])
			}
			return 0
		}
	case dialect.DaysLeft:
		id, scope := b.arg(n, 1), scopeOf(n.Args[0])
		return func(f *Frame) int64 {
			if m := f.Host.Tables[scope].Modifiers.Find(holder.row(f, holder.Of(f)), defs.ModifierID(id(f))); m != nil {
				return int64(Whole(f.Host.ModifierDays(scope, m)))
			}
			return 0
		}
	case dialect.Field, dialect.FieldAt, dialect.MaxLevel, dialect.Cost, dialect.Produces, dialect.Consumes:
		return b.ofDefinition(n, holder)
	case dialect.Level:
		return b.level(n, holder)
	case dialect.Random:
		lo, hi := b.arg(n, 1), b.arg(n, 2)
		return func(f *Frame) int64 { return int64(luck.Between(fixed.Num(lo(f)), fixed.Num(hi(f)), Roll(f))) }
	}
	panic(Unexpected(n))
}

func (b backend) level(n *script.Node, holder *subject) Value {
	id, x := b.arg(n, 1), b.rules.HoldingOf(n)
	switch x.Class {
	case Items:
		return func(f *Frame) int64 {
			return int64(Whole(f.Host.Level(holder.row(f, holder.Of(f)), state.Item{Kind: x.Kind, ID: defs.BuildingID(id(f))})))
		}
	case TradeGoods:
		return func(f *Frame) int64 { return int64(f.Host.Yield(holder.row(f, holder.Of(f)), defs.GoodID(id(f)))) }
	}
	return func(f *Frame) int64 {
		if m := f.Host.Tables[x.Scope].Modifiers.Find(holder.row(f, holder.Of(f)), defs.ModifierID(id(f))); m != nil {
			return int64(Whole(m.Stacks))
		}
		return 0
	}
}

func (b backend) Test(n *script.Node) Test {
	switch n.Code {
	case dialect.Has:
		if isOwn(n, dialect.Has) && n.Args[1].Op == script.OpConst && !n.Args[0].Type.Mortal {
			return hasOwn(b.rules.HoldingOf(n))
		}
		return b.has(n)
	case dialect.HasTag:
		scope, _ := dialect.ScopeOf(n.Args[0].Type)
		holder, tag := b.subject(n, 0), b.rules.tags[n.Text]
		return func(f *Frame) bool { return f.Host.hasTag(scope, holder.row(f, holder.Of(f)), tag) }
	case dialect.Chance:
		probability := b.arg(n, 1)
		return func(f *Frame) bool { return luck.Succeeds(fixed.Num(probability(f)), Roll(f)) }
	case dialect.AI:
		holder := b.subject(n, 0)
		return func(f *Frame) bool { return f.Host.Countries.AI[holder.Of(f)] }
	case dialect.Ordered:
		holder, item, kind := b.subject(n, 0), b.arg(n, 1), b.rules.HoldingOf(n).Kind
		return func(f *Frame) bool {
			id, _ := f.Host.Ordered(kind, holder.row(f, holder.Of(f)))
			return id != 0 && int64(id) == item(f)
		}
	case dialect.Tagged:
		return b.tagged(n)
	case dialect.Sea:
		return b.sea(n)
	case dialect.Passable:
		return b.passable(n)
	}
	value := b.Value(n)
	return func(f *Frame) bool { return value(f) != 0 }
}

// hasOwn is not inlined, since Go would then inline nothing into its closures.
//
//go:noinline
func hasOwn(x Holding) Test {
	switch x.Class {
	case Items:
		return func(f *Frame) bool { return f.Host.Held[x.Kind].Has(state.Row(f.This), defs.BuildingID(x.ID)) }
	case TradeGoods:
		return func(f *Frame) bool { return f.Host.Provinces.TradeGoods.Has(state.Row(f.This), defs.GoodID(x.ID)) }
	}
	return func(f *Frame) bool {
		return f.Host.Tables[x.Scope].Modifiers.Has(state.Row(f.This), defs.ModifierID(x.ID))
	}
}

func (b backend) has(n *script.Node) Test {
	holder, id, x := b.subject(n, 0), b.subject(n, 1), b.rules.HoldingOf(n)
	switch x.Class {
	case Items:
		return func(f *Frame) bool {
			return f.Host.Held[x.Kind].Has(holder.row(f, holder.Of(f)), defs.BuildingID(id.Of(f)))
		}
	case TradeGoods:
		return func(f *Frame) bool {
			return f.Host.Provinces.TradeGoods.Has(holder.row(f, holder.Of(f)), defs.GoodID(id.Of(f)))
		}
	}
	return func(f *Frame) bool {
		return f.Host.Tables[x.Scope].Modifiers.Has(holder.row(f, holder.Of(f)), defs.ModifierID(id.Of(f)))
	}
}
