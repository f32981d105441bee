package state

import (
	"math"
	"sort"
	"strconv"

	"github.com/zeebo/xxh3"
)

// numbers is a column of numbers that never fall. It has their high halves only once one needs that.
type numbers struct{ low, high []uint32 }

func (n *numbers) reserve(length int) {
	if n.low = Lengthen(n.low, length); n.high != nil {
		n.high = Lengthen(n.high, length)
	}
}

func (n *numbers) at(i int) uint64 {
	if n.high == nil {
		return uint64(n.low[i])
	}
	return uint64(n.high[i])<<32 | uint64(n.low[i])
}

func (n *numbers) set(i int, number uint64) {
	if n.low[i] = uint32(number); number > math.MaxUint32 {
		n.high = Lengthen(n.high, len(n.low))
		n.high[i] = uint32(number >> 32)
	}
}

func (n *numbers) move(to, from int) {
	if n.low[to] = n.low[from]; n.high != nil {
		n.high[to] = n.high[from]
	}
}

// search returns the first index below end that has a number.
func (n *numbers) search(number uint64, end int) (int, bool) {
	i := sort.Search(end, func(i int) bool { return n.at(i) >= number })
	return i, i < end && n.at(i) == number
}

// numeral is a number in decimal, written out before it is asked for: a processor that
// reads bytes as words just after writing them waits for all its earlier writes.
type numeral struct {
	number uint64
	digits [20]byte
	length int
}

// hash returns the hash of a number's digits, which is quickest for one more than the last. It must not be 0.
func (n *numeral) hash(number uint64) uint64 {
	if n.number != number {
		n.write(number)
	}
	hash, i := xxh3.Hash(n.digits[:n.length]), n.length-1
	for ; i >= 0 && n.digits[i] == '9'; i-- {
		n.digits[i] = '0'
	}
	if i < 0 {
		n.write(number + 1)
	} else {
		n.digits[i]++
		n.number++
	}
	return hash
}

func (n *numeral) write(number uint64) {
	n.number, n.length = number, len(strconv.AppendUint(n.digits[:0], number, 10))
}
