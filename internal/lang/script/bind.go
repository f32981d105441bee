package script

import "slices"

// binding keeps values in variables that have no name, in the slots from first on.
type binding struct {
	first  int64
	values []*Node
	at     span
}

func (b *binding) next() int64 { return b.first + int64(len(b.values)) }

// bind returns a variable for value, whose own variables it moves past those bound so far.
func (b *binding) bind(value *Node) *Node {
	variable := &Node{Op: OpLocal, Type: value.Type, Value: b.next(), span: b.at}
	for n := range value.All() {
		if n.Op.hasSlot() && n.Value >= b.first {
			n.Value += int64(len(b.values))
		}
	}
	b.values = append(b.values, value)
	return variable
}

func (b *binding) node(op Op, typ *Type, args ...*Node) *Node {
	return fold(&Node{Op: op, Type: typ, Args: args, Inlined: true, span: b.at})
}

// guard returns body, or 0 and no effect if holder is none.
func (b *binding) guard(holder, body *Node) *Node {
	exists := b.node(OpNotEqual, Bool, new(*holder), b.node(OpConst, None))
	switch body.Type {
	case Statements:
		return b.node(OpIf, Statements, exists, body)
	case Bool:
		return b.node(OpAnd, Bool, exists, body)
	}
	return b.node(OpChoose, body.Type, exists, body, b.node(OpConst, body.Type))
}

// around returns body with the values computed first, in the order bound.
func (b *binding) around(body *Node) *Node {
	for i, value := range slices.Backward(b.values) {
		body = b.let(b.first+int64(i), value, body)
	}
	return body
}

// let leaves the clauses of a pure condition outside if they do not need the
// variable, so that [Node.Clauses] finds them.
func (b *binding) let(slot int64, value, body *Node) *Node {
	let := func(body *Node) *Node {
		n := b.node(OpLet, body.Type, value, body)
		n.Value = slot
		return n
	}
	if body.Type != Bool || !value.pure() || !body.pure() {
		return let(body)
	}
	var before, inside, after []*Node
	for _, clause := range body.Clauses() {
		switch {
		case clause.Reads(slot):
			inside = append(inside, clause)
		case inside == nil:
			before = append(before, clause)
		default:
			after = append(after, clause)
		}
	}
	return b.every(slices.Concat(before, []*Node{let(b.every(inside))}, after))
}

func (b *binding) every(clauses []*Node) *Node {
	if len(clauses) == 0 {
		return &Node{Op: OpConst, Type: Bool, Value: 1, span: b.at}
	}
	all := clauses[0]
	for _, clause := range clauses[1:] {
		all = b.node(OpAnd, Bool, all, clause)
	}
	return all
}

// settled computes the Args of a host node ahead of it, if one of them could destroy
// what an earlier one gave. So a backend never meets a value that is dead.
func (c *checker) settled(n *Node) *Node {
	if n.Op != OpHost {
		return n
	}
	mortal := slices.IndexFunc(n.Args, func(arg *Node) bool { return arg.Type.Mortal })
	if mortal < 0 || !slices.ContainsFunc(n.Args[mortal+1:], (*Node).writes) {
		return n
	}
	b := binding{first: int64(len(c.locals)), at: n.span}
	for i, arg := range n.Args {
		if !arg.isLeaf() {
			n.Args[i] = b.bind(arg)
		}
	}
	n = b.around(n)
	if c.expanded += n.size(); c.expanded > MaxExpansion {
		return c.resolved(n.span, nil, errExpansion)
	}
	return c.withinSlots(n, n.span)
}
