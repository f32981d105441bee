package genesis

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/mods"
)

func TestTheBaseGameStarts(t *testing.T) {
	set, diagnostics, err := mods.Load(mods.Base())
	require.Empty(t, diagnostics)
	require.NoError(t, err)
	assert.Equal(t, 30, set.Buildings.Len())

	w, unbuilt := start(t, set)
	assert.Len(t, w.Provinces, 10_000)
	assert.Len(t, w.Countries, 200)
	assert.Len(t, unbuilt, 6200)

	// No production chain has a loose end.
	supplied, used := map[defs.GoodID]bool{}, map[defs.GoodID]bool{}
	for _, building := range set.Buildings.All() {
		for _, amount := range building.Produces {
			supplied[amount.Good] = true
		}
		for _, amounts := range [][]defs.Amount{building.Cost, building.Consumes} {
			for _, amount := range amounts {
				used[amount.Good] = true
			}
		}
	}
	for id, good := range set.Goods.All() {
		assert.True(t, supplied[id], "nothing produces %s", good.ID)
		assert.True(t, used[id], "nothing uses %s", good.ID)
	}
}
