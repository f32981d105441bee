package replay

import (
	"errors"
	"slices"

	"github.com/cadastre-sim/cadastre/internal/save/savefile"
	"github.com/cadastre-sim/cadastre/sim"
)

// Comparable returns an error unless r has a checksum of some part that w has. Parts are
// matched by name, so one that only one of two releases has is left out.
func Comparable(r *savefile.Recording, w *sim.World) error {
	for name := range w.Checksum().Parts() {
		if slices.Contains(r.Parts, name) {
			return nil
		}
	}
	return errors.New("the recording has no checksum of any part of the state that this release knows")
}

// Take plays one step of r, and notes in out what came of it.
func (out *Outcome) Take(r *savefile.Recording, step *savefile.Step, w *sim.World) {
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
	}
}
