package defs_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
)

func good(id string) defs.Good { return defs.Good{Header: defs.Header{ID: id}} }

func TestRegistry(t *testing.T) {
	items := []defs.Good{good("base:gold"), good("iron:ore")}
	goods, err := defs.NewRegistry[defs.GoodID](items)
	require.NoError(t, err)
	items[0].ID = "changed"
	assert.Equal(t, "base:gold", goods.Get(1).ID)
	assert.Empty(t, goods.Get(0).ID)
	assert.Empty(t, goods.Get(3).ID)
	id, ok := goods.Lookup("IRON:Ore")
	assert.True(t, ok)
	assert.Equal(t, defs.GoodID(2), id)
	_, ok = goods.Lookup("ore")
	assert.False(t, ok)

	_, err = defs.NewRegistry[defs.GoodID]([]defs.Good{good("a:b"), good("A:B")})
	require.ErrorContains(t, err, "twice")
	_, err = defs.NewRegistry[defs.GoodID](make([]defs.Good, defs.MaxPerKind+1))
	require.ErrorContains(t, err, "limit")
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
	goods, _ := defs.NewRegistry[defs.GoodID]([]defs.Good{good("base:gold"), good("iron:ore")})
	for id, good := range goods.All() {
		fmt.Println(id, good.ID)
	}
	// Output:
	// 1 base:gold
	// 2 iron:ore
}
