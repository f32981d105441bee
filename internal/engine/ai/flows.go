package ai

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// neighborsWeighed bounds the work of valuing a bonus to other holders.
const neighborsWeighed = 8

// flows is an amount a month of each of a few goods.
type flows struct {
	// lines is by good, and goods lists those that are in use.
	lines []line
	goods []defs.GoodID
}

type line struct {
	amount state.Sum
	used   bool
	// paid says that some of it is what a stat pays, and input that something new consumes it.
	paid, input bool
}

func newFlows(r *rules.Rules) flows {
	return flows{make([]line, len(r.Goods)), make([]defs.GoodID, 0, len(r.Goods))}
}

func (t *flows) of(good defs.GoodID) fixed.Num { return t.lines[good].amount.Num() }

func (t *flows) add(good defs.GoodID, amount fixed.Num) {
	l := &t.lines[good]
	if l.amount.Add(amount); !l.used {
		l.used, t.goods = true, append(t.goods, good)
	}
}

// pay adds what a stat pays.
func (t *flows) pay(good defs.GoodID, amount fixed.Num) {
	if amount != 0 {
		t.add(good, amount)
		t.lines[good].paid = true
	}
}

func (t *flows) clear() {
	for _, good := range t.goods {
		t.lines[good] = line{}
	}
	t.goods = t.goods[:0]
}

// gauge is the working space for measuring what an item changes.
type gauge struct {
	change  flows
	trial   rules.Trial
	reached []reached
	// swayed has the stats that the trial changes, and swayedNear those that it does in other provinces.
	swayed, swayedNear rules.StatSet
	// forecast has a script's effects, part the flows of one, and payers the stats that would pay for a newborn.
	forecast rules.Forecast
	part     flows
	payers   []defs.StatID
}

// reached is a holder of the country whose income is worked out in full.
type reached struct {
	scope  defs.Scope
	holder state.Row
}

func newGauge(r *rules.Rules) gauge {
	g := gauge{change: newFlows(r), reached: make([]reached, 0, neighborsWeighed+1)}
	if r.Needs.Rehearsals {
		g.part, g.payers = newFlows(r), make([]defs.StatID, 0, len(r.Stats))
	}
	return g
}

// displaced returns what a holder would lose by an item's next level, if anything.
func (p *planner) displaced(h state.Row, item state.Item) state.Item {
	e := p.e
	old := state.Item{Kind: item.Kind, ID: e.Rules.Item(item).Replaces}
	if held := e.Held[item.Kind].Get(h); e.Rules.Kinds[item.Kind].Single && len(held) > 0 {
		old.ID = held[0]
	}
	if old.ID != 0 && e.Level(h, item) > 0 {
		old.ID = 0
	}
	return old
}

// measureOrder adds what an item's next level would change each month.
func (p *planner) measureOrder(t *flows, h state.Row, item state.Item) {
	level := p.e.Level(h, item)
	p.measure(t, h, item, level, level+1)
	if old := p.displaced(h, item); old.ID != 0 {
		p.measure(t, h, old, p.e.Level(h, old), 0)
	}
	if rehearsal := p.e.Rules.Item(item).Rehearsal; rehearsal != nil {
		p.measureScript(t, rules.At(p.f, p.e.Held[item.Kind].Scope, h, level+1), rehearsal)
	}
}

// measure adds what taking an item from one level to another would change each month.
func (p *planner) measure(t *flows, h state.Row, item state.Item, from, to int32) {
	p.addRecipe(t, h, item, to, fixed.One)
	p.addRecipe(t, h, item, from, -fixed.One)
	if to > from {
		t.markInputs(p.e.Rules, item)
	}
	p.measureBonuses(t, p.e.Rules.Item(item).Bonuses, p.e.Held[item.Kind].Scope, h, from, to)
}

// measureBonuses tries bonuses out, so that conditions, groups, bounds and stats that feed others count as they would in play.
func (p *planner) measureBonuses(t *flows, bonuses []rules.Bonus, scope defs.Scope, h state.Row, from, to int32) {
	if len(bonuses) == 0 {
		return
	}
	p.trial.Set(p.f, bonuses, h, from, to)
	p.reached = append(p.reached[:0], reached{scope, h})
	for i := 0; scope == defs.ScopeProvince && i < len(bonuses); i++ {
		if b := &bonuses[i]; b.Column == state.Around || b.Route.Way == defs.OnNeighbors {
			near := p.e.Provinces.Borders.Of(h)
			for _, n := range near[:min(len(near), neighborsWeighed)] {
				p.reach(defs.ScopeProvince, n)
			}
			break
		}
	}
	p.trial.Reached(p.reach)
	p.measureTrial(t, bonuses)
}

// measureTrial adds the difference that the trial makes to the holders that are reached.
func (p *planner) measureTrial(t *flows, bonuses []rules.Bonus) {
	f, toRealm := p.f, false
	for i := range bonuses {
		toRealm = toRealm || bonuses[i].Column == state.Realm
	}
	// Neighbours get only what goes beyond the source.
	if p.swayed, p.swayedNear = p.trial.Changes(); toRealm || p.reached[0].scope != defs.ScopeProvince {
		p.swayedNear = p.swayed
	}
	p.addReached(t, toRealm, -fixed.One)
	f.Host.Trial = &p.trial
	p.addReached(t, toRealm, fixed.One)
	f.Host.Trial = nil
}

// addRecipe adds a multiple of a month's outputs less its inputs, at full share.
func (p *planner) addRecipe(t *flows, h state.Row, item state.Item, level int32, times fixed.Num) {
	if level == 0 {
		return
	}
	f := rules.At(p.f, p.e.Held[item.Kind].Scope, h, level)
	inputs, outputs := p.e.Rules.Recipe(item)
	for i := range outputs {
		t.add(outputs[i].Good, outputs[i].At(f, level).Mul(times))
	}
	for i := range inputs {
		t.add(inputs[i].Good, max(0, inputs[i].At(f, level)).Mul(-times))
	}
}

func (p *planner) reach(scope defs.Scope, h state.Row) {
	if x := (reached{scope, h}); len(p.reached) <= neighborsWeighed && p.e.Tables[scope].Owner[h] == p.country && !slices.Contains(p.reached, x) {
		p.reached = append(p.reached, x)
	}
}

// addReached adds a multiple of the part of the country's income that some bonuses can
// reach. A few other provinces stand for the rest of the country.
func (p *planner) addReached(t *flows, toRealm bool, times fixed.Num) {
	provinces := p.e.Provinces.Realms.Of(p.country)
	rest := len(provinces)
	for _, x := range p.reached {
		if p.addHolder(t, x.scope, x.holder, times); x.scope == defs.ScopeProvince {
			rest--
		}
	}
	if !toRealm {
		return
	}
	// A country's own item is weighed seldom, and often helps only some of its land.
	samples, source := min(1, rest), p.reached[0]
	if source.scope == defs.ScopeCountry {
		samples = min(neighborsWeighed, rest)
	} else if !slices.Contains(p.reached, reached{defs.ScopeCountry, p.country}) {
		p.addHolder(t, defs.ScopeCountry, p.country, times)
	}
	if samples == 0 {
		return
	}
	times = times.MulDiv(fixed.Num(rest), fixed.Num(samples))
	for i := int(luck.Below(uint64(len(provinces)), luck.Mix(p.key, p.e.Tables[source.scope].Hash[source.holder]))); samples > 0; i++ {
		if other := provinces[i%len(provinces)]; !slices.Contains(p.reached, reached{defs.ScopeProvince, other}) {
			p.addHolder(t, defs.ScopeProvince, other, times)
			samples--
		}
	}
}

// addHolder adds a multiple of what the trial can change: payments, and scripted recipes.
func (p *planner) addHolder(t *flows, scope defs.Scope, h state.Row, times fixed.Num) {
	e, swayed := p.e, p.swayed
	if scope == defs.ScopeProvince && h != p.reached[0].holder {
		swayed = p.swayedNear
	}
	for id := range rules.Payers(p.f, scope) {
		if stat := &e.Rules.Stats[id]; stat.RestsOn&swayed != 0 {
			t.pay(stat.Pays, rules.ReadStat(p.f, id, h).Mul(times))
		}
	}
	if e.Rules.Scopes[scope].RecipesRestOn&swayed == 0 || e.Works[state.Scripted].Len() == 0 {
		return
	}
	for _, kind := range e.Tables[scope].Kinds {
		held, recipes := &e.Held[kind], e.Rules.Kinds[kind].Recipes
		for i, id := range held.Get(h) {
			if recipes[id].Work == state.Scripted {
				p.addRecipe(t, h, state.Item{Kind: kind, ID: id}, held.At(h, i).Level, times)
			}
		}
	}
}
