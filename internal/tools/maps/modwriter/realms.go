package modwriter

import (
	"cmp"
	"slices"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
)

// growRealms returns count connected realms of about one size, for a count of at
// most len(land). Islands too small for a realm of their own are in none.
func growRealms(a *atlas.Atlas, land []int, count int) (realms [][]int) {
	s := newSurvey(a)
	masses := s.pieces(land)
	for i, share := range apportion(masses, count) {
		if share > 0 {
			realms = s.divide(realms, masses[i], share)
		}
	}
	return realms
}

// apportion shares out realms among land masses by the Sainte-Laguë method, which
// favours neither the large nor the small.
func apportion(masses [][]int, count int) []int {
	type claim struct {
		mass          int
		size, divisor int64
	}
	var claims []claim
	for i, mass := range masses {
		for n := range int64(min(len(mass), count)) {
			claims = append(claims, claim{i, int64(len(mass)), 2*n + 1})
		}
	}
	slices.SortFunc(claims, func(a, b claim) int {
		return cmp.Or(cmp.Compare(b.size*a.divisor, a.size*b.divisor), cmp.Compare(a.mass, b.mass))
	})
	shares := make([]int, len(masses))
	for _, c := range claims[:count] {
		shares[c.mass]++
	}
	return shares
}

// survey walks within sets of provinces. Its slices have an entry for each province.
type survey struct {
	provinces []atlas.Province
	// open marks what a walk may enter. It is all false between calls.
	open       []bool
	near, away []int
}

func newSurvey(a *atlas.Atlas) *survey {
	n := len(a.Provinces)
	return &survey{a.Provinces, make([]bool, n), make([]int, n), make([]int, n)}
}

// divide appends to realms count connected parts of a connected region. It cuts the
// region across its longest way, and then each side in turn.
func (s *survey) divide(realms [][]int, region []int, count int) [][]int {
	if count == 1 {
		return append(realms, region)
	}
	one := s.farthest(region, region[0], s.near)
	other := s.farthest(region, one, s.near)
	s.farthest(region, other, s.away)
	// A step toward one always leads earlier in this order, so a prefix is connected.
	slices.SortFunc(region, func(a, b int) int {
		return cmp.Or(cmp.Compare(s.near[a]-s.away[a], s.near[b]-s.away[b]), cmp.Compare(s.near[a], s.near[b]), cmp.Compare(a, b))
	})
	size := int64(len(region))
	cut := int(size * int64(count/2) / int64(count))
	// The rest may be in pieces. Each touches the prefix, which takes all but the largest.
	pieces := s.pieces(region[cut:])
	slices.SortStableFunc(pieces, func(a, b []int) int { return cmp.Compare(len(b), len(a)) })
	first, second := slices.Concat(append(pieces[1:], region[:cut])...), pieces[0]
	share := int((int64(count)*int64(len(first)) + size/2) / size)
	share = min(max(share, 1, count-len(second)), count-1, len(first))
	return s.divide(s.divide(realms, first, share), second, count-share)
}

// farthest fills in the steps from start to each province of a connected region,
// and returns the last that it reaches.
func (s *survey) farthest(region []int, start int, steps []int) int {
	s.admit(region)
	reached := s.walk(start, steps)
	return reached[len(reached)-1]
}

// pieces returns the connected parts of a region.
func (s *survey) pieces(region []int) (pieces [][]int) {
	s.admit(region)
	for _, i := range region {
		if s.open[i] {
			pieces = append(pieces, s.walk(i, s.near))
		}
	}
	return pieces
}

func (s *survey) admit(region []int) {
	for _, i := range region {
		s.open[i] = true
	}
}

// walk closes and returns the open provinces that start leads to, nearest first.
func (s *survey) walk(start int, steps []int) []int {
	reached := []int{start}
	s.open[start], steps[start] = false, 0
	for next := 0; next < len(reached); next++ {
		here := reached[next]
		for _, n := range s.provinces[here].Neighbors {
			if s.open[n] {
				s.open[n], steps[n] = false, steps[here]+1
				reached = append(reached, n)
			}
		}
	}
	return reached
}
