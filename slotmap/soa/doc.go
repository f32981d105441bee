// Package soa keeps a structure of arrays: any number of slices, the columns,
// that always have the same length. Element i of every column is row i.
//
// The columns are the caller's own slice variables, bound with [Col], so they
// have names and types and are read and written as plain slices. Only their
// length and capacity belong to the table: do not append to, reslice or
// reassign a bound variable, or copy the struct that holds it.
//
// A [Table] addresses rows by position. A [Keyed] table also finds a row by an
// integer key. Neither allocates unless it is told to take more capacity.
// A new row is zero, and a vacated row is zeroed so that it pins no memory.
//
// Any number of goroutines may read a table at once, provided that none writes.
package soa
