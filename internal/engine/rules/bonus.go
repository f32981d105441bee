package rules

import (
	"cmp"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// Bonus is a defs.Bonus with the way that it takes. From the holder of its source it
// follows its Route to other holders, from each of which it may Pass on to one more.
// The row that it then has is where it is kept in the Column of its stat.
type Bonus struct {
	Amount
	When Test
	// work is that of weighing it.
	work  int64
	Index int32
	// group is 0 for none. Addends and percentages are in different groups.
	group   int32
	Stat    defs.StatID
	Route   Route
	Pass    Pass
	Column  state.Column
	Percent bool
	// Linked bonuses are weighed on each read, and the rest are accumulated.
	Linked bool
}

// Route leads from a holder of one scope to holders of another.
type Route struct {
	Way      defs.Reach
	From, To defs.Scope
}

// Pass is the step from a holder that a bonus has reached to the row where it is kept.
type Pass uint8

// The passes.
const (
	Stay Pass = iota
	ToOwner
)

// Moves reports whether the bonus moves when the holder of its source changes hands.
func (b *Bonus) Moves() bool {
	return b.Route.Way == defs.OnOwner || b.Route.Way == defs.OnSelf && b.Pass != Stay
}

// Targets returns the holders that a route leads to from source. The list is good
// until the world changes.
func (w *World) Targets(route Route, source state.Row) []state.Row {
	t := &w.Tables[route.From]
	switch route.Way {
	case defs.OnSelf:
		return t.Live[source-1 : source]
	case defs.OnOwner:
		return t.Owner[source : source+min(1, t.Owner[source])]
	}
	return w.Provinces.Borders.Of(source)
}

// Kept returns the row at which a bonus that has reached target is kept, or 0.
func (w *World) Kept(b *Bonus, target state.Row) state.Row {
	if b.Pass == ToOwner {
		return w.Tables[b.Route.To].Owner[target]
	}
	return target
}

type groupKey struct {
	stat    defs.StatID
	name    string
	percent bool
}

func (c *compiler) bonus(d defs.Bonus, source defs.Scope) Bonus {
	stat := &c.Stats[d.Stat]
	b := Bonus{
		Amount: c.amount(d.Value, 0), When: c.condition(d.When).Holds, Index: int32(len(c.Bonuses)),
		Stat: d.Stat, Route: Route{d.On, source, source}, Percent: d.Percent,
		work: workPerLink + c.work(d.Value) + c.work(d.When),
	}
	if d.Group != "" {
		key := groupKey{d.Stat, d.Group, d.Percent}
		b.group = cmp.Or(c.groupOf[key], int32(len(c.groupOf)+1))
		c.groupOf[key] = b.group
	}
	b.Linked = b.group != 0 || b.When != nil || b.Computed != nil
	if d.On == defs.OnOwner {
		b.Route.To = defs.ScopeCountry
	}
	switch {
	case b.Route.To == defs.ScopeCountry:
		b.Column = state.Realm
	case stat.Scope == defs.ScopeCountry:
		b.Pass, b.Column = ToOwner, state.Realm
	case b.Linked && d.On == defs.OnNeighbors:
		// One link serves all the neighbours, who look for it.
		b.Route.Way, b.Column = defs.OnSelf, state.Around
	}
	if b.Linked {
		stat.Linked[b.Column] = true
	} else {
		stat.Totalled[b.Column] = true
	}
	return b
}
