package script

// Grounds returns the holders, definitions and keys that p's value is always read through,
// such as owner in "owner.gold / 2". Where one is none, the value is only a stand-in.
// What p reads on some condition is left out, since that may be its own test for none.
func (p *Program) Grounds() (grounds []*Program) {
	var visit func(n *Node)
	visit = func(n *Node) {
		switch {
		case n.Op == OpAnd, n.Op == OpOr, n.Op == OpChoose, n.Op == OpLet, n.Op == OpAfter:
		case n.Op.IsLoop():
			visit(n.Args[0])
		default:
			for _, arg := range n.Args {
				if n.Op != OpHost || !arg.Type.Nullable {
					visit(arg)
				} else if arg.Op != OpThis && arg.Op != OpConst {
					grounds = append(grounds, &Program{root: arg, source: p.source})
				}
			}
		}
	}
	visit(p.root)
	return grounds
}
