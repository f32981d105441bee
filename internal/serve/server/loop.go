package server

import (
	"context"
	"fmt"
	"net/http"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/rs/zerolog"
)

// maxWaiting is the most functions that run between two ticks.
const maxWaiting = 256

var errStopping = problemf(http.StatusServiceUnavailable, "the server is stopping")

// loop owns a game: by its goroutine, or if it has no jobs by its lock.
type loop struct {
	game    *game
	jobs    chan func()
	stopped chan struct{}
	mu      sync.Mutex
}

// clockless reports that nothing runs the loop, so that time passes only in an advance.
func (l *loop) clockless() bool { return l.jobs == nil }

func newLoop(g *game) *loop {
	return &loop{game: g, jobs: make(chan func(), maxWaiting), stopped: make(chan struct{})}
}

// run plays and serves until ctx ends. Ticks and jobs take turns, so that neither
// can starve the other.
func (l *loop) run(ctx context.Context) {
	defer close(l.stopped)
	l.game.asked = false // in the days before the first request
	timer := time.NewTimer(0)
	defer timer.Stop()
	for ctx.Err() == nil {
		wait, playing := l.game.pace.untilTick(time.Now())
		if playing && wait <= 0 {
			l.step()
		} else {
			if timer.Stop(); playing {
				timer.Reset(wait)
			}
			select {
			case job := <-l.jobs:
				job()
			case <-timer.C:
			case <-ctx.Done():
			}
		}
		for n := len(l.jobs); n > 0 && ctx.Err() == nil; n-- {
			(<-l.jobs)()
		}
		// Or, on one core, a request would wait for the scheduler to interrupt the ticks.
		runtime.Gosched()
	}
}

// step plays the tick that is due. A fault in it fails the advances, and halts the game,
// whose day is half played.
func (l *loop) step() {
	g := l.game
	defer func() {
		if fault := recover(); fault != nil {
			err := internalError(g.log, fault)
			g.feed.ticking = false
			g.pace.stop(err)
			g.stop(err)
		}
	}()
	g.tick()
	g.pace.ticked(time.Now(), g.heedChoice())
}

// finish waits for the end of an advance. With no clock it plays the days itself, and
// lets go of the game between them.
func (l *loop) finish(ctx context.Context, done <-chan error) error {
	for l.clockless() && len(done) == 0 {
		err := l.do(ctx, func(g *game) error {
			if _, playing := g.pace.untilTick(time.Now()); playing && len(done) == 0 {
				l.step()
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return l.await(done)
}

// do runs job between two ticks and returns its error. If ctx or the loop ends first,
// job does not run at all.
func (l *loop) do(ctx context.Context, job func(*game) error) error {
	if l.clockless() {
		l.mu.Lock()
		defer l.mu.Unlock()
		return l.attempt(ctx, job)
	}
	done := make(chan error, 1)
	select {
	case l.jobs <- func() { done <- l.attempt(ctx, job) }:
		return l.await(done)
	case <-ctx.Done():
		return ctx.Err()
	case <-l.stopped:
		return errStopping
	}
}

// await prefers an answer to the news that the loop has stopped.
func (l *loop) await(done <-chan error) error {
	select {
	case err := <-done:
		return err
	case <-l.stopped:
		if len(done) > 0 {
			return <-done
		}
		return errStopping
	}
}

// attempt keeps a fault in one request from taking the unsaved game with it.
func (l *loop) attempt(ctx context.Context, job func(*game) error) (err error) {
	if err := ctx.Err(); err != nil {
		return err
	}
	defer func() {
		if fault := recover(); fault != nil {
			err = internalError(l.game.log, fault)
		}
	}()
	return job(l.game)
}

// internalError logs what was recovered from a panic, with its stack.
func internalError(log zerolog.Logger, fault any) error {
	err := fmt.Errorf("internal error: %v", fault)
	log.Error().Err(err).Bytes("stack", debug.Stack()).Msg("a request failed")
	return err
}

// ask is [loop.do] for a job that only reads, in the language of the request.
func ask[T any](ctx context.Context, l *loop, job func(*game) (T, error)) (result T, err error) {
	err = l.do(ctx, func(g *game) error {
		return translated(ctx, g.world, func() (err error) {
			result, err = job(g)
			return err
		})
	})
	return result, err
}
