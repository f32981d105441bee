// Package profile charges the time of ticks to their phases and rules.
package profile

import (
	"time"

	"github.com/cadastre-sim/cadastre/defs"
)

// Phase is a part of a tick.
type Phase uint8

// The phases, in the order of a tick. Between ticks there is none.
const (
	Expiry Phase = iota
	Construction
	Movement
	Delayed
	Choices
	Economy
	Events
	Native
	AI
	NoPhase
)

var phaseNames = [NoPhase]string{"expiry", "construction", "movement", "delayed_events", "choices", "economy", "events", "go_rules", "ai"}

// SiteID numbers the definitions that time can be charged to. 0 is the engine.
type SiteID uint32

// Site is a definition, or with no kind, a rule that is written in Go.
type Site struct {
	Kind defs.Kind
	ID   string
}

// Timing is the time that one phase spent on one rule. Package sim documents it.
type Timing struct {
	Phase string
	Kind  defs.Kind
	Rule  string
	Runs  int64
	Time  time.Duration
}

// Profile charges each stretch of a tick to the phase and the innermost rule that
// it lies in. The methods that a tick calls do nothing on a nil profile, and only
// the rules of a profiled world have their scripts timed.
type Profile struct {
	clock func() time.Time
	last  time.Time
	// reading is what the clock itself takes, which each stretch is relieved of.
	reading time.Duration
	phase   Phase
	site    SiteID
	sites   []Site
	// meters is by site and then by phase.
	meters [][NoPhase]meter
}

type meter struct {
	runs int64
	time time.Duration
}

// New returns a profile of the sites, and after them the native rules.
func New(sites []Site, clock func() time.Time, native []string) *Profile {
	p := &Profile{clock: clock, phase: NoPhase, sites: sites[:len(sites):len(sites)]}
	for _, name := range native {
		p.sites = append(p.sites, Site{ID: name})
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

// Begin ends the running phase, and starts another.
func (p *Profile) Begin(phase Phase) {
	if p != nil {
		p.turn(phase)
	}
}

// Enter charges what follows to a site, until Leave is given the result.
func (p *Profile) Enter(s SiteID) (outer SiteID) {
	if p == nil {
		return 0
	}
	return p.move(s, 1)
}

// Leave goes back to the site that Enter returned.
func (p *Profile) Leave(outer SiteID) {
	if p != nil {
		p.move(outer, 0)
	}
}

func (p *Profile) turn(phase Phase) {
	p.charge()
	p.phase = phase
}

func (p *Profile) move(to SiteID, runs int64) (from SiteID) {
	if from = p.site; p.phase == NoPhase {
		return from
	}
	if p.meters[to][p.phase].runs += runs; to != from {
		p.charge()
		p.site = to
	}
	return from
}

func (p *Profile) charge() {
	now := p.clock()
	if p.phase != NoPhase {
		p.meters[p.site][p.phase].time += max(0, now.Sub(p.last)-p.reading)
	}
	p.last = now
}

// Timings lists what has taken time, by phase and then in the order of the rules.
func (p *Profile) Timings() (timings []Timing) {
	if p == nil {
		return nil
	}
	for phase, name := range phaseNames {
		for i, s := range p.sites {
			if m := p.meters[i][phase]; m != (meter{}) {
				timings = append(timings, Timing{name, s.Kind, s.ID, m.runs, m.time})
			}
		}
	}
	return timings
}
