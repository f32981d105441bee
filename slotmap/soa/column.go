package soa

import "slices"

// Column is a slice variable that a table can manage. [Col] makes one.
type Column interface {
	reset(capacity int)
	reserve(capacity int)
	resize(n int)
	swap(i, j int)
	swapRemove(i int)
	deleteRange(from, to int)
}

// Col binds the variable that slice points to, for use in one table.
// It panics if slice is nil.
func Col[T any](slice *[]T) Column {
	if slice == nil {
		panic("soa: Col needs the address of a slice variable, not nil")
	}
	return column[T]{slice}
}

// A column keeps every element beyond its length zero, so lengthening it is
// only a reslice.
type column[T any] struct{ slice *[]T }

func (c column[T]) reset(capacity int) { *c.slice = make([]T, 0, capacity) }

func (c column[T]) reserve(capacity int) {
	*c.slice = append(make([]T, 0, capacity), *c.slice...)
}

func (c column[T]) resize(n int) {
	s := *c.slice
	if n < len(s) {
		clear(s[n:])
	}
	*c.slice = s[:n]
}

func (c column[T]) swap(i, j int) {
	s := *c.slice
	s[i], s[j] = s[j], s[i]
}

func (c column[T]) swapRemove(i int) {
	var zero T
	s := *c.slice
	last := len(s) - 1
	s[i] = s[last]
	s[last] = zero
	*c.slice = s[:last]
}

func (c column[T]) deleteRange(from, to int) { *c.slice = slices.Delete(*c.slice, from, to) }
