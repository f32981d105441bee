package sim_test

import (
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

func allowThreads(t *testing.T, n int) {
	before := runtime.GOMAXPROCS(n)
	t.Cleanup(func() { runtime.GOMAXPROCS(before) })
}

func crewMembers() int {
	stacks := make([]byte, 1<<20)
	return strings.Count(string(stacks[:runtime.Stack(stacks, true)]), "crew.New.func")
}

func TestWorkersChangeNothingInRandomGames(t *testing.T) {
	allowThreads(t, 4)
	for seed := range 12 {
		c := newChaos(seed)
		var alone, shared []sim.Change
		one := startWith(t, load(t, c.game()), sim.Options{OnChange: func(c sim.Change) { alone = append(alone, c) }})
		many := startWith(t, one.Set(), sim.Options{OnChange: func(c sim.Change) { shared = append(shared, c) }})
		many.ShareEverything(2 + seed%3)
		for i := range 100 {
			step := c.step()
			step(one)
			step(many)
			require.Equal(t, one.Checksum(), many.Checksum(), "seed %d, step %d", seed, i)
			require.Equal(t, one.WorkDone(), many.WorkDone(), "seed %d, step %d", seed, i)
		}
		require.Equal(t, alone, shared)
		many.Close()
	}
}

func TestWorkersPlayTheBaseGameAndEndOnClose(t *testing.T) {
	allowThreads(t, 3)
	set := load(t, mods.Base())
	many := startWith(t, set, sim.Options{Seed: 4, Workers: 64})
	one := startWith(t, set, sim.Options{Seed: 4})
	assert.Equal(t, one.days(defs.DaysPerYear).Checksum(), many.days(defs.DaysPerYear).Checksum())
	assert.Equal(t, 2, crewMembers(), "the caller is the third")
	many.Close()
	many.Close()
	assert.Eventually(t, func() bool { return crewMembers() == 0 }, 10*time.Second, time.Millisecond)
	assert.Equal(t, one.eval("sum(p in provinces, p.tax)"), many.eval("sum(p in provinces, p.tax)"))
}

func TestWorkersChangeNothingThatTheAIDoesOrUses(t *testing.T) {
	allowThreads(t, 3)
	all, err := mods.Expansion("all")
	require.NoError(t, err)
	// Some days have more turns than are planned together.
	set, _, err := mods.Load(mods.Base(), append(all, testgames.Mod("size", "[generate]\nprovinces = 1500\ncountries = 400"))...)
	require.NoError(t, err)
	one, many := startWith(t, set, sim.Options{Seed: 2}), startWith(t, set, sim.Options{Seed: 2})
	many.ShareEverything(3)
	defer many.Close()
	for day := range 200 {
		require.Equal(t, one.days(1).WorkDone(), many.days(1).WorkDone(), "day %d", day)
	}
	assert.Equal(t, one.Checksum(), many.Checksum())
}

func TestASmallWorldStartsNoThread(t *testing.T) {
	allowThreads(t, 2)
	startWith(t, load(t, testgames.Game("iron")), sim.Options{Workers: 2}).days(40)
	assert.Zero(t, crewMembers())
}

// The runtime allocates when it first needs another thread or a waiting room, so
// the test is of the quietest year.
func TestWorkersAllocateNothing(t *testing.T) {
	allowThreads(t, 2)
	g := startWith(t, load(t, mods.Base()), sim.Options{Workers: 2})
	var before, after runtime.MemStats
	for range 8 {
		runtime.ReadMemStats(&before)
		for range defs.DaysPerYear {
			if err := g.Tick(); err != nil {
				t.Fatal(err)
			}
		}
		if runtime.ReadMemStats(&after); after.Mallocs == before.Mallocs {
			return
		}
	}
	t.Errorf("every year allocated, the last %d times", after.Mallocs-before.Mallocs)
}
