package script

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/cadastre-sim/cadastre/defs/fixed"
)

const (
	// maxErrors keeps a script that is not one from burying the first fault.
	maxErrors = 50
	// maxPasses bounds the search for the types of variables that begin as none.
	maxPasses = 10
)

type checker struct {
	Env
	source string
	// acting allows luck and effects.
	acting bool
	locals []variable
	// inferred has the type that each let of none turned out to have.
	inferred       map[*syntax]*Type
	errors, unread []Error
	// loops counts the for statements around this point.
	loops               int
	callDepth, expanded int
}

// Check parses and checks source, which must give a value of the type want. If
// want is nil any single value will do, and if it is [Statements] the source is a
// list of statements. The program is nil if there are errors.
func Check(source string, want *Type, env Env) (*Program, []Error) {
	rule := (*parser).expression
	if want == Statements {
		rule = (*parser).statements
	}
	tree, fault := parse(source, want != Statements, rule)
	if fault != nil {
		return nil, []Error{*fault}
	}
	return check(source, env, want == Statements || env.After != nil, func(c *checker) *Node {
		switch want {
		case Statements:
			return c.statements(tree)
		case nil:
			return c.single(tree, nil)
		}
		return c.want(tree, want)
	})
}

// check makes another pass whenever one has found the type of a variable, since a
// loop may read it above the place where it is first assigned.
func check(source string, env Env, acting bool, root func(*checker) *Node) (*Program, []Error) {
	inferred := map[*syntax]*Type{}
	for pass := 1; ; pass++ {
		c := &checker{Env: env, source: source, acting: acting, inferred: inferred}
		if env.After != nil {
			c.locals = slices.Clone(env.After.end().variables)
		}
		known := len(inferred)
		n := root(c)
		switch {
		case len(inferred) > known && pass < maxPasses:
			continue
		case len(inferred) > known:
			c.fail(n.span, "too many variables that begin as none take their types from each other; the limit is a chain of %d", maxPasses-1)
		}
		if len(c.errors) > 0 {
			return nil, c.errors
		}
		return &Program{n, source, &ending{c.locals, c.unread}, c.callDepth, c.expanded}, nil
	}
}

func (c *checker) fail(at span, format string, args ...any) *Node {
	if len(c.errors) < maxErrors {
		c.errors = append(c.errors, Error{at.start, at.end, fmt.Sprintf(format, args...)})
	}
	return &Node{Op: OpHost, Type: invalid, span: at}
}

// resolved turns a resolver's answer into a node.
func (c *checker) resolved(at span, n *Node, err error) *Node {
	switch {
	case err == nil:
		return n
	case errors.Is(err, ErrReported) || len(c.errors) >= maxErrors:
		return failed()
	}
	return c.fail(at, "%v", err)
}

func (c *checker) want(s *syntax, want *Type) *Node {
	n := c.expression(s, want)
	if !n.Type.Fits(want) {
		return c.fail(s.span, "expected %s, but this is %s", want.Name, n.Type.Name)
	}
	return n
}

// single checks a value that a variable could hold.
func (c *checker) single(s *syntax, want *Type) *Node {
	n := c.expression(s, want)
	switch {
	case n.Type.Item != nil:
		return c.fail(s.span, "expected one value, but this is %s; use it in count, sum, any, all or for", n.Type.Name)
	case n.Type == Statements:
		return c.fail(s.span, "expected a value, but this is an effect")
	}
	return n
}

// common returns the type that two values share.
func (c *checker) common(a, b *Node, at span, verb string) *Type {
	switch {
	case a.Type == invalid || b.Type == invalid:
		return invalid
	case a.Type.Fits(b.Type):
		return b.Type
	case b.Type.Fits(a.Type):
		return a.Type
	}
	return c.fail(at, "cannot %s %s with %s", verb, a.Type.Name, b.Type.Name).Type
}

// pair checks two values that should share a type, which either may settle for the other.
func (c *checker) pair(a, b *syntax, want *Type) (x, y *Node) {
	mark := len(c.errors)
	x = c.single(a, want)
	if !a.isBareName() || x.Type != Number && x.Type != invalid {
		return x, c.single(b, cmp.Or(want, x.Type))
	}
	c.errors = c.errors[:mark]
	y = c.single(b, want)
	x = c.single(a, cmp.Or(want, y.Type))
	slices.SortStableFunc(c.errors[mark:], byStart)
	return x, y
}

// expression checks anything. The type want, which may be nil, only guides it.
func (c *checker) expression(s *syntax, want *Type) *Node {
	return c.settled(c.unsettled(s, Use{Want: want}))
}

// unsettled takes from place the Want and Dotted of a name.
func (c *checker) unsettled(s *syntax, place Use) *Node {
	n := fold(c.unfolded(s, place))
	n.span = s.span
	return n
}

func (c *checker) unfolded(s *syntax, place Use) *Node {
	switch s.form {
	case formNumber:
		return c.number(s.text, s.span)
	case formWord:
		return c.word(s.text)
	case formName:
		return c.name(s, place)
	case formIndex:
		return c.index(s)
	case formCall:
		return c.call(s, place.Want)
	case formUnary:
		return c.unary(s)
	case formBinary:
		return c.binary(s)
	case formText:
		return c.fail(s.span, "text in quotes is not a value; write a name without quotes")
	case formNamed:
		return c.fail(s.span, `expected a value with no name here; to compare, write "=="`)
	}
	return c.fail(s.span, `"%s in ..." belongs first in any, all, count, sum, min, max, best or pick`, s.text)
}

func (c *checker) number(text string, at span) *Node {
	n, err := fixed.Parse(text)
	if err != nil {
		return c.fail(at, "%v", err)
	}
	return &Node{Op: OpConst, Type: Number, Value: int64(n)}
}

func (c *checker) word(word string) *Node {
	switch word {
	case "this":
		return &Node{Op: OpThis, Type: c.Resolver.This()}
	case "none":
		return &Node{Op: OpConst, Type: None}
	}
	return &Node{Op: OpConst, Type: Bool, Value: truth(word == "true")}
}

// use completes place, and checks what stands before the name's dot.
func (c *checker) use(s *syntax, place Use) Use {
	place.Name, place.Bare, place.Acting = s.text, len(s.args) == 0, c.acting
	if place.Bare {
		place.Holder = c.word("this")
	} else {
		place.Holder = c.settled(c.unsettled(s.args[0], Use{Dotted: true}))
	}
	return place
}

func (c *checker) name(s *syntax, place Use) *Node {
	use := c.use(s, place)
	if use.Holder.Type == invalid {
		return use.Holder
	}
	if use.Bare {
		if n := c.own(s.text); n != nil {
			return n
		}
		use.Others = []string{"true", "false", "none", "this"}
		for _, l := range c.locals {
			use.Others = append(use.Others, l.name)
		}
		for _, p := range c.Params {
			use.Others = append(use.Others, p.Name)
		}
	}
	n, err := c.Resolver.Name(use)
	return c.resolved(s.word, n, err)
}

func (c *checker) index(s *syntax) *Node {
	var key *Node
	n := c.name(s.args[0], Use{Key: func(want *Type) *Node {
		key = c.want(s.args[1], want)
		return key
	}})
	if key == nil && n.Type != invalid {
		return c.fail(s.span, "%q is %s and has no keys, so it takes no brackets", s.text, n.Type.Name)
	}
	return n
}

func (c *checker) unary(s *syntax) *Node {
	switch operand := s.args[0]; {
	case s.text == "not":
		return &Node{Op: OpNot, Type: Bool, Args: []*Node{c.want(operand, Bool)}}
	case s.text == "+":
		return c.want(operand, Number)
	case operand.form == formNumber:
		return c.number("-"+operand.text, s.span) // the lowest number has no positive twin
	default:
		return &Node{Op: OpNeg, Type: Number, Args: []*Node{c.want(operand, Number)}}
	}
}

var binaryOps = map[string]Op{
	"and": OpAnd, "or": OpOr, "==": OpEqual, "!=": OpNotEqual,
	"<": OpLess, "<=": OpLessEqual, ">": OpGreater, ">=": OpGreaterEqual,
	"+": OpAdd, "-": OpSub, "*": OpMul, "/": OpDiv, "%": OpRem,
}

func (c *checker) binary(s *syntax) *Node {
	n := &Node{Op: binaryOps[s.text], Type: Bool}
	operands := Number
	switch {
	case n.Op == OpEqual || n.Op == OpNotEqual:
		left, right := c.pair(s.args[0], s.args[1], nil)
		c.common(left, right, s.span, "compare")
		n.Args = []*Node{left, right}
		return n
	case n.Op == OpAnd || n.Op == OpOr:
		operands = Bool
	case !n.IsComparison():
		n.Type = Number
	}
	n.Args = []*Node{c.want(s.args[0], operands), c.want(s.args[1], operands)}
	return n
}
