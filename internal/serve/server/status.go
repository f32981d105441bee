package server

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/sim"
)

type health struct {
	OK bool `json:"ok"`
}

func (*server) health(context.Context, *struct{}) (health, error) { return health{true}, nil }

type status struct {
	Tick           int64     `json:"tick"`
	Date           defs.Date `json:"date"`
	Paused         bool      `json:"paused"`
	Speed          int       `json:"speed" doc:"Ticks a second, or 0 for flat out."`
	FirstTick      int64     `json:"first_tick" doc:"The earliest tick that can be read."`
	LastTick       int64     `json:"last_tick"`
	Epoch          int       `json:"epoch" doc:"Rises with each new game, load or reload; fetch definitions and the map again."`
	Roster         int       `json:"roster" doc:"Rises when a country is founded or changes control, or anything is named; fetch the countries again."`
	PlaceNames     int       `json:"place_names" doc:"Rises when a province is renamed; fetch the map again."`
	Error          string    `json:"error,omitempty" doc:"Why the world has halted."`
	Diagnostics    []finding `json:"diagnostics" doc:"Those of the last edit of a watched mod."`
	Notes          []string  `json:"notes" doc:"Where the game came from, and what that left dormant or changed."`
	Pools          poolTable `json:"pools,omitzero" required:"true"`
	Admin          bool      `json:"admin"`
	Country        *string   `json:"country" doc:"The country of the caller's token."`
	TimelineBytes  int64     `json:"timeline_bytes"`
	TimelineBudget int64     `json:"timeline_budget"`
	Game           string    `json:"game" doc:"Differs for each process, new game, load and reload."`
	Seed           string    `json:"seed" doc:"As text, since JavaScript rounds a large number."`
	PauseOnChoice  bool      `json:"pause_on_choice"`
	Players        []string  `json:"players" doc:"The countries that the AI does not play."`
	Choices        int       `json:"choices" doc:"How many wait for the caller's country, or with the admin's rights for any player."`
	Languages      []string  `json:"languages" doc:"Those in which the mods have text."`
}

func (s *server) status(ctx context.Context, _ *struct{}) (status, error) {
	return s.control(ctx, func(*game) error { return nil })
}

// control returns the status straight after change.
func (s *server) control(ctx context.Context, change func(*game) error) (status, error) {
	var r status
	err := s.loop.do(ctx, func(g *game) error {
		if err := change(g); err != nil {
			return err
		}
		r = g.status(callerOf(ctx))
		return nil
	})
	r.TimelineBytes, r.TimelineBudget = s.timeline.Bytes(), s.budget
	return r, err
}

func (g *game) status(who caller) status {
	w := g.world
	if g.glance == nil {
		g.glance = glanceAt(w)
	}
	r := status{
		Tick: w.Ticks(), Date: w.Date(), Paused: g.pace.paused, Speed: g.pace.speed, Epoch: g.epoch, Roster: g.roster, PlaceNames: g.placeNames,
		Diagnostics: append([]finding{}, g.diagnostics...), Notes: append(slices.Clip(g.notes), slices.Concat(g.recording.notes(), g.autosaver.notes())...),
		Pools: g.glance.pools, Admin: who.admin,
		Game: g.id, Seed: strconv.FormatUint(w.Seed(), 10), PauseOnChoice: g.pace.pauseOnChoice,
		Players: g.glance.players, Choices: choicesFor(w, who, g.glance.asked), Languages: g.glance.languages,
	}
	r.FirstTick, r.LastTick = g.timeline.Range()
	if g.halt != nil {
		r.Error = g.halt.Detail
	}
	if !who.admin {
		r.Country = &who.country
		if c, err := w.FindCountry(who.country); err == nil {
			r.Country = new(w.Country(c).ID)
		}
	}
	return r
}

type speedRequest struct {
	Paused        *bool `json:"paused,omitempty"`
	Speed         *int  `json:"speed,omitempty" minimum:"0" maximum:"1000" doc:"Ticks a second, or 0 for flat out."`
	PauseOnChoice *bool `json:"pause_on_choice,omitempty" doc:"Pause after the tick or command in which a player is asked something."`
}

func (s *server) speed(ctx context.Context, in *posted[speedRequest]) (status, error) {
	return s.control(ctx, func(g *game) error {
		paused, speed := g.pace.paused, g.pace.speed
		if in.Body.Paused != nil {
			paused = *in.Body.Paused
		}
		if in.Body.Speed != nil {
			speed = *in.Body.Speed
		}
		if !paused && s.loop.clockless() {
			return invalidf("an embedded game has no clock, and stays paused; play days with POST /v1/advance")
		}
		if !paused && g.halt != nil {
			return g.halt
		}
		if wanted := in.Body.PauseOnChoice; wanted != nil && *wanted != g.pace.pauseOnChoice {
			g.pace.pauseOnChoice = *wanted
			g.hub.Notify()
		}
		if paused != g.pace.paused || speed != g.pace.speed {
			g.pace.paused, g.pace.speed = paused, speed
			g.pace.schedule(time.Now())
			g.hub.Notify()
		}
		return nil
	})
}

type advanceRequest struct {
	Days  int    `json:"days" minimum:"0" maximum:"36500"`
	Until string `json:"until,omitempty" enum:"choice" doc:"Stop sooner, after the tick in which a player is asked something."`
}

func (s *server) advance(ctx context.Context, in *posted[advanceRequest]) (status, error) {
	if days := in.Body.Days; days > 0 {
		done := make(chan error, 1)
		err := s.loop.do(ctx, func(g *game) error {
			if g.halt != nil {
				return g.halt
			}
			g.pace.advances = append(g.pace.advances, &advance{ctx, days, in.Body.Until != "", done})
			return nil
		})
		if err == nil {
			err = s.loop.finish(ctx, done)
		}
		if err != nil {
			return status{}, err
		}
	}
	return s.status(ctx, nil)
}

type receipt struct {
	Tick int64 `json:"tick" doc:"The days that had been played when it applied."`
}

func (s *server) command(ctx context.Context, in *posted[sim.Order]) (receipt, error) {
	if who := callerOf(ctx); !who.admin && ident.Fold(in.Body.Country) != ident.Fold(who.country) {
		return receipt{}, problemf(http.StatusForbidden, "this token commands %q, and not %q", who.country, in.Body.Country)
	}
	var r receipt
	err := s.loop.do(ctx, func(g *game) error {
		r.Tick = g.world.Ticks()
		if languageOf(ctx) != "" && g.world.Check(in.Body) != nil {
			// Only a refusal is translated: what a command sets off is told to everyone.
			return translated(ctx, g.world, func() error { return g.apply(in.Body) })
		}
		err := g.apply(in.Body)
		if g.heedChoice() {
			g.pace.endAdvance(nil)
		}
		return err
	})
	return r, err
}
