// Package ai plays the countries that nobody else does. It reads the world and gives
// the same commands as a player.
package ai

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/profile"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
)

// An AI country has a turn every daysPerTurn days. In it, it makes a decision for
// every provincesPerDecision provinces, and in each weighs drawsPerDecision random
// buildings, one improvement and one action. So its cost follows the map alone.
const (
	daysPerTurn          = 30
	provincesPerDecision = 16
	drawsPerDecision     = 3
)

var aiHash = rules.Identify("ai").Hash

// Planner plays the AI countries of one world. It has no state that a save needs.
type Planner struct {
	e *systems.Engine
	// owned has, by scope, the entities of the country whose turn it is.
	owned []owned
	turn  uint64
	trial rules.Trial
	// country and dice are those of the turn that is being played.
	country state.Row
	dice    luck.Dice
	drawn   drawn
	// consider is rank, bound once so that passing it allocates nothing.
	consider func(int64) bool
	reached  []reached
}

// New returns the planner of a world.
func New(e *systems.Engine) *Planner {
	p := &Planner{e: e, reached: make([]reached, 0, neighborsWeighed+1)}
	p.consider = p.rank
	p.owned = make([]owned, len(e.Tables))
	for i := range e.Tables {
		if t := &e.Tables[i]; t.Mortal() {
			p.owned[i].rows = make([]state.Row, 0, t.Cap())
		}
	}
	return p
}

// Run lets the countries whose turn it is give their commands.
func (p *Planner) Run() {
	e := p.e
	e.Profile.Begin(profile.AI)
	if len(e.Rules.Ordered)+len(e.Rules.Offered) == 0 {
		return
	}
	key := e.LuckOfDay(aiHash)
	for _, c := range e.All(defs.ScopeCountry) {
		hash := e.Tables[defs.ScopeCountry].Hash[c]
		if hash%daysPerTurn != uint64(e.Date%daysPerTurn) || !e.Countries.AI[c] {
			continue
		}
		p.country, p.dice = c, luck.NewDice(luck.Mix(key, hash))
		p.turn++
		for _, kind := range e.Rules.Ordered {
			if kind != 0 {
				p.orderKind(kind)
			}
		}
		for i := range 1 + len(e.Provinces.Realms.Of(c))/provincesPerDecision {
			if e.Halt != nil || !p.decide(i == 0) {
				break
			}
		}
	}
	systems.CheckFuel(e, "the conditions and weights that the AI reads")
}

// plan is a command and how much the country wants it.
type plan struct {
	command verbs.Command
	weight  fixed.Num
}

// decide gives one command at most. It returns false to end the turn, when the
// country would rather save up for what it picked.
func (p *Planner) decide(first bool) bool {
	best := p.bestItem(0)
	if action := p.drawAction(first); action.weight > 0 &&
		luck.Below(uint64(action.weight)+uint64(best.weight), p.dice.Roll()) < uint64(action.weight) {
		best = action
	}
	return best.weight == 0 || verbs.Apply(p.e, best.command) == verbs.Accepted
}

// orderKind makes the decisions of a turn for a kind that a mod declares.
func (p *Planner) orderKind(kind uint16) {
	for range 1 + p.count(p.e.Rules.Kinds[kind].Scope)/provincesPerDecision {
		if best := p.bestItem(kind); p.e.Halt != nil || best.weight > 0 && verbs.Apply(p.e, best.command) != verbs.Accepted {
			return
		}
	}
}

// count returns how many holders of a scope the country controls.
func (p *Planner) count(scope defs.Scope) int {
	if scope == defs.ScopeCountry {
		return 1
	}
	return rules.CountTargets(p.e.Frame, rules.Owned(scope), p.country)
}

// drawHolder picks one of those, of which there must be some.
func (p *Planner) drawHolder(scope defs.Scope) state.Row {
	if scope == defs.ScopeCountry {
		return p.country
	}
	if scope == defs.ScopeProvince {
		return luck.Draw(&p.dice, p.e.Provinces.Realms.Of(p.country))
	}
	// Listing them for each draw would be quadratic. One that has changed hands since is refused.
	known, t, f := &p.owned[scope], &p.e.Tables[scope], p.e.Frame
	if known.turn != p.turn || len(known.rows) == 0 || known.changes != t.Changes {
		start := len(f.Lists)
		*known = owned{append(known.rows[:0], rules.InOrder(f, rules.Owned(scope), p.country)...), p.turn, t.Changes}
		f.Lists = f.Lists[:start]
	}
	return luck.Draw(&p.dice, known.rows)
}

// owned is a country's entities of one kind, as of a turn and a count of the table's changes.
type owned struct {
	rows          []state.Row
	turn, changes uint64
}

func (p *Planner) bestItem(index uint16) (best plan) {
	kind := &p.e.Rules.Kinds[index]
	if p.count(kind.Scope) == 0 || len(kind.Buildable) == 0 {
		return best
	}
	for i := range drawsPerDecision + 1 {
		c := verbs.Command{Verb: verbs.Build, Scope: kind.Scope, Country: p.country, Holder: p.drawHolder(kind.Scope), Item: state.Item{Kind: index}}
		if i == 0 {
			c.Item.ID = p.drawImprovement(index, c.Holder)
		}
		if c.Item.ID == 0 {
			c.Item.ID = luck.Draw(&p.dice, kind.Buildable)
		}
		if !p.withinReach(&c) {
			continue
		}
		if weight := p.appraise(&c); weight > best.weight {
			best = plan{c, weight}
		}
	}
	return best
}

// drawImprovement picks an item that a holder has, or one that replaces it. Among
// hundreds of types a blind draw would hardly ever find either.
func (p *Planner) drawImprovement(kind uint16, h state.Row) (id defs.BuildingID) {
	key, highest, k := p.dice.Roll(), uint64(0), &p.e.Rules.Kinds[kind]
	for _, standing := range p.e.Held[kind].Get(h) {
		// Ranking by hash, not by number, keeps the order of mods out of it.
		if rank := luck.Mix(key, k.Ranks[standing]); rank >= highest {
			id, highest = standing, rank
		}
	}
	if b := &k.Items[id]; len(b.Successors) > 0 && (key&1 == 0 || p.e.Level(h, state.Item{Kind: kind, ID: id}) >= b.MaxLevel) {
		return luck.Draw(&p.dice, b.Successors)
	}
	return id
}

// drawAction weighs one action. Those of the country itself get one chance a turn.
func (p *Planner) drawAction(first bool) plan {
	e := p.e
	if len(e.Rules.Offered) == 0 {
		return plan{}
	}
	c := verbs.Command{Verb: verbs.Act, Country: p.country, Action: luck.Draw(&p.dice, e.Rules.Offered)}
	rule := &e.Rules.Actions[c.Action]
	if c.Scope = rule.Scope; p.count(c.Scope) == 0 || c.Scope == defs.ScopeCountry && !first {
		return plan{}
	}
	c.Holder = p.drawHolder(c.Scope)
	var best plan
	for range 1 + min(1, len(rule.Params))*drawsPerDecision {
		if p.drawArgs(&c, rule.Params) && p.withinReach(&c) {
			if weight := rule.Weight.Of(e.With(c.Scope, c.Holder, &c.Args)); weight > best.weight {
				best = plan{c, weight}
			}
		}
	}
	return best
}

// drawArgs picks each argument from its list, or else from all of its type. It returns
// false if one has nothing to pick from.
func (p *Planner) drawArgs(c *verbs.Command, params []rules.Param) bool {
	e := p.e
	for i := range params {
		p.drawn = drawn{key: p.dice.Roll(), typ: params[i].Type}
		switch typ := params[i].Type; {
		case params[i].Each != nil:
			params[i].Each(e.With(c.Scope, c.Holder, &c.Args), p.consider)
		case typ.Form == defs.TypeBoolean:
			p.drawn.value, p.drawn.found = int64(p.drawn.key&1), true
		case typ.Form == defs.TypeHolder:
			if all := e.All(typ.Scope); len(all) > 0 {
				p.consider(int64(e.Tables[typ.Scope].Ref(luck.Draw(&p.dice, all))))
			}
		default:
			if all := e.Rules.ByID(typ.Kind); len(all) > 0 {
				p.consider(int64(luck.Draw(&p.dice, all)))
			}
		}
		if c.Args[i] = p.drawn.value; !p.drawn.found {
			return false
		}
	}
	return true
}

// drawn is the value that ranks highest so far.
type drawn struct {
	key, rank uint64
	typ       defs.Type
	value     int64
	found     bool
}

// rank ranks by the hash of the ID, which keeps the order of mods out of it.
func (p *Planner) rank(value int64) bool {
	d, hash := &p.drawn, uint64(0)
	if d.typ.Form == defs.TypeHolder {
		hash = p.e.Tables[d.typ.Scope].Hash[state.Row(value)]
	} else {
		hash = rules.Identify(p.e.Show(d.typ, value)).Hash
	}
	if rank := luck.Mix(d.key, hash); rank >= d.rank {
		d.rank, d.value, d.found = rank, value, true
	}
	return true
}

// withinReach reports whether a command would be accepted now, or with twice the
// stocks, which is near enough to save up for.
func (p *Planner) withinReach(c *verbs.Command) bool {
	verdict := verbs.Judge(&p.e.World, *c)
	if verdict == verbs.CannotAfford {
		return verbs.TermsOf(&p.e.World, *c).Lacking(p.country, 2) == nil
	}
	return verdict == verbs.Accepted
}
