package script

import (
	"fmt"
	"slices"
	"strings"
)

// Join returns the statements of a and then those of b, or the condition that both hold.
// Each keeps the meaning of its own names and variables, and those of a stay in scope at the end.
func Join(a, b *Program) (*Program, error) {
	joined := &Program{ending: a.ending, callDepth: max(a.callDepth, b.callDepth), expanded: a.expanded + b.expanded}
	if joined.expanded > MaxExpansion {
		return nil, errExpansion
	}
	root, open, middle, end := &Node{Op: OpBlock, Type: Statements}, "", "\n", ""
	if a.root.Type != Statements {
		root, open, middle, end = &Node{Op: OpAnd, Type: Bool}, "(", closing(a.source)+" and (", closing(b.source)
	}
	joined.source = open + a.source + middle + b.source + end
	second := b.root.moved(len(open+a.source+middle), int64(len(a.end().variables)))
	if second.has(func(n *Node) bool { return n.Op.hasSlot() && n.Value >= maxLocals }) {
		return nil, fmt.Errorf("with the script before it, this is over the limit of %d variables at once", maxLocals)
	}
	root.Args, root.span = []*Node{a.root.moved(len(open), 0), second}, span{0, len(joined.source)}
	joined.root = fold(root)
	return joined, nil
}

// closing returns a bracket that no comment in source can swallow.
func closing(source string) string {
	if strings.Contains(source, "#") {
		return "\n)"
	}
	return ")"
}

// moved copies n, for a place further on in the source and after some more variables.
func (n *Node) moved(bytes int, slots int64) *Node {
	to := new(*n)
	to.span, to.Args = span{n.start + bytes, n.end + bytes}, slices.Clone(n.Args)
	if n.Op.hasSlot() {
		to.Value += slots
	}
	for i, arg := range n.Args {
		to.Args[i] = arg.moved(bytes, slots)
	}
	return to
}
