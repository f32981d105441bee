package worldgen

import (
	"math/bits"

	"github.com/zeebo/xxh3"
)

// Dice is a source of luck with no state: a draw depends on the seed and on the
// keys that lead to it, never on what else was drawn. Convert a seed to make one.
type Dice uint64

// For returns the dice for a purpose or an ID.
func (d Dice) For(key string) Dice { return d.At(xxh3.HashString(key)) }

// At returns the dice for a number. It mixes as SplitMix64 does.
func (d Dice) At(n uint64) Dice {
	x := uint64(d) + (n+1)*0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return Dice(x ^ x>>31)
}

// Below returns the dice's number from 0 to n-1, or 0 if n is 0.
func (d Dice) Below(n uint64) uint64 { return scale(uint64(d), n) }

func scale(fraction, n uint64) uint64 {
	whole, _ := bits.Mul64(fraction, n)
	return whole
}

// RunningTotals returns the sum of each positive weight and those before it.
// Weights too large to add up are first scaled down together, none to zero.
func RunningTotals(weights []int64) []uint64 {
	var largest int64
	for _, weight := range weights {
		largest = max(largest, weight)
	}
	shift := max(0, bits.Len64(uint64(largest))+bits.Len(uint(len(weights)))-63)
	totals := make([]uint64, len(weights))
	var total uint64
	for i, weight := range weights {
		total += max(uint64(weight)>>shift, 1)
		totals[i] = total
	}
	return totals
}
