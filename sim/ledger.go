package sim

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
)

// Flow is what one definition at one holder pays a country in a month, or takes from it.
type Flow struct {
	Good defs.GoodID
	// Source is the string ID of a trade good, a stat that pays, a building or anything
	// else that is held in levels. Kind says which.
	Source string
	Kind   defs.Kind
	Holder Holder
	// Amount is negative for what is taken. Full is what it would be if no input were short, and is never 0.
	Amount, Full fixed.Num
}

// Ledger returns what the next monthly economy would pay a country and take from it, if nothing
// but the date changed until then. The flows are by good, kind and source, and then in the order of holders.
// It changes nothing. Within a tick the error is [ErrBusy], and if scripts run away it is [ErrSteps].
func (w *World) Ledger(c CountryID) ([]Flow, error) {
	row := w.country(c)
	switch {
	case row == 0:
		return nil, fmt.Errorf("no country has the number %d", c)
	case w.busy:
		return nil, ErrBusy
	}
	found, err := systems.Forecast(w.engine, row)
	if err != nil {
		return nil, err
	}
	flows := convert(found, func(f systems.Flow) Flow {
		return Flow{f.Good, f.Source, f.Kind, w.holderAt(f.Scope, f.Holder), f.Amount, f.Full}
	})
	slices.SortStableFunc(flows, func(a, b Flow) int {
		return cmp.Or(cmp.Compare(a.Good, b.Good), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Source, b.Source))
	})
	return flows, nil
}
