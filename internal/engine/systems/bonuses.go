package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// shiftBonuses takes the bonuses of one instance from one scale to another.
func shiftBonuses(e *Engine, source *rules.Source, h state.Row, from, to fixed.Num) {
	if from == to {
		return
	}
	for i := range source.Bonuses {
		if b := &source.Bonuses[i]; !b.Linked || from == 0 {
			shiftBonus(e, e.Frame, b, h, from, to)
		}
	}
	if source.Linked && from != 0 {
		shiftLinks(e, source.Bonuses, h, 0, to)
	}
}

// shiftBonus is shiftAt for all that a bonus reaches.
func shiftBonus(e *Engine, f *rules.Frame, b *rules.Bonus, source state.Row, from, to fixed.Num) {
	if b.Route.Way == defs.OnSelf {
		shiftAt(e, b, source, source, from, to)
		return
	}
	start := len(f.Lists)
	for _, target := range rules.Targets(f, b.Route, source) {
		shiftAt(e, b, source, target, from, to)
	}
	f.Lists = f.Lists[:start]
}

// shiftEdge switches off, from 1 to 0, or on, all the bonuses that take a route from one
// holder to another.
func shiftEdge(e *Engine, route rules.Route, h, target state.Row, from, to fixed.Num) {
	e.EachSource(route.From, h, func(source *rules.Source, scale fixed.Num) {
		for i := range source.Bonuses {
			if b := &source.Bonuses[i]; b.Route == route {
				shiftAt(e, b, h, target, scale*from, scale*to)
			}
		}
	})
}

// shiftReference is shiftEdge for a reference that begins or ends, in both directions.
func shiftReference(e *Engine, route rules.Route, h, target state.Row, from, to fixed.Num) {
	if target != 0 {
		shiftEdge(e, route, h, target, from, to)
		shiftEdge(e, route.Reverse(), target, h, from, to)
	}
}

// shiftAt changes the scale of a bonus at one holder that it reaches. For a link,
// either from or to must be 0.
func shiftAt(e *Engine, b *rules.Bonus, source, target state.Row, from, to fixed.Num) {
	stat := &e.Stats[b.Stat]
	switch row := e.Kept(&b.Path, target); {
	case row == 0 || from == to:
	case !b.Linked:
		stat.Totals[b.Column][row].Term(b.Percent).Replace(b.Constant.Mul(from), b.Constant.Mul(to))
	case from != 0:
		shiftLinks(e, e.Rules.Bonuses[b.Index:b.Index+1], source, row, 0)
	default:
		if e.Links.Len() == e.Links.Cap() {
			e.Links.Reserve(e.grow(&e.Links.Pool, e.Links.Len()))
		}
		first := &e.Tables[b.Route.From].Links[source]
		*first = e.Links.Push(&stat.Heads[b.Column][row], state.Link{Sibling: *first, Bonus: b.Index, Source: source, Row: row, Scale: to})
		stat.Linked[b.Column]++
	}
}

// shiftLinks sets the scale of a holder's links of some bonuses, or at 0 removes them.
// If row is not 0, it does so to one link at that row.
func shiftLinks(e *Engine, bonuses []rules.Bonus, source, row state.Row, scale fixed.Num) {
	first, count := bonuses[0].Index, uint32(len(bonuses))
	for next := &e.Tables[bonuses[0].Route.From].Links[source]; *next != 0; {
		i := *next
		link := &e.Links.All[i]
		if uint32(link.Bonus-first) >= count || row != 0 && link.Row != row {
			next = &link.Sibling
			continue
		}
		if link.Scale = scale; scale != 0 {
			next = &link.Sibling
		} else {
			b := &e.Rules.Bonuses[link.Bonus]
			stat := &e.Stats[b.Stat]
			*next = link.Sibling
			e.Links.Remove(&stat.Heads[b.Column][link.Row], i)
			stat.Linked[b.Column]--
		}
		if row != 0 {
			return
		}
	}
}
