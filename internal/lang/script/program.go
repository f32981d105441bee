// Package script is the mod language: a parser, a type checker, and a compiler
// from checked trees to closures that run without allocating. A second compiler, in
// batch.go, runs the same trees for many holders at once.
//
// It knows numbers, booleans, lists and control flow, and nothing of the game.
// [Check] asks a [Resolver] what every other name means, and a [Compiler] asks a
// [Backend] how to run the nodes that the resolver made.
package script

import (
	"iter"
	"slices"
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
	// Mortal values may die while a script holds them, and then read as none.
	Mortal bool
	// Wider, unless it is nil, is another type that its values fit.
	Wider *Type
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
	// Text is the type of an OpText.
	Text    = &Type{ID: "text", Name: "text"}
	numbers = &Type{ID: "list of number", Name: "a list of numbers", Item: Number}
	// invalid marks a value whose fault is already reported.
	invalid = &Type{ID: "invalid", Name: "invalid"}
)

// Fits reports whether a value of type t will do where want is expected.
func (t *Type) Fits(want *Type) bool {
	return t == want || t.Wider == want || t == invalid || want == invalid || t == None && want.Nullable
}

// Node is a checked expression or statement.
type Node struct {
	Op Op
	// Code is the host's own operation.
	Code uint8
	// Writable host nodes may be assigned to.
	Writable bool
	// Rolls and Writes say that the node itself uses luck, or changes the world.
	Rolls, Writes bool
	// Inlined nodes come from the body of a function, and have the bounds of the call.
	Inlined bool
	Type    *Type
	Value   int64
	Text    string
	Args    []*Node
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

func (n *Node) has(found func(*Node) bool) bool {
	return found(n) || slices.ContainsFunc(n.Args, func(arg *Node) bool { return arg.has(found) })
}

// Reads reports whether n or a node below it uses the variable in a slot.
func (n *Node) Reads(slot int64) bool {
	return n.has(func(n *Node) bool { return n.Op == OpLocal && n.Value == slot })
}

func (n *Node) writes() bool { return n.has(func(n *Node) bool { return n.Writes }) }

// acts reports whether computing n changes the world or runs statements.
func (n *Node) acts() bool {
	return n.has(func(n *Node) bool { return n.Writes || n.Type == Statements })
}

// pure reports whether it does not matter when, or how often, n is computed.
func (n *Node) pure() bool { return !n.acts() && !n.has(func(n *Node) bool { return n.Rolls }) }

// isLeaf reports whether n costs next to nothing, and no expression can change it.
func (n *Node) isLeaf() bool {
	return n.Op == OpConst || n.Op == OpThis || n.Op == OpLocal || n.Op == OpParam
}

func (n *Node) size() int {
	size := 1
	for _, arg := range n.Args {
		size += arg.size()
	}
	return size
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
	// ending is a pointer, which keeps a Program comparable.
	ending              *ending
	callDepth, expanded int
}

// ending has the variables that are in scope at a program's end, and the warnings of the others.
type ending struct {
	variables []variable
	unread    []Error
}

func (p *Program) end() ending {
	if p.ending == nil {
		return ending{}
	}
	return *p.ending
}

// Expanded returns how much of [MaxExpansion] its calls take.
func (p *Program) Expanded() int { return p.expanded }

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
	return &Program{root: &Node{Op: OpConst, Type: Number, Value: int64(n), span: span{0, len(source)}}, source: source}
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
	return &Program{root: root, source: a.operand() + symbol + b.operand()}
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

func byStart(a, b Error) int { return a.Start - b.Start }
