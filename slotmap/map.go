package slotmap

import (
	"errors"
	"fmt"
	"iter"
	"math"
)

// ErrFull is returned by Insert when Len has reached Cap.
var ErrFull = errors.New("slotmap: the pool is full")

// vacant is set in the index of a slot without a value. It puts the index out
// of range, so a lookup's bounds check is also its liveness check.
const vacant = 1 << 31

// A slot keeps both of its words together so that a lookup reads one cache line.
// They are in the order of a handle's, so that Get loads them as one.
type slot struct {
	index      uint32 // live: the position in values; else vacant | the next link of the free stack
	generation uint32
}

// Map is a pool of values of type T. The zero Map has capacity 0.
type Map[T any] struct {
	values  []T
	slots   []slot   // those used so far; the rest of the capacity is untouched
	owners  []uint32 // the slot of each value
	free    uint32   // the top of the free stack: a slot plus one, or 0
	retired int
}

// New returns an empty pool with room for capacity values. It panics if
// capacity is negative or above 2³¹-1.
func New[T any](capacity int) *Map[T] {
	if capacity < 0 {
		panic(fmt.Sprintf("slotmap: capacity %d is negative", capacity))
	}
	m := new(Map[T])
	m.Grow(capacity)
	return m
}

// Len returns the number of values.
func (m *Map[T]) Len() int { return len(m.values) }

// Cap returns the number of values that fit.
func (m *Map[T]) Cap() int { return cap(m.slots) - m.retired }

// Grow raises Cap to capacity, and does nothing if it is already that large.
// Handles stay good; pointers and slices obtained earlier do not. It panics if
// the pool would need more than 2³¹-1 slots.
func (m *Map[T]) Grow(capacity int) {
	if capacity <= m.Cap() {
		return
	}
	if capacity > math.MaxInt32-m.retired {
		panic(fmt.Sprintf("slotmap: capacity %d is too large", capacity))
	}
	m.values = append(make([]T, 0, capacity), m.values...)
	m.owners = append(make([]uint32, 0, capacity), m.owners...)
	m.slots = append(make([]slot, 0, capacity+m.retired), m.slots...)
}

// Insert puts value at the end of Values and returns its handle. A full pool
// returns [ErrFull] and is left as it was.
func (m *Map[T]) Insert(value T) (Handle, error) {
	var id uint32
	switch {
	case m.free != 0:
		id = m.free - 1
		m.free = m.slots[id].index &^ vacant
	case len(m.slots) < cap(m.slots):
		id = uint32(len(m.slots))
		m.slots = m.slots[:id+1]
	default:
		return 0, ErrFull
	}
	s := &m.slots[id]
	s.generation++
	s.index = uint32(len(m.values))
	m.values = append(m.values, value)
	m.owners = append(m.owners, id)
	return Handle(s.generation)<<generationShift | Handle(id), nil
}

// Get returns the value that h names, or nil. The pointer is good until the
// next Remove, Sort, Clear or Grow.
func (m *Map[T]) Get(h Handle) *T {
	if id := uint(uint32(h)); id < uint(len(m.slots)) {
		// Equal generations cancel and leave the index. Unequal ones leave far more than Len.
		s := &m.slots[id]
		if i := (uint64(s.index) | uint64(s.generation)<<generationShift) ^ uint64(h) ^ uint64(id); i < uint64(len(m.values)) {
			return &m.values[i]
		}
	}
	return nil
}

// Index returns the position in Values of the value that h names.
func (m *Map[T]) Index(h Handle) (int, bool) {
	if id := uint(uint32(h)); id < uint(len(m.slots)) {
		if s := m.slots[id]; s.generation == uint32(h>>generationShift) && s.index < vacant {
			return int(s.index), true
		}
	}
	return 0, false
}

// Contains reports whether h names a value.
func (m *Map[T]) Contains(h Handle) bool {
	_, ok := m.Index(h)
	return ok
}

// HandleAt returns the handle of Values()[i]. It panics if i is out of range.
func (m *Map[T]) HandleAt(i int) Handle {
	id := m.owners[i]
	return Handle(m.slots[id].generation)<<generationShift | Handle(id)
}

// Remove takes out the value that h names and moves the last value into its
// place. It reports false, and changes nothing, if h names no value.
func (m *Map[T]) Remove(h Handle) (T, bool) {
	i, ok := m.Index(h)
	if !ok {
		var zero T
		return zero, false
	}
	return m.RemoveAt(i), true
}

// RemoveAt takes out Values()[i] and moves the last value into its place. It
// panics if i is out of range.
func (m *Map[T]) RemoveAt(i int) T {
	var zero T
	value, id, last := m.values[i], m.owners[i], len(m.values)-1
	moved := m.owners[last]
	m.values[i], m.owners[i] = m.values[last], moved
	m.slots[moved].index = uint32(i)
	m.values[last] = zero
	m.values, m.owners = m.values[:last], m.owners[:last]
	m.release(id)
	return value
}

// Clear removes every value, in time proportional to Len. No earlier handle
// names a value again.
func (m *Map[T]) Clear() {
	for _, id := range m.owners {
		m.release(id)
	}
	clear(m.values)
	m.values, m.owners = m.values[:0], m.owners[:0]
}

func (m *Map[T]) release(id uint32) {
	s := &m.slots[id]
	s.generation++
	if s.generation == 0 {
		s.index = vacant
		m.retired++
		return
	}
	s.index = vacant | m.free
	m.free = id + 1
}

// Values returns the pool's own slice of values. The caller may change its
// elements. It is good until the next Insert, Remove, Clear or Grow.
func (m *Map[T]) Values() []T { return m.values[:len(m.values):len(m.values)] }

// All visits each value once, with its handle. The loop may remove the value
// that it is visiting: nothing is skipped or repeated. Values that it inserts
// are visited too. Removing an earlier value, or sorting, may skip some.
func (m *Map[T]) All() iter.Seq2[Handle, *T] {
	return func(yield func(Handle, *T) bool) {
		for i := 0; i < len(m.values); {
			h := m.HandleAt(i)
			if !yield(h, &m.values[i]) {
				return
			}
			if m.Contains(h) {
				i++
			}
		}
	}
}
