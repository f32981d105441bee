package sim

import (
	"fmt"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
)

// Control takes a country from the AI, or with AI set, gives it back. The AI answers
// the choices that it is left with in the next tick.
type Control struct {
	Country CountryID
	AI      bool
}

func (c Control) request(*World) (verbs.Request, error) { //nolint:unparam // an Order can fail
	return requestOf(c.Country, 0, Entity{}, verbs.Command{Verb: verbs.Control, AI: c.AI}), nil
}

// Flag is a field of an [Order] that is true, false or left out. [FlagOf] makes one.
type Flag = verbs.Flag

// FlagOf returns the flag that says on.
func FlagOf(on bool) Flag { return verbs.FlagOf(on) }

func seatPlayers(e *systems.Engine, opts Options) error {
	for _, id := range opts.Players {
		c, err := e.Find(defs.ScopeCountry, id)
		if err != nil {
			return fmt.Errorf("cannot give a player a country: %w", err)
		}
		systems.SetAI(e, c, false)
	}
	for _, id := range opts.PlayersIfPresent {
		if c, err := e.Find(defs.ScopeCountry, id); err == nil {
			systems.SetAI(e, c, false)
		}
	}
	return nil
}
