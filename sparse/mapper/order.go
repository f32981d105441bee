package mapper

import "iter"

// Floor returns the greatest key that is at most key, with its value.
//
// Beside writers, the pair was in the map at some moment of the call, and no
// better key was there for the whole of it.
func (m *Map[V]) Floor(key int32) (found int32, value V, ok bool) {
	return m.root.Load().floor(pathOf(key))
}

func (b *branch[V]) floor(limit path) (found int32, value V, ok bool) {
	for i := fanout - 1; b != nil && i >= 0; i-- {
		n := b[i]
		if n == nil || n.prefix > limit {
			continue
		}
		if found, value, ok = n.branch.Load().floor(limit); ok {
			return found, value, true
		}
		l := n.leaf.Load()
		for above := min(limit-n.prefix, fanout-1) + 1; l != nil && above > 0; above-- {
			if digit := above - 1; l.has(digit) {
				return (n.prefix | digit).key(), l.values[digit], true
			}
		}
	}
	return 0, value, false
}

// All yields the keys in ascending order, with their values. It copies nothing,
// and the loop may write to the map.
//
// No key comes twice, and one that is in the map for the whole loop is never
// missed. A key that is stored or deleted meanwhile may or may not come. Each pair
// was in the map at some moment of the loop.
func (m *Map[V]) All() iter.Seq2[int32, V] {
	return func(yield func(int32, V) bool) { m.root.Load().walk(yield) }
}

func (b *branch[V]) walk(yield func(int32, V) bool) bool {
	if b == nil {
		return true
	}
	for _, n := range b {
		if n == nil {
			continue
		}
		if !n.branch.Load().walk(yield) {
			return false
		}
		if l := n.leaf.Load(); l != nil {
			for digit := range path(fanout) {
				if l.has(digit) && !yield((n.prefix|digit).key(), l.values[digit]) {
					return false
				}
			}
		}
	}
	return true
}
