package systems

import (
	"math"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// shiftFlows takes what one building consumes and produces from one level to another.
func shiftFlows(e *Engine, p state.ProvinceID, id defs.BuildingID, b *state.Building, from, to int32) {
	r, l, owner := e.Rules, &e.Ledger, e.Provinces.Owner[p]
	shift := func(column []state.Sum, flows []flow) {
		for _, fl := range flows {
			replace(&column[l.Row(owner)+int(fl.slot)], fl.constant.MulInt(int64(from)), fl.constant.MulInt(int64(to)))
		}
	}
	inputs, outputs := r.recipe(id)
	switch r.recipes[id].work {
	case state.NoWork:
		shift(l.Income, outputs)
		return
	case state.Converting:
		shift(l.Demand, inputs)
		shift(l.Output, outputs)
	}
	if from > 0 {
		removeWork(e, r.workOf(r.recipes[id], from), owner, b.Work)
	}
	if to > 0 {
		b.Work = addWork(e, r.workOf(r.recipes[id], to), owner, state.Work{Province: p, Level: to, Building: id})
	}
}

// workOf returns the list of works that a building is in at some level.
func (r *Rules) workOf(recipe recipe, level int32) state.WorkKind {
	if recipe.work != state.Converting || recipe.outputs-recipe.start > 2 || recipe.end-recipe.outputs > 1 {
		return recipe.work
	}
	for _, fl := range r.flows[recipe.start:recipe.end] {
		if uint64(fl.constant.MulInt(int64(level))) > math.MaxInt32 {
			return state.Converting
		}
	}
	return state.Simple
}

func addWork(e *Engine, kind state.WorkKind, owner state.CountryID, w state.Work) int32 {
	place := e.Works[kind].Push(owner)
	if e.Works[kind].List[place] = w; kind == state.Simple {
		inputs, outputs := e.Rules.recipe(w.Building)
		first := uint16(inputs[0].slot)
		line := state.Line{Slots: [3]uint16{first, first, first}}
		fill := func(at int, flows []flow) {
			for i, fl := range flows {
				line.Doubled[at+i], line.Slots[at+i] = 2*uint32(fl.constant)*uint32(w.Level), uint16(fl.slot)
			}
		}
		fill(0, inputs)
		fill(2, outputs)
		e.Lines[place] = line
	}
	return place
}

// removeWork moves the owner's last work of that kind into the hole.
func removeWork(e *Engine, kind state.WorkKind, owner state.CountryID, place int32) {
	works, last := e.Works[kind].List, e.Works[kind].Pop(owner)
	works[place] = works[last]
	e.Buildings.Find(works[place].Province, works[place].Building).Work = place
	if kind == state.Simple {
		e.Lines[place] = e.Lines[last]
	}
}
