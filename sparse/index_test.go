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

func TestRostersPassBetweenDirectAndLogged(t *testing.T) {
	const holders, types = 2 * maxDirect, 3
	s, rng := newStore(t, Config{Holders: holders, Types: types, Capacity: holders * types}), rand.New(rand.NewPCG(3, 4))
	logged := map[bool]int{}
	for step := range 60_000 {
		h, typ := province(rng.IntN(holders)), building(1+rng.IntN(types))
		s.Prefetch([]testKey{{h, typ}, {h, typ}, {holders, typ}, {h, 0}, {h, types + 1}})
		if _, ok := s.Remove(h, typ); !ok {
			add(t, s, typ, h)
		}
		logged[s.index.rosters[typ].logged > 0]++
		if step%97 == 0 {
			got := s.AppendFilter(nil, typ)
			require.True(t, slices.IsSorted(got) && len(slices.Compact(got)) == s.Count(typ))
			require.False(t, slices.ContainsFunc(got, func(h province) bool { return !s.Has(h, typ) }), "step %d", step)
		}
	}
	require.Greater(t, min(logged[true], logged[false]), 5000)
}
