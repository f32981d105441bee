package script

import (
	"fmt"
	"slices"
)

// Limits on calls of functions.
const (
	// MaxExpansion is the most nodes that the calls in one script, with their arguments, may become.
	MaxExpansion = 50_000
	// MaxCallDepth is the longest chain of functions that call each other.
	MaxCallDepth = 100
)

// ErrCallDepth is the fault of a chain of calls that is too long.
var ErrCallDepth = fmt.Errorf("functions call each other deeper than the limit of %d", MaxCallDepth)

var errExpansion = fmt.Errorf("the calls in this script expand to more than the limit of %d operations", MaxExpansion)

// Function is a script that others call.
type Function struct {
	// Usage is as for [Args.Count].
	Usage string
	// This, unless it is nil, is a constant that the body runs on, whatever it is called on.
	This   *Node
	Params []*Type
	// Either may be nil. Value was checked with Do as its [Env.After].
	Do, Value *Program
}

func (fn Function) body() (body *Node, depth int) {
	switch {
	case fn.Do == nil:
		return fn.Value.root, fn.Value.callDepth
	case fn.Value == nil:
		return fn.Do.root, fn.Do.callDepth
	}
	return &Node{Op: OpAfter, Type: fn.Value.root.Type, Args: []*Node{fn.Do.root, fn.Value.root}}, max(fn.Do.callDepth, fn.Value.callDepth)
}

// Inline checks a call of fn, and returns its body with the holder and the arguments
// put in. Each of those is computed once. On the holder none it gives 0 and does nothing.
func (a *Args) Inline(holder *Node, fn Function) (*Node, error) {
	c := a.checker
	if !a.Count(len(fn.Params), len(fn.Params), fn.Usage) {
		return nil, ErrReported
	}
	values := []*Node{holder}
	for i, typ := range fn.Params {
		value := a.Value(i, typ)
		if value.Type == None {
			value.Type = typ
		}
		values = append(values, value)
	}
	body, depth := fn.body()
	switch {
	case c.expanded > MaxExpansion || slices.ContainsFunc(values, func(n *Node) bool { return n.Type == invalid }):
		return nil, ErrReported
	case depth >= MaxCallDepth:
		return nil, ErrCallDepth
	}
	c.callDepth = max(c.callDepth, depth+1)

	guarded := holder.Type.Nullable && (holder.Op != OpThis || holder.Type.Mortal && c.acting && fn.This == nil)
	var uses [1 + MaxParams]int
	countUses(body, 1, &uses)
	if guarded {
		uses[0] = 2
	}
	pure := body.pure() && !slices.ContainsFunc(values, func(n *Node) bool { return !n.pure() })
	b := binding{first: int64(len(c.locals)), at: a.call.span}
	for i, value := range values {
		if !value.isLeaf() && (!pure || uses[i] != 1) {
			values[i] = b.bind(value)
		}
	}
	in := inliner{resolver: c.Resolver, values: slices.Clone(values), shift: b.next(), at: b.at}
	if fn.This != nil {
		in.values[0] = fn.This
	}
	n := in.copy(body)
	if guarded {
		n = b.guard(values[0], n)
	}
	n = b.around(n)
	n.Inlined = true
	if c.expanded += n.size(); c.expanded > MaxExpansion {
		return nil, errExpansion
	}
	return c.withinSlots(n, b.at), in.fault
}

// countUses adds how often n computes this and then each parameter. A use in a loop counts twice.
func countUses(n *Node, weight int, uses *[1 + MaxParams]int) {
	switch n.Op {
	case OpThis:
		uses[0] += weight
	case OpParam:
		uses[1+n.Value] += weight
	}
	for i, arg := range n.Args {
		if n.Op.IsLoop() && i > 0 {
			weight = 2
		}
		countUses(arg, weight, uses)
	}
}

func (c *checker) withinSlots(n *Node, at span) *Node {
	if n.has(func(n *Node) bool { return n.Op.hasSlot() && n.Value >= maxLocals }) {
		return c.tooManyVariables(at)
	}
	return n
}

// inliner copies a function's body into its caller.
type inliner struct {
	resolver Resolver
	// values stand for this, and then for each parameter.
	values []*Node
	shift  int64
	at     span
	fault  error
}

func (in *inliner) copy(from *Node) *Node {
	switch from.Op {
	case OpThis:
		return new(*in.values[0])
	case OpParam:
		return new(*in.values[1+from.Value])
	}
	n := new(*from)
	n.span, n.Inlined, n.Args = in.at, true, slices.Clone(n.Args)
	if n.Op.hasSlot() {
		n.Value += in.shift
	}
	for i, arg := range n.Args {
		n.Args[i] = in.copy(arg)
	}
	if n.Op != OpHost || n.Type == invalid {
		return fold(n)
	}
	seen, err := in.resolver.Inlined(n)
	if err != nil {
		in.fault = err
		return n
	}
	return seen
}

// Nothing returns what is left of a host node that is known to give 0 and do
// nothing: the luck and effects of its Args.
func Nothing(n *Node) *Node {
	rest := &Node{Op: OpBlock, Type: Statements, Inlined: n.Inlined, span: n.span}
	for _, arg := range n.Args {
		if !arg.pure() {
			rest.Args = append(rest.Args, &Node{Op: OpDiscard, Type: Statements, Args: []*Node{arg}})
		}
	}
	zero := &Node{Op: OpConst, Type: n.Type, Inlined: n.Inlined, span: n.span}
	switch {
	case n.Type == Statements:
		return rest
	case rest.Args == nil:
		return zero
	}
	return &Node{Op: OpAfter, Type: n.Type, Args: []*Node{rest, zero}, Inlined: n.Inlined, span: n.span}
}
