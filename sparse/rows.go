package sparse

import (
	"math"
	"math/bits"
	"slices"
	"unsafe"
)

const (
	typeBytes = 2
	// headLen is the number of types that fit two machine words.
	headLen = 8
)

// A head is the first types of a row, ascending and padded with zeros.
type head[T ~uint16] [headLen]T

// A span locates a row's block in the arena. An empty row has the zero span.
//
// A block starts with a cell for each of size instances, which says where in the
// pool it is. If size is more than a head holds, room for as many types follows,
// two to a cell. Those are kept only while the row is longer than its head.
type span struct {
	offset uint32
	size   uint16
}

// rows answers "what does this holder have?".
type rows[H ~uint32, T ~uint16] struct {
	heads   []head[T]
	lengths []uint16 // apart from the spans, so that Get finds them in the fastest cache
	spans   []span
	places  []uint32 // the arena
	top     uint32   // it is free from here on
}

// cellsFor returns the length of a block with room for size instances.
func cellsFor[N uint16 | uint32](size N) uint32 {
	if size <= headLen {
		return uint32(size)
	}
	return (3*uint32(size) + 1) / 2
}

// allocate sizes the arena. Compacted blocks take at most 14 cells for 9 instances;
// the rest keeps compactions far apart.
func (r *rows[H, T]) allocate(capacity int) {
	r.places = regrow(r.places[:r.top], capacity+3*capacity/4+headLen)
}

// types returns the whole of a row that is longer than its head.
func (r *rows[H, T]) types(sp span, length uint16) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(&r.places[sp.offset+uint32(sp.size)])), length)
}

// regrow returns a new slice of length n that starts with the elements of s.
func regrow[E any](s []E, n int) []E {
	grown := make([]E, n)
	copy(grown, s)
	return grown
}

// matchLanes compares typ with the four 16-bit lanes of word. The result is 0
// if none is equal; otherwise its lowest set bit is in the first equal lane.
//
// It and beyondHead are generic so that they are inlined even where the store is
// instantiated by a package that imports this one only indirectly.
func matchLanes[T ~uint16](word uint64, typ T) uint64 {
	const ones, tops = 0x0001_0001_0001_0001, 0x8000_8000_8000_8000
	x := word ^ uint64(typ)*ones
	return (x - ones) &^ x & tops
}

// beyondHead reports whether the head whose second word is high is full, and
// typ, which is not 0, would come after it. A padding zero wraps to the maximum.
func beyondHead[T ~uint16](high uint64, typ T) bool { return T(high>>48)-1 < typ-1 }

// position returns where typ is in holder's row, or -1.
func (r *rows[H, T]) position(holder H, typ T) int {
	if uint(holder) >= uint(len(r.heads)) || typ == 0 {
		return -1
	}
	hd := &r.heads[holder]
	low := uint64(hd[0]) | uint64(hd[1])<<16 | uint64(hd[2])<<32 | uint64(hd[3])<<48
	high := uint64(hd[4]) | uint64(hd[5])<<16 | uint64(hd[6])<<32 | uint64(hd[7])<<48
	if beyondHead(high, typ) {
		return r.positionInTail(holder, typ)
	}
	low, high = matchLanes(low, typ), matchLanes(high, typ)
	if low|high == 0 {
		return -1
	}
	// Without a branch: the high word counts only if the low one gave 64.
	bit := bits.TrailingZeros64(low)
	return (bit + bits.TrailingZeros64(high)&-(bit>>6)) >> 4
}

func (r *rows[H, T]) positionInTail(holder H, typ T) int {
	n := r.lengths[holder]
	if n == headLen {
		return -1
	}
	if i, ok := slices.BinarySearch(r.types(r.spans[holder], n)[headLen:], typ); ok {
		return headLen + i
	}
	return -1
}

// place returns the cell that holds the pool position of holder's i'th instance.
func (r *rows[H, T]) place(holder H, i int) *uint32 {
	return &r.places[int(r.spans[holder].offset)+i]
}

// insert adds typ, which must be absent, to holder's row. keys has each
// instance so far, so the new one is at len(keys) in the pool.
func (r *rows[H, T]) insert(holder H, typ T, keys []packedKey[H, T]) {
	sp, hd := &r.spans[holder], &r.heads[holder]
	n := int(r.lengths[holder])
	if n == int(sp.size) {
		r.widen(holder, keys)
	}
	r.lengths[holder]++
	places := r.places[sp.offset:][:n+1]

	if n < headLen {
		i := n
		for ; i > 0 && hd[i-1] > typ; i-- {
			hd[i], places[i] = hd[i-1], places[i-1]
		}
		hd[i], places[i] = typ, uint32(len(keys))
		return
	}

	types := r.types(*sp, uint16(n+1))
	if n == headLen {
		copy(types, hd[:])
	}
	i, _ := slices.BinarySearch(types[:n], typ)
	copy(types[i+1:], types[i:])
	copy(places[i+1:], places[i:])
	types[i], places[i] = typ, uint32(len(keys))
	*hd = head[T](types)
}

// remove drops the i'th instance of holder's row and returns its pool position.
func (r *rows[H, T]) remove(holder H, i int) uint32 {
	sp, hd := &r.spans[holder], &r.heads[holder]
	n := int(r.lengths[holder])
	r.lengths[holder]--
	places := r.places[sp.offset:][:n]
	place := places[i]

	if n > headLen {
		types := r.types(*sp, uint16(n))
		copy(types[i:], types[i+1:])
		copy(places[i:], places[i+1:])
		*hd = head[T](types)
		return place
	}

	for ; i < n-1; i++ {
		hd[i], places[i] = hd[i+1], places[i+1]
	}
	hd[n-1] = 0
	if n == 1 {
		if sp.offset+cellsFor(sp.size) == r.top {
			r.top = sp.offset
		}
		*sp = span{}
	}
	return place
}

// widen gives a full row room for at least one more instance.
func (r *rows[H, T]) widen(holder H, keys []packedKey[H, T]) {
	sp, n := &r.spans[holder], uint32(r.lengths[holder])
	size := min(n+n/4+2, math.MaxUint16)
	if n < headLen {
		size = min(size, headLen)
	}
	if !r.fits(sp, size) {
		r.compact(keys)
	}
	if !r.fits(sp, size) {
		r.raise(sp, keys)
		size = min(size, max(headLen, (uint32(len(r.places))-sp.offset)*2/3))
	}
	r.move(holder, r.destination(sp), uint16(size))
	r.top = sp.offset + cellsFor(size)
}

// destination returns where a row can grow: at the top, which the last block is at already.
func (r *rows[H, T]) destination(sp *span) uint32 {
	if sp.offset+cellsFor(sp.size) == r.top {
		return sp.offset
	}
	return r.top
}

func (r *rows[H, T]) fits(sp *span, size uint32) bool {
	return int(r.destination(sp)+cellsFor(size)) <= len(r.places)
}

// move gives a row a new block. One that overlaps the old must not start above it.
func (r *rows[H, T]) move(holder H, to uint32, size uint16) {
	old, moved, n := r.spans[holder], span{to, size}, r.lengths[holder]
	r.spans[holder] = moved
	copy(r.places[to:], r.places[old.offset:][:n])
	if n > headLen {
		copy(r.types(moved, n), r.types(old, n))
	}
}

// raise makes a block the last of a compacted arena, where there is no room for a copy of it.
func (r *rows[H, T]) raise(sp *span, keys []packedKey[H, T]) {
	cells, n := r.places[sp.offset:r.top], cellsFor(sp.size)
	slices.Reverse(cells[:n])
	slices.Reverse(cells[n:])
	slices.Reverse(cells)
	for at := sp.offset; at < r.top; {
		next := &r.spans[keys[r.places[at]].holder()]
		next.offset = at
		at += cellsFor(next.size)
	}
}

// compact slides every block down and trims it to its length. Blocks need no
// header: a cell starts one exactly if the instance that it names belongs to a
// holder whose span starts there.
func (r *rows[H, T]) compact(keys []packedKey[H, T]) {
	var to uint32
	for from := uint32(0); from < r.top; {
		place := r.places[from]
		if int(place) >= len(keys) || r.spans[keys[place].holder()].offset != from {
			from++
			continue
		}
		holder := keys[place].holder()
		from += cellsFor(r.spans[holder].size)
		r.move(holder, to, r.lengths[holder])
		to += cellsFor(r.lengths[holder])
	}
	r.top = to
}
