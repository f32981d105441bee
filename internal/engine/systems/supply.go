package systems

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// The lists that are derived from instances get room for all that play can put in them: a holder has
// each type once at most. Types that play is not foreseen to reach share what a holder has spare.
const (
	// These come to 48 bytes a holder in each list.
	spareLinks, spareLines, spareWorks = 1, 6, 4
	// usualNeighbors is how many a bonus is expected to reach.
	usualNeighbors = 6
)

// demand is how much of something the types that play can reach may need, and how much the others.
type demand struct{ reached, asleep int64 }

func (d *demand) add(reached bool, n int64) {
	if reached {
		d.reached += n
	} else {
		d.asleep += n
	}
}

// within returns the room to give, where the sleeping types share spare and no more than most can be needed.
func (d demand) within(spare, most int) int {
	return int(min(d.reached+min(d.asleep, int64(spare)), int64(most)))
}

// outlook says which types holders may come to have. It asks the rules only once it has to.
type outlook struct {
	e *Engine
	// likely has the uses of the rules that are awake, and hoped those of all that they may wake.
	likely, hoped map[rules.Use]bool
}

// reaches reports whether play is foreseen to bring about a use.
func (o *outlook) reaches(use rules.Use) bool {
	if o.likely[use] {
		return true
	}
	if o.hoped == nil {
		o.hoped = rules.Foresee(o.e.Frame, true)
	}
	return o.hoped[use]
}

func (o *outlook) item(kind uint16, id int) bool {
	e := o.e
	if e.Held[kind].Count(defs.BuildingID(id)) > 0 {
		return true
	}
	return !e.Rules.Kinds[kind].Items[id].Disabled && (e.native || o.reaches(rules.Use{Way: rules.Gives, ID: kind}) &&
		(o.reaches(rules.Use{Way: rules.Raises, ID: uint16(id)}) || o.reaches(rules.Use{Way: rules.Raises})))
}

func (o *outlook) modifier(id int) bool {
	e := o.e
	return e.native || e.Tables[e.Rules.Modifiers[id].Scope].Modifiers.Count(defs.ModifierID(id)) > 0 ||
		o.reaches(rules.Use{Way: rules.Modifies, ID: uint16(id)}) || o.reaches(rules.Use{Way: rules.Modifies})
}

// holdersOf returns how many holders can come to have items of a kind.
func (e *Engine) holdersOf(kind uint16) int {
	if kind == 0 {
		return e.sites
	}
	return e.Tables[e.Held[kind].Scope].Cap()
}

// fitWorks counts the types that may be in each of the economy's lists, and makes room for them.
func fitWorks(o *outlook) {
	e := o.e
	e.workTypes = make([][state.NoWork]demand, len(e.Held))
	for i := range e.Held {
		kind := &e.Rules.Kinds[i]
		for id, recipe := range kind.Recipes {
			if id == 0 || recipe.Work == state.NoWork || kind.Items[id].Disabled && e.Held[i].Count(defs.BuildingID(id)) == 0 {
				continue
			}
			reached := o.item(uint16(i), id)
			first, last := e.Rules.WorkOf(recipe, 1), e.Rules.WorkOf(recipe, kind.Items[id].MaxLevel)
			if e.workTypes[i][first].add(reached, 1); last != first {
				e.workTypes[i][last].add(reached, 1)
			}
		}
	}
	e.reserveWorks()
}

// reserveWorks makes room in the economy's lists for all that the stores of items can put there.
func (e *Engine) reserveWorks() {
	for work := range state.NoWork {
		room, spare := 0, spareWorks
		if work == state.Simple {
			spare = spareLines
		}
		for i, types := range e.workTypes {
			held, holders := &e.Held[i], e.holdersOf(uint16(i))
			each := demand{types[work].reached * int64(holders), types[work].asleep * int64(holders)}
			room += each.within(spare*holders, held.Cap())
		}
		e.reserveWork(work, room)
	}
}

func (e *Engine) reserveWork(kind state.WorkKind, capacity int) {
	works := &e.Works[kind]
	if capacity == 0 && works.Cap() == 0 {
		return
	}
	places := works.Reserve(e.Tables[defs.ScopeCountry].Size()-1, capacity)
	if kind != state.Simple {
		works.List = state.Lengthen(works.List, places)
		return
	}
	e.Lines, e.Conversions = state.Lengthen(e.Lines, places), state.Lengthen(e.Conversions, 1+e.Rules.Conversions)
}

// fitLinks leaves a world that has been made room for the links that its instances can give, within one for
// each possible instance, beside those that it has. A modifier that nobody has and no rule adds does not count.
func fitLinks(o *outlook) {
	e := o.e
	r, links, routed := e.Rules, 0, countRouted(e.Rules.Bonuses)
	bundles := countBundles(e, r.Bonuses)
	modified := make([]demand, len(e.Tables))
	for id := range r.Modifiers {
		m := &r.Modifiers[id]
		if !e.native && !r.MayAdd(defs.ModifierID(id)) && e.Tables[m.Scope].Modifiers.Count(defs.ModifierID(id)) == 0 {
			routed -= countRouted(m.Bonuses)
			bundles -= countBundles(e, m.Bonuses)
		} else if m.Linked {
			modified[m.Scope].add(o.modifier(id), countLinks(e, m.Bonuses, e.Tables[m.Scope].Cap(), m.MaxStacks))
		}
	}
	for _, scope := range e.Housed {
		t, entity := &e.Tables[scope], r.Scopes[scope].Entity
		links += modified[scope].within(spareLinks*t.Cap(), t.Modifiers.Cap())
		if entity != nil {
			links += int(min(countLinks(e, entity.Bonuses, t.Cap(), 1), int64(t.Cap())))
		}
	}
	for _, kind := range e.kinds {
		if !r.Kinds[kind].Linked {
			continue
		}
		var held demand
		for id := range r.Kinds[kind].Items {
			if item := &r.Kinds[kind].Items[id]; item.Linked && !item.Disabled {
				held.add(o.item(kind, id), countLinks(e, item.Bonuses, e.holdersOf(kind), item.MaxLevel))
			}
		}
		links += held.within(spareLinks*e.holdersOf(kind), e.Held[kind].Cap())
	}
	// One instance gives a link to each holder that a route reaches.
	links += only(routed > 0, 4*e.allRoom())
	links += only(slices.ContainsFunc(r.Bonuses, func(b rules.Bonus) bool { return b.Linked }), slack)
	fitBundles(e, min(bundles, int64(links)))
	e.Links.Reserve(max(links+e.Bundles.Cap(), e.Links.Len()) + e.Links.Len())
}

// countLinks returns the most links that the bonuses of one type make, if some holders have it at one of
// some levels. A route through a reference or a list counts as one link.
func countLinks(e *Engine, bonuses []rules.Bonus, holders int, levels int32) (n int64) {
	for i := range bonuses {
		b := &bonuses[i]
		links := int64(only(b.Linked, holders))
		if b.Shared {
			links = min(links, int64(rowsOf(e, b.Stat, b.Column))*int64(levels))
		} else if b.Route.Way == defs.OnNeighbors {
			links *= usualNeighbors
		}
		n += links
	}
	return n
}

func countRouted(bonuses []rules.Bonus) (n int) {
	for i := range bonuses {
		n += only(bonuses[i].Linked && bonuses[i].Route.Way >= defs.OnList, 1)
	}
	return n
}

// fitExpiry makes room for the timers of the scopes whose modifiers a rule may add.
func fitExpiry(e *Engine) {
	for id := 1; id < len(e.Rules.Modifiers); id++ {
		if e.native || e.Rules.MayAdd(defs.ModifierID(id)) {
			scope := e.Rules.Modifiers[id].Scope
			e.reserveExpiry(scope, e.Tables[scope].Modifiers.Cap())
		}
	}
}

// reserveExpiry makes room for that many timers on the modifiers of a scope.
func (e *Engine) reserveExpiry(scope defs.Scope, capacity int) {
	t := &e.Tables[scope]
	if capacity <= t.Expiry.Cap() {
		return
	}
	t.Expiry.Reserve(capacity)
	today := &e.expiring[scope]
	today.list, today.generations = room(today.list, capacity), room(today.generations, only(t.Mortal(), capacity))
}
