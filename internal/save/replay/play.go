package replay

import (
	"fmt"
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
// stepped after each that does not. The error is that of [Comparable].
func Play(r *savefile.Recording, w *sim.World, stepped func()) (out Outcome, err error) {
	if err := Comparable(r, w); err != nil {
		return out, err
	}
	for step := range r.Steps() {
		if out.Take(r, step, w); out.Difference != nil {
			break
		}
		stepped()
	}
	return out, nil
}
