package ai

import (
	"cmp"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
)

const (
	// A turn makes a decision for every holdersPerDecision holders, each of bounded work. So its cost follows the map alone.
	holdersPerDecision = 16
	// ordersAtOnce is how many orders a turn lists before it gives them. A decision may add as many again.
	ordersAtOnce = 12
)

var aiHash = rules.Identify("ai").Hash

// turn is a country's turn, and the orders that it has yet to give.
type turn struct {
	country state.Row
	// round is the next of its decisions.
	round, rounds int
	orders        []order
}

// order is a command with its holder, since one order may destroy what the next is for, and hand its row to a newcomer.
type order struct {
	command verbs.Command
	holder  state.Ref
}

// plan is a command and how much the country wants it.
type plan struct {
	command verbs.Command
	weight  fixed.Num
}

// planner plans one turn at a time, on one thread. It changes nothing in the world.
type planner struct {
	e *systems.Engine
	f *rules.Frame
	*catalog
	// kinds runs parallel to the shelves.
	kinds   []kind
	actions hand

	*turn
	// stamp counts the turns begun, to date what is worked out once in each.
	stamp uint64
	// lap rises by one from each of the country's turns to its next.
	lap, key uint64
	dice     luck.Dice
	// focus is the place, in each list of the country's holders, that the decision is about.
	focus uint64
	// owned has, by scope, the country's entities.
	owned []owned
	// picks are the orders of the decision being made, and legal has its actions.
	picks, legal []plan
	args         search
	gauge
	budget
	savings
	_ [rules.CacheLine]byte
}

func newPlanner(e *systems.Engine, from *catalog) *planner {
	p := &planner{
		e: e, catalog: from, kinds: make([]kind, len(from.shelves)), actions: newHand(&from.deeds), owned: make([]owned, len(e.Tables)),
		picks: make([]plan, 0, len(from.shelves)+1), legal: make([]plan, 0, mostLegal),
		gauge: newGauge(e.Rules), budget: newBudget(e.Rules), savings: newSavings(e.Rules),
	}
	for i := range p.kinds {
		p.kinds[i] = kind{shelf: &from.shelves[i], hand: newHand(&from.shelves[i].menu)}
	}
	p.args.found = make([]int64, 0, argsTried)
	for i := range e.Tables {
		if t := &e.Tables[i]; t.Mortal() && t.Cap() > 0 && e.Rules.Commanded(defs.Scope(i)) {
			p.owned[i].refs = make([]state.Ref, 0, t.Cap())
		}
	}
	return p
}

func (p *planner) begin(f *rules.Frame, t *turn) {
	hash := p.e.Tables[defs.ScopeCountry].Hash[t.country]
	p.stamp++
	p.f, p.turn, p.key, p.lap = f, t, luck.Mix(p.e.LuckOfDay(aiHash), hash), hash>>40+uint64(p.e.Date/daysPerTurn)
	p.dice = luck.NewDice(p.key + uint64(t.round))
	p.spent.clear()
	p.forgetWishes()
}

// plan makes the turn's decisions, until it has enough orders to give.
func (p *planner) plan() {
	for ; p.round < p.rounds && len(p.orders) < ordersAtOnce && p.f.Fuel >= 0; p.round++ {
		p.decide(p.round)
	}
}

// decide lists at most one order for each declared kind, and one building or action.
func (p *planner) decide(round int) {
	var building plan
	p.picks, p.focus = p.picks[:0], luck.Below(1<<31, p.dice.Roll())
	for _, i := range p.offered {
		if k := &p.kinds[i]; round >= k.rounds {
			continue
		} else if best := p.bestItem(k); k.index == 0 {
			building = best
		} else if best.weight > 0 {
			p.picks = append(p.picks, best)
		}
	}
	if pick := p.drawAction(round, &building); pick.weight > 0 {
		p.picks = append(p.picks, *pick)
	}
	if len(p.picks) > 1 {
		slices.SortStableFunc(p.picks, func(a, b plan) int { return cmp.Compare(b.weight, a.weight) })
	}
	for i := range p.picks {
		p.settle(&p.picks[i])
	}
}

// settle lists an order, unless the country would rather have a goal. If it can pay for that, it lists that instead.
func (p *planner) settle(pick *plan) {
	c := &pick.command
	if goal := p.savesFor(pick); goal != nil {
		if legal, affordable := p.judge(&goal.command); legal && !affordable {
			return
		}
		c, goal.weight = &goal.command, 0
		if legal, _ := p.judge(c); !legal {
			return
		}
	}
	if len(p.orders) == cap(p.orders) || p.lacks(p.terms(c)) {
		return
	}
	// The order before may have taken the income that this one counted on.
	if p.pendingAt == p.stamp {
		if p.weigh(c) <= 0 {
			return
		}
		p.commit(&p.change)
	}
	p.charge(&p.spent, p.terms(c))
	p.list(c)
}

func (p *planner) list(c *verbs.Command) {
	p.orders = append(p.orders, order{*c, p.e.Tables[c.Scope].Ref(c.Holder)})
}

// terms points the frame at a command to build or to act, and returns its cost.
func (p *planner) terms(c *verbs.Command) []rules.Price {
	if c.Verb == verbs.Act {
		rules.With(p.f, c.Scope, c.Holder, &c.Args)
		return p.e.Rules.Actions[c.Action].Cost
	}
	rules.At(p.f, c.Scope, c.Holder, p.e.Level(c.Holder, c.Item)+1)
	return p.e.Rules.Item(c.Item).Cost
}

// judge reports whether a command would be accepted if it were paid for, and whether it can be.
func (p *planner) judge(c *verbs.Command) (legal, affordable bool) {
	if p.e.Tables[c.Scope].Owner[c.Holder] != p.country {
		return false, false
	}
	cost := p.terms(c)
	if c.Verb == verbs.Act {
		legal = verbs.MayAct(p.f, &p.e.Rules.Actions[c.Action])
	} else {
		legal = !p.busy(c.Item.Kind, c.Holder) && verbs.MayBuild(p.f, c.Holder, c.Item)
	}
	return legal, legal && !p.lacks(cost)
}
