package script

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs/fixed"
)

// walk is how one loop goes through its list.
type walk[C any, I ~uint32] struct {
	// list is nil for a range, which has bound instead.
	list  List[C, I]
	bound Value[C, I]
	// item is nil if an item is its own value.
	item func(*Frame[C, I], I) int64
	// copies is set if the body may change the list. If it may destroy the items too, they
	// are kept as values, which alive tests.
	copies bool
	alive  func(*Frame[C, I], int64) int64
	slot   uint8
	// work is that of one turn.
	work int64
}

// cursor is a walk under way.
type cursor[I ~uint32] struct {
	// items has the low halves of kept values, and then the high ones.
	items        []I
	index, count int64
	turn         int64
	// mark and outer are what the loop puts back.
	mark  int
	outer int64
}

func (c Compiler[C, I]) walk(loop *Node) *walk[C, I] {
	return c.walkOver(loop, c.List(loop.Args[0]))
}

func (c Compiler[C, I]) walkOver(loop *Node, list List[C, I]) *walk[C, I] {
	w := &walk[C, I]{list: list, slot: uint8(loop.Value)}
	for _, arg := range loop.Args[1:] {
		w.work += c.Work(arg)
	}
	of := loop.Args[0]
	if list == nil {
		w.bound = c.length(of)
		return w
	}
	if w.item, w.copies = c.Backend.Item(of.Type.Item), loop.copies(); of.Type.Item.Mortal && loop.mayDestroy() {
		w.alive = c.Backend.Alive(of.Type.Item)
	}
	return w
}

// copies reports whether the loop n goes through a copy of its list.
func (n *Node) copies() bool {
	return n.Op == OpFor || n.Args[1].writes() || len(n.Args) > 2 && n.Args[2].writes()
}

// mayDestroy reports whether a turn of the loop n has an effect other than an assignment.
func (n *Node) mayDestroy() bool {
	effect := func(n *Node) bool { return n.Op == OpHost && n.Writes }
	return slices.ContainsFunc(n.Args[1:], func(arg *Node) bool { return arg.has(effect) })
}

// plain reports whether a loop may range over the list itself.
func (w *walk[C, I]) plain() bool { return w.list != nil && !w.copies }

func (w *walk[C, I]) open(f *Frame[C, I]) cursor[I] {
	at := cursor[I]{mark: len(f.Lists), outer: f.locals[w.slot], turn: 1 + f.Rate*w.work}
	if w.list == nil {
		at.count = fixed.Num(w.bound(f)).Int()
		return at
	}
	at.items = w.list(f)
	at.count = int64(len(at.items))
	if !w.copies {
		return at
	}
	f.Lists = append(f.Lists[:at.mark], at.items...)
	if w.alive != nil {
		for i, item := range f.Lists[at.mark:] {
			value := w.value(f, item)
			f.Lists[at.mark+i] = I(value)
			f.Lists = append(f.Lists, I(value>>32))
		}
	}
	f.Fuel -= f.Rate * at.count / itemsPerWork
	at.items = f.Lists[at.mark:]
	return at
}

func (w *walk[C, I]) value(f *Frame[C, I], item I) int64 {
	if w.item != nil {
		return w.item(f, item)
	}
	return int64(item)
}

// next puts the next item in the loop's variable, and reports whether there is one.
func (w *walk[C, I]) next(f *Frame[C, I], at *cursor[I]) bool {
	for at.index < at.count {
		if f.Fuel -= at.turn; f.Fuel < 0 {
			break
		}
		i := at.index
		at.index++
		switch {
		case w.list == nil:
			f.locals[w.slot] = i * int64(fixed.One)
		case w.alive == nil:
			f.locals[w.slot] = w.value(f, at.items[i])
		default:
			if f.locals[w.slot] = w.alive(f, int64(at.items[at.count+i])<<32|int64(at.items[i])); f.locals[w.slot] == 0 {
				continue
			}
		}
		return true
	}
	return false
}

func (w *walk[C, I]) close(f *Frame[C, I], at *cursor[I]) {
	f.locals[w.slot] = at.outer
	f.Lists = f.Lists[:at.mark]
}
