package script

// loopFunction is a function that goes through a list.
type loopFunction struct {
	op Op
	// result is nil for one that gives an item.
	body, result *Type
	usage        string
}

var loopFunctions = map[string]loopFunction{
	"any":   {OpAny, Bool, Bool, "any(x in LIST, CONDITION)"},
	"all":   {OpAll, Bool, Bool, "all(x in LIST, CONDITION)"},
	"count": {OpCount, Bool, Number, "count(LIST) or count(x in LIST, CONDITION)"},
	"sum":   {OpSum, Number, Number, "sum(x in LIST, NUMBER)"},
	"min":   {OpLeast, Number, Number, "min(x in LIST, NUMBER)"},
	"max":   {OpMost, Number, Number, "max(x in LIST, NUMBER)"},
	"best":  {OpBest, Number, nil, "best(x in LIST, SCORE)"},
	"pick":  {OpPick, Number, nil, "pick(x in LIST, WEIGHT)"},
}

func (a *Args) startsWithBinder() bool { return a.Len() > 0 && a.list[0].form == formBinder }

func (a *Args) loop(fn loopFunction) *Node {
	c := a.checker
	body := func() *Node { return a.Value(1, fn.body) }
	switch {
	case fn.op == OpCount && a.Len() == 1 && !a.startsWithBinder():
		return &Node{Op: OpLen, Type: Number, Args: []*Node{c.list(a.list[0])}}
	case (fn.op == OpCount || fn.op == OpAny) && a.Len() == 1 && a.startsWithBinder() && len(a.list[0].args) > 1:
		body = func() *Node { return &Node{Op: OpConst, Type: Bool, Value: 1, span: a.call.span} }
	case !a.Count(2, 2, fn.usage):
		return failed()
	case !a.startsWithBinder():
		return c.fail(a.list[0].span, "expected a variable and a list, as in %s", fn.usage)
	case fn.op == OpPick && !c.acting:
		return c.fail(a.call.word, `"pick" is luck, so it works only in statements, such as an event's do; best(x in LIST, SCORE) works anywhere`)
	}
	return c.loop(fn.op, fn.result, a.list[0], body)
}

// loop checks a body with the binder's variable in scope.
func (c *checker) loop(op Op, result *Type, binder *syntax, body func() *Node) *Node {
	list := c.list(binder.args[0])
	item := list.Type.Item
	if item == nil {
		item = invalid
	}
	if result == nil {
		result = item
	}
	outer := len(c.locals)
	n := &Node{Op: op, Type: result, Value: c.declare(binder, variable{typ: item}), Rolls: op == OpPick}
	if len(binder.args) > 1 {
		where := c.want(binder.args[1], Bool)
		n.Args = append([]*Node{list}, filtered(op, where, body())...)
	} else {
		n.Args = []*Node{list, body()}
	}
	c.leave(outer)
	return n
}

// filtered returns what follows the list in a loop with a where. It goes into the
// body if it can, so that what looks at bodies sees it.
func filtered(op Op, where, body *Node) []*Node {
	join := func(op Op, typ *Type, args ...*Node) []*Node {
		return []*Node{fold(&Node{Op: op, Type: typ, Args: args, span: where.span})}
	}
	switch op {
	case OpAny, OpCount, OpWhere:
		if body.Op == OpConst && body.Value != 0 {
			return []*Node{where}
		}
		return join(OpAnd, Bool, where, body)
	case OpAll:
		return join(OpOr, Bool, join(OpNot, Bool, where)[0], body)
	case OpSum, OpPick:
		return join(OpChoose, Number, where, body, &Node{Op: OpConst, Type: Number})
	case OpFor:
		return join(OpIf, Statements, where, body)
	}
	return []*Node{body, where}
}

func (c *checker) list(s *syntax) *Node {
	n := c.expression(s, nil)
	if n.Type.Item == nil && n.Type != invalid {
		return c.fail(s.span, "expected a list, but this is %s", n.Type.Name)
	}
	return n
}

// CheckChoices checks "NAME in LIST", perhaps with a where, for [Compiler.Choices].
// The type of the program is that of the list. Its Item is nil if that is in doubt.
func CheckChoices(source string, env Env) (*Program, []Error) {
	tree, fault := parse(source, true, (*parser).binder)
	if fault != nil {
		return nil, []Error{*fault}
	}
	return check(source, env, false, func(c *checker) *Node {
		n := c.loop(OpWhere, nil, tree, func() *Node { return &Node{Op: OpConst, Type: Bool, Value: 1} })
		n.Type, n.span = n.Args[0].Type, tree.span
		return n
	})
}
