package script

// workPerNode is the cost of any node, in the units of [Backend.Work].
const workPerNode = 2

// Work returns the cost of running n once. It leaves out the bodies of loops and
// branches, which are charged each time that they run.
func (c Compiler[C, I]) Work(n *Node) int64 {
	work, args := int64(workPerNode), n.Args
	switch {
	case n.Op == OpHost:
		work += c.Backend.Work(n, false)
	case n.Op == OpAssign && args[0].Op == OpHost:
		work += c.Backend.Work(args[0], true)
	case n.Op == OpIf || OpAny <= n.Op && n.Op <= OpFor:
		args = args[:1]
	}
	for _, arg := range args {
		work += c.Work(arg)
	}
	return work
}

// LoopDepth returns how deeply "for" statements nest in n. Each holds a copy of its
// list in [Frame.Lists].
func (n *Node) LoopDepth() (depth int) {
	for _, arg := range n.Args {
		depth = max(depth, arg.LoopDepth())
	}
	if n.Op == OpFor {
		depth++
	}
	return depth
}
