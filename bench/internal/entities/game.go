// Package entities holds the benchmark's worlds of entities and keyed vars, each with its
// rule written in Go without an engine. A baseline copies its start from the engine's.
package entities

import (
	"errors"
	"fmt"
	"testing/fstest"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

// only is the one kind of entity that a game here has.
const only defs.EntityID = 1

// game is a world that has been filled. It is never ticked again, and may be read by one
// goroutine at a time.
type game struct {
	*sim.World
	start *sim.Snapshot
}

// newGame generates a map under some rules, and has fill run on its first day.
func newGame(provinces, countries int, rules string, fill func(*sim.World, *sim.Effects) error) (game, error) {
	set, _, err := mods.Load(fstest.MapFS{
		"mod.toml":   {Data: []byte("id = 'bench'\nversion = '1'")},
		"map.toml":   {Data: fmt.Appendf(nil, "terrain.plains = { weight = 2 }\ngenerate = { provinces = %d, countries = %d, buildings = 0 }", provinces, countries)},
		"rules.toml": {Data: []byte(rules)},
	})
	if err != nil {
		return game{}, err
	}
	var unfilled error
	w, err := sim.New(set, sim.Options{Rules: []sim.Rule{{Name: "fill", Run: func(w *sim.World, do *sim.Effects) { unfilled = fill(w, do) }}}})
	if err != nil {
		return game{}, err
	}
	defer w.Close()
	err = w.Tick()
	return game{w, w.Snapshot()}, errors.Join(err, unfilled)
}

// contender plays a copy of the game for some days, a slice each.
func (g game) contender(name string, days int, answer func(*sim.World) race.Answer) race.Contender {
	return race.Contender{Name: name, Prepare: func() (race.Trial, error) {
		return g.trial(days, sim.Options{}, answer)
	}}
}

func (g game) trial(days int, opts sim.Options, answer func(*sim.World) race.Answer) (race.Trial, error) {
	w, _, err := sim.Restore(g.Set(), g.start, opts)
	if err != nil {
		return race.Trial{}, err
	}
	return trialOf(w, days, answer), nil
}

func trialOf(w *sim.World, days int, answer func(*sim.World) race.Answer) race.Trial {
	trial := race.Trial{Answer: func() race.Answer { return answer(w) }, Close: w.Close, Run: func() (err error) {
		for day := 0; day < days && err == nil; day++ {
			err = w.Tick()
		}
		return err
	}}
	for range days {
		trial.Slices = append(trial.Slices, w.Tick)
	}
	return trial
}

// handWritten is a contender whose prepare gives one step of its work, and its answer.
func handWritten(name string, steps int, prepare func() (step func(), answer func() race.Answer)) race.Contender {
	return race.Contender{Name: name, Prepare: func() (race.Trial, error) {
		step, answer := prepare()
		return race.Trial{Answer: answer, Run: func() error {
			for range steps {
				step()
			}
			return nil
		}}, nil
	}}
}

// each reads something of every entity, in the order made.
func each[T any](w *sim.World, read func(sim.Holder) T) (all []T) {
	for _, x := range w.AppendEntities(nil, only, sim.Holder{}) {
		all = append(all, read(sim.Holder{Entity: x}))
	}
	return all
}

func varNamed(w *sim.World, name string) defs.VarID {
	id, _ := w.Set().Vars.Lookup("bench:" + name)
	return id
}

// province spreads the numbers from 0 over the map.
func province(w *sim.World, n int) sim.ProvinceID { return sim.ProvinceID(n%w.ProvinceCount() + 1) }

// slotRules has a kind with a monthly rule, and no var, modifier, route or name.
const slotRules = `
game.capacity.margin = 1
entity.ghost = { expected = { province = %d } }
event.fade = { scope = "ghost", on = "month", when = "location.development > 3", do = "destroy()" }
`

// busyRules give that kind all the working space that is by entity: for names, hooks and lists.
const busyRules = `
event.rise = { scope = "ghost", on = "spawned", when = "any(g in location.ghosts, g != this)", do = 'set_name("Twin")' }
`

// SlotBytes returns the live heap that room for one more entity takes, with its share of working space.
func SlotBytes(provinces int, busy bool) (float64, error) {
	const room = 10
	rules := slotRules
	if busy {
		rules += busyRules
	}
	var bytes [2]float64
	for i := range bytes {
		g, err := newGame(provinces, 1, fmt.Sprintf(rules, room*(i+1)), func(_ *sim.World, do *sim.Effects) error {
			do.Spawn(only, sim.Holder{})
			return nil
		})
		if err != nil {
			return 0, err
		}
		if bytes[i], err = race.Memory(g.contender("engine", 0, nil)); err != nil {
			return 0, err
		}
	}
	return (bytes[1] - bytes[0]) / float64(room*provinces), nil
}
