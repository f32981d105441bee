package sim_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/sim"
)

func TestAnExpressionFollowsItsWorldAndAllocatesNothing(t *testing.T) {
	g := start(t, "crown", "var.unused = {}\nvar.unkeyed = { key = 'country' }\nmodifier.idle = { bonuses = [{ stat = 'tax', add = 2 }] }\nbuilding.hut = {}")
	compiled := map[string]*sim.Expression{}
	for _, text := range []string{
		"tax * 2", "owner", "faith", "unused", "unkeyed[owner]", "has(idle)", "has(hut)", "owner.has(republic)", "owner.cannon", "count(countries)",
		"sum(n in neighbors, n.development)", `owner == country("blue")`, "sum(p in world.provinces, p.unused)",
	} {
		x, err := g.Compile(defs.ScopeProvince, text, sim.ScriptOptions{})
		require.NoError(t, err, text)
		compiled[text] = x
	}
	for _, change := range []string{
		"", `for p in provinces { p.unused = 3; p.unkeyed[p.owner] = 4; p.add_modifier(idle); p.add(hut) }`,
		`province("p1").set_owner(country("blue")); country("blue").add(republic); province("p2").spawn(country)`,
	} {
		if change != "" {
			g.do(change).days(40)
		}
		for text, x := range compiled {
			want, err := g.EvalEach(defs.ScopeProvince, text, sim.ScriptOptions{})
			require.NoError(t, err)
			for i := range want {
				var got sim.Datum
				assert.Zero(t, testing.AllocsPerRun(1, func() { got, err = x.Eval(sim.Holder{Province: sim.ProvinceID(i + 1)}) }), text)
				require.NoError(t, err)
				assert.Equal(t, want[i], g.Show(got), text)
			}
		}
	}
}

func TestAnExpressionsFaults(t *testing.T) {
	g := start(t, "march")
	for _, text := range []string{"powr", "", "location.armies", "random(1, 6)", "destroy()"} {
		_, err := g.Compile(defs.ScopeWorld+1, text, sim.ScriptOptions{})
		require.ErrorAs(t, err, new(*sim.ScriptError), text)
	}
	_, err := g.Compile(99, "1", sim.ScriptOptions{})
	require.ErrorContains(t, err, "there is no")

	long, err := g.Compile(defs.ScopeWorld, "sum(p in provinces, count(q in provinces where q != p))", sim.ScriptOptions{MaxSteps: 5})
	require.NoError(t, err)
	_, err = long.Eval(sim.Holder{})
	require.ErrorIs(t, err, sim.ErrSteps)

	power, err := g.Compile(defs.ScopeWorld+1, "power", sim.ScriptOptions{})
	require.NoError(t, err)
	army, err := g.FindEntity("army/second")
	require.NoError(t, err)
	got, err := power.Eval(sim.Holder{Entity: army})
	require.NoError(t, err)
	assert.Equal(t, "100", got.Number().String())
	g.do(`army("second").destroy()`)
	for _, h := range []sim.Holder{{Entity: army}, {Province: 1}, {}} {
		_, err = power.Eval(h)
		require.ErrorContains(t, err, "needs a march:army that exists")
	}
}

func TestAnExpressionOutlivesACopyIntoItsWorld(t *testing.T) {
	from := start(t, "march").do(`for i in range(100) { province("a").spawn(army).equipment[rifle] = 1 }`)
	trial := startWith(t, from.Set(), sim.Options{})
	x, err := trial.Compile(defs.ScopeWorld, "sum(a in armies, a.equipment[rifle])", sim.ScriptOptions{})
	require.NoError(t, err)
	for _, want := range []string{"150", "250"} {
		got, err := x.Eval(sim.Holder{})
		require.NoError(t, err)
		assert.Equal(t, want, got.Number().String())
		require.NoError(t, trial.CopyFrom(from.World))
	}
}
