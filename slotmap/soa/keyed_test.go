package soa

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestKeyedChurnDoesNotAllocate(t *testing.T) {
	const n = 1000
	var p pair
	table, key, refused := NewKeyed[uint64](n, p.columns()...), uint64(0), 0
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for range 100 * n {
			table.Remove(key - n)
			if _, err := table.Add(key); err != nil {
				refused++
			}
			key++
		}
		table.Clear()
	}))
	assert.Zero(t, refused)
}

// A Clear that swept the whole index would wipe the marker.
func TestClearVisitsOnlyItsKeys(t *testing.T) {
	table := NewKeyed[uint32](1024)
	_, err := table.Add(7)
	require.NoError(t, err)
	far := table.home(7) ^ 1024
	table.buckets[far] = 99
	table.Clear()
	assert.Zero(t, table.buckets[table.home(7)])
	assert.Equal(t, uint32(99), table.buckets[far])
}

func TestTheZeroKeyedIsEmptyAndCanGrow(t *testing.T) {
	var table Keyed[int]
	table.Clear()
	assert.Zero(t, table.Cap())
	assert.Empty(t, table.Keys())
	assert.False(t, table.Remove(7))
	_, found := table.Index(7)
	assert.False(t, found)
	_, err := table.Add(7)
	require.ErrorIs(t, err, ErrFull)

	table.Reserve(1)
	_, err = table.Add(7)
	require.NoError(t, err)
	assert.Equal(t, []int{7}, table.Keys())
	assert.True(t, table.Remove(7))
}
