package lint

import (
	"cmp"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/load/roster"
)

// holding is the fact that some holder has a definition, or that an event is fired.
type holding struct {
	fact
	kind     defs.Kind
	number   uint16
	disabled bool
}

// prospects are what can come about in a game. Each slice is indexed by the number
// of a definition.
type prospects struct {
	had      map[defs.Kind][]*holding
	holdings map[*fact]*holding
	// built has the buildings, and each kind that is held as they are.
	built []*built
	// given has, for each kind that a script can add or fire, the facts that one does.
	// every has the fact that a script may do so to any of the kind.
	given map[defs.Kind][]*fact
	every map[defs.Kind]*fact
	// A good is stocked if it is produced, or a country starts with some.
	produced, stocked []*fact
	// firers has, for each event, a definition whose script fires it.
	firers []string
}

// built is a kind whose definitions are allowed by their condition and then ordered.
type built struct {
	kind             defs.Kind
	all              []defs.Building // by number, less 1
	orderable        bool
	allowed, ordered []*fact
}

func builtOf[ID ~uint16](kind defs.Kind, r defs.Registry[ID, defs.Building], orderable bool) *built {
	return &built{kind, roster.Of[ID, defs.Building](r).Items(), orderable, make([]*fact, r.Len()+1), make([]*fact, r.Len()+1)}
}

// newProspects settles every fact. A building's condition must pass sound.
func newProspects(set *defs.Set, sound func(when *defs.Script) bool) *prospects {
	goods := set.Goods.Len()
	p := &prospects{
		had: map[defs.Kind][]*holding{}, holdings: map[*fact]*holding{},
		built: []*built{builtOf(defs.KindBuilding, set.Buildings, true)},
		given: map[defs.Kind][]*fact{}, every: map[defs.Kind]*fact{},
		produced: unmetFacts(goods), stocked: unmetFacts(goods), firers: make([]string, set.Events.Len()+1),
	}
	for _, k := range set.Declared.All() {
		if k.Held {
			p.built = append(p.built, builtOf(defs.Kind(k.ID), k.Definitions, k.CanBuild))
		}
	}
	for _, k := range p.built {
		p.hold(set, k.kind)
	}
	for _, kind := range []defs.Kind{defs.KindModifier, defs.KindGood, defs.KindEvent} {
		p.hold(set, kind)
	}
	p.start(set)
	for id, good := range set.Goods.All() {
		if set.Generate != nil && good.Weight > 0 {
			certain().gives(&p.had[defs.KindGood][id].fact)
		}
		p.had[defs.KindGood][id].gives(p.produced[id])
		p.produced[id].gives(p.stocked[id])
	}
	for _, stat := range set.Stats.All() {
		certain().gives(p.produced[stat.Pays])
	}
	for _, k := range p.built {
		for i, b := range k.all {
			if k.allowed[i+1] = impossibility(); !b.Disabled && sound(b.When) {
				k.allowed[i+1] = p.can(rootOf(b.When), true)
			}
			p.building(k, i+1, k.kind == defs.KindBuilding && set.Generate != nil && set.Generate.Buildings > 0)
		}
	}
	for id, m := range set.Modifiers.All() {
		p.run(m.ID, &p.had[defs.KindModifier][id].fact, m.OnExpire)
	}
	for id, e := range set.Events.All() {
		p.event(id, e)
	}
	for _, a := range set.Actions.All() {
		runs := impossibility()
		if !a.Disabled {
			runs = p.can(rootOf(a.When), true)
			if len(a.Params) == 0 { // else the cost may be whatever an argument makes it
				runs = allOf(runs, p.afford(a.Cost))
			}
		}
		p.run(a.ID, runs, a.Do)
	}
	return p
}

// hold makes the facts of a kind. A good is given by adding to a stock.
func (p *prospects) hold(set *defs.Set, kind defs.Kind) {
	headers := set.Headers(kind)
	p.had[kind] = []*holding{{}} // number 0 stands for a fault, and so holds
	p.given[kind], p.every[kind] = unmetFacts(len(headers)), unmet()
	for i, header := range headers {
		h := &holding{fact{lacking: 1}, kind, uint16(i + 1), header.Disabled && kind != defs.KindGood}
		p.had[kind], p.holdings[&h.fact] = append(p.had[kind], h), h
		given := p.given[kind][i+1]
		if !h.disabled {
			p.every[kind].gives(given)
		}
		if kind == defs.KindGood {
			given.gives(p.produced[i+1])
		} else {
			given.gives(&h.fact)
		}
	}
}

// starts notes what a holder starts with.
func (p *prospects) starts(modifiers []defs.ModifierID, has []defs.Holding) {
	for _, id := range modifiers {
		certain().gives(p.given[defs.KindModifier][id])
	}
	for _, h := range has {
		certain().gives(p.given[h.Kind][h.ID])
	}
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
		p.starts(c.Modifiers, c.Has)
	}
	for _, entity := range set.Entities.All() {
		for _, e := range entity.Start {
			p.starts(e.Modifiers, e.Has)
		}
	}
	for _, province := range set.Provinces {
		for _, b := range province.Buildings {
			given.gives(p.given[defs.KindBuilding][b.ID])
		}
		for _, good := range province.Goods {
			given.gives(&p.had[defs.KindGood][good.ID].fact)
		}
		p.starts(province.Modifiers, province.Has)
	}
}

// building links b's facts. If seeded, the seed hands out buildings at no cost.
func (p *prospects) building(k *built, id int, seeded bool) {
	b, stands := k.all[id-1], &p.had[k.kind][id].fact
	fits := allOf(k.allowed[id], &p.had[k.kind][b.Replaces].fact)
	if k.ordered[id] = impossibility(); k.orderable {
		k.ordered[id] = allOf(fits, p.afford(b.Cost))
	}
	k.ordered[id].gives(stands)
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
		certain().gives(p.given[defs.KindEvent][id])
	}
	runs := impossibility()
	if !e.Disabled {
		runs = allOf(p.given[defs.KindEvent][id], p.can(rootOf(e.When), true))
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
	// An effect on a computed definition may be on any of that kind that s names, or
	// on any at all if s gets one from elsewhere.
	computed := map[defs.Kind]bool{}
	for n := range rootOf(s).All() {
		switch {
		case n.Op == script.OpAssign && script.Op(n.Value) == script.OpSub && positive(n.Args[1]):
		case n.Op == script.OpAssign && isHost(n.Args[0], dialect.Stock):
			runs.gives(p.produced[n.Args[0].Value])
		case n.Op == script.OpAssign && isHost(n.Args[0], dialect.StockAt):
			computed[defs.KindGood] = true
		case !isHost(n, dialect.Fire) && !isHost(n, dialect.AddBuilding) && !isHost(n, dialect.AddModifier) && !isHost(n, dialect.Add):
		case n.Args[1].Op == script.OpConst:
			p.bring(rule, runs, n.Args[1])
		default:
			computed[dialect.KindOf(n.Args[1].Type)] = true
		}
	}
	for n := range rootOf(s).All() {
		switch kind := dialect.KindOf(cmp.Or(n.Type.Item, n.Type)); {
		case !computed[kind] || p.every[kind] == nil:
		case n.Op == script.OpConst:
			p.bring(rule, runs, n)
		case n.Op == script.OpHost || n.Op == script.OpParam:
			runs.gives(p.every[kind])
		}
	}
}

// bring links the definition that a script fires or adds.
func (p *prospects) bring(rule string, runs *fact, named *script.Node) {
	kind := dialect.KindOf(named.Type)
	if kind == defs.KindEvent {
		p.firers[named.Value] = rule
	}
	if had := p.had[kind]; had != nil && !had[named.Value].disabled {
		runs.gives(p.given[kind][named.Value])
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
	if had := p.had[dialect.KindOf(named.Type)]; had != nil {
		return &had[named.Value].fact
	}
	return certain()
}
