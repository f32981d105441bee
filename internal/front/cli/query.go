package cli

import (
	"errors"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/sim"
)

func newQueryCommand() *cobra.Command {
	return newGroup("query", "Ask who has which buildings, modifiers, trade goods and declared things",
		newHasCommand(), newGetCommand(), newFilterCommand())
}

func newHasCommand() *cobra.Command {
	var flags worldFlags
	cmd := &cobra.Command{
		Use:     "has HOLDER ID",
		Short:   "Print whether a holder has a building, modifier, trade good or declared thing",
		Example: "  cadastre query has 5000 farm --years 10",
		Args:    takes("a holder", "a building, modifier or trade good"),
		RunE: func(cmd *cobra.Command, args []string) error {
			g, err := flags.open(cmd)
			if err != nil {
				return err
			}
			defer g.Close()
			holding, err := report.FindHolding(g.Set(), args[1])
			if err != nil {
				return err
			}
			h, err := playTo(g, func() (sim.Holder, error) { return report.FindHolder(g.World, holding.Scope, args[0]) })
			if err != nil {
				return err
			}
			has := holding.In(g.World, h)
			return answer(cmd, has, func(out *page) { out.line(strconv.FormatBool(has)) })
		},
	}
	flags.addTo(cmd, 0)
	return cmd
}

func newGetCommand() *cobra.Command {
	var flags worldFlags
	cmd := &cobra.Command{
		Use:     "get HOLDER",
		Short:   "Print all that a holder has",
		Example: "  cadastre query get 5000 --load campaign.save\n  cadastre query get country/c1\n  cadastre query get army/1 --mod armies",
		Args:    takes("a holder"),
		RunE: func(cmd *cobra.Command, args []string) error {
			g, err := flags.open(cmd)
			if err != nil {
				return err
			}
			defer g.Close()
			h, err := playTo(g, func() (sim.Holder, error) { return report.FindAnyHolder(g.World, args[0]) })
			if err != nil {
				return err
			}
			return answerHolder(cmd, g.World, h)
		},
	}
	flags.addTo(cmd, 0)
	return cmd
}

func newFilterCommand() *cobra.Command {
	var flags worldFlags
	var anyOf bool
	var without []string
	cmd := &cobra.Command{
		Use:   "filter ID...",
		Short: "List the holders that have all of some things, or the entities of a kind",
		Example: `  cadastre query filter farm grain --not mill
  cadastre query filter farm mine --any --years 10`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 && (anyOf || len(without) == 0) {
				return errors.New("filter needs a building, modifier or trade good")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			g, err := flags.open(cmd)
			if err != nil {
				return err
			}
			defer g.Close()
			all, some := args, []string(nil)
			if anyOf {
				all, some = some, all
			}
			filter, err := report.FindFilter(g.Set(), nil, all, some, without)
			if err != nil {
				return err
			}
			if err := g.playAll(); err != nil {
				return err
			}
			ids := report.IDsOf(g.World, filter.Holders(g.World))
			return answer(cmd, ids, func(out *page) {
				for _, id := range ids {
					out.line(id)
				}
			})
		},
	}
	flags.addTo(cmd, 0)
	cmd.Flags().BoolVar(&anyOf, "any", false, "one of the IDs is enough")
	cmd.Flags().StringArrayVar(&without, "not", nil, "leave out the holders that have this `ID`; repeat it for more")
	return cmd
}
