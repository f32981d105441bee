// Package ai plays the countries that nobody else does. It reads the world and gives
// the same commands as a player.
//
// A turn (turn.go) deals a hand from each menu of what is on offer (menu.go, hand.go, leads.go), looks for legal
// orders among them (items.go, actions.go, args.go), weighs those (appraisal.go, flows.go, effects.go), and lists the
// ones that the budget allows (budget.go, thrift.go, saving.go, ruin.go). That only reads the world, so the turns of a day
// are planned side by side, and their orders then given one after another. All that it keeps between turns
// follows from the world, so a save needs none of it.
package ai

import (
	"cmp"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/profile"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
)

const (
	// An AI country has a turn every daysPerTurn days.
	daysPerTurn = 30
	// turnsTogether is how many are planned against the same world, however many threads there are.
	turnsTogether = 16
	// effortPerFuel is from profiles of the base game and of the expansions. A turn waits for memory more than most scripts do.
	effortPerFuel = 5
)

// Council plays the AI countries of one world.
type Council struct {
	e *systems.Engine
	catalog
	// planners has one for each thread.
	planners []*planner
	// turns are those that are being played, and largest has them in the order in which threads take them.
	turns   []turn
	largest []*turn
	// effort is that of a turn, going by the latest. It decides only whether threads are woken.
	effort rules.Effort
	// job is plan, bound once so that passing it allocates nothing.
	job func(member, item int)
}

// New returns the council of a world.
func New(e *systems.Engine) *Council {
	c := &Council{e: e, catalog: newCatalog(e.Rules), turns: make([]turn, turnsTogether), largest: make([]*turn, 0, turnsTogether)}
	for i := range c.turns {
		c.turns[i].orders = make([]order, 0, ordersAtOnce+min(len(c.shelves)+1, ordersAtOnce))
	}
	c.turns, c.job = c.turns[:0], c.plan
	c.seat()
	return c
}

// seat gives each of the world's threads a planner.
func (c *Council) seat() {
	for len(c.planners) < systems.Threads(c.e) {
		c.planners = append(c.planners, newPlanner(c.e, &c.catalog))
	}
}

// Run lets the countries whose turn it is give their commands.
func (c *Council) Run() {
	e := c.e
	e.Profile.Begin(profile.AI)
	hashes, today := e.Tables[defs.ScopeCountry].Hash, uint64(e.Date%daysPerTurn)
	for _, country := range e.All(defs.ScopeCountry) {
		if hashes[country]%daysPerTurn != today || !e.Countries.AI[country] {
			continue
		}
		c.turns = c.turns[:len(c.turns)+1]
		t := &c.turns[len(c.turns)-1]
		if *t = (turn{country: country, orders: t.orders[:0]}); len(c.turns) == turnsTogether {
			c.play()
		}
	}
	c.play()
	c.checkFuel()
}

func (c *Council) checkFuel() { systems.CheckFuel(c.e, "the conditions and weights that the AI reads") }

// play plans the turns that wait, and gives their orders.
func (c *Council) play() {
	e, turns := c.e, c.turns
	if len(turns) == 0 || e.Halt != nil {
		c.turns = turns[:0]
		return
	}
	c.restock(e)
	c.seat()
	c.largest = c.largest[:0]
	for i := range turns {
		c.largest = append(c.largest, &turns[i])
	}
	if realms := &e.Provinces.Realms; len(c.planners) > 1 {
		slices.SortFunc(c.largest, func(a, b *turn) int { return cmp.Compare(realms.Count(b.country), realms.Count(a.country)) })
	}
	fuel := e.Frame.Fuel
	systems.ShareReading(e, len(turns), c.effort*rules.Effort(len(turns)), c.job)
	c.effort = (7*c.effort + effortPerFuel*rules.Effort((fuel-e.Frame.Fuel)/int64(len(turns)))) / 8
	for i := range turns {
		c.finish(&turns[i])
	}
	c.turns = turns[:0]
}

func (c *Council) plan(member, item int) {
	p, t := c.planners[member], c.largest[item]
	p.begin(systems.FrameOf(c.e, member), t)
	p.shed()
	t.rounds = p.deal()
	p.plan()
}

// finish gives a turn's orders. If it had no room for more, it plans and gives the rest.
func (c *Council) finish(t *turn) {
	e, p := c.e, c.planners[0]
	if c.give(t); t.round >= t.rounds || e.Halt != nil {
		return
	}
	c.restock(e)
	p.begin(e.Frame, t)
	for t.rounds = p.deal(); t.round < t.rounds && e.Halt == nil; {
		deaths := e.Deaths()
		p.plan()
		c.give(t)
		if p.spent.clear(); e.Deaths() != deaths {
			p.forgetWishes()
		}
	}
}

// give gives those of a turn's orders that are still legal and wanted.
func (c *Council) give(t *turn) {
	e := c.e
	c.checkFuel()
	for i := 0; i < len(t.orders) && e.Halt == nil; i++ {
		if o := &t.orders[i]; c.stands(o) && c.wanted(&o.command) {
			verbs.Apply(e, o.command)
		}
	}
	t.orders = t.orders[:0]
}

// stands reports whether an order's holder and the entities among its arguments still exist.
func (c *Council) stands(o *order) bool {
	e, command := c.e, &o.command
	if command.Verb == verbs.Act {
		for i, param := range e.Rules.Actions[command.Action].Params {
			if rules.IsEntity(param.Type) && command.Args[i] != 0 && !e.Valid(param.Type, command.Args[i]) {
				return false
			}
		}
	}
	return e.Tables[command.Scope].Alive(o.holder)
}

// wanted is false if the orders before a command have brought its ai_weight to 0.
func (c *Council) wanted(command *verbs.Command) bool {
	e := c.e
	if command.Verb == verbs.Act {
		return e.Rules.Actions[command.Action].Weight.Of(e.With(command.Scope, command.Holder, &command.Args)) > 0
	}
	weight := e.Rules.Item(command.Item).Weight
	return command.Verb != verbs.Build || weight == nil || weight.Of(verbs.TermsOf(&e.World, *command).Frame) > 0
}
