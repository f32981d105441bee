package script

import "github.com/cadastre-sim/cadastre/internal/lang/vector"

// This is the second compiler. It runs a script for up to vector.Width holders at once, one node at
// a time, so that a call is paid for once a batch and a condition narrows a selection with no branch.
//
// It gives what the closures would for each holder in turn, and uses exactly their fuel. So a caller may
// choose either, and nothing depends on where batches begin. A node that has no kernel runs its closure for each lane.

// Registers is the working space of a batch. A node uses those from its compiler's first free one on.
type Registers = []vector.Register

// The compiled forms. What they return is good until a register that they use is written again.
type (
	// Kernel computes a value in each lane.
	Kernel[C any, I ~uint32] func(f *Frame[C, I], r Registers, lanes vector.Lanes) *vector.Vector
	// Sieve selects the lanes for which a condition holds, and keeps their order.
	Sieve[C any, I ~uint32] func(f *Frame[C, I], r Registers, lanes vector.Lanes) vector.Lanes
	// Sweep runs statements in each lane.
	Sweep[C any, I ~uint32] func(f *Frame[C, I], r Registers, lanes vector.Lanes)
	// Items puts the items of each lane's list in out, with that lane in its selection, and perhaps the host's own number for each
	// in places. It leaves out the first skip items, and stops when out is full. It returns how many it put there, and where to go on.
	Items[C any, I ~uint32] func(f *Frame[C, I], holders *vector.Vector, lanes vector.Lanes, skip int, out *vector.Register, places *vector.Vector) (n int, rest vector.Lanes, skipNext int)
)

// BatchBackend compiles OpHost nodes for batches. Each method returns nil for a node that it has nothing for.
type BatchBackend[C any, I ~uint32] interface {
	Kernel(b Batch[C, I], n *Node) Kernel[C, I]
	Sieve(b Batch[C, I], n *Node) Sieve[C, I]
	// Assign compiles a write of value, which was compiled by b, to target.
	Assign(b Batch[C, I], target *Node, value Kernel[C, I]) Sweep[C, I]
	// Items is for a list that has no argument but its holder, and whose items are their own values.
	// If bare, only the places are needed.
	Items(list *Node, bare bool) Items[C, I]
	// Converges reports whether many holders have one value of n, as they have one owner.
	Converges(n *Node) bool
	// Dear reports whether n costs more than its Work says.
	Dear(n *Node) bool
}

// Batch compiles nodes at one place in a script.
type Batch[C any, I ~uint32] struct {
	scalar Compiler[C, I]
	host   BatchBackend[C, I]
	whole  *batchWhole
	free   int
	// varying has what differs between lanes. Other leaves are read from the frame.
	varying *varying
	// within is the loop whose turns are the lanes, or nil.
	within *turns
}

// batchWhole is what compiling a whole script finds.
type batchWhole struct {
	registers int
	refused   bool
}

// Leaf names this, a parameter or a variable.
type Leaf struct {
	Op   Op
	Slot uint8
}

// varying is a chain of leaves and their registers, the innermost first.
type varying struct {
	Leaf
	register int
	outer    *varying
	// read says that something compiled so far uses the register.
	read bool
}

// use is find for a node that will be read.
func (v *varying) use(n *Node) *varying {
	if v = v.find(n); v != nil {
		v.read = true
	}
	return v
}

func (v *varying) find(n *Node) *varying {
	for ; v != nil; v = v.outer {
		if v.Op == n.Op && (n.Op == OpThis || int64(v.Slot) == n.Value) {
			return v
		}
	}
	return nil
}

// Batched is a script compiled for batches. It has the one form that fits the script's type, but a condition has a Value too.
type Batched[C any, I ~uint32] struct {
	Value Kernel[C, I]
	Sieve Sieve[C, I]
	Sweep Sweep[C, I]

	registers int
}

// mostBatched is the most nodes of a script that is compiled for batches, which takes time for each pair of them.
const mostBatched = 1000

// Batch compiles n, or returns nil if it cannot be run in batches. The caller puts the
// inputs in the first registers: this as an item of a list, and any other as a value.
// Lanes must not depend on each other, which is for the caller to see to if n writes.
func (c Compiler[C, I]) Batch(n *Node, inputs ...Leaf) *Batched[C, I] {
	host, ok := c.Backend.(BatchBackend[C, I])
	if !ok || n.size() > mostBatched {
		return nil
	}
	b := Batch[C, I]{scalar: c, host: host, whole: &batchWhole{}}
	for _, leaf := range inputs {
		b = b.with(leaf)
	}
	var p Batched[C, I]
	switch n.Type {
	case Statements:
		p.Sweep = b.body(n)
	case Bool:
		p.Sieve = b.Sieve(n)
		p.Value = b.truthOf(p.Sieve)
	default:
		p.Value = b.Value(n)
	}
	if p.registers = b.whole.registers; b.whole.refused {
		return nil
	}
	return &p
}

// Open takes the registers that p needs from a frame, until Close is given them. It returns
// nil if there is no p, or the frame has too few.
func (p *Batched[C, I]) Open(f *Frame[C, I]) Registers {
	r := f.Registers
	if !p.Fits(r) {
		return nil
	}
	f.Registers = r[p.registers:]
	return r
}

// Fits reports whether there is a p, and it can run in some registers of the caller's own.
func (p *Batched[C, I]) Fits(r Registers) bool { return p != nil && len(r) >= p.registers }

// Close ends an Open.
func (f *Frame[C, I]) Close(r Registers) { f.Registers = r }

// Register returns the first free register, which is for the result of the node that is being compiled.
func (b Batch[C, I]) Register() int {
	b.whole.registers = max(b.whole.registers, b.free+1)
	return b.free
}

// Next returns a compiler that leaves that register alone.
func (b Batch[C, I]) Next() Batch[C, I] {
	b.free = b.Register() + 1
	return b
}

// with gives that register to a leaf.
func (b Batch[C, I]) with(leaf Leaf) Batch[C, I] {
	b.varying = &varying{Leaf: leaf, register: b.Register(), outer: b.varying}
	return b.Next()
}

// Refuse says that the script cannot be run in batches.
func (b Batch[C, I]) Refuse() { b.whole.refused = true }

// varies reports whether n may differ between lanes.
func (b Batch[C, I]) varies(n *Node) bool {
	return n.has(func(n *Node) bool { return n.Rolls || b.varying.find(n) != nil })
}

// Holder is Value for a holder of which only the low half, its item, is needed.
func (b Batch[C, I]) Holder(n *Node) Kernel[C, I] {
	if v := b.varying.use(n); v != nil {
		return held[C, I](v.register)
	}
	return b.Value(n)
}

// held is the kernel of what is in a register already.
func held[C any, I ~uint32](register int) Kernel[C, I] {
	return func(_ *Frame[C, I], r Registers, _ vector.Lanes) *vector.Vector { return &r[register].Vector }
}
