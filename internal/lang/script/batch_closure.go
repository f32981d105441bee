package script

import (
	"slices"

	"github.com/cadastre-sim/cadastre/internal/lang/vector"
)

// worthSharing is the work from which it is quicker to look for a lane that has the same owner.
const worthSharing = 40

// shared compiles a node that is worked out once for all lanes, or once for each value of
// something on which they converge. For any other it returns nil.
func (b Batch[C, I]) shared(n *Node) Kernel[C, I] {
	if !n.pure() {
		return nil
	}
	if !b.varies(n) {
		return b.once(n)
	}
	var key *Node
	// only reports whether all that varies in n does so through the key.
	var only func(n *Node) bool
	only = func(n *Node) bool {
		if n.Op != OpHost || n.Args[0].Op != OpThis || !b.varies(n) || !b.host.Converges(n) {
			return b.varying.find(n) == nil && !slices.ContainsFunc(n.Args, func(arg *Node) bool { return !only(arg) })
		}
		if key == nil {
			key = n
		}
		return key.Code == n.Code && key.Value == n.Value
	}
	dear := func(n *Node) bool { return n.Op.IsLoop() || n.Op == OpHost && b.host.Dear(n) }
	if only(n) && key != n && (n.has(dear) || b.scalar.Work(n) >= worthSharing) {
		return b.byKey(n, key)
	}
	return nil
}

// metered returns a value, and the fuel that computing it again would take.
func metered[C any, I ~uint32](f *Frame[C, I], compute Value[C, I]) (value, fuel int64) {
	before := f.Fuel + f.Once
	value = compute(f)
	return value, before - f.Fuel - f.Once
}

func (b Batch[C, I]) once(n *Node) Kernel[C, I] {
	compute, at := b.scalar.Value(n), b.Register()
	return func(f *Frame[C, I], r Registers, lanes vector.Lanes) *vector.Vector {
		if len(lanes) > 0 {
			value, fuel := metered(f, compute)
			f.Fuel -= fuel * int64(len(lanes)-1)
			vector.Fill(&r[at].Vector, lanes, value)
		}
		return &r[at].Vector
	}
}

func (b Batch[C, I]) byKey(n, key *Node) Kernel[C, I] {
	compute, this, at, costs := b.scalar.Value(n), b.leavesOf(n)[0], b.Register(), b.Next().Register()
	keyOf := b.Next().Next().Value(key)
	return func(f *Frame[C, I], r Registers, lanes vector.Lanes) *vector.Vector {
		out, fuel, keys, outer := &r[at].Vector, &r[costs].Vector, keyOf(f, r, lanes), f.This
		// first has, by the low byte of a key, a lane that was computed with such a key, if seen has that byte's bit.
		first, seen := &r[costs].Selected, [vector.Width / 64]uint64{}
		for _, i := range lanes {
			low := uint8(keys[i])
			if j := first[low]; seen[low/64]>>(low%64)&1 != 0 && keys[j] == keys[i] {
				out[i], f.Fuel = out[j], f.Fuel-fuel[j]
				continue
			}
			f.This = this.in(f, r, i)
			out[i], fuel[i] = metered(f, compute)
			first[low], seen[low/64] = i, seen[low/64]|1<<(low%64)
		}
		f.This = outer
		return out
	}
}

// laneLeaf is a leaf that varies, as a closure needs it.
type laneLeaf[C any, I ~uint32] struct {
	*varying
	// item is nil if the register has the value itself.
	item func(*Frame[C, I], I) int64
}

func (l *laneLeaf[C, I]) in(f *Frame[C, I], r Registers, lane uint8) int64 {
	if l.item != nil {
		return l.item(f, I(r[l.register].Vector[lane]))
	}
	return r[l.register].Vector[lane]
}

// cell returns where a closure reads a leaf.
func (f *Frame[C, I]) cell(leaf Leaf) *int64 {
	switch leaf.Op {
	case OpThis:
		return &f.This
	case OpParam:
		return &f.Params[leaf.Slot%MaxParams]
	}
	return &f.locals[leaf.Slot]
}

// leavesOf lists the leaves that vary and that some nodes read.
func (b Batch[C, I]) leavesOf(nodes ...*Node) (leaves []laneLeaf[C, I]) {
	for _, top := range nodes {
		for n := range top.All() {
			v := b.varying.use(n)
			if v == nil || slices.ContainsFunc(leaves, func(l laneLeaf[C, I]) bool { return l.varying == v }) {
				continue
			}
			leaf := laneLeaf[C, I]{varying: v}
			if n.Op == OpThis {
				leaf.item = b.scalar.Backend.Item(n.Type)
			}
			leaves = append(leaves, leaf)
		}
	}
	return leaves
}

// mostLeaves is how many leaves that vary a closure may read.
const mostLeaves = 8

// byLane runs a node's closure for each lane.
func (b Batch[C, I]) byLane(n *Node) Kernel[C, I] {
	leaves := b.leavesOf(n)
	if !n.pure() || len(leaves) > mostLeaves {
		b.Refuse()
		return nil
	}
	compute, at := b.scalar.Value(n), b.Register()
	return func(f *Frame[C, I], r Registers, lanes vector.Lanes) *vector.Vector {
		var (
			cells [mostLeaves]*int64
			outer [mostLeaves]int64
		)
		for k := range leaves {
			cells[k] = f.cell(leaves[k].Leaf)
			outer[k] = *cells[k]
		}
		out := &r[at].Vector
		for _, i := range lanes {
			for k := range leaves {
				*cells[k] = leaves[k].in(f, r, i)
			}
			out[i] = compute(f)
		}
		for k := range leaves {
			*cells[k] = outer[k]
		}
		return out
	}
}
