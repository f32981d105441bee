package mapper

import (
	"go/build"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestThereIsNoMutex(t *testing.T) {
	pkg, err := build.ImportDir(".", 0)
	require.NoError(t, err)
	assert.Equal(t, []string{"iter", "sync/atomic"}, pkg.Imports)
}

func filled(keys int32) *Map[int] {
	m := new(Map[int])
	for i := range keys {
		m.Store(i-keys/2, int(i))
	}
	return m
}

func TestNodesFollowTheKeysThatAreLeft(t *testing.T) {
	m := filled(8192)
	assert.Equal(t, 512+32+2, requireTidy(t, m))
	for key := range m.All() {
		if key != 7 {
			m.LoadAndDelete(key)
		}
	}
	assert.Equal(t, []pair{{7, 4103}}, pairsOf(m))
	assert.Equal(t, 3, requireTidy(t, m))
	m.LoadAndDelete(7)
	assert.Nil(t, m.root.Load())
}

func TestALoopMayStopAnywhere(t *testing.T) {
	m := filled(600)
	for stop := range 600 {
		seen := 0
		for _, value := range m.All() {
			if seen++; value == stop {
				break
			}
		}
		require.Equal(t, stop+1, seen)
	}
}

func TestAllocations(t *testing.T) {
	m := filled(1000)
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		m.Load(5)
		m.Floor(1 << 20)
		m.LoadOrStore(5, 0)
		m.LoadAndDelete(1 << 20)
	}))
	assert.Equal(t, 1, int(testing.AllocsPerRun(10, func() { m.Store(5, 0) })))
}
