package slotmap

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func newHandle(slot, generation uint32) Handle { return Handle(generation)<<32 | Handle(slot) }

func (h Handle) slot() uint32       { return uint32(h) }
func (h Handle) generation() uint32 { return uint32(h >> 32) }

func insert[T any](t *testing.T, m *Map[T], value T) Handle {
	t.Helper()
	h, err := m.Insert(value)
	require.NoError(t, err)
	return h
}

func TestBadHandlesAreMisses(t *testing.T) {
	m := New[string](8)
	stale := insert(t, m, "old")
	m.Remove(stale)
	live, removed := insert(t, m, "new"), insert(t, m, "gone")
	m.Remove(removed)
	require.Equal(t, stale.slot(), live.slot())

	for name, h := range map[string]Handle{
		"zero":                      0,
		"slot never used":           newHandle(5, 1),
		"slot beyond the capacity":  newHandle(8, 1),
		"all ones":                  math.MaxUint64,
		"stale, slot reused":        stale,
		"second remove":             removed,
		"generation of a free slot": newHandle(removed.slot(), removed.generation()+1),
	} {
		t.Run(name, func(t *testing.T) {
			assert.Nil(t, m.Get(h))
			assert.False(t, m.Contains(h))
			_, ok := m.Remove(h)
			assert.False(t, ok)
			assert.Equal(t, []string{"new"}, m.Values())
		})
	}
}

func TestWrappingSlotIsRetired(t *testing.T) {
	for name, kill := range map[string]func(*Map[int], Handle){
		"Remove": func(m *Map[int], h Handle) { m.Remove(h) },
		"Clear":  func(m *Map[int], _ Handle) { m.Clear() },
	} {
		t.Run(name, func(t *testing.T) {
			m := New[int](2)
			first := insert(t, m, 1)
			m.Remove(first)
			m.slots[0].generation = math.MaxUint32 - 1
			last := insert(t, m, 2)
			kill(m, last)

			assert.Equal(t, 1, m.Cap())
			assert.Equal(t, uint32(1), insert(t, m, 3).slot())
			_, err := m.Insert(4)
			require.ErrorIs(t, err, ErrFull)

			m.Grow(2)
			assert.Equal(t, 2, m.Cap())
			assert.Equal(t, uint32(2), insert(t, m, 4).slot())
			for _, h := range []Handle{0, first, last} {
				assert.Nil(t, m.Get(h))
				assert.False(t, m.Contains(h))
			}
		})
	}
}

func TestClearKillsEveryHandle(t *testing.T) {
	m := New[int](2)
	a, b := insert(t, m, 1), insert(t, m, 2)
	m.Clear()
	insert(t, m, 3)
	insert(t, m, 4)
	assert.Nil(t, m.Get(a))
	assert.Nil(t, m.Get(b))
}

func TestFullPoolChangesNothing(t *testing.T) {
	m, twin := New[int](1), New[int](1)
	insert(t, m, 1)
	insert(t, twin, 1)
	h, err := m.Insert(2)
	require.ErrorIs(t, err, ErrFull)
	assert.Zero(t, h)
	assert.Equal(t, twin, m)

	_, err = new(Map[int]).Insert(1)
	require.ErrorIs(t, err, ErrFull)
}

func TestVacatedElementsAreZeroed(t *testing.T) {
	m := New[*int](2)
	h := insert(t, m, new(int))
	insert(t, m, new(int))
	backing := m.Values()
	m.Remove(h)
	assert.Nil(t, backing[1])
	m.Clear()
	assert.Nil(t, backing[0])
}

func TestRemovingWhileIteratingSkipsNothing(t *testing.T) {
	all := []int{0, 1, 2, 3, 4}
	for doomed := range 1 << len(all) {
		m := New[int](len(all))
		var seen, kept []int
		for _, v := range all {
			insert(t, m, v)
		}
		for h, v := range m.All() {
			seen = append(seen, *v)
			if doomed>>*v&1 == 1 {
				m.Remove(h)
			} else {
				kept = append(kept, *v)
			}
		}
		assert.ElementsMatch(t, all, seen)
		assert.ElementsMatch(t, kept, m.Values())
	}
}

func TestMisusePanics(t *testing.T) {
	assert.Panics(t, func() { New[int](-1) })
	assert.Panics(t, func() { New[int](1).HandleAt(0) })
	assert.Panics(t, func() { New[int](1).RemoveAt(0) })
}

func TestChurnDoesNotAllocate(t *testing.T) {
	const n = 1000
	pools, sum := []*Map[int]{New[int](n), New[int](n)}, 0
	allocs := testing.AllocsPerRun(1, func() {
		m := pools[0] // a new pool each run, so that the warm-up hides nothing
		pools = pools[1:]
		for i := range 20 * n {
			if _, err := m.Insert(i); err != nil {
				m.Remove(m.HandleAt(i % n))
			}
		}
		for h := range m.All() {
			sum += *m.Get(h)
		}
		m.Clear()
	})
	assert.Zero(t, allocs)
	assert.Positive(t, sum)
}
