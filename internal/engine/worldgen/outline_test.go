package worldgen

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestOutlinesShareAnEdgeExactlyWithNeighbors(t *testing.T) {
	for seed, count := range []int{1, 2, 3, 7, 50, 997, 10_000} {
		s := Outline(uint64(seed), count)
		edges := map[[2]Corner]uint32{}
		for i, ring := range s.Outlines {
			var area int64
			for j, a := range ring {
				b := ring[(j+1)%len(ring)]
				require.True(t, a.X >= 0 && a.Y >= 0 && a.X <= s.Width && a.Y <= s.Height, "%v is off the map", a)
				require.Zero(t, edges[[2]Corner{a, b}], "two provinces lie on one side of an edge")
				edges[[2]Corner{a, b}] = uint32(i + 1)
				area += int64(a.X)*int64(b.Y) - int64(b.X)*int64(a.Y)
			}
			require.Positive(t, area)
		}
		want := Generate(Plan{Seed: uint64(seed), Provinces: count}).Neighbors
		require.Equal(t, want, s.Neighbors)
		for i, ring := range s.Outlines {
			across := []uint32{}
			for j, a := range ring {
				if other := edges[[2]Corner{ring[(j+1)%len(ring)], a}]; other != 0 {
					across = append(across, other)
				}
			}
			slices.Sort(across)
			require.Equal(t, want[i], across, "province %d of %d", i+1, count)
		}
	}
}
