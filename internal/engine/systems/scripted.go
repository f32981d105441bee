package systems

import (
	"math"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/vector"
)

// stage is a part of the month of the buildings that have scripts among their amounts.
type stage uint8

const (
	// producing adds what those with no inputs give.
	producing stage = iota
	// demanding adds what the others would take. An input that comes to 0 or less is not needed that month.
	demanding
	// converting runs those, each at the smallest share among the inputs that it needs.
	converting
)

// workBatch runs a country's scripted buildings. Each of their flows has a lane, and
// those that share a formula are worked out together.
type workBatch struct {
	// registers has each lane's holder, level and open numbers, as a formula takes them.
	registers [formulaRegisters]vector.Register
	chosen    [state.ChunkLen]state.Work
	lanes     int
	flows     [vector.Width]uint32
	goods     [vector.Width]defs.GoodID
	levels    [vector.Width]int32
	kinds     [vector.Width]uint16
	amounts   vector.Vector
	// least and most bound the lanes' formulas, where 0 is a constant.
	least, most int32
	// While converting, each work has its first lane here, and then that of its outputs.
	bounds []uint16
	// These sort the lanes by formula. The latest of each is at its index in latest, plus one, and leads to those before.
	latest          []uint16
	earlier         [vector.Width]uint16
	formulas, group [vector.Width]uint8
}

// formulaRegisters is enough for all but a formula of very deep brackets, which runs as closures.
const formulaRegisters = 16

func newWorkBatch(formulas int) *workBatch {
	return &workBatch{latest: make([]uint16, formulas, formulas+rules.CacheLine), bounds: make([]uint16, 0, 2*vector.Width+1), least: math.MaxInt32}
}

// run plays a stage for a country.
func (b *workBatch) run(e *Engine, f *rules.Frame, c state.Row, s stage, month *accounts) {
	scripted := &e.Works[state.Scripted]
	for start, end := range scripted.Of(c) {
		works := scripted.List[start:end]
		if e.scriptedConverters > 0 {
			works = b.choose(e.Rules, works, s != producing)
		}
		for works = b.load(e.Rules, works, s); len(works) > 0; works = b.load(e.Rules, works, s) {
			if b.lanes > 0 {
				b.settle(f, s, month)
				continue
			}
			month.runAlone(f, works[0], s)
			works = works[1:]
		}
	}
	if b.lanes > 0 {
		b.settle(f, s, month)
	}
}

// choose returns the works of a chunk that have inputs, or else those that have none. It has no branch to mispredict.
func (b *workBatch) choose(r *rules.Rules, works []state.Work, withInputs bool) []state.Work {
	n := 0
	for _, w := range works {
		b.chosen[n] = w
		n += vector.One(r.Kinds[w.Item.Kind].Scripted[w.Item.ID].Inputs > 0 == withInputs)
	}
	return b.chosen[:n]
}

// load gives lanes to the flows that some works have in a stage. It returns the works from the first that does not fit.
func (b *workBatch) load(r *rules.Rules, works []state.Work, s stage) []state.Work {
	n, least, most, kinds := b.lanes, b.least, b.most, r.Kinds
	for ; len(works) > 0; works = works[1:] {
		w := &works[0]
		recipe := &kinds[w.Item.Kind].Scripted[w.Item.ID]
		end := n + int(recipe.Inputs) + only(s != demanding, int(recipe.Outputs))
		if end > vector.Width {
			break
		}
		if s == converting {
			b.bounds = append(b.bounds, uint16(n), uint16(n)+recipe.Inputs)
		}
		for at, term := recipe.Start, &recipe.First; ; term = &r.Flows[at].FlowTerm {
			lane := uint8(n)
			b.registers[rules.FormulaHolder].Vector[lane], b.registers[rules.FormulaLevel].Vector[lane] = int64(w.Holder), int64(rules.Whole(w.Level))
			b.registers[rules.FormulaNumbers].Vector[lane], b.registers[rules.FormulaNumbers+1].Vector[lane] = int64(term.Numbers[0]), int64(term.Numbers[1])
			b.flows[lane], b.goods[lane], b.levels[lane], b.kinds[lane] = at, term.Good, w.Level, w.Item.Kind
			least, most = min(least, term.Formula), max(most, term.Formula)
			if n, at = n+1, at+1; n == end {
				break
			}
		}
	}
	b.lanes, b.least, b.most = n, least, most
	return works
}

// settle works out the lanes, enters them in the accounts, and empties the batch.
func (b *workBatch) settle(f *rules.Frame, s stage, month *accounts) {
	amounts, l := &b.amounts, &f.Host.Ledger
	if b.least == b.most {
		amounts = b.compute(f, b.most, vector.First(b.lanes))
	} else {
		b.computeMixed(f)
	}
	switch s {
	case producing:
		b.addTo(month.net, l, amounts, fixed.Min)
	case demanding:
		b.addTo(month.net, l, amounts, 0)
	case converting:
		b.convert(month, l, amounts)
	}
	b.lanes, b.least, b.most, b.bounds = 0, math.MaxInt32, 0, b.bounds[:0]
}

// computeMixed sorts the lanes by formula, and works out each of those.
func (b *workBatch) computeMixed(f *rules.Frame) {
	flows, formulas := f.Host.Rules.Flows, 0
	for _, i := range vector.First(b.lanes) {
		fl := &flows[b.flows[i]]
		if b.amounts[i] = int64(fl.Constant); fl.Formula == 0 {
			continue
		}
		latest := &b.latest[fl.Formula]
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
		vector.Copy(&b.amounts, b.compute(f, formula, b.group[:n]), b.group[:n])
	}
}

// compute works out some lanes that have one formula.
func (b *workBatch) compute(f *rules.Frame, formula int32, lanes vector.Lanes) *vector.Vector {
	r := f.Host.Rules
	if batched := r.Formulas[formula]; len(lanes) >= rules.LeastBatched && f.Registers != nil && batched.Fits(b.registers[:]) {
		return batched.Value(f, b.registers[:], lanes)
	}
	for _, i := range lanes {
		if formula != 0 {
			holder := state.Row(b.registers[rules.FormulaHolder].Vector[i])
			visit(f, state.Work{Holder: holder, Level: b.levels[i], Item: state.Item{Kind: b.kinds[i]}})
		}
		b.amounts[i] = int64(r.Flows[b.flows[i]].Of(f))
	}
	return &b.amounts
}

// addTo adds each lane's amount times its level, or least if that is more.
func (b *workBatch) addTo(net []state.Sum, l *state.Ledger, amounts *vector.Vector, least fixed.Num) {
	for i, raw := range amounts[:b.lanes] {
		amount, level := fixed.Num(raw), fixed.Num(b.levels[uint8(i)])
		total := amount * level
		if amount != fixed.Num(int32(amount)) {
			total = amount.MulDiv(level, 1)
		}
		net[l.Slot(b.goods[uint8(i)])].Add(max(least, total))
	}
}

func (b *workBatch) convert(month *accounts, l *state.Ledger, amounts *vector.Vector) {
	b.bounds = append(b.bounds, uint16(b.lanes))
	for bounds := b.bounds; len(bounds) > 2; bounds = bounds[2:] {
		start, outputs, end := bounds[0], bounds[1], bounds[2]
		share, level := int32(fixed.One), b.levels[start]
		for i := start; i < outputs; i++ {
			if amounts[i] > 0 {
				share = min(share, month.share(l.Slot(b.goods[i])))
			}
		}
		for i := start; i < outputs; i++ {
			month.net[l.Slot(b.goods[i])].Sub(portion(max(0, fixed.Num(amounts[i])), level, share))
		}
		for i := outputs; i < end; i++ {
			month.net[l.Slot(b.goods[i])].Add(portion(fixed.Num(amounts[i]), level, share))
		}
	}
}

// runAlone plays a stage for a work that has more flows than a batch has lanes.
func (b *accounts) runAlone(f *rules.Frame, w state.Work, s stage) {
	if s == demanding {
		addScriptedDemand(f, []state.Work{w}, b.net)
		return
	}
	inputs, outputs := visit(f, w)
	l, share := &f.Host.Ledger, b.scriptedShare(f, inputs)
	for i := range inputs {
		b.net[l.Slot(inputs[i].Good)].Sub(portion(max(0, inputs[i].Of(f)), w.Level, share))
	}
	for i := range outputs {
		b.net[l.Slot(outputs[i].Good)].Add(portion(outputs[i].Of(f), w.Level, share))
	}
}
