package cli

import (
	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/front/report"
)

func newExplainCommand() *cobra.Command {
	var flags worldFlags
	cmd := &cobra.Command{
		Use:     "explain HOLDER STAT",
		Short:   "Show how a stat comes to its value",
		Example: "  cadastre explain 5000 tax --years 10",
		Args:    takes("a holder", "a stat"),
		RunE: func(cmd *cobra.Command, args []string) error {
			g, err := flags.open(cmd)
			if err != nil {
				return err
			}
			defer g.Close()
			subject, err := playTo(g, func() (report.HolderStat, error) { return report.FindStat(g.World, args[0], args[1]) })
			if err != nil {
				return err
			}
			told := subject.Explain(g.World)
			return answer(cmd, told, func(out *page) {
				out.linef("%s of %s is %s on %s", told.Stat, told.Holder, told.Value, g.Date())
				out.line("")
				out.table("rlll", explanationRows(told))
			})
		},
	}
	flags.addTo(cmd, 0)
	return cmd
}

func signed(n fixed.Num) string {
	if n < 0 {
		return n.String()
	}
	return "+" + n.String()
}

func explanationRows(told report.Explanation) [][]string {
	rows := [][]string{{told.Base.String(), "base"}}
	for _, b := range told.Bonuses {
		var amount string
		if b.Add != nil {
			amount = signed(*b.Add)
		} else {
			amount = signed(*b.Percent) + "%"
		}
		remark := map[string]string{report.Unmet: "not counted: its condition fails", report.Outranked: "not counted: outranked in its group"}
		rows = append(rows, []string{amount, b.Source, "in " + b.Holder, remark[b.Reason]})
	}
	if told.Min != nil && told.Value == *told.Min {
		rows = append(rows, []string{told.Min.String(), "is its min"})
	}
	if told.Max != nil && told.Value == *told.Max {
		rows = append(rows, []string{told.Max.String(), "is its max"})
	}
	return rows
}
