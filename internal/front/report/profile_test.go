package report_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

// The clock moves only when a variable is written, by a second for each.
func TestProfileHasTheSlowestFirst(t *testing.T) {
	const counter = "[var.n]\nscope = 'world'\n"
	daily := func(name, script string) string {
		return "[event." + name + "]\nscope = 'world'\non = 'day'\ndo = '''" + script + "'''\n"
	}
	set, _, err := mods.Load(testgames.Game("iron"),
		testgames.Mod("a", counter+daily("once", "n += 1")),
		testgames.Mod("b", counter+daily("twice", "n += 1\nn += 1")+daily("thrice", "n += 1\nn += 1\nn += 1")))
	require.NoError(t, err)
	var now time.Time
	w, err := sim.New(set, sim.Options{
		Clock: func() time.Time { return now },
		OnChange: func(c sim.Change) {
			if c.Kind == sim.VarChanged {
				now = now.Add(time.Second)
			}
		},
	})
	require.NoError(t, err)
	defer w.Close()
	require.NoError(t, w.Tick())

	rule := func(id string, seconds float64) report.RuleSpent {
		return report.RuleSpent{
			Spent: report.Spent{ID: id, Seconds: seconds}, Kind: defs.KindEvent, Runs: 2,
			Phases: []report.Spent{{ID: "events", Seconds: seconds}},
		}
	}
	got := report.ProfileOf(w)
	assert.InDelta(t, 6, got.Seconds, 0)
	assert.Equal(t, []report.Spent{{ID: "b", Seconds: 5}, {ID: "a", Seconds: 1}}, got.Mods[:2])
	assert.Equal(t, []report.RuleSpent{rule("b:thrice", 3), rule("b:twice", 2), rule("a:once", 1)}, got.Rules[:3])
}
