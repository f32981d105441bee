package rules

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/lang/vector"
)

// The types of the compiler for batches, for this game.
type (
	// Batch compiles the nodes of a script for batches.
	Batch = script.Batch[Context, state.Row]
	// Batched is a script that was compiled so.
	Batched = script.Batched[Context, state.Row]
	// Kernel computes a value in each lane.
	Kernel = script.Kernel[Context, state.Row]
	// Sweep runs statements in each lane.
	Sweep = script.Sweep[Context, state.Row]

	sieve = script.Sieve[Context, state.Row]
)

const (
	// LeastBatched is the fewest holders for which a batch is quicker than the closures.
	LeastBatched = 6
	// FrameRegisters is how many registers a frame has, if it runs batches. A script that needs more runs as closures.
	FrameRegisters = 32
)

var ofThis = script.Leaf{Op: script.OpThis}

// Unary makes the kernel of an operation on a holder.
func Unary(b Batch, holder *script.Node, read func(f *Frame, out, holders *vector.Vector, lanes vector.Lanes)) Kernel {
	holders, at := b.Holder(holder), b.Register()
	return func(f *Frame, r script.Registers, lanes vector.Lanes) *vector.Vector {
		read(f, &r[at].Vector, holders(f, r, lanes), lanes)
		return &r[at].Vector
	}
}

// binary makes the kernel of an operation on two of a node's Args.
func binary(b Batch, first, second *script.Node, read func(f *Frame, out, x, y *vector.Vector, lanes vector.Lanes)) Kernel {
	x, y, at := b.Holder(first), b.Next().Holder(second), b.Register()
	return func(f *Frame, r script.Registers, lanes vector.Lanes) *vector.Vector {
		read(f, &r[at].Vector, x(f, r, lanes), y(f, r, lanes), lanes)
		return &r[at].Vector
	}
}

func (k backend) Kernel(b Batch, n *script.Node) Kernel {
	switch n.Code {
	case dialect.Var:
		id := defs.VarID(n.Value)
		return Unary(b, n.Args[0], func(f *Frame, out, holders *vector.Vector, lanes vector.Lanes) { f.Host.vars(id, out, holders, lanes) })
	case dialect.VarAt:
		return k.entries(b, n)
	case dialect.Stat:
		return statKernel(b, n)
	case dialect.Stock:
		id := defs.GoodID(n.Value)
		return Unary(b, n.Args[0], func(f *Frame, out, holders *vector.Vector, lanes vector.Lanes) {
			f.Host.stocks(id, out, holders, lanes)
		})
	case dialect.Field:
		if plain := k.rules.fields[n.Value]().plain; plain != nil {
			return Unary(b, n.Args[0], func(_ *Frame, out, of *vector.Vector, lanes vector.Lanes) { vector.Gather(out, of, lanes, plain) })
		}
	case dialect.Random:
		return binary(b, n.Args[1], n.Args[2], func(f *Frame, out, lo, hi *vector.Vector, lanes vector.Lanes) {
			for _, i := range lanes {
				out[i] = int64(luck.Between(fixed.Num(lo[i]), fixed.Num(hi[i]), f.Host.Dice.roll(i)))
			}
		})
	case dialect.Chance:
		return Unary(b, n.Args[1], func(f *Frame, out, chances *vector.Vector, lanes vector.Lanes) {
			for _, i := range lanes {
				out[i] = int64(vector.One(luck.Succeeds(fixed.Num(chances[i]), f.Host.Dice.roll(i))))
			}
		})
	}
	return columnKernel(b, n)
}

// columnKernel compiles a read of a column that every holder has, or returns nil.
func columnKernel(b Batch, n *script.Node) Kernel {
	scope, op := scopeOf(n.Args[0]), n.Code
	if op != dialect.Owner && op != dialect.Location && op != dialect.Development && op != dialect.Terrain {
		return nil
	}
	return Unary(b, n.Args[0], func(f *Frame, out, holders *vector.Vector, lanes vector.Lanes) {
		switch w := f.Host.World; op {
		case dialect.Owner:
			vector.Gather(out, holders, lanes, w.Tables[scope].Owner)
		case dialect.Location:
			vector.Gather(out, holders, lanes, w.Tables[scope].Location)
		case dialect.Development:
			vector.Gather(out, holders, lanes, w.Provinces.Development)
		default:
			vector.Gather(out, holders, lanes, w.Provinces.Terrain)
		}
	})
}

func (w *World) vars(id defs.VarID, out, holders *vector.Vector, lanes vector.Lanes) {
	if column := w.DenseVars[id]; column != nil {
		vector.Gather(out, holders, lanes, column)
		return
	}
	for _, i := range lanes {
		out[i] = int64(w.Var(state.Row(holders[i]), id))
	}
}

func (w *World) stocks(id defs.GoodID, out, holders *vector.Vector, lanes vector.Lanes) {
	l := &w.Ledger
	if first, inUse := l.Account(0, id); inUse {
		stock, width := l.Stock[first:], l.Cap()
		for _, i := range lanes {
			out[i] = int64(stock[int(holders[i])*width])
		}
		return
	}
	for _, i := range lanes {
		out[i] = int64(l.Holding(state.Row(holders[i]), id))
	}
}

func (k backend) Sieve(b Batch, n *script.Node) sieve {
	if n.Code != dialect.Has || n.Args[1].Op != script.OpConst {
		return nil
	}
	holders, x, at := b.Holder(n.Args[0]), k.rules.HoldingOf(n), b.Register()
	return func(f *Frame, r script.Registers, lanes vector.Lanes) vector.Lanes {
		switch w, of := f.Host.World, holders(f, r, lanes); x.Class {
		case Items:
			return having(&r[at], &w.Held[x.Kind].Store, defs.BuildingID(x.ID), of, lanes)
		case TradeGoods:
			return having(&r[at], &w.Provinces.TradeGoods, defs.GoodID(x.ID), of, lanes)
		default:
			return having(&r[at], &w.Tables[x.Scope].Modifiers, defs.ModifierID(x.ID), of, lanes)
		}
	}
}

func having[T ~uint16, V any](r *vector.Register, store *state.Store[T, V], id T, holders *vector.Vector, lanes vector.Lanes) vector.Lanes {
	kept := 0
	for _, i := range lanes {
		r.Selected[uint8(kept)] = i
		kept += vector.One(store.Has(state.Row(holders[i]), id))
	}
	return r.Selected[:kept]
}

func (k backend) Assign(b Batch, target *script.Node, value Kernel) Sweep {
	return k.rules.effects.Assign(k.rules, b, target, value)
}

func (backend) Converges(n *script.Node) bool {
	return n.Code == dialect.Owner || n.Code == dialect.Location
}

func (backend) Dear(n *script.Node) bool {
	return n.Code == dialect.Stat || n.Code == dialect.Price || n.Code == dialect.Distance || n.Type.Item != nil
}

// Dice are the rolls of a rule that runs in a batch, by lane.
type Dice struct {
	// Key is the rule's luck of the day mixed with the holder's hash, and Rolled counts as Context.Rolled does.
	Key    [vector.Width]uint64
	Rolled [vector.Width]uint32
}

func (d *Dice) roll(lane uint8) uint64 {
	d.Rolled[lane]++
	return luck.Mix(d.Key[lane], uint64(d.Rolled[lane]))
}
