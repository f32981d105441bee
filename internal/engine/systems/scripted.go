package systems

import (
	"iter"
	"math"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/vector"
)

// workBatch runs a country's buildings that have scripts among their amounts, each in a lane. It
// takes the first flow of all, then the second, and works out together those that share a formula.
type workBatch struct {
	// registers has each lane's holder and level, as a formula takes them.
	registers [formulaRegisters]vector.Register
	lanes     int
	// inputs and outputs are where each lane's flows are among the rules'.
	inputs, outputs side
	levels, share   [vector.Width]int32
	kinds           [vector.Width]uint16
	// flows, goods and amounts are those that each lane has come to, and active selects the lanes that have one.
	flows   [vector.Width]uint32
	goods   [vector.Width]defs.GoodID
	amounts *vector.Vector
	active  [vector.Width]uint8
	// These sort the lanes by formula. The latest of each is at its index in latest, plus one, and leads to those before.
	latest          []uint16
	earlier         [vector.Width]uint16
	formulas, group [vector.Width]uint8
	mixed           vector.Vector
}

// formulaRegisters is enough for all but a formula of very deep brackets, which runs as closures.
const formulaRegisters = 16

type side struct {
	start, end [vector.Width]uint32
	longest    uint32
}

// batches yields each time that the batch is full of a country's scripted works that have inputs, or that have none.
func (b *workBatch) batches(e *Engine, c state.Row, converting bool) iter.Seq[int] {
	return func(yield func(lanes int) bool) {
		works := &e.Works[state.Scripted]
		b.lanes, b.inputs.longest, b.outputs.longest = 0, 0, 0
		for start, end := range works.Of(c) {
			if b.lanes+int(end-start) > vector.Width {
				if !yield(b.lanes) {
					return
				}
				b.lanes = 0
			}
			b.load(e.Rules.Kinds, works.List[start:end], converting)
		}
		if b.lanes > 0 {
			yield(b.lanes)
		}
	}
}

func (b *workBatch) load(kinds []rules.Kind, works []state.Work, converting bool) {
	n, longest := b.lanes, b.outputs.longest
	for i := range works {
		w := &works[i]
		start, outputs, end := kinds[w.Item.Kind].Recipes[w.Item.ID].Bounds()
		if outputs > start != converting {
			continue
		}
		lane := uint8(n)
		b.registers[rules.FormulaHolder].Vector[lane], b.registers[rules.FormulaLevel].Vector[lane] = int64(w.Holder), int64(rules.Whole(w.Level))
		b.levels[lane], b.kinds[lane] = w.Level, w.Item.Kind
		b.outputs.start[lane], b.outputs.end[lane], longest = outputs, end, max(longest, end-outputs)
		if n++; converting {
			b.inputs.start[lane], b.inputs.end[lane], b.inputs.longest = start, outputs, max(b.inputs.longest, outputs-start)
			b.share[lane] = int32(fixed.One)
		}
	}
	b.lanes, b.outputs.longest = n, longest
}

// take works out the flow with some index on a side, and returns the lanes that have one.
func (b *workBatch) take(f *rules.Frame, s *side, index uint32) vector.Lanes {
	flows, active, least, most := f.Host.Rules.Flows, 0, int32(math.MaxInt32), int32(0)
	first, second := &b.registers[rules.FormulaNumbers].Vector, &b.registers[rules.FormulaNumbers+1].Vector
	for i := range b.lanes {
		lane := uint8(i)
		if at := s.start[lane] + index; at < s.end[lane] {
			fl := &flows[at]
			b.flows[lane], b.goods[lane], first[lane], second[lane] = at, fl.Good, int64(fl.Numbers[0]), int64(fl.Numbers[1])
			b.active[uint8(active)], least, most = lane, min(least, fl.Formula), max(most, fl.Formula)
			active++
		}
	}
	lanes := b.active[:active]
	if b.amounts = &b.mixed; least == most {
		b.amounts = b.compute(f, most, lanes)
	} else {
		b.computeMixed(f, lanes)
	}
	return lanes
}

// computeMixed sorts the lanes by formula, and works out each of those.
func (b *workBatch) computeMixed(f *rules.Frame, lanes vector.Lanes) {
	flows, formulas := f.Host.Rules.Flows, 0
	for _, i := range lanes {
		latest := &b.latest[flows[b.flows[i]].Formula]
		b.formulas[uint8(formulas)] = i
		formulas += vector.One(*latest == 0)
		b.earlier[i], *latest = *latest, uint16(i)+1
	}
	for _, first := range b.formulas[:formulas] {
		formula, n := flows[b.flows[first]].Formula, 0
		for next := b.latest[formula]; next != 0; next = b.earlier[uint8(next-1)] {
			b.group[uint8(n)] = uint8(next - 1)
			n++
		}
		b.latest[formula] = 0
		vector.Copy(&b.mixed, b.compute(f, formula, b.group[:n]), b.group[:n])
	}
}

// compute works out the flows of some lanes that have one formula, which is 0 for constants.
func (b *workBatch) compute(f *rules.Frame, formula int32, lanes vector.Lanes) *vector.Vector {
	r := f.Host.Rules
	if batched := r.Formulas[formula]; len(lanes) >= rules.LeastBatched && f.Registers != nil && batched.Fits(b.registers[:]) {
		return batched.Value(f, b.registers[:], lanes)
	}
	for _, i := range lanes {
		fl := &r.Flows[b.flows[i]]
		if formula != 0 {
			holder := state.Row(b.registers[rules.FormulaHolder].Vector[i])
			visit(f, state.Work{Holder: holder, Level: b.levels[i], Item: state.Item{Kind: b.kinds[i]}})
		}
		b.mixed[i] = int64(fl.Of(f))
	}
	return &b.mixed
}

// each yields the lanes that have a first flow on a side, then those with a second, and so on.
func (b *workBatch) each(f *rules.Frame, s *side) iter.Seq[vector.Lanes] {
	return func(yield func(vector.Lanes) bool) {
		for index := range s.longest {
			if !yield(b.take(f, s, index)) {
				return
			}
		}
	}
}

// addIncome adds what a country's scripted buildings with no inputs give.
func (b *workBatch) addIncome(e *Engine, f *rules.Frame, c state.Row, net []state.Sum) {
	for range b.batches(e, c, false) {
		for lanes := range b.each(f, &b.outputs) {
			b.addTo(net, &e.Ledger, lanes, fixed.Min)
		}
	}
}

// addDemand adds what its other scripted buildings would take. An input that comes to 0 or less is not needed that month.
func (b *workBatch) addDemand(e *Engine, f *rules.Frame, c state.Row, net []state.Sum) {
	for range b.batches(e, c, true) {
		for lanes := range b.each(f, &b.inputs) {
			b.addTo(net, &e.Ledger, lanes, 0)
		}
	}
}

// convert runs those, each at the smallest share among the inputs that it needs.
func (b *workBatch) convert(e *Engine, f *rules.Frame, c state.Row, month *accounts) {
	l, net := &e.Ledger, month.net
	for range b.batches(e, c, true) {
		for lanes := range b.each(f, &b.inputs) {
			for _, i := range lanes {
				if b.amounts[i] > 0 {
					b.share[i] = min(b.share[i], month.share(l.Slot(b.goods[i])))
				}
			}
		}
		for lanes := range b.each(f, &b.inputs) {
			for _, i := range lanes {
				net[l.Slot(b.goods[i])].Sub(portion(max(0, fixed.Num(b.amounts[i])), b.levels[i], b.share[i]))
			}
		}
		for lanes := range b.each(f, &b.outputs) {
			for _, i := range lanes {
				net[l.Slot(b.goods[i])].Add(portion(fixed.Num(b.amounts[i]), b.levels[i], b.share[i]))
			}
		}
	}
}

// addTo adds each lane's amount times its level, or least if that is more.
func (b *workBatch) addTo(net []state.Sum, l *state.Ledger, lanes vector.Lanes, least fixed.Num) {
	amounts := b.amounts
	_ = amounts[0]
	for _, i := range lanes {
		amount, level := fixed.Num(amounts[i]), fixed.Num(b.levels[i])
		total := amount * level
		if amount != fixed.Num(int32(amount)) {
			total = amount.MulDiv(level, 1)
		}
		net[l.Slot(b.goods[i])].Add(max(least, total))
	}
}
