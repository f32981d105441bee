package timeline

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

// TestMain fixes rapid's seed. The command line can still override it.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true", "rapid.checks": "30"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

const ample = 1 << 30

// lively makes the iron game depend on luck, timers, the AI and the order of commands.
const lively = `
[var.mood]
[modifier.boom]
days = 9
on_expire = "mood += 1"

[event.drift]
on = "day"
do = """
owner.gold += random(0, 9)
if chance(0.05) { add_modifier(boom); fire(offer, 3) }
"""

[event.offer]
timeout = 5
[[event.offer.option]]
id = "no"
[[event.offer.option]]
id = "yes"
do = "mood += 3"

[action.stir]
do = "mood = mood / 2 + random(1, 50)"
`

func rules(t require.TestingT, extra string) *defs.Set {
	set, _, err := mods.Load(testgames.Game("iron"), testgames.Mod("lively", lively+extra))
	require.NoError(t, err)
	return set
}

// editions are rules to reload between. Leaving the last makes its modifier dormant.
func editions(t require.TestingT) []*defs.Set {
	return []*defs.Set{
		rules(t, ""),
		rules(t, "[event.tithe]\non = \"day\"\ndo = \"mood -= 0.5\""),
		rules(t, "[modifier.blight]\ndays = 40\n[event.rot]\non = \"day\"\ndo = \"if chance(0.1) { add_modifier(blight) }\""),
	}
}

var stir = sim.Order{Type: "act", Country: "red", Province: "p1", Action: "stir"}

// game plays a world as a server does, and notes the checksum that each tick ends with.
type game struct {
	*Timeline
	t     require.TestingT
	world *sim.World
	dice  *rand.Rand
	sums  sync.Map
}

// newGame has no keeper and a clock that stands still, so that all of it repeats.
func newGame(t require.TestingT, set *defs.Set, budget int64) *game {
	tl := unkept(budget)
	tl.now = func() time.Time { return time.Time{} }
	return begin(t, tl, set)
}

func begin(t require.TestingT, tl *Timeline, set *defs.Set) *game {
	w, err := sim.New(set, sim.Options{Seed: 1})
	require.NoError(t, err)
	g := &game{Timeline: tl, t: t, world: w, dice: rand.New(rand.NewPCG(1, 1))}
	g.Start(w)
	g.noteSum()
	return g
}

func (g *game) noteSum() { g.sums.Store(g.world.Ticks(), g.world.Checksum()) }

func (g *game) tick() error {
	err := g.world.Tick()
	g.noteSum()
	g.NoteTick(g.world)
	return err
}

// play stands in for the keeper after each tick.
func (g *game) play(ticks int) {
	for range ticks {
		require.NoError(g.t, g.tick())
		g.tidy()
	}
}

func (g *game) apply(o sim.Order) error {
	err := g.world.Apply(o)
	if _, refused := errors.AsType[*sim.Refusal](err); !refused {
		g.noteSum()
		g.NoteCommand(g.world.Ticks(), o)
	}
	return err
}

// command gives a random order, which may be refused.
func (g *game) command() {
	orders := []sim.Order{
		{Type: "act", Action: "stir"}, {Type: "act", Action: "develop"}, {Type: "cancel"},
		{Type: "build", Building: "smelter"}, {Type: "build", Building: "mine"},
		{Type: "demolish", Building: "smelter"}, {Type: "choose", Event: "offer", Option: "yes"},
	}
	o := orders[g.dice.IntN(len(orders))]
	o.Country, o.Province = "red", fmt.Sprint("p", 1+g.dice.IntN(4))
	if err := g.apply(o); err != nil {
		require.ErrorAs(g.t, err, new(*sim.Refusal))
	}
}

func (g *game) reload(set *defs.Set) {
	w, _, err := sim.Restore(set, g.world.Snapshot(), sim.Options{})
	require.NoError(g.t, err)
	g.world.Close()
	g.world = w
	g.noteSum()
	g.NoteReload(w)
}

// matches returns a read that fails unless it is given the game as tick left it.
func (g *game) matches(tick int64) func(*sim.World) error {
	return func(w *sim.World) error {
		if want, _ := g.sums.Load(tick); w.Ticks() != tick || w.Checksum() != want {
			return fmt.Errorf("tick %d had checksum %s, but reads as tick %d with %s", tick, want, w.Ticks(), w.Checksum())
		}
		return nil
	}
}

// snapshots returns the ticks of the further snapshots.
func (g *game) snapshots() (ticks []int64) {
	for _, c := range g.history.Load().chapters.All() {
		for _, f := range c.frames.All() {
			ticks = append(ticks, f.tick)
		}
	}
	return ticks
}
