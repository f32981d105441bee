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
		if b := &source.Bonuses[i]; b.Sourced() && from != 0 && to != 0 {
			shiftBonus(e, e.Frame, b, h, from, 0)
			shiftBonus(e, e.Frame, b, h, 0, to)
		} else {
			shiftBonus(e, e.Frame, b, h, from, to)
		}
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
	row := e.Kept(&b.Path, target)
	if row == 0 || from == to {
		return
	}
	switch wroteBonus(e, b, row); {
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
		dropSourced(e, b, findSourced(e, b, source, row))
	default:
		addSourced(e, b, source, row, to)
	}
}

// shareLink adds 1 or -1 to the instances that give a shared bonus to a row at a scale.
func shareLink(e *Engine, b *rules.Bonus, row state.Row, scale fixed.Num, more int32) {
	if scale == 0 {
		return
	}
	i := firstLink(e, b, row)
	for i != 0 && (e.Links.All[i].Bonus != b.Index || e.Links.All[i].Scale != scale) {
		i = e.Links.All[i].Next
	}
	if i == 0 {
		link(e, b, state.Link{Sibling: more, Bonus: b.Index, Row: row, Scale: scale})
		return
	}
	shared := &e.Links.All[i]
	if shared.Sibling += more; shared.Sibling == 0 {
		unlink(e, b, i)
		return
	}
	// At the front it is found at once, however many links of other bonuses there are.
	e.Links.Promote(listOf(e, b, row), i)
}

// headOf returns the start of the list of links at a row of a bonus's column.
func headOf(e *Engine, b *rules.Bonus, row state.Row) *int32 {
	if heads := e.Stats[b.Stat].Heads[b.Column]; heads != nil {
		return &heads[row]
	}
	return &cellOf(e, b, row).Head
}

// listOf is headOf, or for a bonus in a sheaf the start of that one's list, which must be there.
func listOf(e *Engine, b *rules.Bonus, row state.Row) *int32 {
	if b.Sheaf == nil {
		return headOf(e, b, row)
	}
	return &e.Links.All[e.Bundles.Find(b.Sheaf.Key, row).Link].Sibling
}

// firstLink returns the first in the list that has a bonus's links to a row, or 0.
func firstLink(e *Engine, b *rules.Bonus, row state.Row) int32 {
	if b.Sheaf != nil && e.Bundles.Find(b.Sheaf.Key, row) == nil {
		return 0
	}
	return *listOf(e, b, row)
}

func roomForLink(e *Engine) {
	if e.Links.Len() == e.Links.Cap() {
		e.Links.Reserve(e.grow(&e.Links.Pool, e.Links.Len()))
	}
}

func link(e *Engine, b *rules.Bonus, l state.Link) int32 {
	if b.Sheaf != nil {
		return join(e, b, b.Sheaf.Key, l)
	}
	return linkRow(e, b, l)
}

func unlink(e *Engine, b *rules.Bonus, i int32) {
	if b.Sheaf != nil {
		part(e, b, b.Sheaf.Key, i)
	} else {
		unlinkRow(e, b, i)
	}
}

// linkRow puts a link in the list of its row itself.
func linkRow(e *Engine, b *rules.Bonus, l state.Link) int32 {
	roomForLink(e)
	i := e.Links.Push(headOf(e, b, l.Row), l)
	countLink(e, b, l.Row, 1)
	return i
}

func unlinkRow(e *Engine, b *rules.Bonus, i int32) {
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

// addSourced gives an instance a link to a row.
func addSourced(e *Engine, b *rules.Bonus, source, row state.Row, scale fixed.Num) {
	first := &e.Tables[b.Route.From].Links[source]
	l, i := state.Link{Sibling: *first, Bonus: b.Index, Source: source, Row: row, Scale: scale}, int32(0)
	if b.Bundled {
		i = join(e, b, b.Index, l)
	} else {
		i = link(e, b, l)
	}
	e.Links.All[*first].Elder, *first = i, i
}

// dropSourced undoes addSourced.
func dropSourced(e *Engine, b *rules.Bonus, i int32) {
	l := e.Links.All[i]
	if e.Links.All[l.Sibling].Elder = l.Elder; l.Elder == 0 {
		e.Tables[b.Route.From].Links[l.Source] = l.Sibling
	} else {
		e.Links.All[l.Elder].Sibling = l.Sibling
	}
	if b.Bundled {
		part(e, b, b.Index, i)
	} else {
		unlink(e, b, i)
	}
}

// findSourced returns a link of a bonus from a source to a row, which must have one. Either may have
// very many links, so it goes through those of both in step.
func findSourced(e *Engine, b *rules.Bonus, source, row state.Row) int32 {
	links, from, to := e.Links.All, e.Tables[b.Route.From].Links[source], firstLink(e, b, row)
	if b.Bundled {
		to = links[e.Bundles.Find(b.Index, row).Link].Sibling
	}
	for ; from != 0 && to != 0; from, to = links[from].Sibling, links[to].Next {
		for _, i := range [...]int32{from, to} {
			if l := &links[i]; l.Bonus == b.Index && l.Source == source && l.Row == row {
				return i
			}
		}
	}
	panic("systems: broken invariant: a bonus has lost a link")
}
