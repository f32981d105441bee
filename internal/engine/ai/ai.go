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
	// turns lists the AI countries by the day of their turn.
	turns [daysPerTurn][]state.Row
	trial rules.Trial
	// country and dice are those of the turn that is being played.
	country state.Row
	dice    luck.Dice
}

// New returns the planner of a world.
func New(e *systems.Engine) *Planner {
	p := &Planner{e: e}
	for _, c := range e.All(defs.ScopeCountry) {
		if day := e.Tables[defs.ScopeCountry].Hash[c] % daysPerTurn; e.Countries.AI[c] {
			p.turns[day] = append(p.turns[day], c)
		}
	}
	return p
}

// Run lets the countries whose turn it is give their commands.
func (p *Planner) Run() {
	e := p.e
	e.Profile.Begin(profile.AI)
	if len(e.Rules.Buildable)+len(e.Rules.Offered) == 0 {
		return
	}
	key := e.LuckOfDay(aiHash)
	for _, c := range p.turns[e.Date%daysPerTurn] {
		p.country, p.dice = c, luck.NewDice(luck.Mix(key, e.Tables[defs.ScopeCountry].Hash[c]))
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
	best := p.bestBuilding()
	if action := p.drawAction(first); action.weight > 0 &&
		luck.Below(uint64(action.weight)+uint64(best.weight), p.dice.Roll()) < uint64(action.weight) {
		best = action
	}
	return best.weight == 0 || verbs.Apply(p.e, best.command) == verbs.Accepted
}

func (p *Planner) bestBuilding() (best plan) {
	e, provinces := p.e, p.e.Provinces.Realms.Of(p.country)
	if len(provinces) == 0 || len(e.Rules.Buildable) == 0 {
		return best
	}
	for i := range drawsPerDecision + 1 {
		c := verbs.Command{Verb: verbs.Build, Country: p.country, Holder: luck.Draw(&p.dice, provinces)}
		if i == 0 {
			c.Item.ID = p.drawImprovement(c.Item.Kind, c.Holder)
		}
		if c.Item.ID == 0 {
			c.Item.ID = luck.Draw(&p.dice, e.Rules.Buildable)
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
	c := verbs.Command{Verb: verbs.Act, Country: p.country, Holder: p.country, Action: luck.Draw(&p.dice, e.Rules.Offered)}
	rule, provinces := &e.Rules.Actions[c.Action], e.Provinces.Realms.Of(p.country)
	if c.Scope = rule.Scope; c.Scope == defs.ScopeProvince && len(provinces) > 0 {
		c.Holder = luck.Draw(&p.dice, provinces)
	} else if c.Scope == defs.ScopeProvince || !first {
		return plan{}
	}
	if !p.withinReach(&c) {
		return plan{}
	}
	return plan{c, max(0, rule.Weight.Of(e.With(c.Scope, c.Holder, &c.Args)))}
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
