package soa

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMisusePanicsAndChangesNothing(t *testing.T) {
	var column, other []int
	table := New(8, Col(&column))
	table.Resize(2)
	column[0], column[1] = 1, 2
	for name, misuse := range map[string]func(){
		"negative capacity":   func() { New(-1) },
		"huge keyed capacity": func() { NewKeyed[int](maxKeyed + 1) },
		"nil column":          func() { Col[int](nil) },
		"column bound twice":  func() { New(1, Col(&other), Col(&other)) },
		"negative length":     func() { table.Resize(-1) },
		"Swap":                func() { table.Swap(0, 2) },
		"SwapRemove":          func() { table.SwapRemove(-1) },
		"Delete":              func() { table.Delete(2) },
		"range past the end":  func() { table.DeleteRange(1, 3) },
		"range backwards":     func() { table.DeleteRange(1, 0) },
	} {
		t.Run(name, func(t *testing.T) {
			assert.Panics(t, misuse)
			assert.Equal(t, []int{1, 2}, column)
			assert.Equal(t, 2, table.Len())
		})
	}
}

func TestTableDoesNotAllocate(t *testing.T) {
	var p pair
	table := New(100, p.columns()...)
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		table.Resize(99)
		_, _ = table.Append()
		table.Swap(0, 99)
		table.SwapRemove(3)
		table.Delete(3)
		table.DeleteRange(10, 20)
		table.Pop()
	}))
	assert.Equal(t, 87, table.Len())
}

func TestGrowingByOneRowSeldomAllocates(t *testing.T) {
	const rows = 10_000
	var column []int
	var table *Table
	assert.Less(t, testing.AllocsPerRun(1, func() {
		for table = New(0, Col(&column)); table.Len() < rows; {
			table.Resize(table.Len() + 1)
		}
	}), 40.0)
	assert.Equal(t, rows, table.Cap())
	_, err := table.Append()
	assert.ErrorIs(t, err, ErrFull)
}
