package rules

import (
	"math"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// Recipe is what an item consumes and produces.
type Recipe struct {
	// The inputs are Flows[start:outputs], and the outputs Flows[outputs:end].
	start, outputs, end uint32
	Work                state.WorkKind
	// Conversion numbers, from 1, those that have the shape of a [state.Conversion].
	Conversion uint16
}

// Flow is an input or output of one level.
type Flow struct {
	Amount
	FlowTerm
}

// FlowTerm is a flow as a batch takes it.
type FlowTerm struct {
	Good defs.GoodID
	// Formula is that of a computed amount, from 1, and Numbers has those that it leaves open.
	Formula int32
	Numbers [OpenNumbers]fixed.Num
}

// ScriptedRecipe is a recipe with a copy of its first flow, in half a cache line. Most have no other flow.
type ScriptedRecipe struct {
	First FlowTerm
	// Start is where its inputs start among the rules' Flows. Its outputs follow.
	Start           uint32
	Inputs, Outputs uint16
}

// At returns the flow at a level, which must be the frame's.
func (fl *Flow) At(f *Frame, level int32) fixed.Num { return fl.Of(f).MulInt(int64(level)) }

// Recipe returns the flows of an item.
func (r *Rules) Recipe(item state.Item) (inputs, outputs []Flow) {
	recipe := &r.Kinds[item.Kind].Recipes[item.ID]
	return r.Flows[recipe.start:recipe.outputs], r.Flows[recipe.outputs:recipe.end]
}

// WorkOf returns the list of works that an item is in at some level.
func (r *Rules) WorkOf(recipe Recipe, level int32) state.WorkKind {
	if recipe.Conversion == 0 || level > math.MaxUint16 {
		return recipe.Work
	}
	for _, fl := range r.Flows[recipe.start:recipe.end] {
		if uint64(fl.Constant.MulInt(int64(level))) > math.MaxInt32 {
			return state.Converting
		}
	}
	return state.Simple
}

// recipe leaves out an amount that is always 0, so such an input holds nothing up.
func (c *compiler) recipe(k *Kind, d *defs.Building) Recipe {
	c.open(k.Name, d.ID)
	r := Recipe{start: uint32(len(c.Flows)), Work: state.NoWork}
	add := func(amounts []defs.Amount) uint32 {
		for i, p := range c.cost(amounts) {
			if p.Computed != nil {
				r.Work, c.scriptedFlows = state.Scripted, append(c.scriptedFlows, scripted{len(c.Flows), k.Scope, root(amounts[i].Value)})
			} else if p.Constant == 0 {
				continue
			}
			c.Flows = append(c.Flows, Flow{p.Amount, FlowTerm{Good: p.Good}})
		}
		return uint32(len(c.Flows))
	}
	outputs := add(d.Consumes)
	end := add(d.Produces)
	r.outputs, r.end = outputs, end
	if r.Work == state.NoWork && r.outputs > r.start {
		r.Work = state.Converting
	}
	if r.Work == state.Converting && r.outputs-r.start <= 2 && r.end-r.outputs <= 1 && c.Conversions < math.MaxUint16 {
		c.Conversions++
		r.Conversion = uint16(c.Conversions)
	}
	return r
}
