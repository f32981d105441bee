package sim_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/sim"
)

// ways returns an expression for how often a route from s arrives at this, a holder of a
// scope. It reads only the vars themselves, owners and borders: no inverse, and no total.
func ways(source, on, scope string) string {
	target := source
	if slices.Contains([]string{"owner", "patron", "spies", "capital_of", "claimants"}, on) {
		target = "country"
	} else if slices.Contains([]string{"provinces", "capital", "claims", "clients", "watched"}, on) {
		target = "province"
	}
	leads := map[string]string{
		"self": "t == s", "neighbors": "any(n in s.neighbors, n == t)", "provinces": "t.owner == s",
		"twinned": "t.twin == s", "capital_of": "t.capital == s", "vassals": "t.liege == s", "clients": "t.patron == s",
		"roads": "t.roads[s] != 0", "spies": "s.spies[t]", "allied": "t.allied[s]", "claims": "s.claims[t] != 0",
		"claimants": "t.claims[s] != 0", "watched": "t.spies[s]",
	}[on]
	if leads == "" {
		leads = "t == s." + on
	} else if on == "neighbors" && source == "country" {
		leads = "t != s and any(p in s.provinces, any(n in p.neighbors, n.owner == t))"
	}
	passes := map[string]string{target: "t == this", "world": "true"}[scope]
	if passes == "" {
		passes = map[string]string{"province": "t == owner", "country": "t.owner == this"}[scope]
	}
	return fmt.Sprintf("count(t in %s, %s and %s)", everyHolder[target], passes, leads)
}

var everyHolder = map[string]string{"province": "world.provinces", "country": "world.countries"}

// Explain and Stat share the compiled routes, so this holds them against scripts that say
// what each route means.
func TestBonusesReachWhatTheirRoutesSay(t *testing.T) {
	var stats, modifiers strings.Builder
	var checks, names []string
	for _, source := range []string{"province", "country"} {
		fmt.Fprintf(&modifiers, "[modifier.from_%s]\nscope = %[1]q\nmax_stacks = 3\ndays = 30\nbonuses = [\n", source)
		for _, on := range reaches[source] {
			for _, scope := range []string{"province", "country", "world"} {
				name := source + "_" + on + "_" + scope
				fmt.Fprintf(&stats, "[stat.%s]\nscope = %q\nbase = '-101 * sum(s in %s where s.has(from_%s), s.level(from_%[4]s) * %s)'\n",
					name, scope, everyHolder[source], source, ways(source, on, scope))
				fmt.Fprintf(&modifiers, "{ stat = %q, on = %q, add = 1 }, { stat = %[1]q, on = %[2]q, add = 100, where = 'year > 0' },\n", name, on)
				if names = append(names, name); scope == "world" {
					checks = append(checks, name+" == 0")
				} else {
					checks = append(checks, fmt.Sprintf("all(h in %s, h.%s == 0)", everyHolder[scope], name))
				}
			}
		}
		modifiers.WriteString("]\n")
	}
	probes, reached := testgames.Mod("probes", stats.String()+modifiers.String()), map[string]bool{}
	for seed := range 4 {
		c := newChaos(seed)
		g := startWith(t, load(t, c.game(), probes), sim.Options{Seed: uint64(seed)})
		for round := range 20 {
			for range 20 {
				c.step()(g)
			}
			g.do(`for p in provinces { if chance(0.3) { p.add_modifier(from_province) } }; for c in countries { if chance(0.4) { c.add_modifier(from_country) } }`)
			for range 10 {
				g.do(c.link(`province("` + c.province() + `").`))
			}
			require.NoError(t, g.Expect(strings.Join(checks, " and "), sim.ScriptOptions{}), "seed %d, round %d", seed, round)
			for _, name := range names {
				id, _ := g.Set().Stats.Lookup("probes:" + name)
				for n := 1; n <= chaosProvinces && !reached[name]; n++ {
					reached[name] = g.Explain(sim.Holder{Province: sim.ProvinceID(n), Country: sim.CountryID(n)}, id).Base != 0
				}
			}
		}
	}
	for _, name := range names {
		require.True(t, reached[name], "%s never arrived", name)
	}
}
