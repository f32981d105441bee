package script

import "fmt"

// functions are those that the language itself has.
var functions = func() []string {
	names := []string{"all", "any", "clamp", "count", "if", "sum"}
	for _, o := range &operations {
		if o.compute != nil {
			names = append(names, o.name)
		}
	}
	return names
}()

// Args are the arguments of a call, which a [Resolver] checks as it sees fit. A
// method that finds a fault reports it at the argument.
type Args struct {
	checker *checker
	call    *syntax
	list    []*syntax
}

// Len returns the number of arguments.
func (a *Args) Len() int { return len(a.list) }

// Count reports whether there are from least to most arguments. The usage, such
// as "abs(x)", goes in the message if there are not.
func (a *Args) Count(least, most int, usage string) bool {
	if n := len(a.list); least <= n && n <= most {
		return true
	}
	advice := ""
	for i := 1; i < len(a.list); i++ {
		before, after := a.list[i-1], a.list[i]
		if before.form == formNumber && after.form == formNumber && before.end+1 == after.start {
			advice = fmt.Sprintf("; if %s,%s has a decimal comma, write a point", before.text, after.text)
		}
	}
	a.checker.fail(a.call.span, "wrong number of arguments: expected %s%s", usage, advice)
	return false
}

// Value checks argument i, which must have the type want.
func (a *Args) Value(i int, want *Type) *Node { return a.checker.want(a.list[i], want) }

// Text returns argument i, which must be text in quotes.
func (a *Args) Text(i int) (string, bool) {
	s := a.list[i]
	if s.form != formText {
		a.checker.fail(s.span, "expected text in quotes")
	}
	return s.text, s.form == formText
}

// Named checks argument i, whose type the caller then judges. A bare name that is
// no variable goes to resolve rather than to the Resolver, so that a function can
// give it a meaning of its own. The result is nil after a fault.
func (a *Args) Named(i int, resolve func(name string) (*Node, error)) *Node {
	s := a.list[i]
	var n *Node
	if s.form == formName && len(s.args) == 0 && a.checker.slot(s.text) < 0 {
		found, err := resolve(s.text)
		n = a.checker.resolved(s.span, found, err)
		n.span = s.span
	} else {
		n = a.checker.single(s)
	}
	if n.Type == invalid {
		return nil
	}
	return n
}

// Fail reports err at argument i, and returns [ErrReported].
func (a *Args) Fail(i int, err error) error {
	a.checker.resolved(a.list[i].span, nil, err)
	return ErrReported
}

func (c *checker) call(s *syntax) *Node {
	use := c.use(s.args[0])
	if use.Holder.Type == invalid {
		return use.Holder
	}
	args := &Args{c, s, s.args[1:]}
	if use.Bare {
		if n := args.function(use.Name); n != nil {
			return n
		}
		use.Others = functions
	}
	n, err := c.resolver.Call(use, args)
	return c.resolved(s.word, n, err)
}

// function checks a call of one of the language's own, and returns nil for any other.
func (a *Args) function(name string) *Node {
	for op, o := range &operations {
		if o.compute != nil && o.name == name {
			return a.arithmetic(Op(op), o.least, o.most, o.usage)
		}
	}
	switch name {
	case "clamp":
		return a.clamp()
	case "if":
		return a.choose()
	case "any":
		return a.loop(OpAny, Bool, Bool, "any(x in LIST, CONDITION)")
	case "all":
		return a.loop(OpAll, Bool, Bool, "all(x in LIST, CONDITION)")
	case "sum":
		return a.loop(OpSum, Number, Number, "sum(x in LIST, NUMBER)")
	case "count":
		if a.Len() == 1 && a.list[0].form != formBinder {
			return &Node{Op: OpLen, Type: Number, Args: []*Node{a.checker.list(a.list[0])}}
		}
		return a.loop(OpCount, Bool, Number, "count(LIST) or count(x in LIST, CONDITION)")
	}
	return nil
}

func failed() *Node { return &Node{Op: OpHost, Type: invalid} }

func (a *Args) arithmetic(op Op, least, most int, usage string) *Node {
	if !a.Count(least, most, usage) {
		return failed()
	}
	n := a.Value(0, Number)
	if most == 1 {
		return &Node{Op: op, Type: Number, Args: []*Node{n}}
	}
	for i := 1; i < a.Len(); i++ {
		n = fold(&Node{Op: op, Type: Number, Args: []*Node{n, a.Value(i, Number)}})
	}
	return n
}

func (a *Args) clamp() *Node {
	if !a.Count(3, 3, "clamp(x, lo, hi)") {
		return failed()
	}
	raised := fold(&Node{Op: OpMax, Type: Number, Args: []*Node{a.Value(0, Number), a.Value(1, Number)}})
	return &Node{Op: OpMin, Type: Number, Args: []*Node{raised, a.Value(2, Number)}}
}

func (a *Args) choose() *Node {
	if !a.Count(3, 3, "if(CONDITION, a, b)") {
		return failed()
	}
	c := a.checker
	args := []*Node{a.Value(0, Bool), c.single(a.list[1]), c.single(a.list[2])}
	return &Node{Op: OpChoose, Type: c.common(args[1], args[2], a.call.span, "mix"), Args: args}
}

func (a *Args) loop(op Op, body, result *Type, usage string) *Node {
	if !a.Count(2, 2, usage) {
		return failed()
	}
	if a.list[0].form != formBinder {
		return a.checker.fail(a.list[0].span, "expected a variable and a list, as in %s", usage)
	}
	return a.checker.loop(op, result, a.list[0], func() *Node { return a.Value(1, body) })
}

// loop checks a body with the binder's variable in scope.
func (c *checker) loop(op Op, result *Type, binder *syntax, body func() *Node) *Node {
	list := c.list(binder.args[0])
	item := list.Type.Item
	if item == nil {
		item = invalid
	}
	outer := len(c.locals)
	slot := c.declare(binder, item)
	n := &Node{Op: op, Type: result, Value: slot, Args: []*Node{list, body()}}
	c.locals = c.locals[:outer]
	return n
}

func (c *checker) list(s *syntax) *Node {
	n := c.expression(s)
	if n.Type.Item == nil && n.Type != invalid {
		return c.fail(s.span, "expected a list, but this is %s", n.Type.Name)
	}
	return n
}
