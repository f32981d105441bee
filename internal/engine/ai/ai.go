package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// An AI country has a turn every daysPerTurn days. In it, it makes a decision for
// every provincesPerDecision provinces, and in each weighs drawsPerDecision random
// buildings, one improvement and one action. So its cost follows the map alone.
const (
	daysPerTurn          = 30
	provincesPerDecision = 16
	drawsPerDecision     = 3
)

var aiHash = identify("ai").hash

// RunAI lets the countries whose turn it is give their commands.
func RunAI(e *Engine) {
	e.profile.begin(PhaseAI)
	if len(e.Rules.buildable)+len(e.Rules.offered) == 0 {
		return
	}
	key := luckOfDay(e, aiHash)
	for _, c := range e.turns[e.Date%daysPerTurn] {
		p := planner{e: e, country: c, dice: Dice{key: mix(key, e.Holders[defs.ScopeCountry].Hash[c])}}
		for i := range 1 + len(e.Realms.Of(c))/provincesPerDecision {
			if e.Halt != nil || !p.decide(i == 0) {
				break
			}
		}
	}
	checkFuel(e, "the conditions and weights that the AI reads")
}

// planner is one country's turn.
type planner struct {
	e       *Engine
	country state.CountryID
	dice    Dice
}

// plan is a command and how much the country wants it.
type plan struct {
	command Command
	weight  fixed.Num
}

// decide gives one command at most. It returns false to end the turn, when the
// country would rather save up for what it picked.
func (p *planner) decide(first bool) bool {
	best := p.bestBuilding()
	if action := p.drawAction(first); action.weight > 0 &&
		below(uint64(action.weight)+uint64(best.weight), p.dice.roll()) < uint64(action.weight) {
		best = action
	}
	return best.weight == 0 || Apply(p.e, &best.command) == Accepted
}

func (p *planner) bestBuilding() (best plan) {
	e, provinces := p.e, p.e.Realms.Of(p.country)
	if len(provinces) == 0 || len(e.Rules.buildable) == 0 {
		return best
	}
	for i := range drawsPerDecision + 1 {
		c := Command{Verb: Build, Country: p.country, Province: draw(&p.dice, provinces)}
		if i == 0 {
			c.Building = p.drawImprovement(c.Province)
		}
		if c.Building == 0 {
			c.Building = draw(&p.dice, e.Rules.buildable)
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

// drawImprovement picks a building that stands in a province, or one that replaces
// it. Among hundreds of types a blind draw would hardly ever find either.
func (p *planner) drawImprovement(province state.ProvinceID) (id defs.BuildingID) {
	key, highest, rules := p.dice.roll(), uint64(0), p.e.Rules.buildings
	for _, standing := range p.e.Buildings.Get(province) {
		// Ranking by hash, not by number, keeps the order of mods out of it.
		if rank := mix(key, p.e.Rules.ranks[standing]); rank >= highest {
			id, highest = standing, rank
		}
	}
	if b := &rules[id]; len(b.successors) > 0 && (key&1 == 0 || Level(p.e, province, id) >= b.maxLevel) {
		return draw(&p.dice, b.successors)
	}
	return id
}

// drawAction weighs one action. Those of the country itself get one chance a turn.
func (p *planner) drawAction(first bool) plan {
	e := p.e
	if len(e.Rules.offered) == 0 {
		return plan{}
	}
	c := Command{Verb: Act, Country: p.country, Action: draw(&p.dice, e.Rules.offered)}
	rule, provinces := &e.Rules.actions[c.Action], e.Realms.Of(p.country)
	if rule.scope == defs.ScopeProvince && len(provinces) > 0 {
		c.Province = draw(&p.dice, provinces)
	} else if rule.scope == defs.ScopeProvince || !first {
		return plan{}
	}
	if !p.withinReach(&c) {
		return plan{}
	}
	return plan{c, max(0, rule.weight.of(e.at(c.holder(), 0)))}
}

// withinReach reports whether a command would be accepted now, or with twice the
// stocks, which is near enough to save up for.
func (p *planner) withinReach(c *Command) bool {
	verdict := judge(p.e, c)
	if verdict == CannotAfford {
		t := termsOf(p.e, c)
		return t.lacking(p.country, 2) == nil
	}
	return verdict == Accepted
}
