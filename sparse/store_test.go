package sparse

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func add(t *testing.T, s *testStore, typ building, holders ...province) {
	t.Helper()
	for _, h := range holders {
		_, err := s.Add(h, typ, int(h))
		require.NoError(t, err)
	}
}

func TestNewNamesTheBadField(t *testing.T) {
	for want, config := range map[string]Config{
		"Config.Holders is -1":   {Holders: -1},
		"Config.Types is 65536":  {Types: 65_536},
		"Config.Capacity is -1":  {Capacity: CapacityFor(1, -1, 100)},
		"Config.Capacity is 214": {Capacity: CapacityFor(math.MaxInt, math.MaxInt, 125)},
		"Config.CacheSize is -5": {CacheSize: -5},
	} {
		_, err := New[province, building, int](config)
		require.ErrorContains(t, err, want)
	}
}

func TestCapacityFor(t *testing.T) {
	assert.Equal(t, 62_500, CapacityFor(10_000, 5, 125))
	assert.Equal(t, 2, CapacityFor(1, 1, 101))
	assert.Equal(t, 125_000_000, CapacityFor(1_000_000, 100, 125))
	assert.Zero(t, CapacityFor(10, 0, 125))
}

func TestRefusalChangesNothing(t *testing.T) {
	config := Config{Holders: 2, Types: 2, Capacity: 1}
	s, twin := newStore(t, config), newStore(t, config)
	add(t, s, 1, 0)
	add(t, twin, 1, 0)
	for k, want := range map[testKey]error{
		{1, 1}:              ErrFull,
		{0, 1}:              ErrExists,
		{2, 1}:              ErrHolderRange,
		{math.MaxUint32, 1}: ErrHolderRange,
		{0, 0}:              ErrTypeRange,
		{0, 3}:              ErrTypeRange,
	} {
		_, err := s.Add(k.Holder, k.Type, 9)
		require.ErrorIs(t, err, want)
		assert.Equal(t, want == ErrExists, s.Has(k.Holder, k.Type)) //nolint:errorlint // want is the sentinel itself
		assert.Equal(t, twin, s)
	}
}

func TestAtPanicsBeyondTheRow(t *testing.T) {
	s := newStore(t, Config{Holders: 2, Types: 2, Capacity: 4})
	add(t, s, 1, 0, 1)
	assert.Panics(t, func() { s.At(0, 1) })
}

func TestWarningHasHysteresis(t *testing.T) {
	var warnings [][2]int
	s := newStore(t, Config{Holders: 100, Types: 1, Capacity: 10, OnWarn: func(used, capacity int) {
		warnings = append(warnings, [2]int{used, capacity})
	}})
	for _, step := range []struct{ capacity, length, warnings int }{
		{10, 7, 0}, {10, 8, 1}, {10, 10, 1},
		{10, 7, 1}, {10, 8, 1}, // 70% is not below 70%
		{10, 6, 1}, {10, 8, 2},
		{20, 15, 2}, {20, 16, 3}, // growing re-arms it
	} {
		s.Grow(step.capacity)
		for s.Len() < step.length {
			add(t, s, 1, province(s.Len()))
		}
		for s.Len() > step.length {
			s.Remove(province(s.Len()-1), 1)
		}
		require.Len(t, warnings, step.warnings, "%+v", step)
	}
	assert.Equal(t, [][2]int{{8, 10}, {8, 10}, {16, 20}}, warnings)
}

func TestWarningMayGrow(t *testing.T) {
	for _, percent := range []int{1, 10, 100} {
		var s *testStore
		s = newStore(t, Config{Holders: 1000, Types: 1, Capacity: 100, OnWarn: func(_, capacity int) {
			s.Grow(capacity + capacity*percent/100)
		}})
		for h := range province(1000) {
			add(t, s, 1, h)
		}
		assert.Len(t, s.Filter(1), 1000)
	}
}

func TestTheZeroStoreIsEmpty(t *testing.T) {
	var s testStore
	_, err := s.Add(0, 1, 0)
	require.ErrorIs(t, err, ErrHolderRange)
	_, removed := s.Remove(0, 1)
	assert.False(t, removed)
	assert.False(t, s.Has(0, 1))
	assert.Empty(t, s.Get(0))
	for _, typ := range []building{0, 1} {
		one := []building{typ}
		assert.Zero(t, s.Count(typ))
		assert.Empty(t, s.Filter(typ))
		for _, q := range []Query[building]{{}, {All: one}, {Any: one}, {None: one}} {
			assert.Empty(t, s.Select(q))
		}
	}
}

func TestOneHolderHasEveryType(t *testing.T) {
	s := newStore(t, Config{Holders: 1, Types: maxTypes, Capacity: maxTypes})
	for i := range building(maxTypes) {
		add(t, s, i+1, 0)
	}
	require.Len(t, s.Get(0), maxTypes)
	for _, typ := range []building{1, 8, 9, 0x7FFF, 0x8000, maxTypes} {
		assert.True(t, s.Has(0, typ))
		s.Remove(0, typ)
		assert.False(t, s.Has(0, typ))
	}
}

// Each shape fills the store to the brim, churns, and empties at random into
// the next, which is the worst case for fragmentation.
func TestAnyShapeFitsWithoutAllocating(t *testing.T) {
	const capacity, side = 20_000, 20_000
	shapes := [][2]int{{side, 2}, {5, side}, {2500, 10}, {side, side}, {150, 150}, {side, 30}}
	config := Config{Holders: side, Types: side, Capacity: capacity}
	stores := []*testStore{newStore(t, config), newStore(t, config)}
	var s *testStore
	rng, keys, dst := rand.New(rand.NewPCG(1, 2)), make([]testKey, 0, capacity), make([]province, 0, side)
	faults := 0
	allocs := testing.AllocsPerRun(1, func() {
		s, stores, keys = stores[0], stores[1:], keys[:0] // a new store each run, so that the warm-up hides nothing
		for _, shape := range shapes {
			for step := range 3 * capacity {
				if len(keys) == capacity {
					i := rng.IntN(capacity)
					if v, _ := s.Remove(keys[i].Holder, keys[i].Type); v != int(keys[i].Holder)^int(keys[i].Type) {
						faults++
					}
					keys[i] = keys[capacity-1]
					keys = keys[:capacity-1]
				}
				k := testKey{province(rng.IntN(shape[0])), building(1 + rng.IntN(shape[1]))}
				if s.Has(k.Holder, k.Type) {
					continue
				}
				if _, err := s.Add(k.Holder, k.Type, int(k.Holder)^int(k.Type)); err != nil {
					faults++
				}
				keys = append(keys, k)
				if step%20_000 < 3 {
					s.NextFrame()
					dst = s.AppendFilter(dst[:0], k.Type)
					if !slices.Equal(dst, s.Filter(k.Type)) {
						faults++
					}
					s.NextFrame()
					if !slices.Equal(dst, s.Select(Query[building]{Any: []building{k.Type}})) {
						faults++
					}
				}
			}
		}
	})
	assert.Zero(t, allocs)
	assert.Zero(t, faults)

	want := map[building][]province{}
	for _, k := range keys {
		want[k.Type] = append(want[k.Type], k.Holder)
	}
	for typ, holders := range want {
		slices.Sort(holders)
		require.Equal(t, holders, s.AppendFilter(nil, typ))
	}
}

// Rows of nine take the most room. Beside them, a few long ones are too large to be copied to the top.
func TestLongRowsGrowInAFullArena(t *testing.T) {
	const capacity = 900
	for _, long := range []int{1, 2, 3} {
		for nines := 0; nines < capacity/9; nines += 7 {
			s := newStore(t, Config{Holders: long + nines, Types: capacity, Capacity: capacity})
			var keys []testKey
			for h := range long {
				keys = append(keys, testKey{province(h), capacity})
			}
			for i := range 9 * nines {
				keys = append(keys, testKey{province(long + i/9), building(1 + i%9)})
			}
			for i := 0; len(keys) < capacity; i++ {
				keys = append(keys, testKey{province(i % long), building(1 + i/long)})
			}
			for i, k := range keys {
				_, err := s.Add(k.Holder, k.Type, i)
				require.NoError(t, err)
			}
			for i, k := range keys {
				if p := s.Find(k.Holder, k.Type); p == nil || *p != i {
					t.Fatalf("%d long rows and %d of nine: %v is lost", long, nines, k)
				}
			}
		}
	}
}

func TestReadersShareAStore(t *testing.T) {
	s := newStore(t, Config{Holders: 3, Types: 12, Capacity: 36})
	for typ := range building(12) {
		add(t, s, typ+1, 2, 0, 1)
	}
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			for k, p := range s.All() {
				assert.True(t, s.Has(k.Holder, k.Type))
				assert.Same(t, p, s.Find(k.Holder, k.Type))
				assert.Same(t, p, s.At(k.Holder, slices.Index(s.Get(k.Holder), k.Type)))
				assert.Equal(t, 3, s.Count(k.Type))
			}
		})
	}
	readers.Wait()
}

// bytesOf returns what a new store with a 16-byte payload allocates.
func bytesOf(t *testing.T, config Config) uint64 {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := New[province, building, payload](config)
	runtime.ReadMemStats(&after)
	require.NoError(t, err)
	return after.TotalAlloc - before.TotalAlloc
}

func TestALeanStorePaysForNoHandlesOrCache(t *testing.T) {
	const capacity = 100_000
	assert.Less(t, bytesOf(t, Config{Holders: 100, Types: 1000, Capacity: capacity, Lean: true}), uint64((16+20)*capacity))
	assert.Less(t, bytesOf(t, Config{Holders: capacity, Types: 1000, Lean: true}), uint64(capacity), "no room, so no rows")

	s := newStore(t, Config{Holders: 10, Types: 1, Capacity: 10, Lean: true})
	add(t, s, 1, 4, 2)
	assert.Equal(t, []province{2, 4}, s.Filter(1))
	assert.Zero(t, testing.AllocsPerRun(3, func() { s.NextFrame(); s.Filter(1) }))
	assert.Zero(t, s.CacheOverflows())
}

func TestMemoryFollowsInstances(t *testing.T) {
	bytes := func(types int) uint64 {
		return bytesOf(t, Config{Holders: 10_000, Types: types, Capacity: CapacityFor(10_000, 5, 125)})
	}
	const dense = 10_000 * 500 * 16
	modded := bytes(500)
	perType := (bytes(50_500) - modded) / 50_000
	t.Logf("%d bytes, and %d for each unused type", modded, perType)
	assert.LessOrEqual(t, modded, uint64(dense/20))
	assert.LessOrEqual(t, perType, uint64(32))
}
