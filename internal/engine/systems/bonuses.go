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
		if b := &source.Bonuses[i]; !b.Sourced() || from == 0 {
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

// shiftAt changes the scale of a bonus at one holder that it reaches. If each instance has
// its own links, either from or to must be 0.
func shiftAt(e *Engine, b *rules.Bonus, source, target state.Row, from, to fixed.Num) {
	switch row := e.Kept(&b.Path, target); {
	case row == 0 || from == to:
	case !b.Linked:
		if totals := e.Stats[b.Stat].Totals[b.Column]; totals != nil {
			totals[row].Term(b.Percent).Replace(b.Constant.Mul(from), b.Constant.Mul(to))
		} else {
			cellOf(e, b, row).Term(b.Percent).Replace(b.Constant.Mul(from), b.Constant.Mul(to))
			tidyCell(e, b, row)
		}
		if b.Silent && from == 0 {
			countReaching(e, b.Stat, 1)
		} else if b.Silent && to == 0 {
			countReaching(e, b.Stat, -1)
		}
	case b.Shared:
		shareLink(e, b, row, from, -1)
		shareLink(e, b, row, to, 1)
	case from != 0:
		shiftLinks(e, e.Rules.Bonuses[b.Index:b.Index+1], source, row, 0)
	default:
		first := &e.Tables[b.Route.From].Links[source]
		*first = link(e, b, state.Link{Sibling: *first, Bonus: b.Index, Source: source, Row: row, Scale: to})
	}
}

// shareLink adds 1 or -1 to the instances that give a shared bonus to a row at a scale.
func shareLink(e *Engine, b *rules.Bonus, row state.Row, scale fixed.Num, more int32) {
	if scale == 0 {
		return
	}
	head := headOf(e, b, row)
	i := *head
	for i != 0 && (e.Links.All[i].Bonus != b.Index || e.Links.All[i].Scale != scale) {
		i = e.Links.All[i].Next
	}
	if i == 0 {
		link(e, b, state.Link{Sibling: more, Bonus: b.Index, Row: row, Scale: scale})
		return
	}
	shared := e.Links.All[i]
	if shared.Sibling += more; shared.Sibling == 0 {
		unlink(e, b, i)
		return
	}
	// At the front it is found at once, however many links of other bonuses there are.
	e.Links.Remove(head, i)
	e.Links.Push(head, shared)
}

// headOf returns the start of the list of links at a row of a bonus's column.
func headOf(e *Engine, b *rules.Bonus, row state.Row) *int32 {
	if heads := e.Stats[b.Stat].Heads[b.Column]; heads != nil {
		return &heads[row]
	}
	return &cellOf(e, b, row).Head
}

func link(e *Engine, b *rules.Bonus, l state.Link) int32 {
	if e.Links.Len() == e.Links.Cap() {
		e.Links.Reserve(e.grow(&e.Links.Pool, e.Links.Len()))
	}
	i := e.Links.Push(headOf(e, b, l.Row), l)
	countLink(e, b, l.Row, 1)
	return i
}

func unlink(e *Engine, b *rules.Bonus, i int32) {
	row := e.Links.All[i].Row
	e.Links.Remove(headOf(e, b, row), i)
	countLink(e, b, row, -1)
}

func countLink(e *Engine, b *rules.Bonus, row state.Row, more int32) {
	if stat := &e.Stats[b.Stat]; stat.Dense[b.Column] {
		stat.Linked[b.Column] += more
	} else {
		tidyCell(e, b, row)
	}
	if b.Silent {
		countReaching(e, b.Stat, more)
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
			*next = link.Sibling
			unlink(e, &e.Rules.Bonuses[link.Bonus], i)
		}
		if row != 0 {
			return
		}
	}
}
