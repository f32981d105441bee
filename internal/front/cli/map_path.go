package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/sim"
)

// routeResult is what map path prints as JSON.
type routeResult struct {
	Provinces []string  `json:"provinces"`
	Cost      fixed.Num `json:"cost"`
}

func newMapPathCommand() *cobra.Command {
	var flags worldFlags
	var opts sim.RouteOptions
	var costs, avoid []string
	cmd := &cobra.Command{
		Use:     "path FROM TO",
		Short:   "List a route through the fewest provinces, or the cheapest",
		Example: "  cadastre map path 1745 5000 --cost mountains=4 --cost ocean=0.5\n  cadastre map path 1745 5000 --avoid desert,marsh",
		Args:    takes("a province to start from", "one to reach"),
		RunE: func(cmd *cobra.Command, args []string) error {
			g, err := flags.open(cmd)
			if err != nil {
				return err
			}
			defer g.Close()
			if opts.Costs, err = terrainCosts(g.Set(), costs); err != nil {
				return err
			}
			if opts.Avoid, err = terrainsNamed(g.Set(), avoid); err != nil {
				return err
			}
			result, err := findRoute(g, args[0], args[1], opts)
			if err != nil {
				return err
			}
			return answer(cmd, result, func(out *page) {
				for _, id := range result.Provinces {
					out.line(id)
				}
			})
		},
	}
	flags.addTo(cmd, 0)
	cmd.Flags().BoolVar(&opts.LandOnly, "land", false, "keep out of the sea")
	cmd.Flags().StringArrayVar(&costs, "cost", nil, "the cost of entering a terrain, as `TERRAIN=NUMBER`, in place of 1; repeat it for more")
	cmd.Flags().StringSliceVar(&avoid, "avoid", nil, "keep out of a `TERRAIN`; repeat it, or use commas, for more")
	return cmd
}

func terrainsNamed(set *defs.Set, written []string) ([]defs.TerrainID, error) {
	var terrains []defs.TerrainID
	names := dialect.NamesOf(set)
	for _, name := range written {
		terrain, err := names.Resolve("", strings.TrimSpace(name), defs.KindTerrain)
		if err != nil {
			return nil, err
		}
		terrains = append(terrains, defs.TerrainID(terrain.Number))
	}
	return terrains, nil
}

func terrainCosts(set *defs.Set, written []string) (map[defs.TerrainID]fixed.Num, error) {
	costs, names := map[defs.TerrainID]fixed.Num{}, dialect.NamesOf(set)
	for _, text := range written {
		name, number, _ := strings.Cut(text, "=")
		cost, err := fixed.Parse(number)
		if err != nil || cost < 0 {
			return nil, usagef("--cost takes a terrain and a number from 0, as in hills=2.5, not %q", text)
		}
		terrain, err := names.Resolve("", name, defs.KindTerrain)
		if err != nil {
			return nil, err
		}
		costs[defs.TerrainID(terrain.Number)] = cost
	}
	return costs, nil
}

// findRoute plays no day first, since a map never changes.
func findRoute(g *game, fromID, toID string, opts sim.RouteOptions) (routeResult, error) {
	from, fromErr := g.FindProvince(fromID)
	to, toErr := g.FindProvince(toID)
	router, routerErr := g.NewRouter(opts)
	if err := errors.Join(fromErr, toErr, routerErr); err != nil {
		return routeResult{}, err
	}
	route, cost := router.Route(from, to)
	if route != nil {
		return routeResult{report.ProvinceIDs(g.World, route), cost}, nil
	}
	way := "route"
	if opts.LandOnly {
		way = "route by land"
	}
	why := cmp.Or(closedEnd(g, from, opts), closedEnd(g, to, opts))
	if why == "" && len(opts.Avoid) > 0 {
		why = " that keeps out of the terrains to avoid"
	}
	return routeResult{}, fmt.Errorf("there is no %s from %q to %q%s", way, fromID, toID, why)
}

// closedEnd says why no route starts or ends in a province, or returns "".
func closedEnd(g *game, p sim.ProvinceID, opts sim.RouteOptions) string {
	province := g.Province(p)
	switch terrain := g.Set().Terrains.Get(province.Terrain); {
	case terrain.Impassable:
		return fmt.Sprintf(": %q is impassable (%s)", province.ID, terrain.ID)
	case slices.Contains(opts.Avoid, province.Terrain):
		return fmt.Sprintf(": %q is %s, which is to be avoided", province.ID, terrain.ID)
	}
	return ""
}
