package script

import "github.com/cadastre-sim/cadastre/internal/lang/vector"

// body compiles statements, and charges for them.
func (b Batch[C, I]) body(n *Node) Sweep[C, I] {
	sweep, work := b.sweep(n), b.scalar.Work(n)
	return func(f *Frame[C, I], r Registers, lanes vector.Lanes) {
		if f.Fuel -= work * int64(len(lanes)); len(lanes) > 0 {
			sweep(f, r, lanes)
		}
	}
}

func (b Batch[C, I]) sweep(n *Node) (sweep Sweep[C, I]) {
	switch n.Op {
	case OpBlock:
		sweep = b.block(n.Args)
	case OpIf:
		sweep = b.branch(n)
	case OpLet:
		sweep = inTurn(b.into(b.Value(n.Args[0])), b.with(Leaf{OpLocal, uint8(n.Value)}).sweep(n.Args[1]))
	case OpAssign:
		sweep = b.assign(n)
	case OpFor:
		sweep = b.flatten(n, false, func(inner Batch[C, I]) Sweep[C, I] { return inner.sweep(n.Args[1]) })
	}
	if sweep == nil {
		b.Refuse()
	}
	return sweep
}

func inTurn[C any, I ~uint32](sweeps ...Sweep[C, I]) Sweep[C, I] {
	return func(f *Frame[C, I], r Registers, lanes vector.Lanes) {
		for _, sweep := range sweeps {
			sweep(f, r, lanes)
		}
	}
}

func (b Batch[C, I]) block(statements []*Node) Sweep[C, I] {
	sweeps := make([]Sweep[C, I], len(statements))
	for i, statement := range statements {
		sweeps[i] = b.sweep(statement)
	}
	return inTurn(sweeps...)
}

func (b Batch[C, I]) branch(n *Node) Sweep[C, I] {
	test, at, then := b.Sieve(n.Args[0]), b.Register(), b.Next().body(n.Args[1])
	var otherwise Sweep[C, I]
	if len(n.Args) > 2 {
		otherwise = b.Next().body(n.Args[2])
	}
	return func(f *Frame[C, I], r Registers, lanes vector.Lanes) {
		passed := r[at].Keep(test(f, r, lanes))
		if then(f, r, passed); otherwise != nil {
			otherwise(f, r, r[at].Except(lanes, passed))
		}
	}
}

func (b Batch[C, I]) assign(n *Node) Sweep[C, I] {
	target, value := n.Args[0], n.Args[1]
	if op := Op(n.Value); op != OpConst {
		value = &Node{Op: op, Type: Number, Args: n.Args}
	}
	if target.Op == OpHost {
		return b.host.Assign(b, target, b.Value(value))
	}
	// The turns of a loop must not depend on each other, so they assign only to their own variables.
	v := b.varying.use(target)
	if v == nil || b.within != nil && v.register <= b.within.places {
		return nil
	}
	return copied(b.Value(value), v.register)
}
