package sim_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/sim"
)

func TestRoutesAreAsCheapAsRelaxationFinds(t *testing.T) {
	const size, sea = 30, 3
	found, missing := 0, 0
	for seed := range 20 {
		c := newChaos(seed)
		var text strings.Builder
		text.WriteString("terrain = { a = {}, b = {}, sea = { sea = true } }\n")
		for p := range size {
			fmt.Fprintf(&text, "province.p%d = { terrain = %q, neighbors = [\"p%d\", \"p%d\"] }\n",
				p, c.pick("a", "b", "sea"), (p+1)%size, (p+2+c.IntN(9))%size)
		}
		g := startWith(t, load(t, testgames.Mod("map", text.String())), sim.Options{})
		costs := []fixed.Num{0, fixed.One, fixed.Num(c.IntN(4)) * fixed.One / 2, 5 * fixed.One}
		opts := sim.RouteOptions{Costs: map[defs.TerrainID]fixed.Num{2: costs[2], sea: costs[sea]}, LandOnly: seed%2 == 0}
		open := func(p sim.ProvinceID) bool { return !opts.LandOnly || g.Province(p).Terrain != sea }
		router, err := g.NewRouter(opts)
		require.NoError(t, err)
		for from := sim.ProvinceID(1); from <= size; from++ {
			best := map[sim.ProvinceID]fixed.Num{}
			if open(from) {
				best[from] = 0
			}
			for range size {
				for p, cost := range best {
					for _, n := range g.Province(p).Neighbors {
						if known, ok := best[n]; open(n) && (!ok || cost+costs[g.Province(n).Terrain] < known) {
							best[n] = cost + costs[g.Province(n).Terrain]
						}
					}
				}
			}
			for to := sim.ProvinceID(0); to <= size+1; to++ {
				route, cost := router.Route(from, to)
				want, ok := best[to]
				if !ok {
					missing++
					require.Nil(t, route)
					continue
				}
				found++
				require.Equal(t, want, cost)
				require.Equal(t, [2]sim.ProvinceID{from, to}, [2]sim.ProvinceID{route[0], route[len(route)-1]})
				for i, p := range route[1:] {
					require.Contains(t, g.Province(route[i]).Neighbors, p)
					cost -= costs[g.Province(p).Terrain]
				}
				require.Zero(t, cost)
			}
		}
		require.Zero(t, testing.AllocsPerRun(1, func() {
			for p := range sim.ProvinceID(size) {
				router.Route(p, size-p)
			}
		}))
	}
	require.Greater(t, min(found, missing), 2000)
}

func TestARouterRefusesBadCosts(t *testing.T) {
	g := start(t, "iron")
	_, err := g.NewRouter(sim.RouteOptions{Costs: map[defs.TerrainID]fixed.Num{2: -1}})
	require.ErrorContains(t, err, "iron:hills")
	_, err = g.NewRouter(sim.RouteOptions{Costs: map[defs.TerrainID]fixed.Num{3: 1}})
	require.ErrorContains(t, err, "no terrain")
}

// The search weighs each province once if a script does not read from, so all four cases are tried.
func TestEntitiesTakeTheQuickestRoute(t *testing.T) {
	const size = 16
	found, missing := 0, 0
	for seed := range 16 {
		c, daysByFrom, whenByFrom := newChaos(seed), seed%2, seed/2%2
		side := [...]string{"to", "from"}
		var text strings.Builder
		fmt.Fprintf(&text, `
			function.climb = { params = ["p: province"], value = "p.development" }
			entity.scout.move = { days = "to.development * climb(%s)", when = "(to.development + %s.development) %% 3 > 0" }
		`, side[daysByFrom], side[whenByFrom])
		var height [size + 1]int
		for p := range size {
			height[p+1] = 1 + c.IntN(8)
			fmt.Fprintf(&text, "province.p%02d = { development = %d, neighbors = ['p%02d', 'p%02d'] }\nscout.s%02[1]d.location = 'p%02[1]d'\n",
				p, height[p+1], (p+1)%size, (p+2+c.IntN(9))%size)
		}
		g := startWith(t, load(t, testgames.Mod("map", text.String())), sim.Options{})
		for from := range sim.ProvinceID(size) {
			best := map[sim.ProvinceID]int{from + 1: 0}
			for range size {
				for p, days := range best {
					for _, n := range g.Province(p).Neighbors {
						heights := [...]int{height[n], height[p]}
						then := days + height[n]*heights[daysByFrom]
						if known, ok := best[n]; (height[n]+heights[whenByFrom])%3 > 0 && (!ok || then < known) {
							best[n] = then
						}
					}
				}
			}
			for to := range sim.ProvinceID(size) {
				want, ok := best[to+1]
				if ok {
					found++
				} else {
					want, missing = -1, missing+1
				}
				g.expect(fmt.Sprintf(`scout("s%02d").travel_days(province("p%02d")) == %d`, from, to, want))
			}
		}
	}
	require.Greater(t, min(found, missing), 200)
}
