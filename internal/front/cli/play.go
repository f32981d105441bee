package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/cadastre-sim/cadastre/internal/front/report"
)

// batchTime is how long a batch of ticks runs between two looks at the log and the progress bar.
const batchTime = 100 * time.Millisecond

// played says how far a game got, and what its ticks alone cost.
type played struct {
	days        int
	elapsed     time.Duration
	allocations uint64
	interrupted bool
}

// play ticks until the days are over, ctx ends or a tick fails.
func (g *game) play(ctx context.Context) (p played, err error) {
	if err = g.applyCommands(); g.days == 0 && err == nil {
		return p, nil
	}
	// The garbage of loading would otherwise be collected on the ticks' time.
	runtime.GC()
	bar := newProgress(g.log, g.days)
	defer bar.erase()
	for p.days < g.days && err == nil {
		if p.interrupted = ctx.Err() != nil; p.interrupted {
			break
		}
		g.log.hold()
		if err = g.playBatch(ctx, &p); err == nil {
			err = g.applyCommands()
		}
		if err == nil && g.autosaves.due(g.Ticks()) {
			g.autosaves.write(g.World, g.log)
		}
		if g.log.waiting() {
			bar.erase()
		}
		g.log.release()
		bar.show(p.days, g.Date().String())
	}
	if err != nil {
		return p, fmt.Errorf("the game stopped on %s: %w", g.Date(), err)
	}
	return p, nil
}

// playBatch plays until the batch is over, or something is due between two ticks.
func (g *game) playBatch(ctx context.Context, p *played) (err error) {
	start := time.Now()
	goesOn := func() bool {
		return p.days < g.days && time.Since(start) < batchTime && ctx.Err() == nil && !g.commandDue() &&
			!g.autosaves.due(g.Ticks())
	}
	if g.recorder == nil {
		return g.measureTicks(p, goesOn)
	}
	// Each tick is measured alone, so that noting it is not.
	for {
		err = g.measureTicks(p, func() bool { return false })
		if err = errors.Join(err, g.recorder.NoteTick()); err != nil || !goesOn() {
			return err
		}
	}
}

// measureTicks adds one tick to p, and more while goesOn. Nothing else happens
// between its readings of the clock and of the allocation count.
func (g *game) measureTicks(p *played, goesOn func() bool) (err error) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	for more := true; more; more = err == nil && goesOn() {
		err = g.Tick()
		p.days++
	}
	p.elapsed += time.Since(start)
	runtime.ReadMemStats(&after)
	p.allocations += after.Mallocs - before.Mallocs
	return err
}

// playAll plays for a command whose answer is about the last day and no other.
func (g *game) playAll() error {
	ctx, release := catchInterrupts(context.Background(), g.log, "the current day to end")
	defer release()
	p, err := g.play(ctx)
	if p.interrupted {
		return fmt.Errorf("interrupted on %s, after %d of %d days", g.Date(), p.days, g.days)
	}
	return err
}

// playTo plays the days, and returns what find then gives. It finds a slip before a long
// run too, unless that is a holder which the run may bring.
func playTo[T any](g *game, find func() (T, error)) (T, error) {
	found, err := find()
	if err == nil || report.IsAbsent(err) {
		if err = g.playAll(); err == nil {
			return find()
		}
	}
	return found, err
}
