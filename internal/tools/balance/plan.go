package balance

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/zeebo/xxh3"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
	"github.com/cadastre-sim/cadastre/internal/front/orders"
	"github.com/cadastre-sim/cadastre/internal/tools/release"
)

// intervals is the most steps in a series. Each costs a game 8 bytes for each good.
const intervals = 24

// Plan says what to play.
type Plan struct {
	Set *defs.Set
	// Without, if it is not nil, is Set without its last mod, and plays each seed too.
	Without *defs.Set
	Seeds   Seeds
	Days    int
	// Commands apply to every game, and ascend by tick.
	Commands []orders.Timed
	// Language is that of the sets' names.
	Language string
	// Workers is the number of games at once, each on one goroutine, or 0 for one on
	// every core. It never changes a result.
	Workers int
	// Progress, if it is not nil, is kept up to date.
	Progress *Progress
}

// Progress may be read by any goroutine while a plan plays.
type Progress struct {
	// Games counts those that are over, and Days the days of all games.
	Games, Days atomic.Int64
}

// Games returns the number of games in the plan.
func (p Plan) Games() int { return len(p.Seeds) * len(p.sets()) }

func (p Plan) sets() []*defs.Set {
	if p.Without == nil {
		return []*defs.Set{p.Set}
	}
	return []*defs.Set{withMod: p.Set, withoutMod: p.Without}
}

// Play plays every seed. A game that halts has its error in its row, and stops no
// other. If ctx ends first, the study has just the seeds that were finished.
func (p Plan) Play(ctx context.Context) (*Study, error) {
	setup, err := p.setup()
	if err != nil {
		return nil, err
	}
	if p.Progress == nil {
		p.Progress = new(Progress)
	}
	if p.Workers == 0 {
		p.Workers = runtime.GOMAXPROCS(0)
	}
	var sides []*side
	for _, set := range p.sets() {
		sides = append(sides, newSide(set, &setup, &p))
	}

	// Each game has its own element of both slices, so the workers share only next.
	outcomes, finished := make([]Outcome, p.Games()), make([]bool, p.Games())
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(p.Workers, len(outcomes)) {
		workers.Go(func() {
			for ctx.Err() == nil {
				i := int(next.Add(1) - 1)
				if i >= len(outcomes) {
					return
				}
				outcomes[i], finished[i] = sides[i%len(sides)].play(ctx, p.Seeds[i/len(sides)])
			}
		})
	}
	workers.Wait()

	study := &Study{Setup: setup}
	for i, seed := range p.Seeds {
		if first, end := i*len(sides), (i+1)*len(sides); finished[first] && finished[end-1] {
			study.Rows = append(study.Rows, Row{seed, outcomes[first:end:end]})
		}
	}
	return study, nil
}

func (p Plan) setup() (Setup, error) {
	name, err := release.Name()
	setup := Setup{
		Release: name, Language: p.Language, Days: p.Days, Commands: hashOf(p.Commands), SampleDays: []int{0},
		Sampled: subjectsOf(p.sets(), sampledIn), Counted: subjectsOf(p.sets(), countedIn),
	}
	steps := min(p.Days, intervals)
	for step := range steps {
		setup.SampleDays = append(setup.SampleDays, p.Days*(step+1)/steps)
	}
	for _, set := range p.sets() {
		game := Game{Hash: set.Hash}
		for _, mod := range set.Mods {
			game.Mods = append(game.Mods, Mod{mod.ID, mod.Name, mod.Version})
		}
		setup.Games = append(setup.Games, game)
	}
	return setup, err
}

// firstFields is how many fields an order had when its hash was first stored. A later
// one counts only where it is given, so that old data still merges with new.
const firstFields = 7

func hashOf(commands []orders.Timed) string {
	if len(commands) == 0 {
		return ""
	}
	hash := xxh3.New()
	for _, c := range commands {
		fmt.Fprint(hash, c.Tick, " ")
		separator := "{"
		for i, field := range verbs.Fields {
			switch value := *field.In((*verbs.Order)(&c.Order)); {
			case i < firstFields:
				fmt.Fprintf(hash, "%s%q", separator, value)
			case value != "":
				fmt.Fprintf(hash, " %s=%q", field.Name, value)
			}
			separator = " "
		}
		fmt.Fprint(hash, "}\n")
	}
	return fmt.Sprintf("%016x", hash.Sum64())
}
