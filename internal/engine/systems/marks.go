package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// openMarks starts the counts for a world whose variables are all at their defaults.
func openMarks(e *Engine) {
	e.Marked = make([]rules.Marked, len(e.Rules.Marked))
	for i, id := range e.Rules.Marked {
		e.Marked[i].Count = make([]int32, len(e.Rules.Vars[id].Marks.Gates))
	}
}

// reserveMarks gives the lists of a variable's marks room for all its entries.
func reserveMarks(e *Engine, id defs.VarID) {
	rule := &e.Rules.Vars[id]
	if rule.Marks == nil || !rule.Marks.Listed() {
		return
	}
	slots := e.Tables[rule.Scope].Size()
	if rule.Keyed {
		slots = e.Values[id].Cap() + 1
	}
	e.Marked[rule.Marks.Number].Slots.Reserve(slots, len(rule.Marks.Gates))
}

// noteMark follows an entry that has come to a value or a key, or has left it.
func noteMark(e *Engine, rule *rules.Var, slot state.Slot, value int64, came bool) {
	if rule.Marks == nil {
		return
	}
	mark, marked := e.MarkOf(rule, value), &e.Marked[rule.Marks.Number]
	if mark == 0 {
		return
	}
	if came {
		if marked.Count[mark]++; rule.Marks.Listed() {
			marked.Slots.Link(slot, mark)
		}
	} else if marked.Count[mark]--; rule.Marks.Listed() {
		marked.Slots.Unlink(slot, mark)
	}
	setGate(e, rule.Marks.Gates[mark], marked.Count[mark] > 0)
}
