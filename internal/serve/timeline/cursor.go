package timeline

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/cadastre-sim/cadastre/sim"
)

// cursor is a restored world, and how far it has been replayed.
type cursor struct {
	chapter *chapter
	world   *sim.World
	// applied counts the commands of the world's present tick that it has had.
	applied int
}

// applyCommands fails only on a refusal: a command that halts the world did so in
// the game too.
func (c *cursor) applyCommands() error {
	for orders := c.chapter.ordersAt(c.world.Ticks()); c.applied < len(orders); c.applied++ {
		if refusal, ok := errors.AsType[*sim.Refusal](c.world.Apply(orders[c.applied])); ok {
			// Not wrapped, lest it pass for a refusal of the reader's own request.
			return fmt.Errorf("the replay differs from the game: a command of tick %d is refused: %s", c.world.Ticks(), refusal.Message)
		}
	}
	return nil
}

// tick fails only if the day does not begin: the day that halts a world can be read.
func (c *cursor) tick() error {
	before := c.world.Ticks()
	if err := c.world.Tick(); c.world.Ticks() == before {
		return fmt.Errorf("the replay differs from the game: it stops at tick %d: %w", before, err)
	}
	c.applied = 0
	return nil
}

// cursors bounds the reads under way, and keeps their worlds for the next ones.
type cursors struct {
	// turns holds a token for each read under way.
	turns chan struct{}
	mu    sync.Mutex
	// idle has the least recently used first.
	idle   []*cursor
	closed bool
}

// take returns the idle cursor of a chapter that is furthest on, from lo to hi. If
// there is none, it makes room for one.
func (cs *cursors) take(c *chapter, lo, hi int64) *cursor {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	var best *cursor
	for _, at := range cs.idle {
		if tick := at.world.Ticks(); at.chapter == c && lo <= tick && tick <= hi {
			best, lo = at, tick
		}
	}
	cs.idle = slices.DeleteFunc(cs.idle, func(at *cursor) bool { return at == best })
	for len(cs.idle) > 0 && len(cs.idle)+len(cs.turns) > maxReaders && best == nil {
		cs.idle[0].world.Close()
		cs.idle = slices.Delete(cs.idle, 0, 1)
	}
	return best
}

func (cs *cursors) put(at *cursor) {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	if cs.closed {
		at.world.Close()
		return
	}
	cs.idle = append(cs.idle, at)
}

// close lets go of the idle cursors, and of each busy one when its read ends.
func (cs *cursors) close() {
	cs.mu.Lock()
	cs.closed = true
	cs.mu.Unlock()
	cs.keepOnly(nil)
}

// keepOnly lets go of the idle cursors of all other chapters.
func (cs *cursors) keepOnly(chapters []*chapter) {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	cs.idle = slices.DeleteFunc(cs.idle, func(at *cursor) bool {
		stale := !slices.Contains(chapters, at.chapter)
		if stale {
			at.world.Close()
		}
		return stale
	})
}
