package report

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/sim"
)

// Ledger is what the next monthly economy would pay a country and take from it.
type Ledger struct {
	Country string    `json:"country"`
	Date    defs.Date `json:"date"`
	Flows   []Flow    `json:"flows"`
	// Totals sums the flows of each good.
	Totals map[string]fixed.Num `json:"totals"`
}

// Flow is a [sim.Flow], or the sum of those of one source.
type Flow struct {
	Good       string    `json:"good"`
	Source     string    `json:"source"`
	SourceKind defs.Kind `json:"source_kind"`
	// Holder and Scope are left out of a sum, and Holders counts those that it has.
	Holder  string    `json:"holder,omitempty"`
	Scope   string    `json:"scope,omitempty"`
	Holders int       `json:"holders,omitempty"`
	Amount  fixed.Num `json:"amount"`
	// Full is what Amount would be if no input were short.
	Full fixed.Num `json:"full"`
}

// LedgerOf has a flow for each good, source and holder.
func LedgerOf(w *sim.World, c sim.CountryID) (Ledger, error) {
	flows, err := w.Ledger(c)
	if err != nil {
		return Ledger{}, err
	}
	set := w.Set()
	ledger := Ledger{w.Country(c).ID, w.Date(), make([]Flow, len(flows)), map[string]fixed.Num{}}
	for i, f := range flows {
		good := set.Goods.Get(f.Good).ID
		ledger.Flows[i] = Flow{
			Good: good, Source: f.Source, SourceKind: f.Kind,
			Holder: IDOf(w, f.Holder), Scope: set.ScopeName(ScopeOf(f.Holder)), Amount: f.Amount, Full: f.Full,
		}
		ledger.Totals[good] = ledger.Totals[good].Add(f.Amount)
	}
	return ledger, nil
}

// BySource sums the flows of each good and source.
func (l Ledger) BySource() Ledger {
	sums, holder := []Flow{}, ""
	for _, f := range l.Flows {
		if n := len(sums) - 1; n < 0 || sums[n].Good != f.Good || sums[n].Source != f.Source || sums[n].SourceKind != f.SourceKind {
			sums, holder = append(sums, Flow{Good: f.Good, Source: f.Source, SourceKind: f.SourceKind}), ""
		}
		sum := &sums[len(sums)-1]
		sum.Amount, sum.Full = sum.Amount.Add(f.Amount), sum.Full.Add(f.Full)
		// An item may both take and give a good.
		if f.Holder != holder {
			sum.Holders, holder = sum.Holders+1, f.Holder
		}
	}
	l.Flows = sums
	return l
}
