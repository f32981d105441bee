// Package slotmap is a pre-allocated pool of values addressed by handles.
//
// A handle names a slot and the generation that the slot had when the value
// went in. A slot records where its value now sits in one contiguous slice, so
// values can move (Remove fills the hole with the last one, Sort reorders them
// all) while every handle stays good. An odd generation means that the slot is
// live. Removal advances it, which turns every old handle into a plain miss.
//
// Insert, Get and Remove take constant time and never allocate. The overhead
// is 12 bytes per unit of capacity. A slot holds 2³¹ values in turn and is then
// retired, lowering Cap by one, so no handle is ever issued twice.
//
// Any number of goroutines may read a Map at once, provided that none writes.
package slotmap
