package script

import "github.com/cadastre-sim/cadastre/defs/fixed"

// fold replaces an operation on constants by its result. The node that it returns
// is never one of n's own Args, so the caller may change it.
func fold(n *Node) *Node {
	if n.Op == OpChoose && n.Args[0].Op == OpConst {
		chosen := *n.Args[2-n.Args[0].Value]
		chosen.Type, chosen.Writable = n.Type, false
		return &chosen
	}
	if n.Op < OpNot || n.Op >= OpChoose {
		return n
	}
	var operands [2]fixed.Num
	for i, arg := range n.Args {
		if arg.Op != OpConst {
			return n
		}
		operands[i] = fixed.Num(arg.Value)
	}
	return &Node{Op: OpConst, Type: n.Type, Value: int64(apply(n.Op, operands[0], operands[1])), Inlined: n.Inlined, span: n.span}
}

// apply computes any operation from OpNot to just before OpChoose.
func apply(op Op, a, b fixed.Num) fixed.Num {
	switch op {
	case OpAdd:
		return a.Add(b)
	case OpSub:
		return a.Sub(b)
	case OpMul:
		return a.Mul(b)
	case OpDiv:
		return a.Div(b)
	case OpRem:
		return a.Rem(b)
	case OpAnd:
		return min(a, b)
	case OpOr:
		return max(a, b)
	case OpNeg:
		return a.Neg()
	case OpNot:
		return 1 - a
	}
	if compute := operations[op].compute; compute != nil {
		return compute(a, b)
	}
	return fixed.Num(truth(Holds(op, a, b)))
}

// Holds applies a comparison.
func Holds(comparison Op, a, b fixed.Num) bool {
	switch comparison {
	case OpEqual:
		return a == b
	case OpNotEqual:
		return a != b
	case OpLess:
		return a < b
	case OpLessEqual:
		return a <= b
	case OpGreater:
		return a > b
	}
	return a >= b
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}
