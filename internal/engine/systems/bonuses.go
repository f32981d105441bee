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
			shiftBonus(e, b, h, from, to)
		}
	}
	if source.Linked && from != 0 {
		shiftLinks(e, source.Bonuses, h, 0, to)
	}
}

// shiftBonus is shiftAt for all that a bonus reaches.
func shiftBonus(e *Engine, b *rules.Bonus, source state.Row, from, to fixed.Num) {
	if b.Route.Way == defs.OnSelf {
		shiftAt(e, b, source, source, from, to)
		return
	}
	for _, target := range e.Targets(b.Route, source) {
		shiftAt(e, b, source, target, from, to)
	}
}

// shiftAt changes the scale of a bonus at one holder that it reaches. For a link,
// either from or to must be 0.
func shiftAt(e *Engine, b *rules.Bonus, source, target state.Row, from, to fixed.Num) {
	stat := &e.Stats[b.Stat]
	switch row := e.Kept(b, target); {
	case row == 0:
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
