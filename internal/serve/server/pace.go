package server

import (
	"context"
	"time"
)

const (
	defaultSpeed = 10
	// maxLag is how far behind its schedule play may fall and still catch up.
	maxLag = 100 * time.Millisecond
)

// pace decides when the next tick is played.
type pace struct {
	paused, pauseOnChoice bool
	// speed is in ticks a second, or 0 for flat out.
	speed int
	due   time.Time
	// advances run one after another, flat out.
	advances []*advance
}

// advance is a request for days, which lapses with its context.
type advance struct {
	ctx         context.Context
	days        int
	untilChoice bool
	done        chan error
}

// untilTick returns how long it is to the next tick, if one is to come.
func (p *pace) untilTick(now time.Time) (wait time.Duration, playing bool) {
	for len(p.advances) > 0 && p.advances[0].ctx.Err() != nil {
		p.endAdvance(p.advances[0].ctx.Err())
	}
	if len(p.advances) > 0 {
		return 0, true
	}
	return p.due.Sub(now), !p.paused
}

// ticked counts a tick, which with last is the last of its advance.
func (p *pace) ticked(now time.Time, last bool) {
	if len(p.advances) > 0 {
		p.schedule(now)
		if p.advances[0].days--; p.advances[0].days == 0 || last {
			p.endAdvance(nil)
		}
	} else if p.schedule(p.due); now.Sub(p.due) > maxLag {
		p.due = now
	}
}

// schedule puts the next tick one period after last.
func (p *pace) schedule(last time.Time) {
	if p.due = last; p.speed > 0 {
		p.due = last.Add(time.Second / time.Duration(p.speed))
	}
}

// stop pauses, and ends every advance with err.
func (p *pace) stop(err error) {
	for p.paused = true; len(p.advances) > 0; {
		p.endAdvance(err)
	}
}

func (p *pace) endAdvance(err error) {
	p.advances[0].done <- err
	p.advances = p.advances[1:]
}
