package expansions

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/saves"
	"github.com/cadastre-sim/cadastre/sim"
)

// census returns how many entities there are of each kind, averaged over some years.
func (g *game) census(years int) map[string]float64 {
	g.t.Helper()
	mean := map[string]float64{}
	for range years {
		g.play(1)
		for id, kind := range g.Set().Entities.All() {
			mean[kind.ID] += float64(g.EntityCount(id)) / float64(years)
		}
	}
	return mean
}

// occasional are the rules that a new game of AI countries gives no occasion for. Their mods' own tests run them.
var occasional = []string{
	"warfare:exhaustion", "warfare:war_exhausted", "warfare:victory_in_reach", // for players
	"warfare:old_war", "warfare:stray_war", // for campaigns that warfare joins or returns to
}

// neverHappened lists the events, options and actions that are not disabled, and in none of the records.
func neverHappened(set *defs.Set, ran map[string]int, chosen map[answer]int) (missing []string) {
	for _, e := range set.Events.All() {
		if e.Disabled || slices.Contains(occasional, e.ID) {
			continue
		}
		if ran[e.ID] == 0 {
			missing = append(missing, e.ID)
			continue
		}
		for _, option := range e.Options {
			if chosen[answer{e.ID, option.ID}] == 0 {
				missing = append(missing, e.ID+"."+option.ID)
			}
		}
	}
	for _, a := range set.Actions.All() {
		if !a.Disabled && !slices.Contains(occasional, a.ID) && ran[a.ID] == 0 {
			missing = append(missing, a.ID)
		}
	}
	return missing
}

func TestACenturyWithAll(t *testing.T) {
	t.Parallel()
	const land = "count(p in provinces, p.owner != none)"
	// What is rare takes luck, so it is asked of the games together.
	ran, chosen := map[string]int{}, map[answer]int{}
	var set *defs.Set
	eachSeed(t, "all", 2, func(t *testing.T, g *game) {
		set = g.Set()
		owned := g.number(land)
		g.play(60)
		earlier := g.census(20)
		for kind, count := range g.census(20) {
			figure(t, kind+" in the last 20 years", count)
			assert.Positive(t, count, kind)
			assert.Less(t, count, 1.3*earlier[kind]+20, "the number of %s levels off", kind)
		}
		assert.InDelta(t, owned, g.number(land), 0, "land stays owned")
		assert.Less(t, figure(t, "largest share of the land", g.number("max(c in countries, count(c.provinces))")/owned), 1.0/3)
		figure(t, "countries with land", g.number("count(c in countries, count(c.provinces) > 0)"))
		g.assertRoomInPools()
		for id, n := range g.ran {
			ran[id] += n
		}
		for id, n := range g.chosen {
			chosen[id] += n
		}
	})
	require.NotNil(t, set)
	missing, unlucky := neverHappened(set, ran, chosen), 4
	if *full {
		unlucky = 0
	}
	figure(t, fmt.Sprint("never happened, ", missing), float64(len(missing)))
	assert.LessOrEqual(t, len(missing), unlucky, missing)
}

// It is not parallel, since the count of allocations is the whole process's.
func TestTicksAllocateNothing(t *testing.T) {
	w, err := sim.New(load(t, "all", usualMap()), sim.Options{Seed: 3})
	require.NoError(t, err)
	defer w.Close()
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for i := 0; i < years(12)*365/2 && err == nil; i++ {
			err = w.Tick()
		}
	}))
	require.NoError(t, err)
}

// reopen continues the game from a save of it, under some expansions.
func (g *game) reopen(with string, workers int) *game {
	g.t.Helper()
	var file bytes.Buffer
	require.NoError(g.t, saves.Write(&file, g.World))
	next := &game{t: g.t, ran: map[string]int{}, chosen: map[answer]int{}}
	options := next.options(0)
	options.Workers = workers
	w, _, err := saves.Read(&file, load(g.t, with, usualMap()), options)
	require.NoError(g.t, err)
	g.t.Cleanup(w.Close)
	next.World = w
	return next
}

func TestACampaignRepeatsAndSurvivesItsExpansionsChanging(t *testing.T) {
	t.Parallel()
	eachSeed(t, "all", 1, func(t *testing.T, g *game) {
		g.play(years(8))
		copies := map[string]*game{"a save": g.reopen("all", 1), "two workers": g.reopen("all", 2)}
		for _, gone := range five {
			rest := strings.Replace(strings.Join(five, ","), gone, "", 1)
			if gone == "diplomacy" {
				rest = strings.Replace(rest, "warfare", "", 1)
			}
			without := g.reopen(rest, 1)
			assert.NotEmpty(t, without.Dormant(), gone)
			copies["a return of "+gone] = without.reopen("all", 1)

			without.play(2)
			without.assertRoomInPools()
			back := without.reopen("all", 1)
			back.play(2)
			back.assertRoomInPools()
			for _, dormant := range back.Dormant() {
				// Research that was on order waits while its country works on something else.
				assert.Equal(t, defs.Kind("science:technology"), dormant.Kind, "%s after a return of %s", dormant.ID, gone)
			}
		}
		g.play(1)
		for name, other := range copies {
			other.play(1)
			assert.Equal(t, g.Checksum().String(), other.Checksum().String(), "after %s", name)
		}
	})
}

func TestTheyJoinACampaignOfTheBase(t *testing.T) {
	t.Parallel()
	g := start(t, "", 1)
	g.play(20)
	g = g.reopen("all", 1)
	for kind, count := range g.census(years(8)) {
		assert.Positive(t, count, kind)
	}
	g.assertRoomInPools()
}

// strip declares provinces with no coordinates, shared out in order among the countries. Each
// borders the one before, unless it begins an island of that size.
func strip(provinces, island, countries int, terrain string, ai bool) string {
	var b strings.Builder
	b.WriteString("[generate]\nmap = false\n")
	for c := range countries {
		fmt.Fprintf(&b, "[country.k%d]\nai = %t\n", c, ai)
	}
	for i := range provinces {
		fmt.Fprintf(&b, "[province.p%d]\nterrain = '%s'\ndevelopment = %d\n", i, terrain, 1+i%7)
		if countries > 0 && terrain != "ocean" {
			fmt.Fprintf(&b, "owner = 'k%d'\n", i*countries/provinces)
		}
		if i%island > 0 {
			fmt.Fprintf(&b, "neighbors = ['p%d']\n", i-1)
		}
	}
	return b.String()
}

func TestOtherMaps(t *testing.T) {
	t.Parallel()
	for name, world := range map[string]string{
		"no country":                    strip(10, 10, 0, "plains", true),
		"no land":                       strip(10, 10, 2, "ocean", true),
		"one province":                  strip(1, 1, 1, "plains", true),
		"three provinces":               strip(3, 3, 2, "plains", true),
		"no borders":                    strip(20, 1, 4, "plains", true),
		"realms on several islands":     strip(60, 7, 5, "plains", true),
		"one country":                   strip(80, 80, 1, "plains", true),
		"a country for each province":   strip(40, 40, 40, "plains", true),
		"more countries than provinces": strip(20, 20, 50, "plains", true),
		"players who never answer":      strip(60, 60, 6, "plains", false),
	} {
		t.Run(name, func(t *testing.T) {
			const land = "count(p in provinces, p.owner != none)"
			g := startOn(t, "all", world, 1)
			owned := g.number(land)
			g.play(years(25))
			assert.InDelta(t, owned, g.number(land), 0, "land stays owned")
			g.expect("all(c in countries, c.gold >= 0)")
			g.assertRoomInPools()
		})
	}
}
