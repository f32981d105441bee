package mapper

import "sync/atomic"

// Map maps int32 keys to values, for any number of goroutines at once. The zero
// Map is empty and ready. A Map must not be copied after its first use.
type Map[V any] struct {
	// root is nil in an empty map. Unlike a node, it may be filled again.
	root atomic.Pointer[branch[V]]
	// pause lets tests switch goroutines between a writer's atomic steps.
	pause func()
	// The padding keeps writes to size off the cache line that every reader needs.
	_    [64]byte
	size atomic.Int64
}

// Load returns the value of key, and whether it has one.
func (m *Map[V]) Load(key int32) (value V, ok bool) {
	p, shift := pathOf(key), uint8(rootShift)
	for children := m.root.Load(); children != nil; {
		n := children[p.digit(shift)]
		if n == nil {
			break
		}
		// The leaf's prefix vouches for the digits that were skipped on the way.
		if shift = n.shift; shift == 0 {
			if l := n.leaf.Load(); n.prefix == p.prefix(0) && l.has(p.digit(0)) {
				return l.values[p.digit(0)], true
			}
			break
		}
		children = n.branch.Load()
	}
	return value, false
}

// Store sets the value of key.
func (m *Map[V]) Store(key int32, value V) { m.put(pathOf(key), value, true) }

// Swap sets the value of key, and returns the one that it had, if any.
func (m *Map[V]) Swap(key int32, value V) (previous V, loaded bool) {
	return m.put(pathOf(key), value, true)
}

// LoadOrStore returns the value of key and true if it has one. Otherwise it stores
// value, and returns that and false.
func (m *Map[V]) LoadOrStore(key int32, value V) (actual V, loaded bool) {
	if actual, loaded = m.put(pathOf(key), value, false); loaded {
		return actual, true
	}
	return value, false
}

// LoadAndDelete removes key, and returns the value that it had, if any. The nodes
// that this leaves empty are out of the map when it returns.
func (m *Map[V]) LoadAndDelete(key int32) (value V, loaded bool) {
	p := pathOf(key)
	for {
		at := m.seek(p)
		if !at.leaf.has(p.digit(0)) {
			return value, false
		}
		next := at.leaf.without(p.digit(0))
		if at.node.leaf.CompareAndSwap(at.leaf, next) {
			m.size.Add(-1)
			if next == nil {
				m.seek(p)
			}
			return at.leaf.values[p.digit(0)], true
		}
	}
}

// Len returns the number of keys, in O(1). It may be off by one for each write
// that is under way, but is never negative.
func (m *Map[V]) Len() int { return int(max(m.size.Load(), 0)) }

func (m *Map[V]) put(p path, value V, replace bool) (previous V, loaded bool) {
	for {
		at := m.seek(p)
		if at.leaf == nil {
			child := newLeaf(p, value)
			if at.node != nil {
				child = join(at.node, child)
			}
			if !at.link(child) {
				continue
			}
		} else {
			held, has := at.leaf.values[p.digit(0)], at.leaf.has(p.digit(0))
			if has && !replace {
				return held, true
			}
			if !at.node.leaf.CompareAndSwap(at.leaf, at.leaf.with(p.digit(0), value)) {
				continue
			}
			if has {
				return held, true
			}
		}
		m.size.Add(1)
		return previous, false
	}
}

// place is where the search for a path ended.
type place[V any] struct {
	parent   *atomic.Pointer[branch[V]]
	siblings *branch[V]
	digit    path
	// node is siblings[digit]: nil, the path's leaf, or a node of other paths.
	node *node[V]
	// leaf is set if node is the path's leaf.
	leaf *leaf[V]
}

// link puts child in the place of the node, unless the parent has changed.
func (at *place[V]) link(child *node[V]) bool {
	return at.parent.CompareAndSwap(at.siblings, at.siblings.with(at.digit, child))
}

// seek finds the place of p, and unlinks every dead node on the way to it.
func (m *Map[V]) seek(p path) place[V] {
restart:
	m.step()
	at := place[V]{parent: &m.root, siblings: m.root.Load(), digit: p.digit(rootShift)}
	for at.siblings != nil {
		m.step()
		n := at.siblings[at.digit]
		if at.node = n; n == nil || !n.covers(p) {
			return at
		}
		if at.leaf = n.leaf.Load(); at.leaf != nil {
			break
		}
		children := n.branch.Load()
		if children == nil {
			m.step()
			at.link(nil)
			goto restart
		}
		at = place[V]{parent: &n.branch, siblings: children, digit: p.digit(n.shift)}
	}
	m.step()
	return at
}

func (m *Map[V]) step() {
	if m.pause != nil {
		m.pause()
	}
}
