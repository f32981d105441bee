package systems

import (
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// shiftFlows takes what one item consumes and produces from one level to another.
func shiftFlows(e *Engine, h state.Row, item state.Item, b *state.Building, from, to int32) {
	r, l, owner := e.Rules, &e.Ledger, e.Tables[e.Held[item.Kind].Scope].Owner[h]
	shift := func(column []state.Sum, flows []rules.Flow) {
		for _, fl := range flows {
			column[l.Row(owner)+int(l.Slot(fl.Good))].Replace(fl.Constant.MulInt(int64(from)), fl.Constant.MulInt(int64(to)))
		}
	}
	inputs, outputs := r.Recipe(item)
	if from == 0 {
		for i := range inputs {
			UseGood(e, inputs[i].Good)
		}
		for i := range outputs {
			UseGood(e, outputs[i].Good)
		}
	}
	recipe := r.Kinds[item.Kind].Recipes[item.ID]
	switch recipe.Work {
	case state.NoWork:
		shift(l.Income, outputs)
		return
	case state.Converting:
		shift(l.Demand, inputs)
		shift(l.Output, outputs)
	case state.Scripted:
		e.scriptedConverters += only(len(inputs) > 0, only(to > 0, 1)-only(from > 0, 1))
	}
	if from > 0 {
		removeWork(e, r.WorkOf(recipe, from), owner, b.Work)
	}
	if to > 0 {
		b.Work = addWork(e, r.WorkOf(recipe, to), owner, state.Work{Holder: h, Level: to, Item: item})
	}
}

func addWork(e *Engine, kind state.WorkKind, owner state.Row, w state.Work) int32 {
	works := &e.Works[kind]
	if works.Len() == works.Cap() {
		e.reserveWork(kind, e.grow(&works.Pool, works.Len()))
	}
	place := works.Push(owner)
	if kind == state.Simple {
		e.Lines[place] = state.Line{Holder: w.Holder, Level: uint16(w.Level), Conversion: conversionOf(e, w.Item)}
	} else {
		works.List[place] = w
	}
	return place
}

// conversionOf returns the index of a simple item's conversion, which it fills in if need be.
// The item's goods must be in use.
func conversionOf(e *Engine, item state.Item) uint16 {
	index := e.Rules.Kinds[item.Kind].Recipes[item.ID].Conversion
	c := &e.Conversions[index]
	if c.Item == item {
		return index
	}
	inputs, outputs := e.Rules.Recipe(item)
	first := uint16(e.Ledger.Slot(inputs[0].Good))
	c.Item, c.Slots = item, [3]uint16{first, first, first}
	fill := func(at int, flows []rules.Flow) {
		for i := range flows {
			c.Doubled[at+i], c.Slots[at+i] = 2*uint32(flows[i].Constant), uint16(e.Ledger.Slot(flows[i].Good))
		}
	}
	fill(0, inputs)
	fill(2, outputs)
	return index
}

// removeWork moves the owner's last work of that kind into the hole.
func removeWork(e *Engine, kind state.WorkKind, owner state.Row, place int32) {
	var moved state.Work
	if works, last := e.Works[kind].List, e.Works[kind].Pop(owner); kind == state.Simple {
		line := e.Lines[last]
		e.Lines[place], moved.Holder, moved.Item = line, line.Holder, e.Conversions[line.Conversion].Item
	} else {
		moved = works[last]
		works[place] = moved
	}
	e.Held[moved.Item.Kind].Find(moved.Holder, moved.Item.ID).Work = place
}
