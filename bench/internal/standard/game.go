package standard

import (
	"fmt"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

// Game is a plan that has been loaded.
type Game struct {
	Plan *Plan
	// first is never ticked. While it lives, other worlds share its compiled rules.
	first *sim.World
	start *sim.Snapshot
}

// Load writes a plan as TOML and loads it.
func Load(plan *Plan) (*Game, error) {
	set, _, err := mods.Load(plan.Mod())
	if err != nil {
		return nil, fmt.Errorf("loading the %s world: %w", plan.Types.Name, err)
	}
	first, err := sim.New(set, sim.Options{})
	if err != nil {
		return nil, fmt.Errorf("starting the %s world: %w", plan.Types.Name, err)
	}
	first.Close()
	return &Game{Plan: plan, first: first, start: first.Snapshot()}, nil
}

// Set returns the game's definitions.
func (g *Game) Set() *defs.Set { return g.first.Set() }

// World returns a new world on its first day. The caller closes it.
func (g *Game) World(opts sim.Options) (*sim.World, error) {
	w, _, err := sim.Restore(g.Set(), g.start, opts)
	return w, err
}

// Year is the engine playing the game's first year on one thread.
func (g *Game) Year() race.Contender { return g.YearOn(1) }

// YearOn is Year with that many workers.
func (g *Game) YearOn(workers int) race.Contender {
	return race.Contender{Name: g.Plan.Types.Name, Prepare: func() (race.Trial, error) {
		w, err := g.World(sim.Options{Workers: workers})
		if err != nil {
			return race.Trial{}, err
		}
		answer := func() race.Answer { return outcomeOf(w).Answer() }
		if g.Plan.Busy {
			// Luck is keyed by string ID, so busy worlds part ways in all but this.
			answer = func() race.Answer { return race.Answer{race.PartOf("modifiers", outcomeOf(w).Modifiers)} }
		}
		return YearOf(w, answer), nil
	}}
}

// YearOf is a trial that plays w for a year, in twelve slices, and closes it.
func YearOf(w *sim.World, answer func() race.Answer) race.Trial {
	const months = 12
	trial := race.Trial{Run: func() error { return play(w, defs.DaysPerYear) }, Answer: answer, Close: w.Close}
	for month := range months {
		days := (month+1)*defs.DaysPerYear/months - month*defs.DaysPerYear/months
		trial.Slices = append(trial.Slices, func() error { return play(w, days) })
	}
	return trial
}

func play(w *sim.World, days int) error {
	for range days {
		if err := w.Tick(); err != nil {
			return err
		}
	}
	return nil
}

// Activity counts the events that fire and the buildings that are ordered in the first year.
func (g *Game) Activity() (events, orders int, err error) {
	w, err := g.World(sim.Options{OnChange: func(c sim.Change) {
		if c.Kind == sim.RuleRan {
			events++
		} else if c.Kind == sim.ConstructionChanged && c.New > 0 {
			orders++
		}
	}})
	if err != nil {
		return 0, 0, err
	}
	defer w.Close()
	err = play(w, defs.DaysPerYear)
	return events, orders, err
}

// Outcome is everything that the standard rules change.
type Outcome struct {
	// Stocks is by country and then by used good. The others are by province.
	Stocks, Taxes []fixed.Num
	Modifiers     []int
}

// Answer returns the outcome in the form that a race compares.
func (o Outcome) Answer() race.Answer {
	return race.Answer{race.PartOf("stocks", o.Stocks), race.PartOf("taxes", o.Taxes), race.PartOf("modifiers", o.Modifiers)}
}

func outcomeOf(w *sim.World) (o Outcome) {
	const tax defs.StatID = 1 // the only stat
	for c := range sim.CountryID(w.CountryCount()) {
		for g := range defs.GoodID(UsedGoods) {
			o.Stocks = append(o.Stocks, w.Stock(c+1, g+1))
		}
	}
	for p := range sim.ProvinceID(w.ProvinceCount()) {
		o.Taxes = append(o.Taxes, w.Stat(sim.Holder{Province: p + 1}, tax))
		o.Modifiers = append(o.Modifiers, len(w.Modifiers().Get(p+1)))
	}
	return o
}
