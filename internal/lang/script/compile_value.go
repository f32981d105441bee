package script

import "github.com/cadastre-sim/cadastre/defs/fixed"

// Value compiles a node of any type but a list or statements.
func (c Compiler[C, I]) Value(n *Node) Value[C, I] {
	switch {
	case n.Op == OpConst:
		value := n.Value
		return func(*Frame[C, I]) int64 { return value }
	case n.Type.Mortal && (n.Op == OpThis || n.Op == OpLocal):
		kept, alive := c.Kept(n), c.Backend.Alive(n.Type)
		return func(f *Frame[C, I]) int64 { return alive(f, kept.Of(f)) }
	case n.Op == OpThis:
		return func(f *Frame[C, I]) int64 { return f.This }
	case n.Op == OpLocal:
		slot := uint8(n.Value)
		return func(f *Frame[C, I]) int64 { return f.locals[slot] }
	case n.Op == OpParam:
		slot := uint8(n.Value)
		return c.living(n.Type, func(f *Frame[C, I]) int64 { return f.Params[slot%MaxParams] })
	case n.Op == OpLet:
		return c.let(n)
	case n.Op == OpAfter:
		do, value := c.Step(n.Args[0]), c.Value(n.Args[1])
		return func(f *Frame[C, I]) int64 {
			do(f)
			return value(f)
		}
	case n.Op == OpChoose:
		test, x := c.Test(n.Args[0]), c.operands(n.Args[1], n.Args[2])
		return func(f *Frame[C, I]) int64 {
			if test(f) {
				return x.a.Of(f)
			}
			return x.b.Of(f)
		}
	case n.Type == Bool:
		test := c.Test(n)
		return func(f *Frame[C, I]) int64 { return truth(test(f)) }
	case n.Op == OpHost:
		return c.Backend.Value(n)
	case n.Op == OpLen:
		return c.length(n.Args[0])
	case n.Op.IsLoop():
		if fast := c.Backend.Loop(n); fast != nil {
			return fast
		}
		return c.LoopOver(n, c.List(n.Args[0]))
	}
	return c.arithmetic(n.Op, n.Args)
}

// List compiles a list of the host's. It is nil for a range, which is never made.
func (c Compiler[C, I]) List(n *Node) List[C, I] {
	if n.Op == OpRange {
		return nil
	}
	return c.Backend.List(n)
}

// living makes a value that was kept read as none if it has died since.
func (c Compiler[C, I]) living(typ *Type, kept Value[C, I]) Value[C, I] {
	if !typ.Mortal {
		return kept
	}
	alive := c.Backend.Alive(typ)
	return func(f *Frame[C, I]) int64 { return alive(f, kept(f)) }
}

func (c Compiler[C, I]) let(n *Node) Value[C, I] {
	x, slot := c.operands(n.Args[0], n.Args[1]), uint8(n.Value)
	return func(f *Frame[C, I]) int64 {
		outer := f.locals[slot]
		f.locals[slot] = x.a.Of(f)
		result := x.b.Of(f)
		f.locals[slot] = outer
		return result
	}
}

// arithmetic compiles an operation on one or two numbers.
func (c Compiler[C, I]) arithmetic(op Op, args []*Node) Value[C, I] {
	x := &operands[C, I]{a: c.Operand(args[0])}
	if len(args) > 1 {
		x.b = c.Operand(args[1])
	}
	switch op {
	case OpAdd:
		return func(f *Frame[C, I]) int64 { return int64(fixed.Num(x.a.Of(f)).Add(fixed.Num(x.b.Of(f)))) }
	case OpSub:
		return func(f *Frame[C, I]) int64 { return int64(fixed.Num(x.a.Of(f)).Sub(fixed.Num(x.b.Of(f)))) }
	case OpMul:
		return func(f *Frame[C, I]) int64 { return int64(fixed.Num(x.a.Of(f)).Mul(fixed.Num(x.b.Of(f)))) }
	case OpDiv:
		return func(f *Frame[C, I]) int64 { return int64(fixed.Num(x.a.Of(f)).Div(fixed.Num(x.b.Of(f)))) }
	case OpMin:
		return func(f *Frame[C, I]) int64 { return min(x.a.Of(f), x.b.Of(f)) }
	case OpMax:
		return func(f *Frame[C, I]) int64 { return max(x.a.Of(f), x.b.Of(f)) }
	}
	if compute := operations[op].compute; compute != nil {
		return func(f *Frame[C, I]) int64 { return int64(compute(fixed.Num(x.a.Of(f)), fixed.Num(x.b.Of(f)))) }
	}
	return func(f *Frame[C, I]) int64 { return int64(apply(op, fixed.Num(x.a.Of(f)), fixed.Num(x.b.Of(f)))) }
}
