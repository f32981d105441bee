package sparse

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// The model test's rosters are too short to be searched or to fill a log.
func TestLongRosterMerges(t *testing.T) {
	const holders = 60_000
	s, rng := newStore(t, Config{Holders: holders, Types: 1, Capacity: holders}), rand.New(rand.NewPCG(1, 2))
	for _, changes := range []int{holders, 1, 2, 50, 500, maxLog, 3 * maxLog} {
		for range changes {
			h := province(rng.IntN(holders))
			if _, ok := s.Remove(h, 1); !ok {
				add(t, s, 1, h)
			}
		}
		var want []province
		for h := range province(holders) {
			if s.Has(h, 1) {
				want = append(want, h)
			}
		}
		require.True(t, slices.Equal(want, s.AppendFilter(nil, 1)), "after %d changes", changes)
	}
}
