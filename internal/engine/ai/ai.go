// Package ai plays the countries that nobody else does. It reads the world and gives
// the same commands as a player.
//
// A turn deals a hand from each menu of what is on offer (menu.go, leads.go), looks for legal orders
// among them (items.go, actions.go, args.go), weighs those (appraisal.go, flows.go, effects.go), and gives the ones
// that the budget allows (budget.go, saving.go, ruin.go). All that it keeps between turns
// follows from the world, so a save needs none of it.
package ai

import (
	"cmp"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/profile"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
)

// An AI country has a turn every daysPerTurn days. In it, it makes a decision for every
// holdersPerDecision holders, each of bounded work. So its cost follows the map alone.
const (
	daysPerTurn        = 30
	holdersPerDecision = 16
)

var aiHash = rules.Identify("ai").Hash

// Planner plays the AI countries of one world.
type Planner struct {
	e *systems.Engine
	// kinds is in the order of names, which keeps the order of mods out of it.
	kinds []kind
	// offered are those that have something on their menu, and demolishable those that have the command.
	offered, demolishable []*kind

	actions menu
	// version is that of the offers in the menus, once they are stocked.
	version uint64
	stocked bool

	// turn counts the turns played, to date what is worked out once in each.
	turn    uint64
	country state.Row
	// lap rises by one from each of the country's turns to its next.
	lap, key uint64
	dice     luck.Dice
	// owned has, by scope, the country's entities.
	owned []owned
	// picks are the orders of the decision being made, and goals what it cannot yet pay for.
	picks, goals []plan
	// scouted says that the goals include the leads.
	scouted bool
	// holders has the holder of each pick.
	holders []state.Ref
	// legal has the actions of that decision.
	legal []plan
	args  search
	gauge
	budget
}

// plan is a command and how much the country wants it.
type plan struct {
	command verbs.Command
	weight  fixed.Num
}

// New returns the planner of a world.
func New(e *systems.Engine) *Planner {
	p := &Planner{
		e: e, kinds: newKinds(e.Rules), actions: newMenu(len(e.Rules.Offered)), owned: make([]owned, len(e.Tables)),
		goals: make([]plan, 0, goalsKept), legal: make([]plan, 0, mostLegal),
		gauge: newGauge(e.Rules), budget: newBudget(e.Rules),
	}
	p.picks, p.holders = make([]plan, 0, len(p.kinds)+1), make([]state.Ref, 0, len(p.kinds)+1)
	p.offered = make([]*kind, 0, len(p.kinds))
	for i := range p.kinds {
		if k := &p.kinds[i]; k.CanDemolish {
			p.demolishable = append(p.demolishable, k)
		}
	}
	p.args.found = make([]int64, 0, argsTried)
	for i := range e.Tables {
		if t := &e.Tables[i]; t.Mortal() {
			p.owned[i].refs = make([]state.Ref, 0, t.Cap())
		}
	}
	return p
}

// Run lets the countries whose turn it is give their commands.
func (p *Planner) Run() {
	e := p.e
	e.Profile.Begin(profile.AI)
	for _, c := range e.All(defs.ScopeCountry) {
		if e.Tables[defs.ScopeCountry].Hash[c]%daysPerTurn == uint64(e.Date%daysPerTurn) && e.Countries.AI[c] && e.Halt == nil {
			p.begin(c)
			p.play()
		}
	}
	systems.CheckFuel(e, "the conditions and weights that the AI reads")
}

func (p *Planner) begin(c state.Row) {
	hash := p.e.Tables[defs.ScopeCountry].Hash[c]
	p.turn++
	p.country, p.key, p.lap = c, luck.Mix(p.e.LuckOfDay(aiHash), hash), hash>>40+uint64(p.e.Date/daysPerTurn)
	p.dice, p.goals, p.scouted = luck.NewDice(p.key), p.goals[:0], false
}

func (p *Planner) play() {
	p.shed()
	for round, rounds := 0, p.deal(); round < rounds && p.e.Halt == nil; round++ {
		p.decide(round)
	}
}

// decide gives at most one order for each declared kind, and one building or action.
func (p *Planner) decide(round int) {
	var building plan
	p.picks = p.picks[:0]
	for _, k := range p.offered {
		if round >= k.rounds {
			continue
		} else if best := p.bestItem(k, round); k.index == 0 {
			building = best
		} else if best.weight > 0 {
			p.picks = append(p.picks, best)
		}
	}
	if pick := p.drawAction(round, building); pick.weight > 0 {
		p.picks = append(p.picks, pick)
	}
	slices.SortStableFunc(p.picks, func(a, b plan) int { return cmp.Compare(b.weight, a.weight) })
	// One order may destroy what the next is for, and hand its row to a newcomer.
	p.holders = p.holders[:0]
	for i := range p.picks {
		c := &p.picks[i].command
		p.holders = append(p.holders, p.e.Tables[c.Scope].Ref(c.Holder))
	}
	for i := range p.picks {
		if pick := &p.picks[i]; p.e.Halt == nil && p.stands(&pick.command, p.holders[i]) {
			p.give(pick, i == 0)
		}
	}
}

// give gives an order, unless the country would rather have a goal. If it can pay for that, it gives that instead.
func (p *Planner) give(pick *plan, first bool) {
	c, deaths := pick.command, p.e.Deaths()
	if goal := p.savesFor(pick); goal >= 0 {
		c = p.goals[goal].command
		if _, affordable := p.judge(&c); !affordable {
			return
		}
		p.goals, first = slices.Delete(p.goals, goal, goal+1), false
	}
	// The order before may have taken the income that this one counted on.
	if (!first || p.pendingAt == p.turn) && p.weigh(&c) <= 0 {
		return
	}
	if verbs.Apply(p.e, c) == verbs.Accepted {
		p.commit(&p.change)
	}
	if p.e.Deaths() != deaths {
		p.goals, p.scouted = p.goals[:0], false
	}
}

// stands reports whether a command's holder and the entities among its arguments still exist.
func (p *Planner) stands(c *verbs.Command, holder state.Ref) bool {
	if c.Verb == verbs.Act {
		for i, param := range p.e.Rules.Actions[c.Action].Params {
			if rules.IsEntity(param.Type) && c.Args[i] != 0 && !p.e.Valid(param.Type, c.Args[i]) {
				return false
			}
		}
	}
	return p.e.Tables[c.Scope].Alive(holder)
}

// judge reports whether a command would be accepted if it were paid for, and whether it can be.
func (p *Planner) judge(c *verbs.Command) (legal, affordable bool) {
	verdict := verbs.Judge(&p.e.World, *c)
	return verdict == verbs.Accepted || verdict == verbs.CannotAfford, verdict == verbs.Accepted
}
