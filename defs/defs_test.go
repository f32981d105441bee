package defs_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
)

func twoGoods() defs.Registry[defs.GoodID, defs.Good] {
	set, _, err := mods.Load(testgames.Mod("base", "[good.gold]"), testgames.Mod("iron", "[good.ore]"))
	if err != nil {
		panic(err)
	}
	return set.Goods
}

func TestRegistry(t *testing.T) {
	goods := twoGoods()
	assert.Equal(t, "base:gold", goods.Get(1).ID)
	assert.Empty(t, goods.Get(0).ID)
	assert.Empty(t, goods.Get(3).ID)
	id, ok := goods.Lookup("IRON:Ore")
	assert.True(t, ok)
	assert.Equal(t, defs.GoodID(2), id)
	_, ok = goods.Lookup("ore")
	assert.False(t, ok)
}

func TestEveryDayOfAYear(t *testing.T) {
	date, err := defs.ParseDate("867.1.1")
	require.NoError(t, err)
	for month, days := range []int{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31} {
		for day := range days {
			text := fmt.Sprintf("0867-%02d-%02d", month+1, day+1)
			require.Equal(t, text, date.String())
			parsed, err := defs.ParseDate(text)
			require.NoError(t, err)
			require.Equal(t, date, parsed)
			date++
		}
	}
	assert.Equal(t, "0868-01-01", date.String())
}

func TestBadDates(t *testing.T) {
	for _, text := range []string{"", "1444", "1444-13-01", "1444-02-29", "1444-1-0", "-5-1-1", "1444-1.1", "9999999-1-1"} {
		_, err := defs.ParseDate(text)
		assert.ErrorContains(t, err, "not a date", text)
	}
}

func ExampleRegistry() {
	goods := twoGoods() // from mods.Load
	for id, good := range goods.All() {
		fmt.Println(id, good.ID)
	}
	// Output:
	// 1 base:gold
	// 2 iron:ore
}
