package rules

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// leastCost returns, for each of an item's prices, an amount that it is never below.
func (c *compiler) leastCost(cost []defs.Amount) []fixed.Num {
	least := make([]fixed.Num, len(cost))
	for i, a := range cost {
		least[i] = max(0, lowerBound(root(a.Value)))
	}
	return least
}

// lowerBound returns a number that an expression of an item is never below, at any level from 1.
func lowerBound(n *script.Node) fixed.Num {
	switch n.Op {
	case script.OpConst:
		return fixed.Num(n.Value)
	case script.OpParam:
		return fixed.One
	case script.OpLen, script.OpCount, script.OpAbs:
		return 0
	case script.OpChoose:
		return min(lowerBound(n.Args[1]), lowerBound(n.Args[2]))
	case script.OpMin, script.OpMax, script.OpAdd, script.OpMul:
		bound := lowerBound(n.Args[0])
		for _, arg := range n.Args[1:] {
			bound = combineBounds(n.Op, bound, lowerBound(arg))
		}
		return bound
	}
	return fixed.Min
}

func combineBounds(op script.Op, a, b fixed.Num) fixed.Num {
	switch {
	case op == script.OpMin:
		return min(a, b)
	case op == script.OpMax:
		return max(a, b)
	case a < 0 || b < 0:
		return fixed.Min
	case op == script.OpAdd:
		return a.Add(b)
	}
	return a.Mul(b)
}
