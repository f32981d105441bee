package sim

import (
	"errors"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
	"github.com/cadastre-sim/cadastre/internal/engine/wording"
)

// Outlook is what a command would bring if it were given now.
type Outlook struct {
	// Effects are what it yields or does, told from its definition and its script.
	Effects []Consequence
	// Refund is what a [Cancel] gives back.
	Refund []defs.Held[defs.GoodID, fixed.Num]
	// Route has the provinces that a [Move] would enter, and Arrives the day of the last.
	// With no route, Arrives is 0.
	Route   []ProvinceID
	Arrives defs.Date
	// Besides is for a [Build] that is refused as [Busy]: the refusal that it would meet
	// even with no work under way, or nil.
	Besides *Refusal
}

// Consequence is one thing that a command yields or does. Its field Text is a sentence for
// a player. Kind, ID, Name, Target, Amount, Percent, Days, When, Chance and Gives are
// the same in parts, as docs/texts.md describes them.
type Consequence = wording.Effect

// Outlook tells what a command would bring, whether or not it would be refused. It changes
// nothing. An action may lack arguments. The error is a *[Refusal], for what is unknown.
func (w *World) Outlook(c Command) (Outlook, error) {
	command, err := w.draft(c)
	if err != nil {
		return Outlook{}, err
	}
	e := &w.engine.World
	route, arrives, _ := verbs.Journey(e, command)
	outlook := Outlook{Effects: wording.Effects(e, command), Refund: verbs.Refund(e, command), Route: state.Cast[ProvinceID](route), Arrives: arrives}
	if command.Verb == verbs.Build {
		if verdict, _ := verbs.Refuse(e, command); verdict == verbs.Busy {
			command.Idle = true
			outlook.Besides, _ = errors.AsType[*Refusal](w.refusal(command))
		}
	}
	return outlook, nil
}

// Arrival returns the day on which an entity will end its route, if its steps take what
// they would now. It is false for one that is not moving.
func (w *World) Arrival(x Entity) (defs.Date, bool) {
	route := state.Cast[state.Row](w.AppendRoute(nil, x))
	if len(route) == 0 {
		return 0, false
	}
	return verbs.Arrival(&w.engine.World, x.scope, w.entity(x), route), true
}
