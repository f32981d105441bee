package mapper

import "sync/atomic"

const (
	digitBits = 4
	fanout    = 1 << digitBits
	rootShift = 32 - digitBits
)

// path is a key with its sign bit flipped, so that paths sort as keys do.
type path uint32

func pathOf(key int32) path { return path(key) ^ 1<<31 }

func (p path) key() int32 { return int32(p ^ 1<<31) }

// digit masks the shift to spare the compiler's test for one that is too large.
func (p path) digit(shift uint8) path { return p >> (shift & 31) % fanout }

// prefix keeps the digits above the one at shift.
func (p path) prefix(shift uint8) path { return p &^ (fanout<<shift - 1) }

// node is a leaf if its shift is 0, and otherwise a branch. It uses only the
// pointer of its kind, and is dead once that is nil.
type node[V any] struct {
	branch atomic.Pointer[branch[V]]
	leaf   atomic.Pointer[leaf[V]]
	prefix path
	shift  uint8
}

// branch is immutable, and never empty.
type branch[V any] [fanout]*node[V]

// leaf is immutable, and never empty.
type leaf[V any] struct {
	present uint16
	values  [fanout]V
}

func (n *node[V]) covers(p path) bool { return p.prefix(n.shift) == n.prefix }

func newLeaf[V any](p path, value V) *node[V] {
	n := &node[V]{prefix: p.prefix(0)}
	n.leaf.Store(new(leaf[V]).with(p.digit(0), value))
	return n
}

// join returns a branch over two nodes, at the first digit in which they differ.
func join[V any](a, b *node[V]) *node[V] {
	shift := uint8(rootShift)
	for a.prefix.digit(shift) == b.prefix.digit(shift) {
		shift -= digitBits
	}
	var children branch[V]
	children[a.prefix.digit(shift)], children[b.prefix.digit(shift)] = a, b
	n := &node[V]{prefix: a.prefix.prefix(shift), shift: shift}
	n.branch.Store(&children)
	return n
}

// with returns a copy that has child at digit, or nil if that would be empty.
func (b *branch[V]) with(digit path, child *node[V]) *branch[V] {
	var next branch[V]
	if b != nil {
		next = *b
	}
	if next[digit] = child; next == (branch[V]{}) {
		return nil
	}
	return &next
}

func (l *leaf[V]) has(digit path) bool { return l != nil && l.present>>digit&1 != 0 }

func (l *leaf[V]) with(digit path, value V) *leaf[V] {
	next := *l
	next.present |= 1 << digit
	next.values[digit] = value
	return &next
}

// without returns a copy that lacks digit, or nil if that would be empty.
func (l *leaf[V]) without(digit path) *leaf[V] {
	if l.present == 1<<digit {
		return nil
	}
	var zero V
	next := *l
	next.present &^= 1 << digit
	next.values[digit] = zero
	return &next
}
