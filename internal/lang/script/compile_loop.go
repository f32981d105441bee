package script

import (
	"math"
	"math/bits"

	"github.com/cadastre-sim/cadastre/defs/fixed"
)

// LoopOver compiles a loop that gives a value, to go through list in place of its own.
func (c Compiler[C, I]) LoopOver(n *Node, list List[C, I]) Value[C, I] {
	w := c.walkOver(n, list)
	switch n.Op {
	case OpAny, OpAll:
		test := c.search(n, w)
		return func(f *Frame[C, I]) int64 { return truth(test(f)) }
	case OpCount, OpSum:
		return c.total(n, w)
	case OpPick:
		return c.pick(n, w)
	}
	return c.extreme(n, w)
}

// length compiles count(LIST).
func (c Compiler[C, I]) length(of *Node) Value[C, I] {
	if of.Op == OpRange {
		n := c.Value(of.Args[0])
		return func(f *Frame[C, I]) int64 { return int64(max(0, ceil(fixed.Num(n(f))))) }
	}
	if fast := c.Backend.Len(of); fast != nil {
		return fast
	}
	list := c.List(of)
	return func(f *Frame[C, I]) int64 {
		mark := len(f.Lists)
		n := len(list(f))
		f.Lists = f.Lists[:mark]
		return int64(n) * int64(fixed.One)
	}
}

// search compiles any and all, which stop at the first item that decides.
func (c Compiler[C, I]) search(n *Node, w *walk[C, I]) Test[C, I] {
	body, decisive := c.Test(n.Args[1]), n.Op == OpAny
	if !w.plain() {
		return func(f *Frame[C, I]) bool {
			at, found := w.open(f), false
			for !found && w.next(f, &at) {
				found = body(f) == decisive
			}
			w.close(f, &at)
			return found == decisive
		}
	}
	list, slot, work := w.list, w.slot, w.work
	return func(f *Frame[C, I]) bool {
		result, outer, mark, turn := !decisive, f.locals[slot], len(f.Lists), 1+f.Rate*work
		for _, item := range list(f) {
			if f.Fuel -= turn; f.Fuel < 0 {
				break
			}
			f.locals[slot] = w.value(f, item)
			if body(f) == decisive {
				result = decisive
				break
			}
		}
		f.locals[slot] = outer
		f.Lists = f.Lists[:mark]
		return result
	}
}

// total compiles count and sum.
func (c Compiler[C, I]) total(n *Node, w *walk[C, I]) Value[C, I] {
	body, unit, inBatches := c.Value(n.Args[1]), unitOf(n), c.totalInBatches(n, w)
	if !w.plain() {
		return func(f *Frame[C, I]) int64 {
			var sum fixed.Num
			at := w.open(f)
			for w.next(f, &at) {
				sum = sum.Add(fixed.Num(body(f)))
			}
			w.close(f, &at)
			return int64(sum) * unit
		}
	}
	list, slot, work := w.list, w.slot, w.work
	return func(f *Frame[C, I]) int64 {
		var sum fixed.Num
		outer, mark, turn, done := f.locals[slot], len(f.Lists), 1+f.Rate*work, false
		items := list(f)
		if len(items) >= leastBatched && inBatches != nil {
			sum, done = inBatches(f, items)
		}
		for i := 0; i < len(items) && !done; i++ {
			if f.Fuel -= turn; f.Fuel < 0 {
				break
			}
			f.locals[slot] = w.value(f, items[i])
			sum = sum.Add(fixed.Num(body(f)))
		}
		f.locals[slot] = outer
		f.Lists = f.Lists[:mark]
		return int64(sum) * unit
	}
}

// extreme compiles best, min and max.
func (c Compiler[C, I]) extreme(n *Node, w *walk[C, I]) Value[C, I] {
	body, where, op := c.Value(n.Args[1]), c.Every(n.Args[2:]), n.Op
	return c.living(n.Type, func(f *Frame[C, I]) int64 {
		var item, score int64
		at, found := w.open(f), false
		for w.next(f, &at) {
			if where != nil && !where(f) {
				continue
			}
			if s := body(f); !found || s != score && (s < score) == (op == OpLeast) {
				item, score, found = f.locals[w.slot], s, true
			}
		}
		w.close(f, &at)
		if op == OpBest {
			return item
		}
		return score
	})
}

func (c Compiler[C, I]) pick(n *Node, w *walk[C, I]) Value[C, I] {
	weight := c.Value(n.Args[1])
	return c.living(n.Type, func(f *Frame[C, I]) int64 {
		var item int64
		l := lottery{state: c.Backend.Roll(f)}
		at := w.open(f)
		for w.next(f, &at) {
			if share := weight(f); share > 0 && l.enter(uint64(share)) {
				item = f.locals[w.slot]
			}
		}
		w.close(f, &at)
		return item
	})
}

// lottery picks by weight in one pass. An entry that leads when the weights total T
// should still lead at a total of S with probability T/S. So it draws u from 0 to 1,
// and leads until the total passes T/u. That takes about log n draws for n entries.
type lottery struct {
	state uint64
	total uint64
	// led is T, draw is u, and until is T/u.
	led, draw, until uint64
	// shift scales the weights down once their total needs more than 63 bits.
	shift uint8
}

// enter reports whether the entry takes the lead.
func (l *lottery) enter(weight uint64) bool {
	l.total += weight >> (l.shift % 64)
	return (l.total > l.until || l.total > math.MaxInt64) && l.settle()
}

func (l *lottery) settle() bool {
	leads := l.total > l.until
	if leads {
		// This is the SplitMix64 generator.
		l.state += 0x9e3779b97f4a7c15
		z := (l.state ^ l.state>>30) * 0xbf58476d1ce4e5b9
		z = (z ^ z>>27) * 0x94d049bb133111eb
		l.led, l.draw = l.total, z^z>>31
	}
	if l.total > math.MaxInt64 {
		l.total, l.led, l.shift = l.total/2, l.led/2, l.shift+1
	}
	if l.until = math.MaxUint64; l.led < l.draw {
		l.until, _ = bits.Div64(l.led, 0, l.draw)
	}
	return leads
}

// Choices is the compiled list of a parameter.
type Choices[C any, I ~uint32] struct {
	walk  *walk[C, I]
	where Test[C, I]
}

// Choices compiles the root of a program from [CheckChoices].
func (c Compiler[C, I]) Choices(n *Node) *Choices[C, I] {
	return &Choices[C, I]{c.walk(n), c.Test(n.Args[1])}
}

// Each visits what may be chosen, in order, until visit returns false. A visit may
// evaluate other programs, if it puts f.This and the earlier f.Params back. It must
// not change the world.
func (ch *Choices[C, I]) Each(f *Frame[C, I], visit func(value int64) bool) {
	w := ch.walk
	at := w.open(f)
	for w.next(f, &at) {
		if ch.where(f) && !visit(f.locals[w.slot]) {
			break
		}
	}
	w.close(f, &at)
}

// Has reports whether value may be chosen. It tests the condition on that alone.
func (ch *Choices[C, I]) Has(f *Frame[C, I], value int64) bool {
	w := ch.walk
	at, found := w.open(f), false
	if at.turn = 1; w.list == nil {
		at.index = max(0, fixed.Num(value).Int())
		at.count = min(at.count, at.index+1)
	}
	for !found && w.next(f, &at) {
		found = f.locals[w.slot] == value
	}
	f.Fuel -= f.Rate * w.work
	found = found && ch.where(f)
	w.close(f, &at)
	return found
}
