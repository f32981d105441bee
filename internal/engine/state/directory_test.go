package state

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/zeebo/xxh3"
)

func TestATableFindsEveryRowByItsFoldedID(t *testing.T) {
	const rows = 200
	for _, first := range []int{0, 1, 2, 43} {
		table := NewTable(first, func(i int) (string, string) { return fmt.Sprint("Row", i+1), "" })
		for h := first + 1; h <= rows; h++ {
			id := fmt.Sprint("row", h)
			require.Zero(t, table.Named(id))
			table.ID, table.Hash = append(table.ID, id), append(table.Hash, xxh3.HashString(id))
			table.Enter(Row(h))
		}
		for h := 1; h <= rows; h++ {
			require.Equal(t, Row(h), table.Named(fmt.Sprint("row", h)))
		}
	}
}
