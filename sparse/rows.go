package sparse

import (
	"math"
	"math/bits"
	"slices"
)

// headLen is the number of types that fit two machine words.
const headLen = 8

// A head is the first types of a row, ascending and padded with zeros.
type head[T ~uint16] [headLen]T

// A span locates a row's block in the arena. An empty row has the zero span.
type span struct {
	offset       uint32
	length, size uint16
}

// rows answers "what does this holder have?". Its arena is two parallel arrays.
type rows[H ~uint32, T ~uint16] struct {
	heads  []head[T]
	spans  []span
	places []uint32 // where in the pool each instance of a row is
	types  []T      // the whole row, kept only when it is longer than its head
	top    uint32   // the arena is free from here on
}

// allocate sizes the arena so that, once it is compacted, even a row that holds
// every instance can move to the top.
func (r *rows[H, T]) allocate(capacity int) {
	r.places = regrow(r.places[:r.top], 2*capacity)
	r.types = regrow(r.types[:r.top], 2*capacity)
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
	sp := r.spans[holder]
	if i, ok := slices.BinarySearch(r.types[sp.offset:][headLen:sp.length], typ); ok {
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
	if sp.length == sp.size {
		r.widen(sp, keys)
	}
	n := int(sp.length)
	sp.length++
	places := r.places[sp.offset:][:n+1]

	if n < headLen {
		i := n
		for ; i > 0 && hd[i-1] > typ; i-- {
			hd[i], places[i] = hd[i-1], places[i-1]
		}
		hd[i], places[i] = typ, uint32(len(keys))
		return
	}

	types := r.types[sp.offset:][:n+1]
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
	n := int(sp.length)
	sp.length--
	places := r.places[sp.offset:][:n]
	place := places[i]

	if n > headLen {
		types := r.types[sp.offset:][:n]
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
		if sp.offset+uint32(sp.size) == r.top {
			r.top = sp.offset
		}
		*sp = span{}
	}
	return place
}

// widen gives a full row room for at least one more instance.
func (r *rows[H, T]) widen(sp *span, keys []packedKey[H, T]) {
	n, end := uint32(sp.length), uint32(len(r.places))
	size := min(n+n/4+2, math.MaxUint16)
	if r.top+size > end {
		r.compact(keys)
		size = min(size, end-r.top)
	}
	if sp.offset+n != r.top {
		r.move(sp, r.top)
	}
	sp.size = uint16(size)
	r.top = sp.offset + size
}

func (r *rows[H, T]) move(sp *span, to uint32) {
	copy(r.places[to:], r.places[sp.offset:][:sp.length])
	if sp.length > headLen {
		copy(r.types[to:], r.types[sp.offset:][:sp.length])
	}
	sp.offset = to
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
		sp := &r.spans[keys[place].holder()]
		from += uint32(sp.size)
		r.move(sp, to)
		sp.size = sp.length
		to += uint32(sp.length)
	}
	r.top = to
}
