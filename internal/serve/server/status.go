package server

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/sim"
)

type health struct {
	OK bool `json:"ok"`
}

func (*server) health(context.Context, *struct{}) (health, error) { return health{true}, nil }

type status struct {
	Tick           int64                  `json:"tick"`
	Date           defs.Date              `json:"date"`
	Paused         bool                   `json:"paused"`
	Speed          int                    `json:"speed" doc:"Ticks a second, or 0 for flat out."`
	FirstTick      int64                  `json:"first_tick" doc:"The earliest tick that can be read."`
	LastTick       int64                  `json:"last_tick"`
	Epoch          int                    `json:"epoch" doc:"Rises with each load or reload; fetch definitions and the map again."`
	Roster         int                    `json:"roster" doc:"Rises when a country is founded or named; fetch the countries again."`
	PlaceNames     int                    `json:"place_names" doc:"Rises when a province is renamed; fetch the map again."`
	Error          string                 `json:"error,omitempty" doc:"Why the world has halted."`
	Diagnostics    []finding              `json:"diagnostics" doc:"Those of the last edit of a watched mod."`
	Notes          []string               `json:"notes" doc:"What the last load or reload left dormant or changed."`
	Pools          map[string]report.Pool `json:"pools"`
	Admin          bool                   `json:"admin"`
	Country        *string                `json:"country" doc:"The country of the caller's token."`
	TimelineBytes  int64                  `json:"timeline_bytes"`
	TimelineBudget int64                  `json:"timeline_budget"`
}

func (s *server) status(ctx context.Context, _ *struct{}) (status, error) {
	return s.control(ctx, func(*game) error { return nil })
}

// control returns the status straight after change.
func (s *server) control(ctx context.Context, change func(*game) error) (status, error) {
	r, err := ask(ctx, s.loop, func(g *game) (status, error) {
		if err := change(g); err != nil {
			return status{}, err
		}
		return g.status(callerOf(ctx)), nil
	})
	r.TimelineBytes, r.TimelineBudget = s.timeline.Bytes(), s.budget
	return r, err
}

func (g *game) status(who caller) status {
	w := g.world
	r := status{
		Tick: w.Ticks(), Date: w.Date(), Paused: g.pace.paused, Speed: g.pace.speed, Epoch: g.epoch, Roster: g.roster, PlaceNames: g.placeNames,
		Diagnostics: append([]finding{}, g.diagnostics...), Notes: append(slices.Clip(g.notes), g.recording.notes()...),
		Pools: report.PoolsOf(w), Admin: who.admin,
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
	Paused *bool `json:"paused,omitempty"`
	Speed  *int  `json:"speed,omitempty" minimum:"0" maximum:"1000" doc:"Ticks a second, or 0 for flat out."`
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
		if !paused && g.halt != nil {
			return g.halt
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
	Days int `json:"days" minimum:"0" maximum:"36500"`
}

func (s *server) advance(ctx context.Context, in *posted[advanceRequest]) (status, error) {
	if days := in.Body.Days; days > 0 {
		done := make(chan error, 1)
		err := s.loop.do(ctx, func(g *game) error {
			if g.halt != nil {
				return g.halt
			}
			g.pace.advances = append(g.pace.advances, &advance{ctx, days, done})
			return nil
		})
		if err == nil {
			err = s.loop.await(done)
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
	return ask(ctx, s.loop, func(g *game) (receipt, error) { return receipt{g.world.Ticks()}, g.apply(in.Body) })
}
