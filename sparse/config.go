package sparse

import (
	"fmt"
	"math"
)

const (
	// maxSize bounds holders, capacity and cache, so that every arena offset
	// fits a 32-bit int.
	maxSize  = 1 << 28
	maxTypes = math.MaxUint16

	warnPercent  = 80
	rearmPercent = 70
)

// Config sizes a [Store]. Holders, Capacity and CacheSize go up to 2²⁸.
type Config struct {
	// Holders is the number of holders, which are 0 to Holders-1.
	Holders int
	// Types is the number of types, which are 1 to Types. It goes up to 65,535.
	Types int
	// Capacity is the number of instances that fit, and may be 0.
	// See [CapacityFor].
	Capacity int
	// CacheSize is how many holders the results of Filter and Select may list,
	// all told, in one frame. 0 means the larger of Holders and the current
	// capacity, which is enough to filter every type once.
	CacheSize int
	// Lean saves the memory of two things that many stores never use. There are no
	// handles: Add returns the zero Handle, and Lookup finds nothing. And the cache
	// is allocated by the first Filter or Select that needs it.
	Lean bool
	// OnWarn, if set, is called at the end of an Add that leaves the store at
	// least 80% full, and not again until it has grown or been below 70%. It may
	// call Grow.
	OnWarn func(used, capacity int)
}

// CapacityFor returns holders × expected × marginPercent / 100, rounded up:
// CapacityFor(10_000, 5, 125) is room for five instances a holder and a quarter
// more. If an argument is negative or the product overflows, the result is one
// that [New] refuses.
func CapacityFor(holders, expected, marginPercent int) int {
	if holders < 0 || expected < 0 || marginPercent < 0 {
		return -1
	}
	if holders == 0 || expected == 0 || marginPercent == 0 {
		return 0
	}
	product := int64(holders)
	for _, factor := range [...]int64{int64(expected), int64(marginPercent)} {
		if product > 100*math.MaxInt32/factor {
			return math.MaxInt32
		}
		product *= factor
	}
	return int((product + 99) / 100)
}

func (c Config) validate() error {
	for _, field := range [...]struct {
		name         string
		value, limit int
	}{
		{"Holders", c.Holders, maxSize},
		{"Types", c.Types, maxTypes},
		{"Capacity", c.Capacity, maxSize},
		{"CacheSize", c.CacheSize, maxSize},
	} {
		if field.value < 0 || field.value > field.limit {
			return fmt.Errorf("sparse: Config.%s is %d; it must be from 0 to %d", field.name, field.value, field.limit)
		}
	}
	return nil
}
