package ai

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// measureScript adds what a script's direct effects would change each month. The frame must be the script's.
func (p *planner) measureScript(t *flows, f *rules.Frame, rehearsal rules.Step) {
	p.forecast.Run(f, rehearsal, p.country)
	for i := range p.forecast.Gifts {
		g := &p.forecast.Gifts[i]
		p.measureGift(&p.part, g)
		p.addPart(t, g.Times, g.Days)
	}
	for i := range p.forecast.Newborns {
		b := &p.forecast.Newborns[i]
		p.measureNewborn(&p.part, b)
		p.addPart(t, b.Times, 0)
	}
}

// addPart moves p.part into t. Of what lasts only so many days, it counts the upkeep that the stock would not cover.
func (p *planner) addPart(t *flows, times, days int32) {
	for _, good := range p.part.goods {
		amount := p.part.of(good).MulInt(int64(times))
		if days > 0 {
			months := fixed.Num((days + daysPerTurn - 1) / daysPerTurn)
			amount = min(0, amount.Add(max(0, p.stock(good))/months))
		}
		t.add(good, amount)
		l, from := &t.lines[good], &p.part.lines[good]
		l.paid, l.input = l.paid || from.paid, l.input || from.input
	}
	p.part.clear()
}

func (p *planner) measureGift(t *flows, g *rules.Gift) {
	e, h := p.e, g.Holder
	if g.Class == rules.Modifiers {
		rule := &e.Rules.Modifiers[g.ID]
		from := e.Stacks(h, defs.ModifierID(g.ID))
		if to := max(0, min(from+g.Levels, max(from, rule.MaxStacks))); to != from {
			p.measureBonuses(t, rule.Bonuses, g.Scope, h, from, to)
		}
		return
	}
	item := g.Item()
	from := e.Level(h, item)
	to := max(0, min(from+g.Levels, max(from, e.Rules.Item(item).MaxLevel)))
	if to == from {
		return
	}
	p.measure(t, h, item, from, to)
	if old := p.displaced(h, item); old.ID != 0 && e.Rules.Kinds[item.Kind].Single {
		p.measure(t, h, old, e.Level(h, old), 0)
	}
}

// measureNewborn adds what an entity would pay, take and give. Where that rests on what the script
// does not say, it is taken to cost no less than the country's newest of its kind.
func (p *planner) measureNewborn(t *flows, b *rules.Newborn) {
	e, scope := p.e, &p.e.Rules.Scopes[b.Scope]
	newest := p.holder(b.Scope, uint64(p.count(b.Scope)-1))
	p.payers = append(p.payers[:0], e.Paying[b.Scope]...)
	bring := func(bonuses []rules.Bonus, level int32) {
		for i := range bonuses {
			id := bonuses[i].Stat
			if bonuses[i].Silent && e.Rules.Stats[id].Scope == b.Scope && !slices.Contains(p.payers, id) {
				p.payers = append(p.payers, id)
			}
		}
		switch {
		case newest != 0 && slices.ContainsFunc(bonuses, func(x rules.Bonus) bool {
			return x.Computed != nil && (x.Pass != rules.Stay || x.Route.Way != defs.OnSelf)
		}):
			p.trial.Set(p.f, bonuses, newest, 0, level)
			p.trial.Beside()
		case len(bonuses) > 0:
			p.trial.SetNewborn(&e.World, bonuses, b, level)
		default:
			return
		}
		p.reached = append(p.reached[:0], reached{defs.ScopeCountry, p.country})
		p.reach(defs.ScopeProvince, b.Location)
		if newest != 0 && e.Tables[b.Scope].Location[newest] != b.Location {
			p.reach(defs.ScopeProvince, e.Tables[b.Scope].Location[newest])
		}
		p.measureTrial(t, bonuses)
	}
	bring(scope.Entity.Bonuses, 1)
	for _, g := range b.Gifts() {
		if bring(e.Rules.Source(g.Holding).Bonuses, g.Levels); g.Class == rules.Items {
			p.addRecipe(t, newest, g.Item(), g.Levels, fixed.One)
			t.markInputs(e.Rules, g.Item())
		}
	}
	for _, id := range p.payers {
		amount, vague := b.Stat(p.f, id)
		if newest != 0 && (vague || scope.First[defs.OnSpawned] != 0) {
			amount = min(amount, rules.ReadStat(p.f, id, newest))
		}
		t.pay(e.Rules.Stats[id].Pays, amount)
	}
}

// markInputs notes which goods an item consumes.
func (t *flows) markInputs(r *rules.Rules, item state.Item) {
	inputs, _ := r.Recipe(item)
	for i := range inputs {
		t.add(inputs[i].Good, 0)
		t.lines[inputs[i].Good].input = true
	}
}
