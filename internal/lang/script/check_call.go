package script

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// functions are those that the language itself has.
var functions = func() []string {
	names := slices.AppendSeq([]string{"clamp", "if", "range"}, maps.Keys(loopFunctions))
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

// IsText reports whether argument i is text in quotes.
func (a *Args) IsText(i int) bool { return a.list[i].form == formText }

// Word returns argument i, and whether it is a bare name.
func (a *Args) Word(i int) (string, bool) { return a.list[i].text, a.list[i].isBareName() }

// Named checks argument i, whose type the caller then judges. A bare name that is no
// variable or parameter goes to resolve rather than to the Resolver, so that a
// function can give it a meaning of its own. The type want, which may be nil, guides
// anything else. The result is nil after a fault.
func (a *Args) Named(i int, want *Type, resolve func(Use) (*Node, error)) *Node {
	c, s := a.checker, a.list[i]
	var n *Node
	if s.isBareName() && c.slot(s.text) < 0 && c.param(s.text) < 0 {
		found, err := resolve(c.use(s, Use{}))
		n = c.resolved(s.span, found, err)
		n.span = s.span
	} else {
		n = c.single(s, want)
	}
	if n.Type == invalid {
		return nil
	}
	return n
}

// Unnamed returns the number of arguments before the first "name = value".
func (a *Args) Unnamed() int {
	if i := slices.IndexFunc(a.list, func(s *syntax) bool { return s.form == formNamed }); i >= 0 {
		return i
	}
	return len(a.list)
}

// ByName checks the arguments from the first "name = value" on. It returns one for
// each of the params of whose, in their order, or false after a fault.
func (a *Args) ByName(params []Param, whose string) ([]*Node, bool) {
	c, values, ok := a.checker, make([]*Node, len(params)), true
	names := make([]string, len(params))
	for i, p := range params {
		names[i] = p.Name
	}
	takes := cmp.Or(strings.Join(names, ", "), "none")
	for _, s := range a.list[a.Unnamed():] {
		switch i := slices.Index(names, s.text); {
		case s.form != formNamed:
			c.fail(s.span, "expected name = value, as in the argument before")
		case i < 0:
			c.fail(s.word, "%s has no parameter %q; it takes %s", whose, s.text, takes)
		case values[i] != nil:
			c.fail(s.word, "%q is given twice", s.text)
		default:
			values[i] = c.want(s.args[0], params[i].Type)
			continue
		}
		ok = false
	}
	if i := slices.Index(values, nil); ok && i >= 0 {
		c.fail(a.call.span, "%s needs the argument %q, which is %s; add %[2]s = VALUE", whose, names[i], params[i].Type.Name)
		ok = false
	}
	return values, ok
}

// Fail reports err at argument i, and returns [ErrReported].
func (a *Args) Fail(i int, err error) error {
	a.checker.resolved(a.list[i].span, nil, err)
	return ErrReported
}

func (c *checker) call(s *syntax, want *Type) *Node {
	use := c.use(s.args[0], Use{Want: want})
	if use.Holder.Type == invalid {
		return use.Holder
	}
	args := &Args{c, s, s.args[1:]}
	if n, err := c.Resolver.Own(use, args); n != nil || err != nil {
		return c.resolved(s.word, n, err)
	}
	if use.Bare {
		if n := args.function(use); n != nil {
			return n
		}
		use.Others = functions
	}
	n, err := c.Resolver.Call(use, args)
	return c.resolved(s.word, n, err)
}

// function checks a call of one of the language's own, and returns nil for any other.
func (a *Args) function(use Use) *Node {
	loop, isLoop := loopFunctions[use.Name]
	for op := range operations {
		if o := &operations[op]; o.compute != nil && o.name == use.Name && (!isLoop || !a.startsWithBinder()) {
			return a.arithmetic(Op(op), o.least, o.most, o.usage)
		}
	}
	switch {
	case isLoop:
		return a.loop(loop)
	case use.Name == "clamp":
		return a.clamp()
	case use.Name == "if":
		return a.choose(use.Want)
	case use.Name != "range":
		return nil
	case !a.Count(1, 1, "range(n)"):
		return failed()
	}
	return &Node{Op: OpRange, Type: numbers, Args: []*Node{a.Value(0, Number)}}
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

func (a *Args) choose(want *Type) *Node {
	if !a.Count(3, 3, "if(CONDITION, a, b)") {
		return failed()
	}
	c := a.checker
	test := a.Value(0, Bool)
	then, otherwise := c.pair(a.list[1], a.list[2], want)
	return &Node{Op: OpChoose, Type: c.common(then, otherwise, a.call.span, "mix"), Args: []*Node{test, then, otherwise}}
}
