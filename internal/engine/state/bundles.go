package state

import (
	"sync"
	"sync/atomic"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/slotmap/soa"
)

// Bundles has a [Bundle] for each bonus and row, of the bonuses that many sources may give to one row.
// It also has one for each sheaf and row, whose members are the links of many bonuses.
type Bundles struct {
	Pool
	*soa.Keyed[Key]
	All []Bundle
}

// Find returns a bundle, or nil. It is good until the pool next changes.
func (b *Bundles) Find(bonus int32, row Row) *Bundle {
	if i, ok := b.Index(NewKey(uint32(bonus), row)); ok {
		return &b.All[i]
	}
	return nil
}

// Bundle is the links of one bonus to one row, its members, and what they last came to.
// The members that are [Unweighed] come first in their list.
type Bundle struct {
	// Link stands for it in the row's list. That has no Source, the first member as its
	// Sibling, and the number of members as its Scale.
	Link int32
	// Kept is what a tick has worked out: the weights of the members, which were current at its
	// stamp. Aside is for readers whose work is not charged, and so must not spare a tick any.
	Kept, Aside Weights
	// Whole has the stamp of Kept while no member is unweighed, and else 0.
	Whole atomic.Uint64
	// Mutex is held by the thread that brings Kept up to date.
	Mutex sync.Mutex
}

// Weights is what some bonuses come to.
type Weights struct {
	// Stamp is 0 if they were never worked out.
	Stamp uint64
	// Percent is for a sheaf, which has bonuses of both sorts.
	Sum, Percent Sum
	// Best is the largest, and Ties how many are that.
	Best fixed.Num
	Ties int32
	// Lost says that the largest has been taken out, and that all the others are below Best.
	Lost bool
}

// Outranks reports whether a is larger in magnitude, or the positive one of a tie.
func Outranks(a, b fixed.Num) bool { return a.Abs() > b.Abs() || a.Abs() == b.Abs() && a > b }

// Put adds a weight.
func (w *Weights) Put(n fixed.Num) {
	if w.Sum.Add(n); w.Ties == 0 && !w.Lost || Outranks(n, w.Best) {
		w.Best, w.Ties, w.Lost = n, 1, false
	} else if n == w.Best {
		w.Ties, w.Lost = w.Ties+1, false
	}
}

// Take undoes Put.
func (w *Weights) Take(n fixed.Num) {
	if w.Sum.Sub(n); n == w.Best && !w.Lost {
		w.Ties--
		w.Lost = w.Ties == 0
	}
}

// Standing says how a member counts in its bundle's Kept.
type Standing uint8

// The standings.
const (
	Unweighed Standing = iota
	Unmet
	Counted
	// Sheaf marks the link that stands for a sheaf, whatever its Bonus.
	Sheaf
)

// Withdraw leaves a member unweighed, or is told of a new one.
func (b *Bundle) Withdraw(member *Link) {
	if member.Standing == Counted {
		b.Kept.Take(member.Weight)
	}
	member.Standing, b.Aside.Stamp = Unweighed, 0
	b.Whole.Store(0)
}
