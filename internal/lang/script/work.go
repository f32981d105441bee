package script

// Costs, in the units of [Backend.Work].
const (
	workPerNode = 2
	// itemsPerWork is for copying a list, which a loop that breaks off would otherwise have free.
	itemsPerWork = 2
)

// Work returns the cost of running n once. It leaves out the bodies of loops and
// branches, which are charged each time that they run, and the values in text.
func (c Compiler[C, I]) Work(n *Node) int64 {
	work, args := workPerNode+operations[n.Op].work, n.Args
	switch {
	case n.Op == OpText:
		return 0
	case n.Op == OpHost:
		work += c.Backend.Work(n, false)
	case n.Op == OpAssign && args[0].Op == OpHost:
		work += c.Backend.Work(args[0], true)
	case n.Op == OpIf || n.Op.IsLoop():
		args = args[:1]
	}
	for _, arg := range args {
		work += c.Work(arg)
	}
	return work
}

// ListDepth returns the most lists that running n has in [Frame.Lists] at once.
// Unless it is nil, within gives the same for what a host node runs, such as a stat's scripts.
func (n *Node) ListDepth(within func(host *Node) int) (depth int) {
	held := 0
	switch {
	case n.Op == OpHost:
		if within != nil {
			depth = within(n)
		}
		if n.Type.Item != nil {
			depth++
		}
	case !n.Op.IsLoop() || n.Args[0].Op == OpRange:
	case n.Args[0].Type.Item != nil && n.Args[0].Type.Item.Mortal && n.copies():
		held = 2
	default:
		held = 1
	}
	for i, arg := range n.Args {
		depth = max(depth, arg.ListDepth(within)+min(i, 1)*held)
	}
	return depth
}
