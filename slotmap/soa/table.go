package soa

import (
	"errors"
	"fmt"
	"slices"
)

// ErrFull is returned when a row is added to a table whose Len has reached Cap.
var ErrFull = errors.New("soa: the table is full")

// Table keeps its columns the same length. A method given a row that does not
// exist panics, as indexing a slice does, before it changes any column.
type Table struct {
	columns  []Column
	length   int
	capacity int
	room     int // the capacity of the columns, which is at least that of the table
}

// New returns a table of no rows with room for capacity. It sets each bound
// variable to a new, empty slice. It panics if capacity is negative or a
// variable is bound twice.
func New(capacity int, cols ...Column) *Table {
	if capacity < 0 {
		panic(fmt.Sprintf("soa: capacity %d is negative", capacity))
	}
	for i, c := range cols {
		if first := slices.Index(cols[:i], c); first >= 0 {
			panic(fmt.Sprintf("soa: columns %d and %d are the same variable", first, i))
		}
	}
	for _, c := range cols {
		c.reset(capacity)
	}
	return &Table{columns: slices.Clone(cols), capacity: capacity, room: capacity}
}

// Len returns the number of rows.
func (t *Table) Len() int { return t.length }

// Cap returns the number of rows that fit.
func (t *Table) Cap() int { return t.capacity }

// Reserve raises Cap to capacity, which may move the columns to new memory. It
// does nothing if Cap is already that large.
func (t *Table) Reserve(capacity int) {
	if capacity <= t.capacity {
		return
	}
	t.makeRoom(capacity)
	t.capacity = capacity
}

func (t *Table) makeRoom(room int) {
	if room <= t.room {
		return
	}
	for _, c := range t.columns {
		c.reserve(room)
	}
	t.room = room
}

// Resize drops rows from the end, or adds zero rows, until there are n. It
// raises Cap to n if that is above it, and panics if n is negative. Columns
// that must move grow by at least half, so adding a row at a time takes
// amortized constant time.
func (t *Table) Resize(n int) {
	if n < 0 {
		panic(fmt.Sprintf("soa: length %d is negative", n))
	}
	if n > t.room {
		t.makeRoom(max(n, t.room+t.room/2))
	}
	t.capacity = max(t.capacity, n)
	for _, c := range t.columns {
		c.resize(n)
	}
	t.length = n
}

// Append adds a zero row at the end and returns it. A full table returns
// [ErrFull] and is left as it was.
func (t *Table) Append() (row int, err error) {
	if t.length == t.capacity {
		return 0, ErrFull
	}
	t.Resize(t.length + 1)
	return t.length - 1, nil
}

// Pop drops the last row, and reports whether there was one.
func (t *Table) Pop() bool {
	if t.length == 0 {
		return false
	}
	t.Resize(t.length - 1)
	return true
}

// Swap exchanges rows i and j.
func (t *Table) Swap(i, j int) {
	t.mustHave(i)
	t.mustHave(j)
	for _, c := range t.columns {
		c.swap(i, j)
	}
}

// SwapRemove drops a row in constant time by moving the last row into its place.
func (t *Table) SwapRemove(row int) {
	t.mustHave(row)
	for _, c := range t.columns {
		c.swapRemove(row)
	}
	t.length--
}

// Delete drops a row and keeps the order of the others.
func (t *Table) Delete(row int) {
	t.mustHave(row)
	t.DeleteRange(row, row+1)
}

// DeleteRange drops the rows [from, to) and keeps the order of the others.
func (t *Table) DeleteRange(from, to int) {
	if from < 0 || from > to || to > t.length {
		panic(fmt.Sprintf("soa: no rows [%d, %d) in a table of %d", from, to, t.length))
	}
	for _, c := range t.columns {
		c.deleteRange(from, to)
	}
	t.length -= to - from
}

func (t *Table) mustHave(row int) {
	if row < 0 || row >= t.length {
		panic(fmt.Sprintf("soa: no row %d in a table of %d", row, t.length))
	}
}
