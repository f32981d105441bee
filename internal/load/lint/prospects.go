package lint

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// holding is the fact that some holder has a building, a modifier or a trade good.
type holding struct {
	fact
	kind     defs.Kind
	number   uint16
	disabled bool
}

// prospects are what can come about in a game. Each slice is indexed by the number
// of a definition.
type prospects struct {
	stands, applied, traded []*holding
	holdings                map[*fact]*holding
	// A building is allowed by its condition, ordered by a country, or placed by a
	// script or the starting world.
	allowed, ordered, placed []*fact
	// A good is stocked if it is produced, or a country starts with some.
	produced, stocked []*fact
	fired             []*fact
	// firers has, for each event, a definition whose script fires it.
	firers []string
}

// newProspects settles every fact. A building's condition must pass sound.
func newProspects(set *defs.Set, sound func(when *defs.Script) bool) *prospects {
	buildings, goods := set.Buildings.Len(), set.Goods.Len()
	p := &prospects{
		holdings: map[*fact]*holding{},
		allowed:  make([]*fact, buildings+1), ordered: make([]*fact, buildings+1), placed: unmetFacts(buildings),
		produced: unmetFacts(goods), stocked: unmetFacts(goods),
		fired: unmetFacts(set.Events.Len()), firers: make([]string, set.Events.Len()+1),
	}
	p.stands, p.applied, p.traded = p.hold(set, defs.KindBuilding), p.hold(set, defs.KindModifier), p.hold(set, defs.KindGood)
	p.start(set)
	for id, good := range set.Goods.All() {
		if set.Generate != nil && good.Weight > 0 {
			certain().gives(&p.traded[id].fact)
		}
		p.traded[id].gives(p.produced[id])
		p.produced[id].gives(p.stocked[id])
	}
	for _, stat := range set.Stats.All() {
		certain().gives(p.produced[stat.Pays])
	}
	for id, b := range set.Buildings.All() {
		if p.allowed[id] = impossibility(); !b.Disabled && sound(b.When) {
			p.allowed[id] = p.can(rootOf(b.When), true)
		}
		p.building(id, b, set.Generate != nil && set.Generate.Buildings > 0)
	}
	for id, m := range set.Modifiers.All() {
		p.run(m.ID, &p.applied[id].fact, m.OnExpire)
	}
	for id, e := range set.Events.All() {
		p.event(id, e)
	}
	for _, a := range set.Actions.All() {
		runs := impossibility()
		if !a.Disabled {
			runs = allOf(p.can(rootOf(a.When), true), p.afford(a.Cost))
		}
		p.run(a.ID, runs, a.Do)
	}
	return p
}

func (p *prospects) hold(set *defs.Set, kind defs.Kind) []*holding {
	list := []*holding{{}} // number 0 stands for a fault, and so holds
	for i, header := range set.Headers(kind) {
		h := &holding{fact{lacking: 1}, kind, uint16(i + 1), header.Disabled && kind != defs.KindGood}
		list, p.holdings[&h.fact] = append(list, h), h
	}
	return list
}

func (p *prospects) start(set *defs.Set) {
	given := certain()
	countries := set.Countries
	if set.Generate != nil {
		countries = append([]defs.Country{{Goods: set.Generate.Goods}}, countries...)
	}
	for _, c := range countries {
		for _, stock := range c.Goods {
			if stock.Value > 0 {
				given.gives(p.stocked[stock.ID])
			}
		}
		for _, id := range c.Modifiers {
			given.gives(&p.applied[id].fact)
		}
	}
	for _, province := range set.Provinces {
		for _, b := range province.Buildings {
			given.gives(p.placed[b.ID])
		}
		for _, good := range province.Goods {
			given.gives(&p.traded[good.ID].fact)
		}
		for _, id := range province.Modifiers {
			given.gives(&p.applied[id].fact)
		}
	}
}

// building links b's facts. If seeded, the seed hands out buildings at no cost.
func (p *prospects) building(id defs.BuildingID, b defs.Building, seeded bool) {
	stands := &p.stands[id].fact
	fits := allOf(p.allowed[id], &p.stands[b.Replaces].fact)
	p.ordered[id] = allOf(fits, p.afford(b.Cost))
	p.ordered[id].gives(stands)
	p.placed[id].gives(stands)
	if seeded {
		fits.gives(stands)
	}
	works := allOf(stands, p.afford(b.Consumes))
	for _, output := range b.Produces {
		if !isZero(output.Value) {
			works.gives(p.produced[output.Good])
		}
	}
	p.run(b.ID, stands, b.OnBuilt)
	p.run(b.ID, stands, b.OnRemoved)
}

func (p *prospects) event(id defs.EventID, e defs.Event) {
	if e.On != defs.OnFire && !isZero(e.Chance) {
		certain().gives(p.fired[id])
	}
	runs := impossibility()
	if !e.Disabled {
		runs = allOf(p.fired[id], p.can(rootOf(e.When), true))
	}
	p.run(e.ID, runs, e.Do)
	for _, option := range e.Options {
		p.run(e.ID, allOf(runs, p.can(rootOf(option.When), true)), option.Do)
	}
}

func (p *prospects) afford(amounts []defs.Amount) *fact {
	var stocks []*fact
	for _, a := range amounts {
		if positive(rootOf(a.Value)) {
			stocks = append(stocks, p.stocked[a.Good])
		}
	}
	return allOf(stocks...)
}

// run makes runs a ground of whatever the script s of the definition rule can do.
func (p *prospects) run(rule string, runs *fact, s *defs.Script) {
	if s == nil {
		return
	}
	// An effect on a computed definition may be on any of that type that s names.
	computed := map[*script.Type]bool{}
	for n := range rootOf(s).All() {
		switch {
		case n.Op == script.OpAssign && isHost(n.Args[0], dialect.Stock):
			if script.Op(n.Value) != script.OpSub || !positive(n.Args[1]) {
				runs.gives(p.produced[n.Args[0].Value])
			}
		case !isHost(n, dialect.Fire) && !isHost(n, dialect.AddBuilding) && !isHost(n, dialect.AddModifier):
		case n.Args[1].Op == script.OpConst:
			p.bring(rule, runs, n.Args[1])
		default:
			computed[n.Args[1].Type] = true
		}
	}
	for n := range rootOf(s).All() {
		if n.Op == script.OpConst && computed[n.Type] {
			p.bring(rule, runs, n)
		}
	}
}

// bring links the event, building or modifier that a script fires or adds.
func (p *prospects) bring(rule string, runs *fact, named *script.Node) {
	switch kind := dialect.KindOf(named.Type); {
	case kind == defs.KindEvent:
		runs.gives(p.fired[named.Value])
		p.firers[named.Value] = rule
	case kind == defs.KindBuilding && !p.stands[named.Value].disabled:
		runs.gives(p.placed[named.Value])
	case kind == defs.KindModifier && !p.applied[named.Value].disabled:
		runs.gives(&p.applied[named.Value].fact)
	}
}

// can returns the fact that the condition n, which is true if nil, can come out as want.
func (p *prospects) can(n *script.Node, want bool) *fact {
	switch {
	case n == nil:
	case n.Op == script.OpConst && (n.Value != 0) != want:
		return impossibility()
	case n.Op == script.OpNot:
		return p.can(n.Args[0], !want)
	case n.Op == script.OpAnd || n.Op == script.OpOr:
		parts := make([]*fact, len(n.Args))
		for i, arg := range n.Args {
			parts[i] = p.can(arg, want)
		}
		if (n.Op == script.OpAnd) == want {
			return allOf(parts...)
		}
		return anyOf(parts...)
	case n.Op == script.OpAny && want, n.Op == script.OpAll && !want:
		return p.can(n.Args[1], want)
	default:
		if subject, within, ok := bounded(n, want); ok && within.lo > 0 && isHolding(subject) {
			return p.held(subject.Args[1])
		}
	}
	return certain()
}

func (p *prospects) held(named *script.Node) *fact {
	switch kind := dialect.KindOf(named.Type); kind {
	case defs.KindBuilding:
		return &p.stands[named.Value].fact
	case defs.KindModifier:
		return &p.applied[named.Value].fact
	default:
		return &p.traded[named.Value].fact
	}
}
