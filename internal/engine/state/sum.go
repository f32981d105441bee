package state

import (
	"math/bits"

	"github.com/cadastre-sim/cadastre/defs/fixed"
)

// Sum adds numbers in 128 bits and saturates only when it is read. So its value
// never depends on the order of its terms, and a term can be taken out again.
type Sum struct{ lo, hi uint64 }

// Add puts a term in.
func (s *Sum) Add(n fixed.Num) {
	lo, carry := bits.Add64(s.lo, uint64(n), 0)
	s.hi, _ = bits.Add64(s.hi, uint64(n>>63), carry)
	s.lo = lo
}

// AddTimes puts a term in a number of times, which is not negative.
func (s *Sum) AddTimes(n fixed.Num, times int32) {
	hi, lo := bits.Mul64(uint64(n), uint64(times))
	*s = s.Plus(Sum{lo, hi - uint64(n>>63)&uint64(times)})
}

// Sub takes a term out.
func (s *Sum) Sub(n fixed.Num) {
	lo, borrow := bits.Sub64(s.lo, uint64(n), 0)
	s.hi, _ = bits.Sub64(s.hi, uint64(n>>63), borrow)
	s.lo = lo
}

// Replace takes one term out and puts another in.
func (s *Sum) Replace(from, to fixed.Num) {
	s.Sub(from)
	s.Add(to)
}

// Plus returns the sum of both sums' terms.
func (s Sum) Plus(other Sum) Sum {
	lo, carry := bits.Add64(s.lo, other.lo, 0)
	hi, _ := bits.Add64(s.hi, other.hi, carry)
	return Sum{lo, hi}
}

// With returns the sum with one more term.
func (s Sum) With(n fixed.Num) Sum { return s.Plus(Sum{uint64(n), uint64(n >> 63)}) }

// Num returns the sum, saturated.
func (s Sum) Num() fixed.Num {
	if int64(s.hi) == int64(s.lo)>>63 {
		return fixed.Num(s.lo)
	}
	return fixed.Max ^ fixed.Num(s.hi)>>63
}

// Small returns the sum, and a number that is 0 if it lies within ±2^32.
func (s Sum) Small() (n fixed.Num, excess uint64) {
	lo, carry := bits.Add64(s.lo, 1<<32, 0)
	return fixed.Num(s.lo), (s.hi + carry) | lo>>33
}
