package ai

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
)

// holdersAdvised is how many of a country's holders advice tries each definition on.
const holdersAdvised = 256

// Standing says what the AI makes of a command. They are in the order of advice.
type Standing uint8

// The standings.
const (
	Ruinous Standing = iota
	Wanted
	Saving
	Unwanted
	Barred
	Never
)

func (s Standing) String() string {
	return [...]string{"ruinous", "wanted", "saving", "unwanted", "barred", "never"}[s]
}

// Opinion is what the AI makes of one definition, at the holder that suits it best.
type Opinion struct {
	Order    verbs.Order
	Standing Standing
	Weight   fixed.Num
	Why      string
	// Flows is what the order would change each month.
	Flows []state.Quantity
}

// Advise weighs every item and action for a country as a turn would, whoever plays it. It changes nothing.
func Advise(e *systems.Engine, c state.Row) ([]Opinion, error) {
	defer e.Return(e.Borrow())
	offers := newCatalog(e.Rules) // The world's own planners may be in the middle of a turn.
	p := newPlanner(e, &offers)
	p.begin(e.Frame, &turn{country: c})
	var all []Opinion
	for i := range e.Rules.Kinds {
		for id := 1; id < len(e.Rules.Kinds[i].Items); id++ {
			all = append(all, p.adviseItem(state.Item{Kind: uint16(i), ID: defs.BuildingID(id)}))
		}
	}
	for id := 1; id < len(e.Rules.Actions); id++ {
		all = append(all, p.adviseAction(defs.ActionID(id)))
	}
	all = append(all, p.adviseDemolition()...)
	if p.f.Fuel < 0 {
		return nil, errors.New("the conditions and weights that the AI reads went over the limit of work")
	}
	slices.SortStableFunc(all, func(a, b Opinion) int {
		return cmp.Or(cmp.Compare(a.Standing, b.Standing), cmp.Compare(b.Weight, a.Weight), cmp.Compare(a.Order.Building+a.Order.Action, b.Order.Building+b.Order.Action))
	})
	return all, nil
}

// someHolders lists the country's holders of a scope, or else some that are evenly spread.
func (p *planner) someHolders(scope defs.Scope) (holders []state.Row) {
	n := p.count(scope)
	for i := range min(n, holdersAdvised) {
		holders = append(holders, p.holder(scope, uint64(i*n/min(n, holdersAdvised))))
	}
	return holders
}

// contest keeps the command that stands best among those for one definition.
type contest struct {
	plan
	standing Standing
}

func (b *contest) enter(p *planner, c *verbs.Command) {
	next := contest{plan{command: *c}, Barred}
	if legal, affordable := p.judge(c); legal {
		switch next.weight = max(0, p.weigh(c)); {
		case next.weight == 0:
			next.standing = Unwanted
		case affordable:
			next.standing = Wanted
		default:
			next.standing = Saving
		}
	}
	if b.command.Holder == 0 || next.standing < b.standing || next.standing == b.standing && next.weight > b.weight {
		*b = next
	}
}

// opinion words a contest's result. How says how a legal command came by its weight.
func (p *planner) opinion(b *contest, how func() string) Opinion {
	c := &b.command
	o := Opinion{Order: p.orderOf(c), Standing: b.standing, Weight: b.weight}
	if c.Holder == 0 {
		o.Standing, o.Why = Barred, "the country has no "+p.e.Rules.Scopes[c.Scope].Name
		return o
	}
	_, refusal := verbs.Refuse(&p.e.World, *c)
	switch b.standing {
	case Barred:
		o.Why = refusal
	case Saving:
		if o.Why = how() + "; " + refusal; !p.payableIn(c, longestWait*fixed.One) {
			o.Why += ", which ten years of its income would not make up"
		}
	default:
		o.Why = how()
	}
	return o
}

func (p *planner) adviseItem(item state.Item) Opinion {
	r := p.e.Rules
	kind, rule := &r.Kinds[item.Kind], r.Item(item)
	c := verbs.Command{Verb: verbs.Build, Scope: kind.Scope, Country: p.country, Item: item}
	if why := neverBuilt(r, item); why != "" {
		return Opinion{Order: p.orderOf(&c), Standing: Never, Why: why}
	}
	best := contest{plan: plan{command: c}}
	for _, c.Holder = range p.someHolders(kind.Scope) {
		best.enter(p, &c)
	}
	var flows []state.Quantity
	o := p.opinion(&best, func() string {
		a := p.appraise(best.command.Holder, item)
		flows = p.changes()
		return p.explain(a, p.account(rule, a, flows), flows)
	})
	o.Flows = flows
	return o
}

// neverBuilt says why no state of the world makes the AI want an item, or returns "".
func neverBuilt(r *rules.Rules, item state.Item) string {
	kind, rule := &r.Kinds[item.Kind], r.Item(item)
	_, outputs := r.Recipe(item)
	switch {
	case rule.Disabled:
		return "it is disabled"
	case !kind.CanBuild:
		return fmt.Sprintf("the kind %s has no command \"build\"", kind.Name)
	case rule.Weight != nil && constantOrOne(*rule.Weight) <= 0:
		return "its ai_weight is 0"
	case rule.Weight == nil && len(outputs)+len(rule.Bonuses) == 0 && rule.Replaces == 0 && !kind.Single && rule.Rehearsal == nil:
		return "it produces nothing, has no bonus and has no ai_weight"
	}
	return ""
}

// changes lists the flows that were last measured, by string ID.
func (p *planner) changes() (flows []state.Quantity) {
	for _, good := range p.change.goods {
		if amount := p.change.of(good); amount != 0 {
			flows = append(flows, state.Quantity{ID: good, Value: amount})
		}
	}
	goods := p.e.Rules.Goods
	slices.SortFunc(flows, func(a, b state.Quantity) int { return cmp.Compare(goods[a.ID].ID, goods[b.ID].ID) })
	return flows
}

// account tells how an appraisal came about.
func (p *planner) account(rule *rules.Item, a appraisal, flows []state.Quantity) string {
	goods, text := p.e.Rules.Goods, "by its ai_weight"
	if rule.Weight == nil {
		text = fmt.Sprintf("it gains %s a month and costs %s", a.gain, a.cost)
		for _, flow := range flows {
			if share := p.appetite(rule, flow.ID, flow.Value); share < fixed.One {
				text += fmt.Sprintf(", with a glut of %s at %s of its price", goods[flow.ID].ID, share)
			}
		}
	}
	return text
}

// explain adds an appraisal's objection to that.
func (p *planner) explain(a appraisal, text string, flows []state.Quantity) string {
	switch good := p.e.Rules.Goods[a.good].ID; a.objection {
	case unwanted:
		return "its ai_weight comes to 0"
	case outweighed:
		return "its ai_weight is no more than that of what it would displace"
	case noGain:
		if len(flows) == 0 {
			return "it changes no income here, and has no ai_weight"
		}
	case tooSlow:
		return text + ", so it takes over fifty years to repay"
	case shortOfInput:
		return fmt.Sprintf("%s, but it needs %s %s a month and %s can be spared", text, p.change.of(a.good).Neg(), good, p.spare(a.good))
	case tooMuchUpkeep:
		return fmt.Sprintf("%s, but its upkeep is %s %s a month and the income is %s", text, p.change.of(a.good).Neg(), good, p.income(a.good).Add(p.committed(a.good)))
	case unopposed:
	}
	return text
}

func (p *planner) adviseAction(id defs.ActionID) Opinion {
	rule := &p.e.Rules.Actions[id]
	c := verbs.Command{Verb: verbs.Act, Scope: rule.Scope, Country: p.country, Action: id}
	bare := Opinion{Order: p.orderOf(&c), Standing: Never}
	switch {
	case rule.Disabled:
		bare.Why = "it is disabled"
	case constantOrOne(rule.Weight) <= 0:
		bare.Why = "its ai_weight is 0"
	case slices.ContainsFunc(rule.Params, func(x rules.Param) bool { return x.Type.Form == defs.TypeNumber }):
		bare.Why = "it has a number to choose"
	}
	if bare.Why != "" {
		return bare
	}
	best, holders := contest{plan: plan{command: c}}, p.someHolders(rule.Scope)
	// Arguments that the condition refuses at least show why it does.
	for _, p.args.lax = range [...]bool{false, true} {
		p.f.This = int64(p.country)
		keen := len(rule.Params) == 0 || rules.Passes(p.f, rule.Open)
		for i := 0; i < len(holders) && (!p.args.lax && keen || p.args.lax && best.command.Holder == 0); i++ {
			c.Holder = holders[i]
			p.eachArgs(&c, p.lap+uint64(i), func() { best.enter(p, &c) })
		}
	}
	if best.command.Holder == 0 && len(holders) > 0 {
		bare.Standing, bare.Why = Barred, "it has no arguments to choose from"
		return bare
	}
	var flows []state.Quantity
	o := p.opinion(&best, func() string {
		a := p.appraiseAction(&best.command, p.actionWeight(&best.command))
		flows = p.changes()
		return p.explain(a, "by its ai_weight", flows)
	})
	o.Flows = flows
	return o
}

// adviseDemolition finds each type that ruins the country, at one of its holders.
func (p *planner) adviseDemolition() (all []Opinion) {
	e, debt, seen := p.e, p.inDebt(), map[state.Item]bool{}
	for i := range p.kinds {
		k := &p.kinds[i]
		if !k.CanDemolish || !e.Held[k.index].Open {
			continue
		}
		for _, h := range p.someHolders(k.Scope) {
			for _, id := range e.Held[k.index].Get(h) {
				c := verbs.Command{Verb: verbs.Demolish, Scope: k.Scope, Country: p.country, Holder: h, Item: state.Item{Kind: k.index, ID: id}}
				if seen[c.Item] || !debt && !k.notes[id].mayLose {
					continue
				}
				if good := p.ruins(h, c.Item); good != 0 {
					seen[c.Item] = true
					all = append(all, Opinion{Order: p.orderOf(&c), Standing: Ruinous, Flows: p.changes(), Why: fmt.Sprintf(
						"it takes %s %s a month, of which the country has %s and an income of %s",
						p.change.of(good), e.Rules.Goods[good].ID, p.stock(good), p.income(good))})
				}
			}
		}
	}
	return all
}

// orderOf names a command. One with no holder has no arguments either.
func (p *planner) orderOf(c *verbs.Command) verbs.Order {
	named := *c
	if named.Given = ^uint8(0); c.Holder == 0 {
		named.Scope, named.Given = defs.ScopeCountry, 0
	}
	o, _ := verbs.Spell(&p.e.World, named, false) // only a cancel can fail
	return o
}
