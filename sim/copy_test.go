package sim_test

import (
	"bytes"
	"fmt"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/rs/zerolog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

func (g game) copyFrom(from game) game {
	g.t.Helper()
	require.Nil(g.t, g.SharesWith(from.World))
	require.NoError(g.t, g.CopyFrom(from.World))
	require.Nil(g.t, g.SharesWith(from.World))
	return g
}

// The copy plays on as the original, and the old original as a stray, so each is copied
// into after pools have grown on either side. A world that is never copied is the judge.
func TestACopyPlaysAsTheOriginal(t *testing.T) {
	used, grown, dormant := map[string]int{}, 0, 0
	for seed := range 8 {
		c := newChaos(seed)
		base := c.game()
		judge := startWith(t, load(t, base, c.extra()), sim.Options{Seed: uint64(seed)})
		if seed%3 > 0 {
			judge, _ = judge.days(60).restored(load(t, base))
		}
		live, _ := judge.restored(judge.Set())
		options := sim.Options{Seed: 99}
		if seed%4 == 1 {
			options.Clock = time.Now // which has rules of its own
		}
		stray := startWith(t, judge.Set(), options)
		if seed%4 == 2 {
			stray.ShareEverything(2)
		}
		for i := range 150 {
			if c.IntN(6) == 0 {
				live, stray = stray.copyFrom(live), live
				require.Equal(t, stray.Pools(), live.Pools())
				require.Equal(t, judge.Dormant(), live.Dormant())
				dormant += len(live.Dormant())
				for _, pool := range live.Pools() {
					used[pool.Name] += pool.Used
					grown += pool.Grown
				}
			}
			step := c.step()
			step(judge)
			step(live)
			c.step()(stray)
			require.Equal(t, judge.Checksum(), live.Checksum(), "seed %d, step %d", seed, i)
		}
		require.Equal(t, exported(t, judge.World), exported(t, live.World))
	}
	for _, name := range []string{"payments", "modifiers", "delayed_events", "choices", "rolls", "chaos:tech", "chaos:roads", "chaos:allied"} {
		assert.Greater(t, used[name], 15, "too few copies had %s", name)
	}
	assert.Greater(t, grown, 100)
	assert.Greater(t, dormant, 100)
}

func TestACopyKeepsItsOwnOptionsAndViews(t *testing.T) {
	set := load(t, testgames.Mod("m", `
		game.capacity = { buildings = 1, margin = 1 }
		building.a = {}
		building.b = {}
		country.red = { ai = false }
		province.home = { owner = "red" }
		province.away = { owner = "red" }`))
	var heard, ran [2]int
	var logs [2]bytes.Buffer
	var worlds [2]game
	for i := range worlds {
		worlds[i] = startWith(t, set, sim.Options{
			Seed: uint64(i), Logger: zerolog.New(&logs[i]), OnChange: func(sim.Change) { heard[i]++ },
			Rules: []sim.Rule{{Name: "count", Run: func(*sim.World, *sim.Effects) { ran[i]++ }}},
		})
	}
	view, a := worlds[1].Buildings(), defs.BuildingID(1)
	worlds[0].do(`province("home").add_building(a)`)
	heard = [2]int{}
	worlds[1].copyFrom(worlds[0])
	assert.Equal(t, [2]int{}, heard)
	assert.Equal(t, 1, view.Count(a))
	assert.Zero(t, worlds[1].Seed())

	worlds[1].do(`province("away").add_building(a)`).days(1)
	assert.Equal(t, [2]int{0, 2}, heard)
	assert.Equal(t, [2]int{0, 1}, ran)
	assert.Equal(t, 2, view.Count(a))
	assert.Equal(t, 1, worlds[0].Buildings().Count(a))
	assert.Empty(t, logs[0].String())
	assert.Contains(t, logs[1].String(), "80% full")
}

func TestWhatACopyRefuses(t *testing.T) {
	text := testgames.Mod("m", "country.red = {}\nprovince.home = {}\nevent.loop = { scope = 'world', do = 'fire(loop)' }")
	g := startWith(t, load(t, text), sim.Options{})
	require.ErrorContains(t, g.CopyFrom(nil), "nil")
	require.ErrorContains(t, g.CopyFrom(startWith(t, load(t, text), sim.Options{}).World), "the same *defs.Set")
	require.NoError(t, g.CopyFrom(g.World))

	var faults []error
	startWith(t, g.Set(), sim.Options{Rules: []sim.Rule{{Name: "r", Run: func(w *sim.World, _ *sim.Effects) {
		faults = append(faults, w.CopyFrom(g.World), g.CopyFrom(w))
	}}}}).days(1)
	assert.Equal(t, []error{sim.ErrBusy, sim.ErrBusy}, faults)

	halted, other := startWith(t, g.Set(), sim.Options{}), startWith(t, g.Set(), sim.Options{})
	require.Error(t, halted.Exec("fire(loop)", sim.ScriptOptions{}))
	assert.Equal(t, halted.Halted(), other.copyFrom(halted).Tick())
	require.NoError(t, halted.copyFrom(g).Tick())

	g.Close()
	require.ErrorIs(t, g.CopyFrom(halted.World), sim.ErrClosed)
	require.NoError(t, halted.CopyFrom(g.World))
}

func embedded(t testing.TB, expansions ...string) game {
	t.Helper()
	more, err := mods.Expansion(expansions...)
	require.NoError(t, err)
	return startWith(t, load(t, mods.Base(), more...), sim.Options{Seed: 1}).days(40)
}

func bytesAllocated(do func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	do()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestACopyOfTheEmbeddedGameAllocatesLittle(t *testing.T) {
	for _, expansions := range [][]string{nil, {"all"}} {
		g := embedded(t, expansions...)
		var trial game
		saved := g.Snapshot()
		restoring := bytesAllocated(func() {
			w, _, err := sim.Restore(g.Set(), saved, sim.Options{})
			require.NoError(t, err)
			trial = game{w, t}
		})
		twin, _, err := sim.Restore(g.Set(), saved, sim.Options{})
		require.NoError(t, err)
		require.Nil(t, trial.SharesWith(twin), "a copy would write to the snapshot")
		for round := range 3 {
			copying := bytesAllocated(func() { require.NoError(t, trial.CopyFrom(g.World)) })
			t.Log(expansions, round, copying, restoring)
			assert.Less(t, copying, restoring/10, "%v, round %d", expansions, round)
			require.Equal(t, g.days(12).Checksum(), trial.days(12).Checksum())
			trial.days(3)
		}

		var group sync.WaitGroup
		for _, w := range []*sim.World{trial.World, twin} {
			group.Go(func() { assert.NoError(t, w.CopyFrom(g.World)) })
		}
		group.Wait()
		assert.Equal(t, g.Checksum(), twin.Checksum())
		assert.Equal(t, g.Checksum(), trial.Checksum())
	}
}

func BenchmarkWhatIf(b *testing.B) {
	for _, expansions := range [][]string{nil, {"all"}} {
		g := embedded(b, expansions...)
		b.Run(fmt.Sprint("with=", expansions, "/CopyFrom"), func(b *testing.B) {
			trial, _ := g.restored(g.Set())
			b.ReportAllocs()
			for b.Loop() {
				require.NoError(b, trial.CopyFrom(g.World))
			}
		})
		b.Run(fmt.Sprint("with=", expansions, "/Snapshot+Restore"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _, err := sim.Restore(g.Set(), g.Snapshot(), sim.Options{})
				require.NoError(b, err)
			}
		})
	}
}

func TestACopyHasEntitiesRoutesAndFoundedCountries(t *testing.T) {
	allowThreads(t, 2)
	set := load(t, swarm(cramped))
	for seed := range uint64(4) {
		judge, live := startWith(t, set, sim.Options{Seed: seed}), startWith(t, set, sim.Options{Seed: seed})
		stray := startWith(t, set, sim.Options{Seed: 9}).days(int(seed) * 70)
		stray.ShareEverything(2)
		for day := range uint64(200) {
			if day%50 == 49 {
				stray = startWith(t, set, sim.Options{}) // whose pools have never grown
			}
			if (day+seed)%7 == 0 {
				live, stray = stray.copyFrom(live), live
			}
			stray.days(2)
			require.Equal(t, judge.days(1).Checksum(), live.days(1).Checksum(), "seed %d, day %d", seed, day)
		}
		require.Equal(t, exported(t, judge.World), exported(t, live.World))
		require.Equal(t, judge.Pools(), live.Pools())
		require.Positive(t, live.pool("countries").Grown)
	}
}

func TestACopyWaitsForAQueryAndOutlivesAPanic(t *testing.T) {
	set := load(t, testgames.Mod("m", `
		country.red = { ai = false }
		province.home = { owner = "red" }
		action.visit = { scope = "country", params = ["target in provinces"] }`))
	visit := sim.Order{Type: "act", Country: "red", Action: "visit"}
	g, panicking, faults := startWith(t, set, sim.Options{}), true, []error{}
	trial := startWith(t, set, sim.Options{
		OnChange: func(sim.Change) {
			if panicking {
				panic("a broken hook")
			}
		},
		Rules: []sim.Rule{{Name: "r", Run: func(_ *sim.World, do *sim.Effects) {
			faults = append(faults, do.Apply(sim.Control{Country: 1}))
		}}},
	})
	for range g.Candidates(visit, 0) {
		faults = append(faults, g.CopyFrom(trial.World), trial.CopyFrom(g.World))
	}
	require.Panics(t, func() { _ = trial.Exec(`province("home").development += 1`, sim.ScriptOptions{}) })
	panicking = false
	trial.copyFrom(g).days(1)
	assert.Equal(t, []error{sim.ErrBusy, sim.ErrBusy, nil}, faults)
}
