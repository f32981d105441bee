package sparse

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// The sizes lie on both sides of the choice between comparing and marking.
func TestSorterKeepsWhatWasToggledAnOddNumberOfTimes(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for _, holders := range []int{1, wordBits, wordBits * wordBits, 1_000_000} {
		s := newSorter[province](maxLog, holders)
		for _, n := range []int{maxLog, 1, minMarked - 1, minMarked, 12, 100} {
			log, odd := []province{province(holders - 1)}, map[province]bool{}
			for len(log) < n {
				if rng.IntN(3) == 0 {
					log = append(log, log[rng.IntN(len(log))])
				} else {
					log = append(log, province(rng.IntN(holders)))
				}
			}
			for _, h := range log {
				odd[h] = !odd[h]
			}
			want := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(log))), func(h province) bool { return !odd[h] })
			require.True(t, slices.Equal(want, s.odd(log)), "%d entries among %d holders", n, holders)
		}
	}
}
