package sim_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/sim"
)

// The clock moves only when a variable is written, by a second for each.
func TestProfileChargesTheInnermostRule(t *testing.T) {
	var now time.Time
	set := load(t, testgames.Game("iron"), testgames.Mod("a", `
[var.n]
scope = "world"
[event.outer]
scope = "world"
on = "day"
do = """
n += 1
fire(inner)
"""
[event.inner]
scope = "world"
do = """
n += 1
n += 1
"""
[modifier.brief]
days = 2
on_expire = "world.n += 1"
`))
	g := startWith(t, set, sim.Options{
		Clock: func() time.Time { return now },
		Rules: []sim.Rule{{Name: "native", Run: func(*sim.World, *sim.Effects) { now = now.Add(time.Minute) }}},
		OnChange: func(c sim.Change) {
			if c.Kind == sim.VarChanged {
				now = now.Add(time.Second)
			}
		},
	})
	g.do(`province("p1").add_modifier(brief)`).days(2).do("fire(inner)").days(1)
	var slow []sim.Timing
	for _, timing := range g.Profile() {
		if timing.Time > 0 {
			slow = append(slow, timing)
		}
	}
	assert.Equal(t, []sim.Timing{
		{Phase: "expiry", Kind: defs.KindModifier, Rule: "a:brief", Runs: 1, Time: time.Second},
		{Phase: "events", Kind: defs.KindEvent, Rule: "a:outer", Runs: 6, Time: 3 * time.Second},
		{Phase: "events", Kind: defs.KindEvent, Rule: "a:inner", Runs: 3, Time: 6 * time.Second},
		{Phase: "go_rules", Rule: "native", Runs: 3, Time: 3 * time.Minute},
	}, slow)
}

func TestProfilingChangesNoResult(t *testing.T) {
	for seed := range 8 {
		c := newChaos(seed)
		plain := startWith(t, load(t, c.game()), sim.Options{})
		timed := startWith(t, plain.Set(), sim.Options{Clock: time.Now})
		for range 100 {
			step := c.step()
			step(plain)
			step(timed)
		}
		require.Equal(t, plain.Checksum(), timed.Checksum())
		require.Empty(t, plain.Profile())
		require.NotEmpty(t, timed.Profile())
	}
}
