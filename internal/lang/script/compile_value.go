package script

import "github.com/cadastre-sim/cadastre/defs/fixed"

// Value compiles a node of any type but a list or statements.
func (c Compiler[C, I]) Value(n *Node) Value[C, I] {
	switch {
	case n.Op == OpConst:
		value := n.Value
		return func(*Frame[C, I]) int64 { return value }
	case n.Op == OpThis:
		return c.living(n.Type, func(f *Frame[C, I]) int64 { return f.This })
	case n.Op == OpLocal:
		slot := uint8(n.Value)
		return c.living(n.Type, func(f *Frame[C, I]) int64 { return f.locals[slot] })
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
		test, then, otherwise := c.Test(n.Args[0]), c.Value(n.Args[1]), c.Value(n.Args[2])
		return func(f *Frame[C, I]) int64 {
			if test(f) {
				return then(f)
			}
			return otherwise(f)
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
	case len(n.Args) == 1:
		return c.withConstant(n.Op, c.Value(n.Args[0]), 0)
	case n.Args[1].Op == OpConst:
		return c.withConstant(n.Op, c.Value(n.Args[0]), fixed.Num(n.Args[1].Value))
	case n.Args[0].Op == OpConst && (n.Op == OpAdd || n.Op == OpMul):
		return c.withConstant(n.Op, c.Value(n.Args[1]), fixed.Num(n.Args[0].Value))
	}
	return c.arithmetic(n.Op, c.Value(n.Args[0]), c.Value(n.Args[1]))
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
	value, body, slot := c.Value(n.Args[0]), c.Value(n.Args[1]), uint8(n.Value)
	return func(f *Frame[C, I]) int64 {
		outer := f.locals[slot]
		f.locals[slot] = value(f)
		result := body(f)
		f.locals[slot] = outer
		return result
	}
}

func (Compiler[C, I]) withConstant(op Op, a Value[C, I], b fixed.Num) Value[C, I] {
	switch op {
	case OpAdd:
		return func(f *Frame[C, I]) int64 { return int64(fixed.Num(a(f)).Add(b)) }
	case OpMul:
		return func(f *Frame[C, I]) int64 { return int64(fixed.Num(a(f)).Mul(b)) }
	case OpDiv:
		return func(f *Frame[C, I]) int64 { return int64(fixed.Num(a(f)).Div(b)) }
	}
	if compute := operations[op].compute; compute != nil {
		return func(f *Frame[C, I]) int64 { return int64(compute(fixed.Num(a(f)), b)) }
	}
	return func(f *Frame[C, I]) int64 { return int64(apply(op, fixed.Num(a(f)), b)) }
}

func (Compiler[C, I]) arithmetic(op Op, a, b Value[C, I]) Value[C, I] {
	switch op {
	case OpAdd:
		return func(f *Frame[C, I]) int64 { return int64(fixed.Num(a(f)).Add(fixed.Num(b(f)))) }
	case OpSub:
		return func(f *Frame[C, I]) int64 { return int64(fixed.Num(a(f)).Sub(fixed.Num(b(f)))) }
	case OpMul:
		return func(f *Frame[C, I]) int64 { return int64(fixed.Num(a(f)).Mul(fixed.Num(b(f)))) }
	}
	if compute := operations[op].compute; compute != nil {
		return func(f *Frame[C, I]) int64 { return int64(compute(fixed.Num(a(f)), fixed.Num(b(f)))) }
	}
	return func(f *Frame[C, I]) int64 { return int64(apply(op, fixed.Num(a(f)), fixed.Num(b(f)))) }
}
