// Package private gives this module's front ends the queries of a world that are not
// in the public API, and so may change.
package private

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/ai"
	"github.com/cadastre-sim/cadastre/internal/lang/annex"
	"github.com/cadastre-sim/cadastre/sim"
)

// World has the queries. None of them changes the game.
type World interface {
	// Advise returns the AI's opinion of everything that a country might order, whoever
	// plays it, by standing and then by weight.
	Advise(c sim.CountryID) ([]ai.Opinion, error)

	// Given returns the arguments that a command has so far, with the zero Datum for each
	// that it lacks. The error is a *[sim.Refusal], for what is unknown.
	Given(c sim.Command) (sim.Arguments, error)

	// ReadIn calls read while [sim.World.Set] is set, so that names, descriptions and hints
	// are in its language, and returns read's error. The set must come from the world's own
	// by [defs.Set.In].
	ReadIn(set *defs.Set, read func() error) error

	// Survey is [sim.World.EvalEach] for maps and charts. Its results keep their type, and a
	// number or a boolean that is read through none, as "owner.gold" is on unowned land, is
	// the zero Datum in place of 0 or false.
	Survey(scope defs.Scope, expression string, opts sim.ScriptOptions) ([]sim.Datum, defs.Type, error)
}

// Of returns the queries of w.
func Of(w *sim.World) World { return annex.As[World](w) }
