package worldgen

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zeebo/xxh3"
)

var earth = []Terrain{
	{ID: "plains", Weight: 25}, {ID: "forest", Weight: 15}, {ID: "steppe", Weight: 5},
	{ID: "ocean", Sea: true, Weight: 30}, {ID: "shallows", Sea: true, Weight: 8},
	{ID: "hills", Weight: 7, Tags: []string{"highland"}}, {ID: "marsh", Weight: 2, Tags: []string{"lowland"}},
	{ID: "tundra", Weight: 4, Tags: []string{"cold"}}, {ID: "desert", Weight: 4, Tags: []string{"hot"}},
}

// pieces counts the connected pieces with each label.
func pieces(m Map, labels []uint32) map[uint32]int {
	counts, seen := map[uint32]int{}, make([]bool, len(labels))
	var visit func(cell uint32)
	visit = func(cell uint32) {
		seen[cell] = true
		for _, neighbor := range m.Neighbors[cell] {
			if !seen[neighbor-1] && labels[neighbor-1] == labels[cell] {
				visit(neighbor - 1)
			}
		}
	}
	for cell, label := range labels {
		if !seen[cell] {
			counts[label]++
			visit(uint32(cell))
		}
	}
	return counts
}

func checkMap(t *testing.T, plan Plan) {
	t.Helper()
	m := Generate(plan)
	require.Len(t, m.Owner, plan.Provinces)
	land, cells := 0, make([]int64, len(plan.Terrains)+1)
	for cell, terrain := range m.Terrain {
		cells[terrain]++
		sea := terrain != 0 && plan.Terrains[terrain-1].Sea
		if !sea {
			land++
		}
		require.Equal(t, !sea && plan.Countries > 0, m.Owner[cell] != 0)
		require.Equal(t, sea, m.Development[cell] == 0)
		require.True(t, slices.IsSorted(m.Neighbors[cell]))
		for _, neighbor := range m.Neighbors[cell] {
			require.True(t, int(neighbor) != cell+1 && slices.Contains(m.Neighbors[neighbor-1], uint32(cell+1)))
		}
	}
	require.Equal(t, min(plan.Provinces, 1), pieces(m, make([]uint32, plan.Provinces))[0], "the map is in one piece")

	countries := pieces(m, m.Owner)
	delete(countries, 0)
	require.Len(t, countries, min(plan.Countries, land))
	for country := range len(countries) {
		require.Equal(t, 1, countries[uint32(country+1)], "pieces of country %d", country+1)
	}

	total := new(big.Int)
	for _, terrain := range plan.Terrains {
		total.Add(total, big.NewInt(terrain.Weight))
	}
	for i, terrain := range plan.Terrains {
		if terrain.Weight == 0 {
			require.Zero(t, cells[i+1])
			continue
		}
		part, _ := new(big.Rat).SetFrac(big.NewInt(terrain.Weight), total).Float64()
		require.InDelta(t, part*float64(plan.Provinces), cells[i+1], 1.001, terrain.ID)
	}
}

func TestAnyPlanGivesASoundMap(t *testing.T) {
	for name, terrains := range map[string][]Terrain{
		"earth":        earth,
		"no terrain":   nil,
		"no weights":   {{ID: "a", Sea: true}, {ID: "b"}},
		"no sea":       {{ID: "a", Weight: 1}, {ID: "b", Weight: 2}, {ID: "c"}},
		"only sea":     {{ID: "a", Sea: true, Weight: 1}, {ID: "b"}},
		"islands":      {{ID: "a", Sea: true, Weight: 9}, {ID: "b", Weight: 1, Tags: []string{"hot", "cold"}}},
		"huge weights": {{ID: "a", Sea: true, Weight: math.MaxInt64}, {ID: "b", Weight: math.MaxInt64}, {ID: "c", Weight: math.MaxInt64}, {ID: "d", Weight: 1}},
	} {
		for _, provinces := range []int{0, 1, 2, 3, 4, 5, 7, 10, 19, 33, 101, 1009} {
			for _, countries := range []int{0, 1, 2, 25, 2000} {
				t.Run(fmt.Sprint(name, "/", provinces, "/", countries), func(t *testing.T) {
					checkMap(t, Plan{uint64(provinces + countries), provinces, countries, terrains})
				})
			}
		}
	}
	for seed := range uint64(4) {
		checkMap(t, Plan{seed, 10_000, 1 + int(seed)*70, earth})
	}
}

func TestItHasRegionsAndVariety(t *testing.T) {
	m := Generate(Plan{1, 10_000, 200, earth})
	var links, sameTerrain, near int
	sizes := make([]int, 201)
	for cell, neighbors := range m.Neighbors {
		sizes[m.Owner[cell]]++
		for _, neighbor := range neighbors {
			links++
			if m.Terrain[cell] == m.Terrain[neighbor-1] {
				sameTerrain++
			}
			if abs(int64(neighbor)-1-int64(cell)) <= 32 {
				near++
			}
		}
	}
	assert.Greater(t, sameTerrain, links*2/3, "terrain lies in regions")
	assert.Greater(t, near, links*2/3, "neighbours have near numbers")
	sizes = slices.Sorted(slices.Values(sizes[1:]))
	assert.Greater(t, sizes[180], 4*sizes[20], "countries vary in size")
	assert.Greater(t, slices.Max(m.Development), uint8(12))
}

// Shapes follow from the mesh only if no two of its edges cross.
func TestNoBordersCross(t *testing.T) {
	sites, neighbors := newLattice(7, 203).cells()
	var edges [][2]point
	for cell, list := range neighbors {
		for _, neighbor := range list {
			edges = append(edges, [2]point{sites[cell], sites[neighbor-1]})
		}
	}
	require.Greater(t, len(edges), 5*len(sites))
	straddles := func(a, b [2]point) bool {
		side := func(p point) int64 { return (a[1].x-a[0].x)*(p.y-a[0].y) - (a[1].y-a[0].y)*(p.x-a[0].x) }
		return side(b[0]) < 0 && side(b[1]) > 0
	}
	for _, a := range edges {
		require.False(t, slices.ContainsFunc(edges, func(b [2]point) bool { return straddles(a, b) && straddles(b, [2]point{a[1], a[0]}) }))
	}
}

// The same seed must give the same map on every CPU and in every release.
func TestTheMapOfASeedIsFixed(t *testing.T) {
	digest := func(seed uint64) uint64 { return xxh3.Hash(fmt.Append(nil, Generate(Plan{seed, 3000, 60, earth}))) }
	assert.Equal(t, uint64(0x68518e85b97b1a78), digest(1))
	assert.NotEqual(t, digest(1), digest(2))
}
