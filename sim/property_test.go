package sim_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/sim"
)

// Explain shares nothing with the accumulated totals and links that Stat reads.
func TestIncrementalStatsEqualStatsFromScratch(t *testing.T) {
	bonuses := 0
	for seed := range 25 {
		c := newChaos(seed)
		g := startWith(t, load(t, c.game()), sim.Options{Seed: uint64(seed)})
		for step := range 150 {
			c.step()(g)
			for id, stat := range g.Set().Stats.All() {
				count := [...]int{defs.ScopeProvince: g.ProvinceCount(), defs.ScopeCountry: g.CountryCount(), defs.ScopeWorld: 1}[stat.Scope]
				for n := 1; n <= count; n++ {
					h := sim.Holder{Province: sim.ProvinceID(n), Country: sim.CountryID(n)}
					scratch := g.Explain(h, id)
					bonuses += len(scratch.Bonuses)
					if got := g.Stat(h, id); got != scratch.Value {
						t.Fatalf("seed %d, step %d: %s of %d is %s, but from scratch %+v", seed, step, stat.ID, n, got, scratch)
					}
				}
			}
		}
	}
	require.Greater(t, bonuses, 50_000, "the games are too quiet to prove much")
}

func TestARefusalChangesNothing(t *testing.T) {
	seen := map[sim.RefusalCode]bool{}
	for seed := range 10 {
		c := newChaos(seed)
		g := startWith(t, load(t, c.game()), sim.Options{})
		for range 200 {
			c.step()(g)
			order, before := c.order(), g.Checksum()
			predicted := g.Check(order)
			require.Equal(t, before, g.Checksum())
			require.Equal(t, predicted, g.Apply(order))
			if predicted != nil {
				var refusal *sim.Refusal
				require.ErrorAs(t, predicted, &refusal)
				require.Equal(t, before, g.Checksum(), refusal)
				seen[refusal.Code] = true
			}
		}
	}
	require.GreaterOrEqual(t, len(seen), 6, seen)
}

// A restored world rebuilds all that is derived, so this also checks the ledger's
// flows, the lists of works and which events are awake.
func TestARestoredWorldContinuesAsTheOriginal(t *testing.T) {
	pending := map[string]int{}
	for seed := range 25 {
		c := newChaos(seed)
		unbroken := startWith(t, load(t, c.game()), sim.Options{Seed: uint64(seed)})
		broken := startWith(t, unbroken.Set(), sim.Options{Seed: uint64(seed)})
		for i := range 200 {
			if c.IntN(6) == 0 {
				broken = broken.reloaded()
				for _, pool := range broken.Pools() {
					pending[pool.Name] += pool.Used
				}
			}
			step := c.step()
			step(unbroken)
			step(broken)
			require.Equal(t, unbroken.Checksum(), broken.Checksum(), "seed %d, step %d", seed, i)
		}
		require.Equal(t, exported(t, unbroken.World), exported(t, broken.World))
	}
	for _, name := range []string{"payments", "modifiers", "delayed_events", "choices", "rolls", "chaos:tech", "chaos:crop", "chaos:roads", "chaos:allied", "chaos:claims"} {
		require.Greater(t, pending[name], 100, "too few cuts had %s", name)
	}
}

func TestSavesChangeNothingWhileAModComesAndGoes(t *testing.T) {
	waited := 0
	for seed := range 15 {
		c := newChaos(seed)
		base := c.game()
		sets := [...]*defs.Set{load(t, base, c.extra()), load(t, base)}
		unbroken := startWith(t, sets[0], sim.Options{Seed: uint64(seed)})
		broken := startWith(t, sets[0], sim.Options{Seed: uint64(seed)})
		for i := 1; i < 200; i++ {
			if i%40 == 0 {
				// Work that is ordered without the mod keeps that of the mod waiting.
				for p := range chaosProvinces {
					order := sim.Order{Type: "build", Country: unbroken.Country(unbroken.Province(sim.ProvinceID(p + 1)).Owner).ID, Province: fmt.Sprint("p", p), Building: [...]string{c.one("b"), "tower"}[i/40%2]}
					require.Equal(t, unbroken.Apply(order), broken.Apply(order))
				}
				var report sim.Report
				unbroken, report = unbroken.restored(sets[i/40%2])
				broken, _ = broken.restored(sets[i/40%2])
				if i/40%2 == 0 {
					waited += len(report.Dormant)
				}
			}
			if c.IntN(5) == 0 {
				broken = broken.reloaded()
			}
			step := c.step()
			step(unbroken)
			step(broken)
			require.Equal(t, unbroken.Checksum(), broken.Checksum(), "seed %d, step %d", seed, i)
		}
		require.Equal(t, exported(t, unbroken.World), exported(t, broken.World))
	}
	require.Greater(t, waited, 20, "too little work had to wait")
}
