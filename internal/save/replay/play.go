package replay

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/save/convert"
	"github.com/cadastre-sim/cadastre/internal/save/savefile"
	"github.com/cadastre-sim/cadastre/sim"
)

// Difference is the first step after which a world is not as it was recorded.
type Difference struct {
	Tick int64 `json:"tick"`
	// Parts are those of [sim.Checksum.Parts] that differ.
	Parts []string `json:"parts"`
	// Command is nil if the step was the start or a tick.
	Command *sim.Order `json:"command"`
	// Failure is the refusal or the halt that the step met in the replay, if any.
	Failure string `json:"failure,omitempty"`
}

func (d *Difference) Error() string {
	text := fmt.Sprintf("the game first differs at tick %d, in %s", d.Tick, strings.Join(d.Parts, ", "))
	if d.Command != nil {
		text += fmt.Sprintf(", after the command %q of %q", d.Command.Type, d.Command.Country)
	}
	if d.Failure != "" {
		text += ", where the replay met this: " + d.Failure
	}
	return text
}

// Outcome says how far a replay got.
type Outcome struct {
	Commands int `json:"commands"`
	// Halted is the error of a rule that ran away, if one did.
	Halted string `json:"halted,omitempty"`
	// Difference is nil if every step was as recorded.
	Difference *Difference `json:"difference"`
}

// Start makes the world that r starts from, under set. The caller closes it.
func Start(r *savefile.Recording, set *defs.Set, opts sim.Options) (*sim.World, sim.Report, error) {
	return sim.Restore(set, convert.ToSim(r.Start), opts)
}

// Play takes w, from [Start], through the steps of r until one differs. It calls
// stepped after each that does not. Parts are matched by name, so one that only
// one of two releases has is left out; it is an error if that leaves none.
func Play(r *savefile.Recording, w *sim.World, stepped func()) (out Outcome, err error) {
	shared := false
	for name := range w.Checksum().Parts() {
		shared = shared || slices.Contains(r.Parts, name)
	}
	if !shared {
		return out, errors.New("the recording has no checksum of any part of the state that this release knows")
	}
	for step := range r.Steps() {
		var command *sim.Order
		var failure error
		switch step.Kind {
		case savefile.Ticked:
			failure = w.Tick()
		case savefile.Commanded:
			command = new(sim.Order(step.Order))
			failure = w.Apply(*command)
			out.Commands++
		}
		if failure != nil && !errors.As(failure, new(*sim.Refusal)) {
			out.Halted = failure.Error()
		}
		var parts []string
		for name, sum := range w.Checksum().Parts() {
			if i := slices.Index(r.Parts, name); i >= 0 && step.Sums[i] != sum {
				parts = append(parts, name)
			}
		}
		if parts != nil {
			out.Difference = &Difference{Tick: step.Tick, Parts: parts, Command: command}
			if failure != nil {
				out.Difference.Failure = failure.Error()
			}
			break
		}
		stepped()
	}
	return out, nil
}
