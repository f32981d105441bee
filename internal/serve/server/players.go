package server

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/sim"
)

// unseated returns the countries of w that have a token, and that the AI plays.
func (g *game) unseated(w *sim.World) (ids []string) {
	for _, id := range g.seats {
		if c, err := w.FindCountry(id); err == nil && w.Country(c).AI {
			ids = append(ids, w.Country(c).ID)
		}
	}
	return ids
}

// seated returns the options of a new or loaded game, in which countries with tokens are players'.
func (g *game) seated() sim.Options {
	opts := g.options
	opts.PlayersIfPresent = g.seats
	return opts
}

// take takes countries from the AI by command, so that the recording and the timeline have it.
// It is for those that were founded after the options applied.
func (g *game) take(ids []string) {
	for _, id := range ids {
		if err := g.apply(sim.Order{Type: "control", Country: id, AI: sim.FlagOf(false)}); err != nil {
			g.log.Warn().Err(err).Str("country", id).Msg("a country with a token stays the AI's")
		}
	}
}

// takeFounded seats the countries that were founded since it last ran.
func (g *game) takeFounded() {
	if founded := g.founded; len(founded) > 0 {
		g.founded = nil
		g.take(slices.DeleteFunc(g.unseated(g.world), func(id string) bool { return !slices.Contains(founded, id) }))
	}
}

func playersOf(w *sim.World) []string {
	ids := []string{}
	for _, h := range report.HoldersOf(w, defs.ScopeCountry) {
		if country := w.Country(h.Country); !country.AI {
			ids = append(ids, country.ID)
		}
	}
	return ids
}

// choicesFor counts the choices of the caller's country, or for the admin those of all players.
func choicesFor(w *sim.World, who caller, asked []sim.CountryID) (n int) {
	var own sim.CountryID
	if !who.admin {
		own, _ = w.FindCountry(who.country) // It is 0 until it is founded.
	}
	for _, c := range asked {
		if c != 0 && (c == own || who.admin && !w.Country(c).AI) {
			n++
		}
	}
	return n
}

// heedChoice stops time, where that was asked for, if a player has been asked something
// since it last ran. It reports whether the first advance is to end.
func (g *game) heedChoice() (ends bool) {
	asked := g.asked
	g.asked = false
	ends = asked && len(g.pace.advances) > 0 && g.pace.advances[0].untilChoice
	if (ends || asked && g.pace.pauseOnChoice) && !g.pace.paused {
		g.pace.paused = true
		g.hub.Notify()
	}
	return ends
}
