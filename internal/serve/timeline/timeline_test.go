package timeline

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

func (g *game) verify(tick int64) {
	require.NoError(g.t, g.Read(context.Background(), tick, g.matches(tick)))
}

// verifyAll reads every tick that is kept, and the two beside them.
func (g *game) verifyAll() {
	first, last := g.Range()
	require.Equal(g.t, g.world.Ticks(), last)
	for tick := first; tick <= last; tick++ {
		g.verify(tick)
	}
	for _, tick := range []int64{first - 1, last + 1} {
		require.ErrorIs(g.t, g.Read(context.Background(), tick, nil), ErrOutOfRange)
	}
}

func TestEveryTickReadsAsItWasPlayed(t *testing.T) {
	sets := editions(t)
	thinned, forgot := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		g := newGame(t, sets[0], rapid.SampledFrom([]int64{8 << 10, 24 << 10, ample}).Draw(t, "budget"))
		defer g.Close()
		g.interval = rapid.Int64Range(2, 12).Draw(t, "interval")
		g.dueTick = g.interval
		tidy := func(t *rapid.T) {
			before, first := g.snapshots(), g.history.Load().first.Load()
			g.tidy()
			require.LessOrEqual(t, g.Bytes(), g.budget)
			after := g.snapshots()
			if g.history.Load().first.Load() > first {
				forgot++
			} else if slices.ContainsFunc(before, func(tick int64) bool { return !slices.Contains(after, tick) }) {
				thinned++
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"play": func(t *rapid.T) {
				prompt := rapid.Bool().Draw(t, "the keeper is prompt")
				for range rapid.IntRange(1, 40).Draw(t, "ticks") {
					if require.NoError(t, g.tick()); prompt {
						tidy(t)
					}
				}
			},
			"command": func(t *rapid.T) {
				for range rapid.IntRange(1, 8).Draw(t, "commands") {
					g.command()
				}
			},
			"reload or load": func(t *rapid.T) {
				g.reload(sets[rapid.IntRange(0, len(sets)-1).Draw(t, "edition")])
				if g.dice.IntN(10) == 0 {
					g.Start(g.world)
				}
			},
			"read":             func(t *rapid.T) { g.verify(rapid.Int64Range(g.Range()).Draw(t, "tick")) },
			"read the present": func(*rapid.T) { g.verify(g.world.Ticks()) },
			"tidy":             tidy,
		})
		g.verifyAll()
	})
	assert.Positive(t, thinned, "no game was thinned")
	assert.Positive(t, forgot, "no game forgot a chapter")
}

func TestTheBaseGameReadsAsItWasPlayed(t *testing.T) {
	set, _, err := mods.Load(mods.Base())
	require.NoError(t, err)
	g := newGame(t, set, ample)
	g.play(100)
	for _, tick := range []int64{100, 0, 59, 61, 30, 29} {
		g.verify(tick)
	}
}

func TestThinningKeepsTheBudgetAndEveryTick(t *testing.T) {
	const ticks = 3000
	g := newGame(t, rules(t, ""), 16<<10)
	for range ticks {
		g.play(1)
		require.LessOrEqual(t, g.Bytes(), g.budget)
	}
	assert.Greater(t, g.Bytes(), g.budget*3/4, "the budget is put to use")
	kept := g.snapshots()
	assert.Equal(t, []int64{ticks - interval, ticks}, kept[len(kept)-2:])
	old, _ := slices.BinarySearch(kept, ticks/2)
	assert.Less(t, 3*old, len(kept), "the older half has few of %v", kept)
	assert.Positive(t, old, "the older half has none of %v", kept)
	for tick := int64(0); tick < ticks; tick += 271 {
		g.verify(tick)
	}
}

func TestTheNumberOfSnapshotsIsLimited(t *testing.T) {
	g := newGame(t, rules(t, ""), ample)
	g.interval = 1
	g.play(interval + maxSnapshots + 10)
	assert.Len(t, g.snapshots(), maxSnapshots)
}

func TestForgetting(t *testing.T) {
	set := rules(t, "")
	t.Run("by commands", func(t *testing.T) {
		g := newGame(t, set, 64<<10)
		for range 200 {
			require.NoError(t, g.apply(stir))
			g.play(1)
			require.LessOrEqual(t, g.Bytes(), g.budget)
		}
		first, _ := g.Range()
		assert.True(t, 0 < first && first < 180, "the first tick is %d", first)
		g.verifyAll()
	})
	t.Run("by commands in a pause", func(t *testing.T) {
		g := newGame(t, set, 64<<10)
		g.play(3)
		for range 500 {
			require.NoError(t, g.apply(stir))
		}
		g.tidy()
		assert.LessOrEqual(t, g.Bytes(), g.budget/2)
		g.verify(0)
		g.verifyAll()
	})
	t.Run("by reloads", func(t *testing.T) {
		g := newGame(t, set, ample)
		for range maxChapters + 4 {
			g.play(1)
			g.reload(set)
		}
		g.tidy()
		require.EqualError(t, g.Read(t.Context(), 4, nil), "tick 4 is out of range: the timeline has ticks 5 to 68")
		g.verifyAll()
	})
	t.Run("never the newest chapter", func(t *testing.T) {
		g := newGame(t, set, 0)
		g.play(40)
		g.verify(0)
		g.verifyAll()
	})
}

func TestAReloadLeavesThePastItsRules(t *testing.T) {
	sets := editions(t)
	g := newGame(t, sets[0], ample)
	g.play(5)
	g.reload(sets[1])
	for tick, set := range map[int64]int{4: 0, 5: 1} {
		require.NoError(t, g.Read(t.Context(), tick, func(w *sim.World) error {
			assert.Same(t, sets[set], w.Set())
			return nil
		}))
	}
}

func TestAHaltedGameCanBeRead(t *testing.T) {
	const runaway = "[action.blow]\ndo = \"fire(echo)\"\n[action.fuse]\ndo = \"fire(echo, 4)\"\n[event.echo]\ndo = \"fire(echo)\""
	for _, action := range []string{"blow", "fuse"} {
		t.Run(action, func(t *testing.T) {
			g := newGame(t, rules(t, runaway), ample)
			g.interval = 2
			g.play(2)
			err := g.apply(sim.Order{Type: "act", Country: "red", Province: "p1", Action: action})
			for i := 0; i < 10 && err == nil; i++ {
				err = g.tick()
			}
			require.ErrorContains(t, err, "lively:echo")
			require.Equal(t, err, g.tick())
			require.Equal(t, err, g.apply(stir))
			g.tidy()
			g.verify(g.world.Ticks())
			g.verifyAll()
		})
	}
}

func TestSnapshotsWaitForTheKeeperAndForARest(t *testing.T) {
	g := newGame(t, rules(t, ""), ample)
	for range 3 * interval {
		require.NoError(t, g.tick())
	}
	g.tidy()
	require.Equal(t, []int64{interval}, g.snapshots())

	// Each look at the clock takes a second, and so does a copy.
	var clock time.Time
	g.interval, g.now = 1, func() time.Time { clock = clock.Add(time.Second); return clock }
	g.play(1 + 2*restFactor)
	assert.Equal(t, []int64{interval, 91, 91 + restFactor, 91 + 2*restFactor}, g.snapshots())
}
