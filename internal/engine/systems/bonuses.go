package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// shiftBonuses takes the bonuses of one instance from one level to another. Links
// is where the instance keeps the first of its links.
func shiftBonuses(e *Engine, bonuses []bonus, source state.Holder, links *int32, from, to int32) {
	if from == to {
		return
	}
	for i := range bonuses {
		if b := &bonuses[i]; !b.linked {
			shiftTotals(e, b, source, b.constant.MulInt(int64(from)), b.constant.MulInt(int64(to)))
		} else if from == 0 {
			link(e, b, source, links)
		}
	}
	shiftLinks(e, links, to)
}

// shiftLinks sets the level of an instance's links, or at 0 removes them.
func shiftLinks(e *Engine, links *int32, level int32) {
	for i := *links; i != 0; i = e.Links.All[i].Sibling {
		link := &e.Links.All[i]
		if link.Level = level; level == 0 {
			b := &e.Rules.bonuses[link.Bonus]
			stat := &e.Stats[b.stat]
			e.Links.Remove(&stat.Heads[b.route][row(e, b, link.Source)], i)
			stat.Linked[b.route]--
		}
	}
	if level == 0 {
		*links = 0
	}
}

// row returns where a bonus is kept in the columns of its route.
func row(e *Engine, b *bonus, source state.Holder) state.Holder {
	if b.route == defs.OnOwner && !b.fromCountry {
		return state.Holder(e.Provinces.Owner[source])
	}
	return source
}

func link(e *Engine, b *bonus, source state.Holder, links *int32) {
	if e.Links.Len() == e.Links.Cap() {
		e.Links.Reserve(e.grow(poolBonuses, e.Links.Len()))
	}
	stat := &e.Stats[b.stat]
	*links = e.Links.Push(&stat.Heads[b.route][row(e, b, source)], state.Link{Sibling: *links, Bonus: b.index, Source: source})
	stat.Linked[b.route]++
}

func shiftTotals(e *Engine, b *bonus, source state.Holder, from, to fixed.Num) {
	stat := &e.Stats[b.stat]
	switch b.route {
	case defs.OnSelf:
		replace(term(&stat.Local[source], b.percent), from, to)
	case defs.OnOwner:
		replace(term(&stat.Realm[row(e, b, source)], b.percent), from, to)
	case defs.OnNeighbors:
		for _, n := range e.Borders.Of(source) {
			replace(term(&stat.Local[n], b.percent), from, to)
		}
	}
}

func term(total *state.Total, percent bool) *state.Sum {
	if percent {
		return &total.Percent
	}
	return &total.Add
}

func replace(sum *state.Sum, from, to fixed.Num) {
	sum.Sub(from)
	sum.Add(to)
}
