package sim

import (
	"fmt"
	"iter"

	"github.com/cadastre-sim/cadastre/internal/engine/persist"
)

// Checksum is a hash of a world's live state, by string ID: the order of mods, the
// capacities and what is dormant have no part in it. Compare two with ==. Its
// value is promised only within one release.
type Checksum struct{ sums persist.Sums }

// Checksum hashes the world, in time that is linear in what exists.
func (w *World) Checksum() Checksum { return Checksum{w.kept.Checksum()} }

// Sum64 returns the whole as one number.
func (c Checksum) Sum64() uint64 { return c.sums.Total() }

// String returns Sum64 as 16 hexadecimal digits.
func (c Checksum) String() string { return fmt.Sprintf("%016x", c.Sum64()) }

// Parts yields the name and hash of each part of the state, such as "buildings" or
// "stocks", so that a difference can be located.
func (c Checksum) Parts() iter.Seq2[string, uint64] {
	return func(yield func(string, uint64) bool) {
		for i, sum := range c.sums {
			if !yield(persist.PartNames[i], sum) {
				return
			}
		}
	}
}
