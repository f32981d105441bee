package soa

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
)

// ErrExists is returned when a key that already has a row is added.
var ErrExists = errors.New("soa: the key already has a row")

// maxKeyed keeps the number of buckets within a 32-bit int.
const maxKeyed = 1 << 29

// Key is any integer type.
type Key interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// Keyed is a table with one row per key. Add, Index and Remove take expected
// constant time. The order of the rows depends only on the order of the calls,
// never on the capacity or the platform.
//
// The index is a linear-probing hash table, at most half full, that costs 8 to
// 16 bytes per unit of capacity. Removal leaves no tombstones, so churn neither
// slows it nor makes it allocate. The hash is not seeded: keys chosen to
// collide make it slow.
//
// The zero Keyed has no columns and capacity 0.
type Keyed[K Key] struct {
	table   *Table
	keys    []K
	buckets []uint32 // a row plus one, or 0; the length is a power of two
	shift   uint8    // leaves as many bits of a hash as address the buckets
}

// NewKeyed returns a keyed table of no rows with room for capacity. It treats
// the columns as [New] does, and also panics if capacity is above 2²⁹.
func NewKeyed[K Key](capacity int, cols ...Column) *Keyed[K] {
	mustFitKeyed(capacity)
	k := new(Keyed[K])
	k.table = New(capacity, append(slices.Clip(cols), Col(&k.keys))...)
	k.reindex()
	return k
}

// Len returns the number of rows.
func (k *Keyed[K]) Len() int { return len(k.keys) }

// Cap returns the number of rows that fit.
func (k *Keyed[K]) Cap() int {
	if k.table == nil {
		return 0
	}
	return k.table.Cap()
}

// Keys returns the key of each row. The slice belongs to the table: do not
// change it. It is good until the next Add, Remove, Clear or Reserve.
func (k *Keyed[K]) Keys() []K { return slices.Clip(k.keys) }

// Reserve raises Cap to capacity, keeping every row where it is. It does
// nothing if Cap is already that large, and panics if capacity is above 2²⁹.
func (k *Keyed[K]) Reserve(capacity int) {
	if capacity <= k.Cap() {
		return
	}
	mustFitKeyed(capacity)
	if k.table == nil {
		k.table = New(0, Col(&k.keys))
	}
	k.table.Reserve(capacity)
	k.reindex()
}

// Add appends a zero row for key. If key has a row already, Add returns that
// row and [ErrExists], even when the table is full. Otherwise a full table
// returns [ErrFull]. An error changes nothing.
func (k *Keyed[K]) Add(key K) (row int, err error) {
	if k.table == nil {
		return 0, ErrFull
	}
	b := k.probe(key)
	if entry := k.buckets[b]; entry != 0 {
		return int(entry - 1), ErrExists
	}
	if row, err = k.table.Append(); err != nil {
		return 0, err
	}
	k.keys[row] = key
	k.buckets[b] = uint32(row + 1)
	return row, nil
}

// Index returns the row of key.
func (k *Keyed[K]) Index(key K) (int, bool) {
	if len(k.keys) == 0 {
		return 0, false
	}
	if entry := k.buckets[k.probe(key)]; entry != 0 {
		return int(entry - 1), true
	}
	return 0, false
}

// Remove drops the row of key, moving the last row into its place, and reports
// whether there was one. A loop that removes as it goes skips nothing if it
// runs from the last row to the first.
func (k *Keyed[K]) Remove(key K) bool {
	if len(k.keys) == 0 {
		return false
	}
	b := k.probe(key)
	entry := k.buckets[b]
	if entry == 0 {
		return false
	}
	k.vacate(b)
	if last := len(k.keys); int(entry) != last {
		k.buckets[k.probe(k.keys[last-1])] = entry
	}
	k.table.SwapRemove(int(entry - 1))
	return true
}

// Clear drops every row, in time proportional to Len.
func (k *Keyed[K]) Clear() {
	if len(k.keys) == 0 {
		return
	}
	// Every key lies in the run of full buckets that follows its home.
	for _, key := range k.keys {
		for b := k.home(key); k.buckets[b] != 0; b = k.next(b) {
			k.buckets[b] = 0
		}
	}
	k.table.Resize(0)
}

// home is Fibonacci hashing, which spreads consecutive keys evenly.
func (k *Keyed[K]) home(key K) int { return int(uint64(key) * 0x9E3779B97F4A7C15 >> (k.shift & 63)) }

func (k *Keyed[K]) next(b int) int { return (b + 1) & (len(k.buckets) - 1) }

// probe returns the bucket that holds key, or the empty one where it belongs.
func (k *Keyed[K]) probe(key K) int {
	for b := k.home(key); ; b = k.next(b) {
		if entry := k.buckets[b]; entry == 0 || k.keys[entry-1] == key {
			return b
		}
	}
}

// vacate empties a bucket, and moves back the entries that had probed past it.
func (k *Keyed[K]) vacate(hole int) {
	mask := len(k.buckets) - 1
	for b := k.next(hole); k.buckets[b] != 0; b = k.next(b) {
		if home := k.home(k.keys[k.buckets[b]-1]); (b-home)&mask >= (b-hole)&mask {
			k.buckets[hole] = k.buckets[b]
			hole = b
		}
	}
	k.buckets[hole] = 0
}

func (k *Keyed[K]) reindex() {
	width := bits.Len(uint(2*max(k.Cap(), 1) - 1))
	k.buckets = make([]uint32, 1<<width)
	k.shift = uint8(64 - width)
	for row, key := range k.keys {
		k.buckets[k.probe(key)] = uint32(row + 1)
	}
}

func mustFitKeyed(capacity int) {
	if capacity > maxKeyed {
		panic(fmt.Sprintf("soa: capacity %d is above the limit of %d", capacity, maxKeyed))
	}
}
