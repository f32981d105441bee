package systems

import (
	"errors"
	"time"

	"github.com/rs/zerolog"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// Setup is how a world runs, apart from what it holds.
type Setup struct {
	Log zerolog.Logger
	// Clock, if set, has the world's ticks timed.
	Clock func() time.Time
	// Native names the rules that are written in Go.
	Native []string
}

// Create makes the world that a valid snapshot describes, and draws buildings for
// the unbuilt provinces. The world shares nothing that can change with the snapshot.
func Create(set *defs.Set, s *snapshot.World, unbuilt []uint32, setup Setup) (*Engine, []Note, error) {
	e := &Engine{log: setup.Log, starting: true}
	if setup.Clock == nil {
		e.Rules = RulesOf(set)
	} else {
		e.Rules = compile(set, true)
		e.profile = newProfile(e.Rules, setup.Clock, setup.Native)
	}
	e.Seed, e.Date, e.Tick = s.Seed, s.Date, s.Tick
	e.layOutMap(s)
	r := newRestorer(e)
	needs := startNeeds(s)
	needs[poolVars], needs[poolCountryVars] = r.countVars(s)
	for _, p := range unbuilt {
		count, _ := plannedBuildings(e, state.ProvinceID(p))
		needs[poolBuildings] += count
	}
	if err := e.allocateStores(needs); err != nil {
		return nil, nil, err
	}
	e.allocateRest()
	r.held = make([]heldModifier, 0, needs[poolModifiers]+needs[poolCountryModifiers])
	r.restore(s)
	for _, p := range unbuilt {
		drawBuildings(e, state.ProvinceID(p))
	}
	if links := e.Links.Len(); links > e.Links.Cap()/2 {
		e.Links.Reserve(2 * links)
	}
	if s.Halted != "" {
		e.Halt = errors.New(s.Halted)
	}
	e.starting = false
	return e, r.notes(), nil
}

var generateHash = identify("generate").hash

// plannedBuildings returns how many buildings a province starts with if enough can
// be built there, from 0 to twice the average, and the dice to draw them with.
func plannedBuildings(e *Engine, p state.ProvinceID) (int, Dice) {
	dice := Dice{key: mix(mix(mix(0, e.Seed), generateHash), e.Holders[defs.ScopeProvince].Hash[p])}
	spread := uint64(e.Rules.Set.Generate.Buildings) + 1
	count := fixed.Num(below(spread, dice.roll()) + below(spread, dice.roll()) + below(uint64(fixed.One), dice.roll()))
	return int(min(count.Int(), int64(len(e.Rules.buildable)))), dice
}

// drawBuildings places first levels of buildings that could be ordered, for free
// and without their hooks.
func drawBuildings(e *Engine, p state.ProvinceID) {
	const triesEach = 48
	count, dice := plannedBuildings(e, p)
	for tries := count * triesEach; count > 0 && tries > 0; tries-- {
		id := draw(&dice, e.Rules.buildable)
		rule := &e.Rules.buildings[id]
		if rule.replaces == 0 && !e.Buildings.Has(p, id) && passes(e.at(p, 1), rule.when.holds) {
			setLevel(e, p, id, 1)
			count--
		}
	}
}
