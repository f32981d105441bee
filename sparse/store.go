package sparse

import (
	"errors"
	"fmt"
	"iter"
	"unsafe"

	"github.com/cadastre-sim/cadastre/slotmap"
)

// The refusals of [Store.Add].
var (
	ErrFull        = errors.New("sparse: the store is full")
	ErrExists      = errors.New("sparse: the holder already has this type")
	ErrHolderRange = errors.New("sparse: the holder is out of range")
	ErrTypeRange   = errors.New("sparse: the type is out of range")
)

// Handle names one instance for as long as it exists, and nothing afterwards.
type Handle = slotmap.Handle

// Key says whose an instance is, and of what type.
type Key[H ~uint32, T ~uint16] struct {
	Holder H
	Type   T
}

// packedKey is a Key in six bytes, where a Key takes eight.
type packedKey[H ~uint32, T ~uint16] [3]uint16

func (k *packedKey[H, T]) holder() H { return H(k[0]) | H(k[1])<<16 }

func (k *packedKey[H, T]) unpack() Key[H, T] { return Key[H, T]{k.holder(), T(k[2])} }

// Store maps (holder, type) to a payload V. Make one with [New].
//
// Queries treat a holder or type that is out of range as having no instances.
// A pointer to a payload is good until the next Remove or Grow.
type Store[H ~uint32, T ~uint16, V any] struct {
	rows  rows[H, T]
	index index[H]
	cache cache[H, T]

	// The pool is three lists in one order. A lean store leaves handles empty.
	payloads []V
	keys     []packedKey[H, T]
	handles  slotmap.Map[struct{}]

	config  Config
	warnAt  int // the least Len that is 80% of the capacity
	rearmAt int // the least Len that is 70% of it
	warned  bool
}

// New returns an empty store with all of its memory allocated, but for the cache
// of a lean one. The error names the field of config that is out of range.
func New[H ~uint32, T ~uint16, V any](config Config) (*Store[H, T, V], error) {
	if err := config.validate(); err != nil {
		return nil, err
	}
	s := &Store[H, T, V]{config: config}
	s.allocate(config.Capacity)
	return s, nil
}

// Len returns the number of instances.
func (s *Store[H, T, V]) Len() int { return len(s.keys) }

// Cap returns the number of instances that fit.
func (s *Store[H, T, V]) Cap() int {
	if s.config.Lean {
		return cap(s.keys)
	}
	return s.handles.Cap()
}

// Grow raises Cap to capacity, and does nothing if it is already that large.
// Handles and the results of filters stay good. It panics if capacity is
// above 2²⁸.
func (s *Store[H, T, V]) Grow(capacity int) {
	if capacity > maxSize {
		panic(fmt.Sprintf("sparse: capacity %d is above the limit of %d", capacity, maxSize))
	}
	if capacity > s.Cap() {
		s.allocate(capacity)
	}
}

func (s *Store[H, T, V]) allocate(capacity int) {
	if capacity > 0 {
		s.allocateTables()
		if !s.config.Lean {
			s.handles.Grow(capacity)
		}
		s.payloads = append(make([]V, 0, capacity), s.payloads...)
		s.keys = append(make([]packedKey[H, T], 0, capacity), s.keys...)
		s.rows.allocate(capacity)
		s.index.allocate(capacity, s.config.Holders)
	}
	if size := s.cacheSize(); size > cap(s.cache.arena) && !s.cacheAwaitsUse() {
		s.replaceCache(size)
	}

	s.warnAt = int((int64(capacity)*warnPercent + 99) / 100)
	s.rearmAt = int((int64(capacity)*rearmPercent + 99) / 100)
	s.warned = false
}

// allocateTables makes what is by holder and by type, which a store with no room does without.
func (s *Store[H, T, V]) allocateTables() {
	if s.index.rosters != nil {
		return
	}
	s.rows.heads = make([]head[T], s.config.Holders)
	s.rows.lengths = make([]uint16, s.config.Holders)
	s.rows.spans = make([]span, s.config.Holders)
	s.index.rosters = make([]roster, s.config.Types+1)
	s.cache.forgetSelections() // no roster knows of them
}

// Add gives holder an instance of typ. It refuses, changing nothing, with the
// first that applies of [ErrHolderRange], [ErrTypeRange], [ErrExists] and
// [ErrFull]. It never allocates.
func (s *Store[H, T, V]) Add(holder H, typ T, payload V) (Handle, error) {
	switch {
	case uint(holder) >= uint(s.config.Holders):
		return 0, ErrHolderRange
	case typ == 0 || int(typ) > s.config.Types:
		return 0, ErrTypeRange
	case s.Has(holder, typ):
		return 0, ErrExists
	case s.Len() == s.Cap():
		return 0, ErrFull
	}
	s.payloads = append(s.payloads, payload)
	s.rows.insert(holder, typ, s.keys)
	s.keys = append(s.keys, packedKey[H, T]{uint16(holder), uint16(holder >> 16), uint16(typ)})
	s.invalidate(typ)
	s.index.add(uint16(typ), holder)
	var handle Handle
	if !s.config.Lean {
		handle, _ = s.handles.Insert(struct{}{}) // it is not full
	}

	if !s.warned && s.Len() >= s.warnAt {
		s.warned = true
		if s.config.OnWarn != nil {
			s.config.OnWarn(s.Len(), s.Cap())
		}
	}
	return handle, nil
}

// Remove takes away holder's instance of typ and returns its payload. It
// reports false if there is none. It never allocates.
func (s *Store[H, T, V]) Remove(holder H, typ T) (V, bool) {
	var zero V
	i := s.rows.position(holder, typ)
	if i < 0 {
		return zero, false
	}
	// The pool and the handles come last here and in Add. They wait longest for
	// memory, and so that wait overlaps with the caller's next lookup.
	s.invalidate(typ)
	s.index.remove(uint16(typ), holder)
	place := s.rows.remove(holder, i)
	if !s.config.Lean {
		s.handles.RemoveAt(int(place))
	}
	payload := s.payloads[place]

	// The pool's last instance moves into the hole.
	last := len(s.keys) - 1
	if moved := s.keys[last].unpack(); int(place) != last {
		s.keys[place], s.payloads[place] = s.keys[last], s.payloads[last]
		*s.rows.place(moved.Holder, s.rows.position(moved.Holder, moved.Type)) = place
	}
	s.payloads[last] = zero
	s.keys, s.payloads = s.keys[:last], s.payloads[:last]

	if s.Len() < s.rearmAt {
		s.warned = false
	}
	return payload, true
}

// Has reports whether holder has an instance of typ.
func (s *Store[H, T, V]) Has(holder H, typ T) bool {
	if uint(holder) >= uint(len(s.rows.heads)) || typ == 0 {
		return false
	}
	// This repeats rows.position so as to make no call, which would cost the
	// common case a stack frame.
	hd := &s.rows.heads[holder]
	low := uint64(hd[0]) | uint64(hd[1])<<16 | uint64(hd[2])<<32 | uint64(hd[3])<<48
	high := uint64(hd[4]) | uint64(hd[5])<<16 | uint64(hd[6])<<32 | uint64(hd[7])<<48
	if !beyondHead(high, typ) {
		return matchLanes(low, typ)|matchLanes(high, typ) != 0
	}
	n := s.rows.lengths[holder]
	if n == headLen {
		return false
	}
	// Halve the tail down to four types. If it is shorter, the four reach back
	// into the head, which is harmless. The checks of rows.types would be calls too.
	sp := s.rows.spans[holder]
	types, end := unsafe.Pointer(&s.rows.places[sp.offset+uint32(sp.size)]), int(n)
	for start := headLen; end-start > 4; {
		if mid := (start + end) >> 1; *(*T)(unsafe.Add(types, mid*typeBytes)) > typ {
			end = mid
		} else {
			start = mid
		}
	}
	four := (*[4]T)(unsafe.Add(types, (end-4)*typeBytes))
	return matchLanes(uint64(four[0])|uint64(four[1])<<16|uint64(four[2])<<32|uint64(four[3])<<48, typ) != 0
}

// Find returns the payload of holder's instance of typ, or nil.
func (s *Store[H, T, V]) Find(holder H, typ T) *V {
	i := s.rows.position(holder, typ)
	if i < 0 {
		return nil
	}
	return &s.payloads[*s.rows.place(holder, i)]
}

// Get returns the types that holder has, in ascending order. The slice belongs
// to the store: do not change it. It is good until the next Add, Remove or
// Grow, for any holder.
func (s *Store[H, T, V]) Get(holder H) []T {
	if uint(holder) >= uint(len(s.rows.lengths)) {
		return nil
	}
	n := s.rows.lengths[holder]
	if n <= headLen {
		return s.rows.heads[holder][:n:n]
	}
	return s.rows.types(s.rows.spans[holder], n)
}

// At returns the payload of Get(holder)[i] in constant time. It panics if
// there is no such element.
func (s *Store[H, T, V]) At(holder H, i int) *V {
	sp := s.rows.spans[holder]
	return &s.payloads[s.rows.places[sp.offset:][:s.rows.lengths[holder]][i]]
}

// Count returns the number of holders that have typ, in constant time.
func (s *Store[H, T, V]) Count(typ T) int {
	if int(typ) >= len(s.index.rosters) {
		return 0
	}
	return int(s.index.rosters[typ].count)
}

// Lookup returns the key and payload of the instance that handle names. The
// payload is nil if there is none.
func (s *Store[H, T, V]) Lookup(handle Handle) (Key[H, T], *V) {
	i, ok := s.handles.Index(handle)
	if !ok {
		return Key[H, T]{}, nil
	}
	return s.keys[i].unpack(), &s.payloads[i]
}

// All visits every instance in one contiguous sweep. The loop may change
// payloads, but must not call Add, Remove or Grow.
//
// The order is the pool's, which, alone among the queries, depends on the
// history of adds and removes. Where order matters, use Get or Filter.
func (s *Store[H, T, V]) All() iter.Seq2[Key[H, T], *V] {
	return func(yield func(Key[H, T], *V) bool) {
		payloads := s.payloads
		keys := s.keys[:len(payloads)]
		for i := range payloads {
			if !yield(keys[i].unpack(), &payloads[i]) {
				return
			}
		}
	}
}
