package script

var assignOps = map[string]Op{"=": OpConst, "+=": OpAdd, "-=": OpSub, "*=": OpMul}

// statements checks those of a block, and leaves its variables in scope.
func (c *checker) statements(s *syntax) *Node {
	n := &Node{Op: OpBlock, Type: Statements, span: s.span}
	for _, inner := range s.args {
		n.Args = append(n.Args, c.statement(inner))
	}
	return n
}

func (c *checker) statement(s *syntax) *Node {
	n := &Node{Type: Statements, span: s.span}
	switch s.form {
	case formBlock:
		defer c.leave(len(c.locals))
		return c.statements(s)
	case formLet:
		n.Op, n.Value, n.Args = OpAssign, int64(OpConst), c.let(s)
	case formFor:
		c.loops++
		n = c.loop(OpFor, Statements, s.args[0], func() *Node { return c.statement(s.args[1]) })
		c.loops--
	case formIf:
		n.Op, n.Args = OpIf, []*Node{c.want(s.args[0], Bool)}
		for _, branch := range s.args[1:] {
			n.Args = append(n.Args, c.statement(branch))
		}
	case formAssign:
		op := assignOps[s.text]
		n.Op, n.Value, n.Args = OpAssign, int64(op), c.assignment(s, op)
		n.Writes = n.Args[0].Op == OpHost
	default:
		return c.effect(s)
	}
	return n
}

func (c *checker) assignment(s *syntax, op Op) []*Node {
	target := c.target(s.args[0])
	switch {
	case target.Type == invalid:
	case target.Op == OpParam && c.param(target.Text) >= 0:
		target = c.fail(s.args[0].span, "a parameter cannot be assigned to; copy it first, with let")
	case target.Op != OpLocal && !target.Writable || target.Inlined:
		target = c.fail(s.args[0].span, "this cannot be assigned to; only variables, stocks and development can")
	case op != OpConst && target.Type != Number:
		target = c.fail(s.word, "%q needs a number on its left, but that is %s", s.text, target.Type.Name)
	case target.Type == None && target.Op == OpLocal:
		return []*Node{target, c.infer(target, s.args[1])}
	}
	return []*Node{target, c.want(s.args[1], target.Type)}
}

// target checks what is assigned to, which does not count as reading it.
func (c *checker) target(s *syntax) *Node {
	if slot := c.slot(s.text); s.isBareName() && slot >= 0 {
		v := &c.locals[slot]
		v.wasted = v.let != nil
		return &Node{Op: OpLocal, Type: v.typ, Value: int64(slot), span: s.span}
	}
	return c.unsettled(s, Use{})
}

func (c *checker) effect(s *syntax) *Node {
	// No name is a statement by itself, so this one need not be reserved.
	if s.isBareName() && s.text == "break" {
		if c.loops == 0 {
			return c.fail(s.span, `"break" works only inside a for loop`)
		}
		return &Node{Op: OpBreak, Type: Statements, span: s.span}
	}
	n := c.expression(s, nil)
	switch {
	case n.Type.Fits(Statements):
		return n
	case s.form == formCall && n.Type.Item == nil && n.acts():
		return &Node{Op: OpDiscard, Type: Statements, Args: []*Node{n}, span: s.span}
	case s.form == formBinary && s.text == "==":
		return c.fail(s.word, `this comparison does nothing; to assign, write "="`)
	}
	return c.fail(s.span, "expected a statement, but this is %s and does nothing", n.Type.Name)
}
