package server

import (
	"context"

	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/sim"
)

type ledgerQuery struct {
	ID    string `path:"id"`
	At    moment `query:"tick"`
	Group string `query:"group" enum:"source" doc:"Sum the flows of each good and source, over their holders"`
}

func (s *server) ledger(ctx context.Context, in *ledgerQuery) (report.Ledger, error) {
	return read(ctx, s, in.At, func(w *sim.World) (report.Ledger, error) {
		return aboutCountry(w, in.ID, func(c sim.CountryID) (report.Ledger, error) {
			ledger, err := report.LedgerOf(w, c)
			switch {
			case err != nil:
				return ledger, invalid(err)
			case in.Group != "":
				return ledger.BySource(), nil
			}
			return ledger, nil
		})
	})
}
