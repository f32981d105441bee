package sim

import (
	"time"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/profile"
)

// Timing is the time that one phase of the ticks has spent on one rule, without
// the other rules that it read or set off.
type Timing struct {
	// Phase is, in the order of a tick, "expiry", "construction", "movement",
	// "delayed_events", "choices", "economy", "events", "go_rules" or "ai".
	Phase string
	// Kind and Rule are the definition that holds the scripts. For a Go [Rule], Kind
	// is "" and Rule is its name. Both are "" for the engine's own work.
	Kind defs.Kind
	Rule string
	// Runs counts the runs of its scripts, and the times that the engine took it up.
	Runs int64
	Time time.Duration
	// Scans says why an event goes through every holder of its scope, or is "".
	Scans string
}

// Profile says where the time of the ticks so far has gone, in the order of the
// phases. It is empty unless the world has [Options.Clock].
func (w *World) Profile() []Timing {
	r, scans := w.engine.Rules, map[string]string{}
	for id, d := range r.Set.Events.All() {
		scans[d.ID] = r.WhyScans(id)
	}
	return convert(w.engine.Profile.Timings(), func(t profile.Timing) Timing {
		timing := Timing{Phase: t.Phase, Kind: t.Kind, Rule: t.Rule, Runs: t.Runs, Time: t.Time}
		if t.Kind == defs.KindEvent {
			timing.Scans = scans[t.Rule]
		}
		return timing
	})
}
