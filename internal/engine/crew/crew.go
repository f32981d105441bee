// Package crew shares a loop between goroutines without allocating.
//
// The caller is member 0 and works too. Members claim shares of the loop one at a
// time, so the caller never waits for one that has yet to wake, only for shares
// that are under way.
package crew

import (
	"sync"
	"sync/atomic"
)

// spins is how often a member looks for work before it sleeps: for some tens of
// microseconds, which is about what waking it would take.
const spins = 1 << 16

// Crew is a set of waiting goroutines. One goroutine at a time may call its methods.
type Crew struct {
	// job is written only while no share is unfinished, and read only after a claim.
	job                   func(member, share int)
	shares                int32
	unclaimed, unfinished atomic.Int32
	wake, finished        chan struct{}
	members               sync.WaitGroup
}

// New starts size-1 goroutines, which run until Close.
func New(size int) *Crew {
	warm(size)
	c := &Crew{wake: make(chan struct{}, size-1), finished: make(chan struct{}, 1)}
	for member := 1; member < size; member++ {
		c.members.Go(func() { c.serve(member) })
	}
	return c
}

// Size counts the members, the caller among them.
func (c *Crew) Size() int { return cap(c.wake) + 1 }

// Run calls job once for each share from 0 to shares-1, and returns when all are
// done. No two calls with one member overlap.
func (c *Crew) Run(shares int, job func(member, share int)) {
	if shares == 0 {
		return
	}
	c.job, c.shares = job, int32(shares)
	c.unfinished.Store(c.shares)
	c.unclaimed.Store(c.shares)
	for range min(cap(c.wake)-len(c.wake), shares-1) {
		c.wake <- struct{}{}
	}
	c.work(0)
	for range 4 * spins {
		if c.unfinished.Load() == 0 {
			break
		}
	}
	<-c.finished
}

// Close ends the goroutines and waits for them. Nothing may be called after it.
func (c *Crew) Close() {
	close(c.wake)
	c.members.Wait()
}

func (c *Crew) serve(member int) {
	for range c.wake {
		for idle := 0; idle < spins; idle++ {
			if c.unclaimed.Load() > 0 {
				c.work(member)
				idle = 0
			}
		}
	}
}

func (c *Crew) work(member int) {
	for left := c.unclaimed.Load(); left > 0; left = c.unclaimed.Load() {
		if !c.unclaimed.CompareAndSwap(left, left-1) {
			continue
		}
		c.job(member, int(c.shares-left))
		if c.unfinished.Add(-1) == 0 {
			c.finished <- struct{}{}
		}
	}
}
