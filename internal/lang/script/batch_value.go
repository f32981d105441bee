package script

import (
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/lang/vector"
)

// Value compiles a node of any type but a list or statements.
func (b Batch[C, I]) Value(n *Node) Kernel[C, I] {
	if v := b.varying.use(n); v != nil {
		return b.leaf(n, v.register)
	}
	if shared := b.shared(n); shared != nil {
		return shared
	}
	switch {
	case n.Op == OpHost:
		if kernel := b.host.Kernel(b, n); kernel != nil {
			return kernel
		}
		if sieve := b.host.Sieve(b, n); sieve != nil {
			return b.truthOf(sieve)
		}
	case n.Op == OpLet:
		return b.let(n)
	case n.Op == OpChoose:
		return b.choose(n)
	case OpNot <= n.Op && n.Op <= OpGreaterEqual:
		return b.truthOf(b.Sieve(n))
	case OpAdd <= n.Op && n.Op <= OpPow:
		return b.arithmetic(n)
	case n.Op == OpCount || n.Op == OpSum:
		if kernel := b.total(n); kernel != nil {
			return kernel
		}
	}
	return b.byLane(n)
}

// leaf compiles a leaf that varies. Nothing dies while a batch runs, so none is tested for that.
func (b Batch[C, I]) leaf(n *Node, register int) Kernel[C, I] {
	if n.Op != OpThis || !n.Type.Mortal {
		return held[C, I](register)
	}
	value, at := b.scalar.Backend.Item(n.Type), b.Register()
	return func(f *Frame[C, I], r Registers, lanes vector.Lanes) *vector.Vector {
		out, items := &r[at].Vector, &r[register].Vector
		for _, i := range lanes {
			out[i] = value(f, I(items[i]))
		}
		return out
	}
}

func (b Batch[C, I]) truthOf(sieve Sieve[C, I]) Kernel[C, I] {
	at := b.Register()
	return func(f *Frame[C, I], r Registers, lanes vector.Lanes) *vector.Vector {
		return r[at].Mark(lanes, sieve(f, r, lanes))
	}
}

// into has a kernel leave its values in the first free register, wherever it found them.
func (b Batch[C, I]) into(value Kernel[C, I]) Sweep[C, I] { return copied(value, b.Register()) }

func copied[C any, I ~uint32](value Kernel[C, I], register int) Sweep[C, I] {
	return func(f *Frame[C, I], r Registers, lanes vector.Lanes) {
		if out, values := &r[register].Vector, value(f, r, lanes); values != out {
			vector.Copy(out, values, lanes)
		}
	}
}

func (b Batch[C, I]) let(n *Node) Kernel[C, I] {
	value, body, at := b.into(b.Value(n.Args[0])), b.with(Leaf{OpLocal, uint8(n.Value)}).Value(n.Args[1]), b.Register()
	result := copied(body, at)
	return func(f *Frame[C, I], r Registers, lanes vector.Lanes) *vector.Vector {
		value(f, r, lanes)
		result(f, r, lanes)
		return &r[at].Vector
	}
}

func (b Batch[C, I]) choose(n *Node) Kernel[C, I] {
	test, at, rest := b.Sieve(n.Args[0]), b.Register(), b.Next().Register()
	then, otherwise := b.into(b.Next().Next().Value(n.Args[1])), b.into(b.Next().Next().Value(n.Args[2]))
	return func(f *Frame[C, I], r Registers, lanes vector.Lanes) *vector.Vector {
		passed := r[at].Keep(test(f, r, lanes))
		if failed := r[rest].Except(lanes, passed); len(failed) > 0 {
			otherwise(f, r, failed)
		}
		if len(passed) > 0 {
			then(f, r, passed)
		}
		return &r[at].Vector
	}
}

var (
	vectorOps = map[Op]func(out, a, b *vector.Vector, lanes vector.Lanes){
		OpAdd: vector.Add, OpSub: vector.Sub, OpMul: vector.Mul, OpDiv: vector.Div, OpMin: vector.Min, OpMax: vector.Max,
	}
	// withConstants is by the index of the constant among the Args.
	withConstants = [2]map[Op]func(out, a *vector.Vector, constant fixed.Num, lanes vector.Lanes){
		{OpAdd: vector.AddConstant, OpMul: vector.MulConstant, OpSub: vector.SubFrom},
		{OpAdd: vector.AddConstant, OpMul: vector.MulConstant, OpDiv: vector.DivConstant},
	}
)

func (b Batch[C, I]) arithmetic(n *Node) Kernel[C, I] {
	at, op := b.Register(), n.Op
	for i, arg := range n.Args {
		if compute := withConstants[i][op]; compute != nil && arg.Op == OpConst {
			other, constant := b.Value(n.Args[1-i]), fixed.Num(arg.Value)
			return func(f *Frame[C, I], r Registers, lanes vector.Lanes) *vector.Vector {
				compute(&r[at].Vector, other(f, r, lanes), constant, lanes)
				return &r[at].Vector
			}
		}
	}
	compute := vectorOps[op]
	if compute == nil {
		compute = func(out, a, b *vector.Vector, lanes vector.Lanes) {
			for _, i := range lanes {
				out[i] = int64(apply(op, fixed.Num(a[i]), fixed.Num(b[i])))
			}
		}
	}
	first := b.Value(n.Args[0])
	if len(n.Args) == 1 {
		return func(f *Frame[C, I], r Registers, lanes vector.Lanes) *vector.Vector {
			a := first(f, r, lanes)
			compute(&r[at].Vector, a, a, lanes)
			return &r[at].Vector
		}
	}
	second := b.Next().Value(n.Args[1])
	return func(f *Frame[C, I], r Registers, lanes vector.Lanes) *vector.Vector {
		compute(&r[at].Vector, first(f, r, lanes), second(f, r, lanes), lanes)
		return &r[at].Vector
	}
}
