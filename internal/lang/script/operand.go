package script

// Operand is a compiled value that takes no call if it is a constant, this or a variable.
// Those are half of the nodes of a script.
type Operand[C any, I ~uint32] struct {
	// call is nil for those three.
	call Value[C, I]
	// this and local are masks, which choose between the three with no branch.
	constant    int64
	this, local int8
	slot        uint8
}

// Operand is [Compiler.Value] for a closure that reads n itself.
func (c Compiler[C, I]) Operand(n *Node) Operand[C, I] {
	if n.Type.Mortal && n.Op != OpConst {
		return Operand[C, I]{call: c.Value(n)}
	}
	return c.Kept(n)
}

// Kept is Operand for one who tests whether the value has died, since it may then give a dead one.
func (c Compiler[C, I]) Kept(n *Node) Operand[C, I] {
	switch n.Op {
	case OpConst:
		return Operand[C, I]{constant: n.Value}
	case OpThis:
		return Operand[C, I]{this: -1}
	case OpLocal:
		return Operand[C, I]{local: -1, slot: uint8(n.Value)}
	}
	return Operand[C, I]{call: c.Value(n)}
}

// Of returns the value.
func (o *Operand[C, I]) Of(f *Frame[C, I]) int64 { return o.of(f, o.call) }

// of is apart because Go inlines a function that calls its parameter more readily than one that calls a field.
func (o *Operand[C, I]) of(f *Frame[C, I], call Value[C, I]) int64 {
	if call != nil {
		return call(f)
	}
	return o.constant | f.This&int64(o.this) | f.locals[o.slot]&int64(o.local)
}

// operands are the two of an operation.
type operands[C any, I ~uint32] struct{ a, b Operand[C, I] }

func (c Compiler[C, I]) operands(a, b *Node) *operands[C, I] {
	return &operands[C, I]{c.Operand(a), c.Operand(b)}
}
