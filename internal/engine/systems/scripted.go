package systems

import (
	"iter"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/vector"
)

// workBatch runs a country's buildings that have scripts among their amounts, each in a lane. It
// takes the first flow of all, then the second, and works out together those that share a formula.
type workBatch struct {
	lanes int
	works [vector.Width]batchedWork
	// flows and amounts are those that each lane has come to, and active selects the lanes that have one.
	flows   [vector.Width]*rules.Flow
	amounts vector.Vector
	active  [vector.Width]uint8
	// These sort the lanes by formula. The latest of each is at its index in latest, plus one, and leads to those before.
	latest          []uint16
	earlier         [vector.Width]uint16
	formulas, group [vector.Width]uint8
}

type batchedWork struct {
	state.Work
	recipe rules.Recipe
	share  int32
}

// batches yields each time that the batch is full of a country's scripted works that have inputs, or that have none.
func (b *workBatch) batches(e *Engine, c state.Row, converting bool) iter.Seq[int] {
	return func(yield func(lanes int) bool) {
		works, kinds, n := &e.Works[state.Scripted], e.Rules.Kinds, 0
		for start, end := range works.Of(c) {
			if n+int(end-start) > vector.Width {
				if b.lanes, n = n, 0; !yield(b.lanes) {
					return
				}
			}
			for _, w := range works.List[start:end] {
				recipe := kinds[w.Item.Kind].Recipes[w.Item.ID]
				b.works[uint8(n)] = batchedWork{w, recipe, int32(fixed.One)}
				n += vector.One(recipe.HasInputs() == converting)
			}
		}
		if b.lanes = n; n > 0 {
			yield(n)
		}
	}
}

// take works out the input, or the output, with some index. It returns the lanes that have one.
func (b *workBatch) take(f *rules.Frame, input bool, index uint32) vector.Lanes {
	flows, active, formulas := f.Host.Rules.Flows, 0, 0
	for i := range b.works[:b.lanes] {
		start, end := b.works[i].recipe.Side(input)
		if start+index >= end {
			continue
		}
		lane, fl := uint8(i), &flows[start+index]
		b.flows[lane], b.amounts[lane], b.active[uint8(active)] = fl, int64(fl.Constant), lane
		if active++; fl.Formula != 0 {
			latest := &b.latest[fl.Formula]
			b.formulas[uint8(formulas)] = lane
			formulas += vector.One(*latest == 0)
			b.earlier[lane], *latest = *latest, uint16(lane)+1
		}
	}
	for _, first := range b.formulas[:formulas] {
		formula, n := b.flows[first].Formula, 0
		for next := b.latest[formula]; next != 0; next = b.earlier[uint8(next-1)] {
			b.group[uint8(n)] = uint8(next - 1)
			n++
		}
		b.latest[formula] = 0
		b.compute(f, f.Host.Rules.Formulas[formula], b.group[:n])
	}
	return b.active[:active]
}

func (b *workBatch) compute(f *rules.Frame, formula *rules.Batched, lanes vector.Lanes) {
	if len(lanes) < rules.LeastBatched {
		formula = nil
	}
	r := formula.Open(f)
	if r == nil {
		for _, i := range lanes {
			visit(f, b.works[i].Work)
			b.amounts[i] = b.flows[i].Computed(f)
		}
		return
	}
	inputs := (*[rules.FormulaNumbers + rules.OpenNumbers]vector.Register)(r)
	for _, i := range lanes {
		w, numbers := &b.works[i], &b.flows[i].Numbers
		inputs[rules.FormulaHolder].Vector[i], inputs[rules.FormulaLevel].Vector[i] = int64(w.Holder), int64(rules.Whole(w.Level))
		inputs[rules.FormulaNumbers].Vector[i], inputs[rules.FormulaNumbers+1].Vector[i] = int64(numbers[0]), int64(numbers[1])
	}
	vector.Copy(&b.amounts, formula.Value(f, r, lanes), lanes)
	f.Close(r)
}

// each yields the lanes that have a first input, or output, then those with a second, and so on.
func (b *workBatch) each(f *rules.Frame, input bool) iter.Seq[vector.Lanes] {
	return func(yield func(vector.Lanes) bool) {
		longest := uint32(0)
		for i := range b.works[:b.lanes] {
			start, end := b.works[i].recipe.Side(input)
			longest = max(longest, end-start)
		}
		for index := uint32(0); index < longest && yield(b.take(f, input, index)); index++ {
		}
	}
}

// addIncome adds what a country's scripted buildings with no inputs give.
func (b *workBatch) addIncome(e *Engine, f *rules.Frame, c state.Row, net []state.Sum) {
	for range b.batches(e, c, false) {
		for lanes := range b.each(f, false) {
			for _, i := range lanes {
				net[e.Ledger.Slot(b.flows[i].Good)].Add(atLevel(fixed.Num(b.amounts[i]), b.works[i].Level))
			}
		}
	}
}

// addDemand adds what its other scripted buildings would take. An input that comes to 0 or less is not needed that month.
func (b *workBatch) addDemand(e *Engine, f *rules.Frame, c state.Row, net []state.Sum) {
	for range b.batches(e, c, true) {
		for lanes := range b.each(f, true) {
			for _, i := range lanes {
				net[e.Ledger.Slot(b.flows[i].Good)].Add(max(0, atLevel(fixed.Num(b.amounts[i]), b.works[i].Level)))
			}
		}
	}
}

// convert runs those, each at the smallest share among the inputs that it needs.
func (b *workBatch) convert(e *Engine, f *rules.Frame, c state.Row, books *accounts) {
	l, net := &e.Ledger, books.net
	for range b.batches(e, c, true) {
		for lanes := range b.each(f, true) {
			for _, i := range lanes {
				if w := &b.works[i]; b.amounts[i] > 0 {
					w.share = min(w.share, books.share(l.Slot(b.flows[i].Good)))
				}
			}
		}
		for lanes := range b.each(f, true) {
			for _, i := range lanes {
				net[l.Slot(b.flows[i].Good)].Sub(portion(max(0, fixed.Num(b.amounts[i])), b.works[i].Level, b.works[i].share))
			}
		}
		for lanes := range b.each(f, false) {
			for _, i := range lanes {
				net[l.Slot(b.flows[i].Good)].Add(portion(fixed.Num(b.amounts[i]), b.works[i].Level, b.works[i].share))
			}
		}
	}
}

// atLevel is MulInt, small enough to be inlined.
func atLevel(amount fixed.Num, level int32) fixed.Num {
	if amount == fixed.Num(int32(amount)) {
		return amount * fixed.Num(level)
	}
	return amount.MulDiv(fixed.Num(level), 1)
}
