package timeline

import (
	"context"
	"errors"
	"fmt"

	"github.com/cadastre-sim/cadastre/sim"
)

var (
	// ErrOutOfRange is wrapped by the error for a tick outside [Timeline.Range].
	ErrOutOfRange = errors.New("out of range")
	// ErrClosed is the error of a read that [Timeline.Close] came before or cut short.
	ErrClosed = errors.New("the timeline is closed")
)

// Read calls read with the world as it was after tick ticks and that tick's
// commands, and returns its error. The world is lent: read must not change it, keep
// it or any slice of it, or call Read.
//
// If ctx ends, Read returns its error, while it waits or between two ticks.
func (t *Timeline) Read(ctx context.Context, tick int64, read func(*sim.World) error) error {
	h, c, err := t.locate(tick)
	if err != nil {
		return err
	}
	select {
	case t.cursors.turns <- struct{}{}:
		defer func() { <-t.cursors.turns }()
	case <-ctx.Done():
		return ctx.Err()
	case <-t.closed:
		return ErrClosed
	}
	if err := t.interrupted(ctx); err != nil {
		return err
	}
	from := c.nearest(tick)
	// Replaying one more interval is cheaper than restoring.
	at := t.cursors.take(c, from.tick-t.interval, tick)
	if at == nil {
		w, err := from.restore(c.set)
		if err != nil {
			return fmt.Errorf("restoring tick %d: %w", from.tick, err)
		}
		at = &cursor{chapter: c, world: w}
	}
	if err = t.replay(ctx, h, at, tick); err == nil {
		err = read(at.world)
	}
	t.cursors.put(at)
	t.wakeKeeper()
	return err
}

// locate finds the chapter of a tick.
func (t *Timeline) locate(tick int64) (*history, *chapter, error) {
	for {
		h := t.history.Load()
		if h == nil {
			return nil, nil, fmt.Errorf("tick %d is %w: the timeline is empty", tick, ErrOutOfRange)
		}
		if first, last := h.first.Load(), h.last.Load(); tick < first || tick > last {
			return nil, nil, fmt.Errorf("tick %d is %w: the timeline has ticks %d to %d", tick, ErrOutOfRange, first, last)
		}
		// A miss means that the chapter has just been forgotten.
		if _, c, ok := h.chapters.Floor(h.key(tick)); ok {
			return h, c, nil
		}
	}
}

// replay brings a cursor to the end of goal, and leaves snapshots on a long way.
func (t *Timeline) replay(ctx context.Context, h *history, at *cursor, goal int64) error {
	way := goal - at.world.Ticks()
	for {
		if err := at.applyCommands(); err != nil || at.world.Ticks() == goal {
			return err
		}
		if err := t.interrupted(ctx); err != nil {
			return err
		}
		if err := at.tick(); err != nil {
			return err
		}
		left := goal - at.world.Ticks()
		if way >= 2*t.interval && left == t.interval || way >= 4*t.interval && left == way/2 {
			at.chapter.file(newFrame(at.world, h.last.Load()))
			t.wakeKeeper()
		}
	}
}

func (t *Timeline) interrupted(ctx context.Context) error {
	select {
	case <-t.closed:
		return ErrClosed
	default:
		return ctx.Err()
	}
}
