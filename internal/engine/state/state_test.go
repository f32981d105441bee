package state

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
)

func TestSumSaturatesOnlyWhenRead(t *testing.T) {
	var s Sum
	s.Add(fixed.Max)
	s.Add(fixed.Max)
	s.Add(-5)
	assert.Equal(t, fixed.Max, s.Num())
	s.Sub(fixed.Max)
	s.Sub(fixed.Max)
	assert.Equal(t, fixed.Num(-5), s.Num())
	assert.Equal(t, fixed.Min, s.With(fixed.Min).Num())
	assert.Equal(t, fixed.Num(-10), s.Plus(s).Num())
}

func TestRealmsFollowOwners(t *testing.T) {
	const provinces, countries = 30, 4
	r := rand.New(rand.NewPCG(1, 1))
	owner := make([]Row, provinces+1)
	realms := NewRealms(owner, countries)
	for range 400 {
		// Few moves are taken in one by one, and many at once.
		for range 1 + r.IntN(3*cap(realms.moves)) {
			if p, to := Row(1+r.IntN(provinces)), Row(r.IntN(countries+1)); owner[p] != to {
				from := owner[p]
				owner[p] = to
				realms.Move(p, from, to)
			}
		}
		for c := Row(1); c <= countries; c++ {
			want := []Row{}
			for p := range Row(provinces + 1) {
				if owner[p] == c {
					want = append(want, p)
				}
			}
			require.Equal(t, len(want), realms.Count(c))
			require.Equal(t, want, realms.Of(c))
		}
	}
}

func TestAnAnnexationThatIsWatchedShiftsFewProvinces(t *testing.T) {
	const provinces, countries = 20_000, 100
	for _, first := range []int{0, provinces + 1} {
		owner := slices.Repeat([]Row{1}, provinces+1)
		realms := NewRealms(owner, countries)
		for i := 1; i <= provinces; i++ {
			p := Row(max(i-first, first-i))
			owner[p] = 2
			realms.Move(p, 1, 2)
			require.Len(t, realms.Of(2), i)
		}
		assert.True(t, slices.IsSorted(realms.Of(2)))
		assert.Less(t, realms.Shifted, int64(20*provinces))
	}
}

func TestWheelMatchesAList(t *testing.T) {
	type timer struct {
		handle Timer
		due    defs.Date
		value  int
	}
	r := rand.New(rand.NewPCG(2, 2))
	var wheel Wheel[int]
	var model []timer
	wheel.Reserve(4)
	for day := range defs.Date(3 * spokes) {
		var want []int
		model = slices.DeleteFunc(model, func(m timer) bool {
			if m.due == day {
				want = append(want, m.value)
			}
			return m.due == day
		})
		require.Equal(t, want, wheel.AppendDue(nil, day))
		wheel.RemoveDue(day, len(want))
		require.Zero(t, wheel.Next(day, 0))
		for range 2 {
			due, value := day+[]defs.Date{1, 7, spokes, spokes + 7}[r.IntN(4)], r.Int()
			model = append(model, timer{wheel.Add(due, value), due, value})
		}
		if i := r.IntN(2 * len(model)); i < len(model) {
			require.Equal(t, model[i].value, wheel.Remove(model[i].handle))
			model = slices.Delete(model, i, i+1)
		}
		if day%500 == 0 {
			wheel.Reserve(wheel.Cap() + 10)
		}
	}
	slices.SortStableFunc(model, func(a, b timer) int { return int(a.due - b.due) })
	require.Equal(t, len(model), wheel.Len())
	for i, handle := range wheel.InOrder() {
		require.Equal(t, model[i].handle, handle)
	}
}

func TestChunksHoldAnyArrangementOfTheirCapacity(t *testing.T) {
	const countries, capacity = 5, 150
	r := rand.New(rand.NewPCG(3, 3))
	var s Chunks
	length := s.Reserve(countries, capacity)
	model, taken := make([][]int32, countries+1), map[int32]bool{}
	for step := range 20_000 {
		c := Row(r.IntN(1 + step/2000%(countries+1)))
		if n := len(model[c]); s.Len() < capacity && r.IntN(5) < 2+step/500%2 {
			place := s.Push(c)
			require.False(t, taken[place] || int(place) >= length, "place %d", place)
			model[c], taken[place] = append(model[c], place), true
		} else if n > 0 {
			require.Equal(t, model[c][n-1], s.Pop(c))
			taken[model[c][n-1]], model[c] = false, model[c][:n-1]
		}
		var places []int32
		for start, end := range s.Of(c) {
			for place := start; place < end; place++ {
				places = append(places, place)
			}
		}
		require.True(t, slices.Equal(model[c], places), "step %d", step)
	}
}
