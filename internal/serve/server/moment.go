package server

import (
	"context"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/cadastre-sim/cadastre/sim"
)

// moment is a request's tick, or else the present. Its methods make it an optional
// parameter for huma.
type moment struct {
	Tick  int64
	given bool
}

func (m *moment) Receiver() reflect.Value      { return reflect.ValueOf(&m.Tick).Elem() }
func (m *moment) OnParamSet(given bool, _ any) { m.given = given }

func (moment) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeInteger, Format: "int64", Description: "Read the world as it was at the end of this tick."}
}

// timed is a request that has only a moment.
type timed struct {
	At moment `query:"tick"`
}

// read returns what look finds in the world at a moment. It must share nothing with
// the world that can change.
func read[T any](ctx context.Context, s *server, at moment, look func(*sim.World) (T, error)) (result T, err error) {
	if !at.given {
		return ask(ctx, s.loop, func(g *game) (T, error) { return look(g.world) })
	}
	err = s.timeline.Read(ctx, at.Tick, func(w *sim.World) error {
		return translated(ctx, w, func() (err error) {
			result, err = look(w)
			return err
		})
	})
	return result, err
}
