package script

import "github.com/cadastre-sim/cadastre/internal/lang/vector"

// Sieve compiles a condition.
func (b Batch[C, I]) Sieve(n *Node) Sieve[C, I] {
	value := b.shared(n)
	switch {
	case value != nil:
	case n.Op == OpNot:
		test, at := b.Sieve(n.Args[0]), b.Register()
		return func(f *Frame[C, I], r Registers, lanes vector.Lanes) vector.Lanes {
			return r[at].Except(lanes, test(f, r, lanes))
		}
	case n.Op == OpAnd:
		return b.every(n.Clauses())
	case n.Op == OpOr:
		return b.either(n)
	case n.IsComparison():
		return b.compare(n)
	case n.Op == OpHost:
		if sieve := b.host.Sieve(b, n); sieve != nil {
			return sieve
		}
		fallthrough
	default:
		value = b.Value(n)
	}
	return b.between(value, 1, -1)
}

// between selects the lanes whose value is [Within] a range.
func (b Batch[C, I]) between(value Kernel[C, I], lo, hi int64) Sieve[C, I] {
	at := b.Register()
	return func(f *Frame[C, I], r Registers, lanes vector.Lanes) vector.Lanes {
		return r[at].Within(value(f, r, lanes), lanes, lo, hi)
	}
}

func (b Batch[C, I]) every(clauses []*Node) Sieve[C, I] {
	at, tests := b.Register(), make([]Sieve[C, I], len(clauses))
	for i, clause := range clauses {
		tests[i] = b.Next().Sieve(clause)
	}
	return func(f *Frame[C, I], r Registers, lanes vector.Lanes) vector.Lanes {
		for i := 0; i < len(tests) && len(lanes) > 0; i++ {
			lanes = r[at].Keep(tests[i](f, r, lanes))
		}
		return lanes
	}
}

func (b Batch[C, I]) either(n *Node) Sieve[C, I] {
	first, second, at := b.Sieve(n.Args[0]), b.Next().Sieve(n.Args[1]), b.Register()
	return func(f *Frame[C, I], r Registers, lanes vector.Lanes) vector.Lanes {
		truth := &r[at]
		if rest := truth.Except(lanes, first(f, r, lanes)); len(rest) > 0 {
			vector.Fill(&truth.Vector, second(f, r, rest), 1)
		}
		return truth.Within(&truth.Vector, lanes, 1, 1)
	}
}

func (b Batch[C, I]) compare(n *Node) Sieve[C, I] {
	op, left, at := n.Op, b.Value(n.Args[0]), b.Register()
	if lo, hi, ok := bounds(op, n.Args[1]); ok {
		return b.between(left, lo, hi)
	}
	right := b.Next().Value(n.Args[1])
	return func(f *Frame[C, I], r Registers, lanes vector.Lanes) vector.Lanes {
		x, y := left(f, r, lanes), right(f, r, lanes)
		switch op {
		case OpEqual, OpNotEqual:
			return r[at].Equal(x, y, lanes, op == OpEqual)
		case OpLess, OpGreaterEqual:
			return r[at].Less(x, y, lanes, op == OpLess)
		}
		return r[at].Less(y, x, lanes, op == OpGreater)
	}
}
