package server

import (
	"context"
	"fmt"
	"net/http"
	"runtime"
	"runtime/debug"
	"time"
)

// maxWaiting is the most functions that run between two ticks.
const maxWaiting = 256

var errStopping = problemf(http.StatusServiceUnavailable, "the server is stopping")

// loop is the goroutine that owns a game.
type loop struct {
	game    *game
	jobs    chan func()
	stopped chan struct{}
}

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
			l.game.tick()
			l.game.pace.ticked(time.Now(), l.game.heedChoice())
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

// do runs job between two ticks and returns its error. If ctx or the loop ends first,
// job does not run at all.
func (l *loop) do(ctx context.Context, job func(*game) error) error {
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
			err = fmt.Errorf("internal error: %v", fault)
			l.game.log.Error().Err(err).Bytes("stack", debug.Stack()).Msg("a request failed")
		}
	}()
	return job(l.game)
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
