package cli

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/front/report"
)

func newAdviseCommand() *cobra.Command {
	var flags worldFlags
	cmd := &cobra.Command{
		Use:     "advise COUNTRY",
		Short:   "Show what the AI would weigh for a country, and why",
		Example: "  cadastre advise c7 --years 10",
		Args:    takes("a country"),
		RunE: func(cmd *cobra.Command, args []string) error {
			g, err := flags.open(cmd)
			if err != nil {
				return err
			}
			defer g.Close()
			// Play may found the country, so it is looked for afterwards.
			if err := g.playAll(); err != nil {
				return err
			}
			h, err := report.FindHolder(g.World, defs.ScopeCountry, args[0])
			if err != nil {
				return err
			}
			advice, err := report.AdviceFor(g.World, h.Country)
			if err != nil {
				return err
			}
			return answer(cmd, advice, func(out *page) { writeAdvice(out, advice) })
		},
	}
	flags.addTo(cmd, 0)
	return cmd
}

func writeAdvice(out *page, advice report.Advice) {
	out.linef("Advice for %s on %s", advice.Country, advice.Date)
	for _, part := range []struct {
		standing, title string
		weighed, placed bool
	}{
		{"ruinous", "It would demolish", false, true},
		{"wanted", "It would weigh", true, true},
		{"saving", "It cannot yet pay for", true, true},
		{"unwanted", "It does not want now", false, true},
		{"barred", "It may not order now", false, false},
		{"never", "It will never want", false, false},
	} {
		var rows [][]string
		for _, o := range advice.Opinions {
			if o.Standing != part.standing {
				continue
			}
			c, weight := o.Command, ""
			what := c.Building + c.Action
			if place := cmp.Or(c.Entity, c.Province); place != "" && part.placed {
				what += " in " + place
			}
			if c.Args != "" && part.placed {
				what += " " + string(c.Args)
			}
			if part.weighed {
				weight = o.Weight.String()
			}
			rows = append(rows, []string{weight, what, o.Why + monthlyText(o)})
		}
		if len(rows) > 0 {
			out.line("")
			out.line(part.title)
			out.table("rll", rows)
		}
	}
}

func monthlyText(o report.Opinion) string {
	var parts []string
	for _, good := range slices.Sorted(maps.Keys(o.Monthly)) {
		parts = append(parts, signed(o.Monthly[good])+" "+good)
	}
	if len(parts) == 0 {
		return ""
	}
	return " (" + strings.Join(parts, ", ") + ")"
}
