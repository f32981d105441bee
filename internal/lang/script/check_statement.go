package script

var assignOps = map[string]Op{"=": OpConst, "+=": OpAdd, "-=": OpSub, "*=": OpMul}

func (c *checker) statement(s *syntax) *Node {
	n := &Node{Type: Statements, span: s.span}
	switch s.form {
	case formBlock:
		outer := len(c.locals)
		n.Op = OpBlock
		for _, inner := range s.args {
			n.Args = append(n.Args, c.statement(inner))
		}
		c.locals = c.locals[:outer]
	case formLet:
		value := c.single(s.args[0])
		variable := &Node{Op: OpLocal, Type: value.Type, Value: c.declare(s, value.Type)}
		n.Op, n.Value, n.Args = OpAssign, int64(OpConst), []*Node{variable, value}
	case formFor:
		return c.loop(OpFor, Statements, s.args[0], func() *Node { return c.statement(s.args[1]) })
	case formIf:
		n.Op, n.Args = OpIf, []*Node{c.want(s.args[0], Bool)}
		for _, branch := range s.args[1:] {
			n.Args = append(n.Args, c.statement(branch))
		}
	case formAssign:
		op := assignOps[s.text]
		n.Op, n.Value, n.Args = OpAssign, int64(op), c.assignment(s, op)
	default:
		return c.effect(s)
	}
	return n
}

func (c *checker) assignment(s *syntax, op Op) []*Node {
	target := c.expression(s.args[0])
	switch {
	case target.Type == invalid:
	case target.Op != OpLocal && !target.Writable:
		target = c.fail(s.args[0].span, "this cannot be assigned to; only variables, stocks and development can")
	case op != OpConst && target.Type != Number:
		target = c.fail(s.word, "%q needs a number on its left, but that is %s", s.text, target.Type.Name)
	}
	return []*Node{target, c.want(s.args[1], target.Type)}
}

func (c *checker) effect(s *syntax) *Node {
	n := c.expression(s)
	switch {
	case fits(n.Type, Statements):
		return n
	case s.form == formBinary && s.text == "==":
		return c.fail(s.word, `this comparison does nothing; to assign, write "="`)
	}
	return c.fail(s.span, "expected a statement, but this is %s and does nothing", n.Type.Name)
}
