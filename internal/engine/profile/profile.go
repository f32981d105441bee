package systems

import (
	"time"

	"github.com/cadastre-sim/cadastre/defs"
)

// Phase is a part of a tick.
type Phase uint8

// The phases, in the order of a tick. Between ticks there is none.
const (
	PhaseExpiry Phase = iota
	PhaseConstruction
	PhaseDelayed
	PhaseChoices
	PhaseEconomy
	PhaseEvents
	PhaseNative
	PhaseAI
	NoPhase
)

var phaseNames = [NoPhase]string{"expiry", "construction", "delayed_events", "choices", "economy", "events", "go_rules", "ai"}

// siteID numbers the definitions that time can be charged to. 0 is the engine.
type siteID uint32

type site struct {
	kind defs.Kind
	id   string
}

// Timing is the time that one phase spent on one rule. Package sim documents it.
type Timing struct {
	Phase string
	Kind  defs.Kind
	Rule  string
	Runs  int64
	Time  time.Duration
}

// profile charges each stretch of a tick to the phase and the innermost rule that
// it lies in. The methods that a tick calls do nothing on a nil profile, and only
// the rules of a profiled world have their scripts timed.
type profile struct {
	clock func() time.Time
	last  time.Time
	// reading is what the clock itself takes, which each stretch is relieved of.
	reading time.Duration
	phase   Phase
	site    siteID
	sites   []site
	// meters is by site and then by phase.
	meters [][NoPhase]meter
}

type meter struct {
	runs int64
	time time.Duration
}

func newProfile(r *Rules, clock func() time.Time, native []string) *profile {
	p := &profile{clock: clock, phase: NoPhase, sites: r.sites[:len(r.sites):len(r.sites)]}
	for _, name := range native {
		p.sites = append(p.sites, site{id: name})
	}
	p.meters = make([][NoPhase]meter, len(p.sites))
	const tries, readings = 8, 32
	for try := range tries {
		start, end := clock(), time.Time{}
		for range readings {
			end = clock()
		}
		if each := end.Sub(start) / readings; try == 0 || each < p.reading {
			p.reading = each
		}
	}
	return p
}

// EndDay ends the last phase of a tick.
func EndDay(e *Engine) { e.profile.begin(NoPhase) }

func (p *profile) begin(phase Phase) {
	if p != nil {
		p.turn(phase)
	}
}

// enter charges what follows to a site, until leave is given the result.
func (p *profile) enter(s siteID) (outer siteID) {
	if p == nil {
		return 0
	}
	return p.move(s, 1)
}

func (p *profile) leave(outer siteID) {
	if p != nil {
		p.move(outer, 0)
	}
}

func (p *profile) turn(phase Phase) {
	p.charge()
	p.phase = phase
}

func (p *profile) move(to siteID, runs int64) (from siteID) {
	if from = p.site; p.phase == NoPhase {
		return from
	}
	if p.meters[to][p.phase].runs += runs; to != from {
		p.charge()
		p.site = to
	}
	return from
}

func (p *profile) charge() {
	now := p.clock()
	if p.phase != NoPhase {
		p.meters[p.site][p.phase].time += max(0, now.Sub(p.last)-p.reading)
	}
	p.last = now
}

// Timings lists what has taken time, by phase and then in the order of the rules.
func Timings(e *Engine) (timings []Timing) {
	if e.profile == nil {
		return nil
	}
	for phase, name := range phaseNames {
		for i, s := range e.profile.sites {
			if m := e.profile.meters[i][phase]; m != (meter{}) {
				timings = append(timings, Timing{name, s.kind, s.id, m.runs, m.time})
			}
		}
	}
	return timings
}

// timed charges an expression to a site.
func timed[T int64 | bool](s siteID, compute func(*frame) T) func(*frame) T {
	return func(f *frame) T {
		outer := f.Host.profile.enter(s)
		result := compute(f)
		f.Host.profile.leave(outer)
		return result
	}
}

func timedStep(s siteID, do step) step {
	return func(f *frame) {
		outer := f.Host.profile.enter(s)
		do(f)
		f.Host.profile.leave(outer)
	}
}
