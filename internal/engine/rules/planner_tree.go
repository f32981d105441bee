package rules

import (
	"slices"

	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// The planner rewrites conditions with these.

func literal(typ *script.Type, value int64) *script.Node {
	return &script.Node{Op: script.OpConst, Type: typ, Value: value}
}

func unknown(typ *script.Type) *script.Node { return &script.Node{Op: script.OpParam, Type: typ} }

func negated(n *script.Node) *script.Node {
	return &script.Node{Op: script.OpNot, Type: script.Bool, Args: []*script.Node{n}}
}

func isArithmetic(n *script.Node) bool { return script.OpNot <= n.Op && n.Op <= script.OpChoose }

func mentions(n *script.Node, op script.Op) bool {
	return n.Op == op || slices.ContainsFunc(n.Args, func(arg *script.Node) bool { return mentions(arg, op) })
}

// consistsOf reports whether n has only constants, arithmetic and nodes that are allowed.
func consistsOf(n *script.Node, allowed func(*script.Node) bool) bool {
	return (n.Op == script.OpConst || isArithmetic(n) || allowed(n)) &&
		!slices.ContainsFunc(n.Args, func(arg *script.Node) bool { return !consistsOf(arg, allowed) })
}

// isPure reports whether skipping n changes nothing: it has no effect, and makes no roll.
func isPure(n *script.Node) bool {
	for inner := range n.All() {
		if inner.Type == script.Statements || inner.Rolls || inner.Writes || dialect.FlagsOf(inner)&(dialect.Rolls|dialect.Writes) != 0 {
			return false
		}
	}
	return true
}

// replace copies a tree, putting in place of each node what with returns, unless that is nil.
// It does not ask about the variables that the tree itself declares.
func replace(n *script.Node, with func(*script.Node) *script.Node) *script.Node {
	return replaceFree(n, nil, with)
}

func replaceFree(n *script.Node, declared []int64, with func(*script.Node) *script.Node) *script.Node {
	if n.Op == script.OpLocal && slices.Contains(declared, n.Value) {
		return n
	}
	if other := with(n); other != nil {
		return other
	}
	copied := *n
	copied.Args = make([]*script.Node, len(n.Args))
	for i, arg := range n.Args {
		if i == 1 && (n.Op == script.OpLet || n.Op.IsLoop()) {
			declared = append(slices.Clip(declared), n.Value)
		}
		copied.Args[i] = replaceFree(arg, declared, with)
	}
	return &copied
}

// substitute copies arithmetic, with another node in place of one of its operands.
func substitute(n, operand, with *script.Node) *script.Node {
	return replace(n, func(n *script.Node) *script.Node {
		switch {
		case n == operand:
			return with
		case !isArithmetic(n):
			return n
		}
		return nil
	})
}

// expand returns the body of a let, with the value in place of the variable.
func (p *planner) expand(let *script.Node) *script.Node {
	size := 0
	for range let.Args[0].All() {
		size++
	}
	return replace(let.Args[1], func(n *script.Node) *script.Node {
		if p.steps--; n.Op != script.OpLocal || n.Value != let.Value {
			return nil
		}
		if p.steps -= size; p.steps < 0 {
			return unknown(n.Type)
		}
		return let.Args[0]
	})
}

// bodyOf returns the body of a loop as a script whose holder is the item.
func bodyOf(loop *script.Node) *script.Node {
	_, ofHolders := dialect.ScopeOf(loop.Args[0].Type.Item)
	return replace(loop.Args[1], func(n *script.Node) *script.Node {
		switch {
		case n.Op == script.OpLocal && n.Value == loop.Value && ofHolders:
			return &script.Node{Op: script.OpThis, Type: n.Type}
		case n.Op == script.OpLocal || n.Op == script.OpThis:
			return unknown(n.Type)
		}
		return nil
	})
}

// ignoresHolder reports whether n is an operation that has this as Args[0] only for form.
func ignoresHolder(n *script.Node) bool {
	return n.Op == script.OpHost && (n.Code < dialect.Owner || isWhole(n))
}

// readsThis reports whether n depends on its holder.
func readsThis(n *script.Node) bool {
	if ignoresHolder(n) {
		return slices.ContainsFunc(n.Args[1:], readsThis)
	}
	return n.Op == script.OpThis || slices.ContainsFunc(n.Args, readsThis)
}

// forOwner returns a clause as a script whose holder is the owner, who may be none. It
// returns nil if the clause reads more of its holder than that.
func forOwner(clause *script.Node) *script.Node {
	with := func(owner *script.Node) *script.Node {
		return replace(clause, func(n *script.Node) *script.Node {
			if isOwn(n, dialect.Owner) {
				return owner
			}
			return nil
		})
	}
	if readsThis(with(unknown(dialect.CountryType))) {
		return nil
	}
	return with(&script.Node{Op: script.OpThis, Type: dialect.CountryType})
}
