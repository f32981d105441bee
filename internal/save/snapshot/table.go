package snapshot

import (
	"iter"
	"slices"
)

// Value is a cell with its type.
type Value struct {
	Form Form
	// Of is an index into [World.Scopes] for a Holder. For a Definition in an Any,
	// it is the kind's index in [World.Names].
	Of uint32
	N  int64
}

// Table has a column for each of its fields.
type Table struct {
	Rows    int
	Columns []Column
}

// Column has the cells of one field. It stores none past the last that is set,
// so a field that nothing uses costs nothing.
type Column struct {
	*Field
	// Table has the items of a List, in the order of the rows that they belong to.
	Table

	ints   []int64
	texts  []string
	values []Value
	// ends has the last item of each row.
	ends []uint32
}

// NewTable returns a table with no rows.
func NewTable(fields []*Field) Table {
	t := Table{Columns: make([]Column, len(fields))}
	for i, f := range fields {
		t.Columns[i] = Column{Field: f, Table: NewTable(f.Items)}
	}
	return t
}

// Column returns the column of a field, or nil if the table has none.
func (t *Table) Column(f *Field) *Column {
	for i := range t.Columns {
		if t.Columns[i].Field == f {
			return &t.Columns[i]
		}
	}
	return nil
}

// Named returns the column of the field with a name, or nil.
func (t *Table) Named(name string) *Column {
	for i := range t.Columns {
		if t.Columns[i].Name == name {
			return &t.Columns[i]
		}
	}
	return nil
}

func between(first, last int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for row := first; row <= last; row++ {
			if !yield(row) {
				return
			}
		}
	}
}

// All yields each row.
func (t *Table) All() iter.Seq[int] { return between(1, t.Rows) }

// Cell returns a row's cell in the column at an index.
func (t *Table) Cell(row, column int) int64 { return t.Columns[column].Int(row) }

// Reserve makes room for n rows in the columns that every row fills.
func (t *Table) Reserve(n int) {
	for i := range t.Columns {
		if c := &t.Columns[i]; c.Required && c.Form == Text {
			c.texts = slices.Grow(c.texts, n+1)
		} else if c.Required && c.Form < Text {
			c.ints = slices.Grow(c.ints, n+1)
		}
	}
}

// Copy fills a row from one of a table with the same fields, and the same Names.
// It passes each value whose type is its own through change.
func (t *Table) Copy(row int, from *Table, fromRow int, change func(Value) Value) {
	for i := range t.Columns {
		switch to, c := &t.Columns[i], &from.Columns[i]; c.Form {
		case List:
			for item := range c.Of(fromRow) {
				to.Copy(to.Add(row), &c.Table, item, change)
			}
		case Text:
			to.SetText(row, c.Text(fromRow))
		case Any, Anyone:
			to.SetValue(row, change(c.Value(fromRow)))
		default:
			to.Set(row, c.Int(fromRow))
		}
	}
}

func get[T any](cells []T, row int) (cell T) {
	if row < len(cells) {
		return cells[row]
	}
	return cell
}

func set[T comparable](cells *[]T, row int, cell T) {
	if row >= len(*cells) {
		if cell == *new(T) {
			return
		}
		if row >= cap(*cells) {
			*cells = append(make([]T, 0, 2*row), *cells...)
		}
		*cells = (*cells)[:row+1]
	}
	(*cells)[row] = cell
}

// Empty reports whether no cell was ever set.
func (c *Column) Empty() bool { return len(c.ints)+len(c.texts)+len(c.values)+c.Rows == 0 }

// Blank reports whether a row has nothing in this column.
func (c *Column) Blank(row int) bool {
	return c.Int(row) == 0 && c.Text(row) == "" && get(c.values, row) == Value{} && c.Len(row) == 0
}

// Int returns a cell of any form that comes before Text.
func (c *Column) Int(row int) int64 { return get(c.ints, row) }

// Set sets what Int returns.
func (c *Column) Set(row int, n int64) { set(&c.ints, row, n) }

// Bit returns the cell of a Flag.
func Bit(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// Text returns a cell of that form.
func (c *Column) Text(row int) string { return get(c.texts, row) }

// SetText sets what Text returns.
func (c *Column) SetText(row int, text string) { set(&c.texts, row, text) }

// Value returns a cell of any form but Text and List.
func (c *Column) Value(row int) Value {
	if c.Form > Text {
		return get(c.values, row)
	}
	return Value{c.Form, uint32(c.Scope), c.Int(row)}
}

// SetValue sets what Value returns.
func (c *Column) SetValue(row int, v Value) {
	if c.Form > Text {
		set(&c.values, row, v)
	} else {
		c.Set(row, v.N)
	}
}

// Add appends an item to a row's list, with its first cells, and returns it.
// No later row may have items yet.
func (c *Column) Add(row int, cells ...int64) (item int) {
	if row < len(c.ends)-1 {
		panic("snapshot: the items of " + c.Name + " are out of order")
	}
	for len(c.ends) <= row {
		c.ends = append(c.ends, uint32(c.Rows))
	}
	c.Rows++
	c.ends[row]++
	for i, n := range cells {
		c.Columns[i].Set(c.Rows, n)
	}
	return c.Rows
}

// Span returns the first and the last item of a row's list. An empty one ends before it starts.
func (c *Column) Span(row int) (first, last int) {
	if row >= len(c.ends) {
		return 1, 0
	}
	return int(c.ends[row-1]) + 1, int(c.ends[row])
}

// Len returns the length of a row's list.
func (c *Column) Len(row int) int {
	first, last := c.Span(row)
	return last + 1 - first
}

// Of yields the items of a row's list.
func (c *Column) Of(row int) iter.Seq[int] { return between(c.Span(row)) }

// Each yields every item of a List, after the row that it belongs to.
func (c *Column) Each() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for row, item := 1, 1; item <= c.Rows; item++ {
			for int(c.ends[row]) < item {
				row++
			}
			if !yield(row, item) {
				return
			}
		}
	}
}

// Ints returns a row's list of single cells, which is the column's own memory.
func (c *Column) Ints(row int) []int64 {
	first, last := c.Span(row)
	cells := c.Columns[0].ints
	return cells[min(first, len(cells)):min(max(first, last+1), len(cells))]
}
