package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/sim"
)

func newLedgerCommand() *cobra.Command {
	var flags worldFlags
	var byHolder bool
	cmd := &cobra.Command{
		Use:     "ledger COUNTRY",
		Short:   "Show what the next monthly economy would pay a country and take from it",
		Example: "  cadastre ledger c7 --years 10\n  cadastre ledger c7 --holders --load campaign.save",
		Args:    takes("a country"),
		RunE: func(cmd *cobra.Command, args []string) error {
			g, err := flags.open(cmd)
			if err != nil {
				return err
			}
			defer g.Close()
			h, err := playTo(g, func() (sim.Holder, error) { return report.FindHolder(g.World, defs.ScopeCountry, args[0]) })
			if err != nil {
				return err
			}
			ledger, err := report.LedgerOf(g.World, h.Country)
			if err != nil {
				return err
			}
			return answer(cmd, ledger, func(out *page) {
				out.linef("Ledger of %s on %s, for the next first of a month", titled(report.NameOf(g.World, h), ledger.Country), ledger.Date)
				if !byHolder {
					ledger = ledger.BySource()
				}
				writeLedger(out, ledger, report.CountryOf(g.World, h.Country).Goods)
			})
		},
	}
	flags.addTo(cmd, 0)
	cmd.Flags().BoolVar(&byHolder, "holders", false, "give each holder a line of its own, as --json always does")
	return cmd
}

func writeLedger(out *page, ledger report.Ledger, stocks map[string]fixed.Num) {
	if len(ledger.Flows) == 0 {
		out.line("Nothing is paid or taken.")
	}
	var rows [][]string
	good := ""
	for _, f := range ledger.Flows {
		if f.Good != good {
			good = f.Good
			rows = append(rows, nil, []string{good, signed(ledger.Totals[good]), stocks[good].String() + " in stock"})
		}
		row := []string{"  " + f.Source, signed(f.Amount), string(f.SourceKind) + ", " + cmp.Or(f.Holder, counted(f.Holders, "holder", "holders"))}
		if f.Amount != f.Full {
			row[2] += "; " + signed(f.Full) + " if no input were short"
		}
		rows = append(rows, row)
	}
	out.table("lrl", rows)
}
