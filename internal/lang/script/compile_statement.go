package script

import "github.com/cadastre-sim/cadastre/defs/fixed"

// Body compiles the statements of a whole script, and charges for them.
func (c Compiler[C, I]) Body(n *Node) Step[C, I] {
	step, work := c.Step(n), c.Work(n)
	return func(f *Frame[C, I]) {
		f.Fuel -= work
		step(f)
	}
}

// Step compiles a statement.
func (c Compiler[C, I]) Step(n *Node) Step[C, I] {
	switch n.Op {
	case OpBlock:
		return c.block(n.Args)
	case OpIf:
		return c.branch(n)
	case OpFor:
		return c.loop(n)
	case OpAssign:
		return c.assign(n)
	}
	return c.Backend.Step(n)
}

func (c Compiler[C, I]) block(statements []*Node) Step[C, I] {
	if len(statements) == 1 {
		return c.Step(statements[0])
	}
	steps := make([]Step[C, I], len(statements))
	for i, statement := range statements {
		steps[i] = c.Step(statement)
	}
	return func(f *Frame[C, I]) {
		for _, step := range steps {
			step(f)
		}
	}
}

func (c Compiler[C, I]) branch(n *Node) Step[C, I] {
	test, then := c.Test(n.Args[0]), c.Step(n.Args[1])
	var otherwise Step[C, I]
	work := c.Work(n.Args[1])
	if len(n.Args) > 2 {
		otherwise = c.Body(n.Args[2])
	}
	return func(f *Frame[C, I]) {
		if test(f) {
			f.Fuel -= work
			then(f)
		} else if otherwise != nil {
			otherwise(f)
		}
	}
}

// loop runs over a copy, since its body may change the list.
func (c Compiler[C, I]) loop(n *Node) Step[C, I] {
	list, body, slot := c.List(n.Args[0]), c.Step(n.Args[1]), uint8(n.Value)
	turn := 1 + c.Work(n.Args[1])
	return func(f *Frame[C, I]) {
		start := len(f.Lists)
		f.Lists = append(f.Lists, list(f)...)
		for _, item := range f.Lists[start:] {
			if f.Fuel -= turn; f.Fuel < 0 {
				break
			}
			f.locals[slot] = int64(item)
			body(f)
		}
		f.Lists = f.Lists[:start]
	}
}

func (c Compiler[C, I]) assign(n *Node) Step[C, I] {
	op, target, value := Op(n.Value), n.Args[0], c.Value(n.Args[1])
	if target.Op == OpLocal {
		slot := uint8(target.Value)
		if op != OpConst {
			value = c.arithmetic(op, c.Value(target), value)
		}
		return func(f *Frame[C, I]) { f.locals[slot] = value(f) }
	}
	holder, place := c.Value(target.Args[0]), c.Backend.Place(target)
	if op == OpConst {
		return func(f *Frame[C, I]) { place.Set(f, holder(f), value(f)) }
	}
	return func(f *Frame[C, I]) {
		h := holder(f)
		place.Set(f, h, int64(apply(op, fixed.Num(place.Get(f, h)), fixed.Num(value(f)))))
	}
}
