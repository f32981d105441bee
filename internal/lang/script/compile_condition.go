package script

import "math"

// Test compiles a condition.
func (c Compiler[C, I]) Test(n *Node) Test[C, I] {
	switch {
	case n.Op == OpHost:
		return c.Backend.Test(n)
	case n.Op == OpNot:
		test := c.Test(n.Args[0])
		return func(f *Frame[C, I]) bool { return !test(f) }
	case n.Op == OpAnd:
		return c.Every(n.Clauses())
	case n.Op == OpOr:
		a, b := c.Test(n.Args[0]), c.Test(n.Args[1])
		return func(f *Frame[C, I]) bool { return a(f) || b(f) }
	case n.Op == OpAny || n.Op == OpAll:
		if fast := c.Backend.Loop(n); fast != nil {
			return func(f *Frame[C, I]) bool { return fast(f) != 0 }
		}
		return c.search(n, c.walk(n))
	case n.IsComparison():
		return c.compare(n)
	}
	value := c.Value(n)
	return func(f *Frame[C, I]) bool { return value(f) != 0 }
}

// Every compiles the test that all the clauses hold. It is nil if there are none.
func (c Compiler[C, I]) Every(clauses []*Node) Test[C, I] {
	switch len(clauses) {
	case 0:
		return nil
	case 1:
		return c.Test(clauses[0])
	}
	first, second := c.Test(clauses[0]), c.Test(clauses[1])
	rest := c.Every(clauses[2:])
	if rest == nil {
		return func(f *Frame[C, I]) bool { return first(f) && second(f) }
	}
	return func(f *Frame[C, I]) bool { return first(f) && second(f) && rest(f) }
}

// compare makes a comparison with a constant into a test for a range.
func (c Compiler[C, I]) compare(n *Node) Test[C, I] {
	op, left, right := n.Op, n.Args[0], n.Args[1]
	lo, hi, ok := bounds(op, right)
	if !ok && left.Op == OpHost && (op == OpEqual || op == OpNotEqual) {
		if test := c.Backend.Equal(left, right, op == OpEqual); test != nil {
			return test
		}
	}
	if !ok {
		x := c.operands(left, right)
		switch op {
		case OpEqual, OpNotEqual:
			equal := op == OpEqual
			return func(f *Frame[C, I]) bool { return (x.a.Of(f) == x.b.Of(f)) == equal }
		case OpLess, OpGreaterEqual:
			less := op == OpLess
			return func(f *Frame[C, I]) bool { return (x.a.Of(f) < x.b.Of(f)) == less }
		}
		greater := op == OpGreater
		return func(f *Frame[C, I]) bool { return (x.a.Of(f) > x.b.Of(f)) == greater }
	}
	if left.Op == OpHost {
		if test := c.Backend.Within(left, lo, hi); test != nil {
			return test
		}
	}
	if left.isLeaf() {
		leaf := c.Operand(left)
		return func(f *Frame[C, I]) bool { return Within(leaf.Of(f), lo, hi) }
	}
	value := c.Value(left)
	return func(f *Frame[C, I]) bool { return Within(value(f), lo, hi) }
}

// Within reports whether x is reached by counting up from lo to hi, wrapping
// around. So every comparison with a constant is one of these, "!=" included.
func Within(x, lo, hi int64) bool { return uint64(x-lo) <= uint64(hi-lo) }

func bounds(op Op, right *Node) (lo, hi int64, ok bool) {
	k := right.Value
	if right.Op != OpConst || k == math.MinInt64 || k == math.MaxInt64 {
		return 0, 0, false
	}
	switch op {
	case OpEqual:
		return k, k, true
	case OpNotEqual:
		return k + 1, k - 1, true
	case OpLess:
		return math.MinInt64, k - 1, true
	case OpLessEqual:
		return math.MinInt64, k, true
	case OpGreater:
		return k + 1, math.MaxInt64, true
	}
	return k, math.MaxInt64, true
}
