package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/front/report"
)

func newQueryCommand() *cobra.Command {
	return newGroup("query", "Ask which provinces have which buildings, modifiers and trade goods",
		newHasCommand(), newGetCommand(), newFilterCommand())
}

func newHasCommand() *cobra.Command {
	var flags worldFlags
	cmd := &cobra.Command{
		Use:     "has PROVINCE ID",
		Short:   "Print whether a province has a building, modifier or trade good",
		Example: "  cadastre query has 5000 farm --years 10",
		Args:    takes("a province", "a building, modifier or trade good"),
		RunE: func(cmd *cobra.Command, args []string) error {
			g, err := flags.open(cmd)
			if err != nil {
				return err
			}
			defer g.Close()
			p, provinceErr := g.FindProvince(args[0])
			holding, holdingErr := report.FindHolding(g.Set(), args[1])
			if err := errors.Join(provinceErr, holdingErr); err != nil {
				return err
			}
			if err := g.playAll(); err != nil {
				return err
			}
			has := holding.In(g.World, p)
			return answer(cmd, has, func(out *page) { out.line(strconv.FormatBool(has)) })
		},
	}
	flags.addTo(cmd, 0)
	return cmd
}

func newGetCommand() *cobra.Command {
	var flags worldFlags
	cmd := &cobra.Command{
		Use:     "get PROVINCE",
		Short:   "Print all that a province holds",
		Example: "  cadastre query get 5000 --load campaign.save",
		Args:    takes("a province"),
		RunE: func(cmd *cobra.Command, args []string) error {
			g, err := flags.open(cmd)
			if err != nil {
				return err
			}
			defer g.Close()
			p, err := g.FindProvince(args[0])
			if err != nil {
				return err
			}
			if err := g.playAll(); err != nil {
				return err
			}
			province := report.ProvinceOf(g.World, p)
			return answer(cmd, province, func(out *page) {
				out.linef("%s on %s", titled(province.Name, province.ID), g.Date())
				owner := g.Country(g.Province(p).Owner)
				writeProvince(out, province, titled(g.Set().Text("country."+owner.ID, owner.Name), owner.ID))
			})
		},
	}
	flags.addTo(cmd, 0)
	return cmd
}

func writeProvince(out *page, p report.Province, owner string) {
	out.line("")
	out.table("ll", [][]string{
		{"Owner", cmp.Or(owner, "none")},
		{"Terrain", p.Terrain},
		{"Development", p.Development.String()},
		{"Neighbors", cmp.Or(strings.Join(p.Neighbors, ", "), "none")},
	})
	var order [][]string
	if c := p.Construction; c != nil {
		order = [][]string{{"On order", c.Building, "due " + c.Due.String()}}
	}
	modifiers := section("Modifiers", p.Modifiers, func(stacks int) string { return counted(stacks, "stack", "stacks") })
	for _, row := range modifiers {
		if date, timed := p.Expires[row[1]]; timed {
			row[2] += ", expires " + date.String()
		}
	}
	rows := slices.Concat(
		section("Buildings", p.Buildings, func(level int) string { return fmt.Sprint("level ", level) }),
		order,
		modifiers,
		section("Trade goods", p.Goods, func(yield fixed.Num) string { return yield.String() + " a month" }),
		section("Stats", p.Stats, fixed.Num.String),
		section("Variables", p.Vars, fixed.Num.String),
	)
	if len(rows) > 0 {
		out.line("")
		out.table("lll", rows)
	}
}

// section returns a row for each value, by ID, with the title on the first.
func section[V int | fixed.Num](title string, values map[string]V, describe func(V) string) (rows [][]string) {
	for _, id := range slices.Sorted(maps.Keys(values)) {
		rows = append(rows, []string{title, id, describe(values[id])})
		title = ""
	}
	return rows
}

func newFilterCommand() *cobra.Command {
	var flags worldFlags
	var anyOf bool
	var without []string
	cmd := &cobra.Command{
		Use:   "filter ID...",
		Short: "List the provinces that have all of some buildings, modifiers and trade goods",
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
			wanted, wantedErr := report.FindHoldings(g.Set(), args)
			unwanted, unwantedErr := report.FindHoldings(g.Set(), without)
			if err := errors.Join(wantedErr, unwantedErr); err != nil {
				return err
			}
			filter := report.Filter{All: wanted, None: unwanted}
			if anyOf {
				filter = report.Filter{Any: wanted, None: unwanted}
			}
			if err := g.playAll(); err != nil {
				return err
			}
			ids := report.ProvinceIDs(g.World, filter.Provinces(g.World))
			return answer(cmd, ids, func(out *page) {
				for _, id := range ids {
					out.line(id)
				}
			})
		},
	}
	flags.addTo(cmd, 0)
	cmd.Flags().BoolVar(&anyOf, "any", false, "one of the IDs is enough")
	cmd.Flags().StringArrayVar(&without, "not", nil, "leave out the provinces that have this `ID`; repeat it for more")
	return cmd
}
