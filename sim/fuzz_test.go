package sim_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/sim"
)

// FuzzScript takes any text through the parser, the checker, the compiler and a run.
func FuzzScript(f *testing.F) {
	for _, seed := range []string{
		`count(p in provinces, p.has(plague) and not p.owner == none) * -2.5 % 3`,
		`if(any(n in province("p2").neighbors, n.tax > 1), min(year, 2, 3), clamp(abs(day), 0, floor(1)))`,
		"let p = province('p1') # note\nfor n in p.neighbors { if chance(0.5) { n.fire(rumor, random(1, 9)) } else { n.owner.gold *= 2 } }",
		`let m = if(true, plague, plague:immune); province("p3").add_modifier(m, 4); world.conquests -= 1`,
		`province("p1").set_owner(if(day > 1, none, country("blue"))); province("p1").has_tag("x")`,
	} {
		f.Add(seed)
	}
	set := start(f, "plague").Set()
	f.Fuzz(func(t *testing.T, source string) {
		g := startWith(t, set, sim.Options{})
		_, evalErr := g.Eval(source, sim.ScriptOptions{MaxSteps: 10_000})
		for _, err := range []error{evalErr, g.Expect(source, sim.ScriptOptions{MaxSteps: 10_000}), g.Exec(source, sim.ScriptOptions{})} {
			if fault := (*sim.ScriptError)(nil); errors.As(err, &fault) {
				require.True(t, 0 <= fault.Start && fault.Start <= fault.End && fault.End <= len(source), fault)
			}
		}
		again, _ := g.restored(set)
		require.Equal(t, g.Checksum(), again.Checksum())
	})
}
