package state

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/slotmap/soa"
)

// Total is the bonuses that reach a holder's stat.
type Total struct{ Add, Percent Sum }

// Term returns the sum of the percentages, or that of the addends.
func (t *Total) Term(percent bool) *Sum {
	if percent {
		return &t.Percent
	}
	return &t.Add
}

// Column says by whose row the bonuses to a stat are kept.
type Column uint8

// The columns.
const (
	// Own is by the holder of the stat.
	Own Column = iota
	// Realm is by country: the bonuses to it, or to all that it owns.
	Realm
	// Place is by province: the bonuses to the entities in it.
	Place
	// Around is by province: the links to its neighbours. It has no totals.
	Around
	Columns
)

// Stat holds the bonuses to one stat. Each of its columns is either arrays, or scattered
// among the world's [Cells]. An array that no bonus needs is nil.
//
// A constant bonus outside any group is a term of a total. Any other is a link in
// a list, which a read goes through.
type Stat struct {
	// Arrays is shared, and empty, among the stats that have no dense column.
	*Arrays
	// Linked counts the links in the lists of Heads.
	Linked [Columns]int32
	// Cells counts the cells of each column that is scattered.
	Cells [Columns]int32
	// Dense says which columns are arrays.
	Dense [Columns]bool
	// Reaching counts the terms and links of a stat that pays only where those reach. While
	// it has any, Place is its index among those of its scope that are paying.
	Reaching, Place int32
}

// Arrays are the dense columns of a stat.
type Arrays struct {
	Totals [Around][]Total
	// Heads has the first link of each list.
	Heads [Columns][]int32
}

// Cell is one row of a scattered column. One that is zero is not kept.
type Cell struct {
	Total
	Head int32
}

// CellKey says whose a cell is.
type CellKey uint64

// NewCellKey packs the place of a cell.
func NewCellKey(id defs.StatID, column Column, row Row) CellKey {
	return CellKey(id)<<40 | CellKey(column)<<32 | CellKey(row)
}

// Split undoes NewCellKey.
func (k CellKey) Split() (defs.StatID, Column, Row) {
	return defs.StatID(k >> 40), Column(k >> 32), Row(k)
}

// Cells is the pool that all scattered columns share.
type Cells struct {
	Pool
	*soa.Keyed[CellKey]
	All []Cell
}

// Find returns a cell, or nil. It is good until the pool next changes.
func (c *Cells) Find(id defs.StatID, column Column, row Row) *Cell {
	if i, ok := c.Index(NewCellKey(id, column, row)); ok {
		return &c.All[i]
	}
	return nil
}

// Link is a bonus from one instance to one row, or if it has no Source from several at one scale.
// One with no Source may also stand for a [Bundle].
type Link struct {
	Next, Prev int32
	// Sibling is the next link from the same holder. With no Source, it counts the instances.
	// Elder is the one before it, or 0.
	Sibling, Elder int32
	// Bonus indexes the rules' bonuses.
	Bonus       int32
	Source, Row Row
	// Standing and Weight are those of a member of a bundle.
	Standing Standing
	Weight   fixed.Num
	// Scale is the level or the stacks of the instance.
	Scale fixed.Num
}

// Instances returns how many give the link.
func (l *Link) Instances() int32 {
	if l.Source == 0 {
		return l.Sibling
	}
	return 1
}

// Links is a pool of doubly linked lists. Link 0 ends a list.
type Links struct {
	Pool
	All  []Link
	free int32
	used int
}

// Reserve makes room for capacity links in all. Call it before anything else.
func (l *Links) Reserve(capacity int) {
	grown := make([]Link, max(1, len(l.All)), 1+max(capacity, l.Cap()))
	copy(grown, l.All)
	l.All = grown
}

// Len returns the number of links in lists.
func (l *Links) Len() int { return l.used }

// Cap returns how many links fit. Push allocates beyond it.
func (l *Links) Cap() int { return max(0, cap(l.All)-1) }

// Push puts link first in the list at head, and returns its index.
func (l *Links) Push(head *int32, link Link) int32 {
	i := l.free
	if i == 0 {
		i = int32(len(l.All))
		l.All = append(l.All, Link{})
	}
	l.free = l.All[i].Next
	link.Prev, link.Next = 0, *head
	l.All[i] = link
	l.All[*head].Prev, *head = i, i
	l.used++
	return i
}

// Promote moves link i to the front of the list at head.
func (l *Links) Promote(head *int32, i int32) {
	link := l.All[i]
	l.Remove(head, i)
	l.Push(head, link) // which takes the place that was freed last
}

// Remove takes link i out of the list at head.
func (l *Links) Remove(head *int32, i int32) {
	link := l.All[i]
	if link.Prev == 0 {
		*head = link.Next
	} else {
		l.All[link.Prev].Next = link.Next
	}
	l.All[link.Next].Prev = link.Prev
	l.All[i].Next, l.free = l.free, i
	l.used--
}
