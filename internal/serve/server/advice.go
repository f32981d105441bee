package server

import (
	"context"

	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/sim"
)

func (s *server) advice(ctx context.Context, in *holderQuery) (report.Advice, error) {
	return read(ctx, s, in.At, func(w *sim.World) (report.Advice, error) {
		return aboutCountry(w, in.ID, func(c sim.CountryID) (report.Advice, error) {
			advice, err := report.AdviceFor(w, c)
			if err != nil {
				return advice, invalid(err)
			}
			return advice, nil
		})
	})
}
