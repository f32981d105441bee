package script

import (
	"errors"
	"fmt"
	"strings"

	"github.com/cadastre-sim/cadastre/defs/fixed"
)

// Resolver gives meaning to the names that the language does not know.
type Resolver interface {
	// This returns the type of the holder that the script runs on.
	This() *Type
	// Name returns a new node for a name.
	Name(use Use) (*Node, error)
	// Call returns a new node for a call.
	Call(use Use, args *Args) (*Node, error)
}

// Use is one occurrence of a name.
type Use struct {
	// Name is in lower case, and may have a "mod:" prefix.
	Name string
	// Holder is what stands before the dot, or an OpThis if the name is Bare.
	Holder *Node
	Bare   bool
	// Others are the names that the language itself would have taken here, for
	// suggestions.
	Others []string
}

// ErrReported is what a Resolver returns for a fault that needs no new message.
// If Check did not report it either, the program is good for inspection only.
var ErrReported = errors.New("already reported")

// maxErrors keeps a script that is not one from burying the first fault.
const maxErrors = 50

type local struct {
	name string
	typ  *Type
}

type checker struct {
	resolver Resolver
	locals   []local
	errors   []Error
}

// Check parses and checks source, which must give a value of the type want. If
// want is nil any single value will do, and if it is [Statements] the source is a
// list of statements. The program is nil if there are errors.
func Check(source string, want *Type, resolver Resolver) (*Program, []Error) {
	tree, fault := parse(source, want == Statements)
	if fault != nil {
		return nil, []Error{*fault}
	}
	c := &checker{resolver: resolver}
	var root *Node
	switch want {
	case Statements:
		root = c.statement(tree)
	case nil:
		root = c.single(tree)
	default:
		root = c.want(tree, want)
	}
	if len(c.errors) > 0 {
		return nil, c.errors
	}
	return &Program{root, source}, nil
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

func fits(got, want *Type) bool {
	return got == want || got == invalid || want == invalid || got == None && want.Nullable
}

func (c *checker) want(s *syntax, want *Type) *Node {
	n := c.expression(s)
	if !fits(n.Type, want) {
		return c.fail(s.span, "expected %s, but this is %s", want.Name, n.Type.Name)
	}
	return n
}

// single checks a value that a variable could hold.
func (c *checker) single(s *syntax) *Node {
	n := c.expression(s)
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
	case fits(a.Type, b.Type):
		return b.Type
	case fits(b.Type, a.Type):
		return a.Type
	}
	return c.fail(at, "cannot %s %s with %s", verb, a.Type.Name, b.Type.Name).Type
}

func (c *checker) expression(s *syntax) *Node {
	n := fold(c.unfolded(s))
	n.span = s.span
	return n
}

func (c *checker) unfolded(s *syntax) *Node {
	switch s.form {
	case formNumber:
		return c.number(s.text, s.span)
	case formWord:
		return c.word(s.text)
	case formName:
		return c.name(s)
	case formCall:
		return c.call(s)
	case formUnary:
		return c.unary(s)
	case formBinary:
		return c.binary(s)
	case formText:
		return c.fail(s.span, "text in quotes is not a value; write a name without quotes")
	}
	return c.fail(s.span, `"%s in ..." belongs first in any, all, count or sum`, s.text)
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
		return &Node{Op: OpThis, Type: c.resolver.This()}
	case "none":
		return &Node{Op: OpConst, Type: None}
	}
	return &Node{Op: OpConst, Type: Bool, Value: truth(word == "true")}
}

// slot returns the innermost variable of that name, or -1.
func (c *checker) slot(name string) int {
	i := len(c.locals) - 1
	for i >= 0 && c.locals[i].name != name {
		i--
	}
	return i
}

// declare adds a variable, which lasts until its scope cuts c.locals back.
func (c *checker) declare(s *syntax, typ *Type) int64 {
	if strings.Contains(s.text, ":") {
		c.fail(s.word, "a variable's name has no mod prefix")
	}
	if len(c.locals) == maxLocals {
		c.fail(s.word, "the script is over the limit of %d variables at once", maxLocals)
		return 0
	}
	c.locals = append(c.locals, local{s.text, typ})
	return int64(len(c.locals) - 1)
}

// use checks what stands before a name's dot.
func (c *checker) use(s *syntax) Use {
	if len(s.args) == 0 {
		return Use{Name: s.text, Holder: c.word("this"), Bare: true}
	}
	return Use{Name: s.text, Holder: c.expression(s.args[0])}
}

func (c *checker) name(s *syntax) *Node {
	use := c.use(s)
	if use.Holder.Type == invalid {
		return use.Holder
	}
	if use.Bare {
		if slot := c.slot(s.text); slot >= 0 {
			return &Node{Op: OpLocal, Type: c.locals[slot].typ, Value: int64(slot)}
		}
		use.Others = []string{"true", "false", "none", "this"}
		for _, l := range c.locals {
			use.Others = append(use.Others, l.name)
		}
	}
	n, err := c.resolver.Name(use)
	return c.resolved(s.word, n, err)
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
		n.Args = []*Node{c.single(s.args[0]), c.single(s.args[1])}
		c.common(n.Args[0], n.Args[1], s.span, "compare")
		return n
	case n.Op == OpAnd || n.Op == OpOr:
		operands = Bool
	case !n.IsComparison():
		n.Type = Number
	}
	n.Args = []*Node{c.want(s.args[0], operands), c.want(s.args[1], operands)}
	return n
}
