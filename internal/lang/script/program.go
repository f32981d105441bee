// Package script is the mod language: a parser, a type checker, and a compiler
// from checked trees to closures that run without allocating.
//
// It knows numbers, booleans, lists and control flow, and nothing of the game.
// [Check] asks a [Resolver] what every other name means, and a [Compiler] asks a
// [Backend] how to run the nodes that the resolver made.
package script

import (
	"iter"
	"strings"

	"github.com/cadastre-sim/cadastre/defs/fixed"
)

// Type is the type of a value. Types are compared by pointer. At run time every
// value is an int64: a fixed.Num, 0 or 1, or whatever the host chooses.
type Type struct {
	// ID stays the same from one release to the next, as Name need not.
	ID string
	// Name completes "this is ...", as in "a number".
	Name string
	// Nullable types include none, which is 0.
	Nullable bool
	// Item is set for a list.
	Item *Type
	// Kind and Scope are the host's own.
	Kind  string
	Scope uint8
}

// The types that the language itself has.
var (
	Number = &Type{ID: "number", Name: "a number"}
	Bool   = &Type{ID: "boolean", Name: "true or false"}
	// Statements is the type of an effect, and of a script that is a list of them.
	Statements = &Type{ID: "effect", Name: "an effect"}
	// None is the type of the word none, which fits any nullable type.
	None = &Type{ID: "none", Name: "none"}
	// invalid marks a value whose fault is already reported.
	invalid = &Type{ID: "invalid", Name: "invalid"}
)

// Node is a checked expression or statement.
type Node struct {
	Op Op
	// Code is the host's own operation.
	Code uint8
	// Writable host nodes may be assigned to.
	Writable bool
	Type     *Type
	Value    int64
	Text     string
	Args     []*Node
	span
}

// span is a range of bytes in the source.
type span struct{ start, end int }

// Bounds returns the bytes of the source that n was read from.
func (n *Node) Bounds() (start, end int) { return n.start, n.end }

// All yields n and every node below it.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, arg := range n.Args {
		if !arg.walk(yield) {
			return false
		}
	}
	return true
}

// Clauses returns the conditions that n joins with "and", or n alone.
func (n *Node) Clauses() []*Node {
	return n.appendClauses(nil)
}

func (n *Node) appendClauses(list []*Node) []*Node {
	if n.Op != OpAnd {
		return append(list, n)
	}
	return n.Args[1].appendClauses(n.Args[0].appendClauses(list))
}

// IsComparison reports whether n compares its two Args.
func (n *Node) IsComparison() bool { return OpEqual <= n.Op && n.Op <= OpGreaterEqual }

// Program is a checked script. It is immutable.
type Program struct {
	root   *Node
	source string
}

// Root returns the top of the tree.
func (p *Program) Root() *Node { return p.root }

// Source returns the script as written.
func (p *Program) Source() string { return p.source }

// Quote returns the text of one of p's nodes, on one line. It is not for a
// program made by [Combine].
func (p *Program) Quote(n *Node) string {
	return strings.Join(strings.Fields(p.source[n.start:n.end]), " ")
}

// Constant returns the program that is just the number n.
func Constant(n fixed.Num) *Program {
	source := n.String()
	return &Program{&Node{Op: OpConst, Type: Number, Value: int64(n), span: span{0, len(source)}}, source}
}

// Combine returns a + b for OpAdd, or a × b for OpMul. Both are numbers, and each
// keeps the meaning of its own names.
func Combine(op Op, a, b *Program) *Program {
	root := fold(&Node{Op: op, Type: Number, Args: []*Node{a.root, b.root}})
	if root.Op == OpConst {
		return Constant(fixed.Num(root.Value))
	}
	symbol := " + "
	if op == OpMul {
		symbol = " * "
	}
	return &Program{root, a.operand() + symbol + b.operand()}
}

func (p *Program) operand() string {
	switch {
	case p.root.Op == OpConst:
		return fixed.Num(p.root.Value).String()
	case strings.Contains(p.source, "#"):
		return "(" + p.source + "\n)"
	}
	return "(" + p.source + ")"
}

// Error is a fault in a script, at bytes Start to End of its source.
type Error struct {
	Start, End int
	Message    string
}

func (e Error) Error() string { return e.Message }
