package script

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/lang/vector"
)

// leastBatched is the shortest list for which a batch is quicker than the closures.
const leastBatched = 8

// turns is a loop whose turns, for all the lanes around it, are lanes themselves.
type turns struct {
	loop *Node
	// These are registers. The selection of items has the lane that each turn came from.
	items, places int
	work          int64
}

// carried is the register of an outer leaf, and the copy of it that has a lane for each turn.
type carried struct {
	from int
	to   *varying
}

// Turn returns the loop whose turns are the lanes, with a kernel for the places that the backend gave
// its items. Outside such a loop it returns nil.
func (b Batch[C, I]) Turn() (loop *Node, places Kernel[C, I]) {
	if b.within == nil {
		return nil, nil
	}
	return b.within.loop, held[C, I](b.within.places)
}

// flatten compiles what goes through a loop for all lanes, a batch of turns at a time. It has compile
// make what runs each batch, or returns nil if the loop is not for batches. If gathers, that needs each turn's lane.
func (b Batch[C, I]) flatten(loop *Node, gathers bool, compile func(inner Batch[C, I]) Sweep[C, I]) Sweep[C, I] {
	list, body := loop.Args[0], loop.Args[1]
	if list.Op != OpHost || b.within != nil || body.has(func(n *Node) bool { return n.Rolls || n.Op.IsLoop() }) {
		return nil
	}
	if b.host.Items(list, false) == nil {
		return nil
	}
	holder, inner := b.Holder(list.Args[0]), b.Next()
	t := &turns{loop: loop, work: b.scalar.Work(body)}
	inner.varying, inner.within = nil, t
	var outer []carried
	for _, leaf := range b.leavesOf(body) {
		inner = inner.with(leaf.Leaf)
		outer = append(outer, carried{leaf.register, inner.varying})
	}
	t.items, t.places = inner.Register(), inner.Next().Register()
	inner = inner.with(Leaf{OpLocal, uint8(loop.Value)})
	run := compile(inner.Next())
	outer = slices.DeleteFunc(outer, func(c carried) bool { return !c.to.read })
	itemsOf := b.host.Items(list, !gathers && !inner.varying.read && len(outer) == 0)
	return func(f *Frame[C, I], r Registers, lanes vector.Lanes) {
		holders, out := holder(f, r, lanes), &r[t.items]
		for n, skip := 0, 0; len(lanes) > 0; {
			n, lanes, skip = itemsOf(f, holders, lanes, skip, out, &r[t.places].Vector)
			if f.Fuel -= int64(n) * (1 + f.Rate*t.work); f.Fuel < 0 || n == 0 {
				return
			}
			for _, c := range outer {
				from, to := &r[c.from].Vector, &r[c.to.register].Vector
				for i, lane := range out.Selected[:n] {
					to[uint8(i)] = from[lane]
				}
			}
			run(f, r, vector.First(n))
		}
	}
}

// total compiles count and sum, or returns nil.
func (b Batch[C, I]) total(n *Node) Kernel[C, I] {
	at, unit := b.Register(), unitOf(n)
	add := b.Next().flatten(n, true, func(inner Batch[C, I]) Sweep[C, I] {
		body, items := inner.Value(n.Args[1]), inner.within.items
		return func(f *Frame[C, I], r Registers, turns vector.Lanes) {
			terms, sums := body(f, r, turns), &r[at].Vector
			_, _ = terms[0], sums[0]
			for i, lane := range r[items].Selected[:len(turns)] {
				sums[lane] = int64(fixed.Num(sums[lane]).Add(fixed.Num(terms[uint8(i)] * unit)))
			}
		}
	})
	if add == nil {
		return nil
	}
	return func(f *Frame[C, I], r Registers, lanes vector.Lanes) *vector.Vector {
		vector.Fill(&r[at].Vector, lanes, 0)
		add(f, r, lanes)
		return &r[at].Vector
	}
}

// unitOf returns what a term of a count or a sum stands for, since a condition's value is 0 or 1.
func unitOf(loop *Node) int64 {
	if loop.Op == OpCount {
		return int64(fixed.One)
	}
	return 1
}

// totalInBatches compiles, for a closure, the sum of a loop's body over the items of a list. That
// returns false if it has done nothing, as for a short list. It is nil for a loop that is not for batches.
func (c Compiler[C, I]) totalInBatches(n *Node, w *walk[C, I]) func(f *Frame[C, I], items []I) (fixed.Num, bool) {
	// Only innermost loops are, so that compiling each of a nest twice does not multiply.
	if w.list == nil || !n.Args[1].pure() || n.Args[1].has(func(n *Node) bool { return n.Op.IsLoop() }) {
		return nil
	}
	body := c.Batch(n.Args[1], Leaf{OpLocal, w.slot})
	return func(f *Frame[C, I], items []I) (sum fixed.Num, done bool) {
		r := body.Open(f)
		if r == nil {
			return 0, false
		}
		for len(items) > 0 {
			some := items[:min(len(items), vector.Width)]
			if f.Fuel -= int64(len(some)) * (1 + f.Rate*w.work); f.Fuel < 0 {
				break
			}
			lanes := vector.Load(&r[0].Vector, some)
			if w.item != nil {
				for i, item := range some {
					r[0].Vector[i] = w.item(f, item)
				}
			}
			for _, term := range body.Value(f, r, lanes)[:len(some)] {
				sum = sum.Add(fixed.Num(term))
			}
			items = items[len(some):]
		}
		f.Close(r)
		return sum, true
	}
}
