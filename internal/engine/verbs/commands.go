package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// Verb is one of the five commands.
type Verb uint8

// The verbs.
const (
	Build Verb = iota
	Cancel
	Demolish
	Choose
	Act
)

// Command is what a player or the AI orders. Its IDs all exist.
type Command struct {
	Verb    Verb
	Country state.CountryID
	// Province is 0 for an event or action of the country.
	Province state.ProvinceID
	Building defs.BuildingID
	Event    defs.EventID
	Action   defs.ActionID
	// Option is an index.
	Option int
}

// Verdict says why a command is refused. The first that applies is given.
type Verdict uint8

// The verdicts, in order.
const (
	Accepted Verdict = iota
	NotOwner
	Disabled
	Busy
	MaxLevel
	Replaces
	Condition
	CannotAfford
	NothingThere
)

func (c *Command) holder() state.Holder {
	if c.Province != 0 {
		return c.Province
	}
	return state.Holder(c.Country)
}

// terms are what a command asks of its country, and the frame to judge them in.
type terms struct {
	f        *frame
	disabled bool
	when     condition
	cost     []price
}

func termsOf(e *Engine, c *Command) terms {
	t := terms{f: e.at(c.holder(), 0)}
	switch c.Verb {
	case Build:
		b := &e.Rules.buildings[c.Building]
		t.disabled, t.when, t.cost = b.disabled, b.when, b.cost
		t.f.Host.level = Level(e, c.Province, c.Building) + 1
	case Act:
		a := &e.Rules.actions[c.Action]
		t.disabled, t.when, t.cost = a.disabled, a.when, a.cost
	case Choose:
		ev := &e.Rules.events[c.Event]
		t.disabled, t.when, t.f.Host.previous = ev.disabled, ev.options[c.Option].when, 0
		if row, ok := e.Choices.Table.Index(state.NewKey(c.Event, c.holder())); ok {
			t.f.Host.previous = e.Choices.Previous[row]
		}
	}
	return t
}

// judge says whether a command would be accepted. It changes nothing.
func judge(e *Engine, c *Command) Verdict {
	if c.Province != 0 && e.Provinces.Owner[c.Province] != c.Country {
		return NotOwner
	}
	t := termsOf(e, c)
	switch {
	case t.disabled:
		return Disabled
	case c.Verb == Build && constructing(e, c.Province):
		return Busy
	case c.Verb == Build && t.f.Host.level > e.Rules.buildings[c.Building].maxLevel:
		return MaxLevel
	case c.Verb == Build && obstacle(e, c.Province, c.Building) != 0:
		return Replaces
	case !passes(t.f, t.when.holds):
		return Condition
	case t.lacking(c.Country, 1) != nil:
		return CannotAfford
	case c.Verb == Cancel && !constructing(e, c.Province),
		c.Verb == Demolish && !e.Buildings.Has(c.Province, c.Building),
		c.Verb == Choose && !choosing(e, c.Event, c.holder()):
		return NothingThere
	}
	return Accepted
}

// due returns a price in the frame. One that comes to less than 0 is 0.
func (p *price) due(f *frame) fixed.Num { return max(0, p.of(f)) }

// lacking returns a price that the country could not pay with its stocks
// multiplied by scale, or nil.
func (t *terms) lacking(c state.CountryID, scale int64) *price {
	for i := range t.cost {
		p := &t.cost[i]
		if due := p.due(t.f); due > 0 && t.f.Host.Ledger.Holding(c, p.good).MulInt(scale) < due {
			return p
		}
	}
	return nil
}

// obstacle returns the building that a first level lacks, or one that stands in
// the province and replaces this one, directly or not. Otherwise it returns 0.
func obstacle(e *Engine, p state.ProvinceID, id defs.BuildingID) defs.BuildingID {
	rules := e.Rules.buildings
	if old := rules[id].replaces; old != 0 && !e.Buildings.Has(p, old) && !e.Buildings.Has(p, id) {
		return old
	}
	if !rules[id].replaced {
		return 0
	}
	for _, standing := range e.Buildings.Get(p) {
		for old := rules[standing].replaces; old != 0; old = rules[old].replaces {
			if old == id {
				return standing
			}
		}
	}
	return 0
}

// Apply carries out a command if it is accepted, and then what it sets off.
func Apply(e *Engine, c *Command) Verdict {
	if verdict := judge(e, c); verdict != Accepted {
		return verdict
	}
	switch c.Verb {
	case Build:
		openConstruction(e, c.Province, c.Building, e.Rules.buildings[c.Building].days)
		pay(e, c)
	case Cancel:
		cancelConstruction(e, c.Province, e.Rules.Set.Game.Refund)
	case Demolish:
		RemoveBuilding(e, c.Province, c.Building)
	case Choose:
		answer(e, state.NewKey(c.Event, c.holder()), func(_ *frame, ev *eventRule) *optionRule { return &ev.options[c.Option] })
	case Act:
		a := &e.Rules.actions[c.Action]
		enter(e, a.rule, c.holder(), 0)
		announce(e)
		pay(e, c)
		if a.do != nil {
			a.do(e.frame)
		}
		leave(e)
	}
	Drain(e)
	return Accepted
}

// pay works out the whole cost before it takes any, since one price may depend on
// the stock of another good.
func pay(e *Engine, c *Command) {
	t, bill := termsOf(e, c), e.bill[:0]
	for i := range t.cost {
		bill = append(bill, t.cost[i].due(t.f))
	}
	for i, due := range bill {
		good := t.cost[i].good
		if c.Verb == Build && due > 0 {
			put(e, poolPayments, e.Constructions.Paid, c.Province, good, due)
		}
		SetStock(e, c.Country, good, e.Ledger.Holding(c.Country, good).Sub(due))
	}
}
