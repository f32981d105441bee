package baseline

import (
	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/bench/internal/standard"
	"github.com/cadastre-sim/cadastre/defs/fixed"
)

// Totals plays a year on dense arrays that it never scans. Like the engine, it
// starts with totals of all that is constant, and a list of the other buildings.
func Totals(plan *standard.Plan) race.Contender {
	return contender("dense with totals "+plan.Types.Name, plan, newDense, func(e *economy) player { return newTotals(e, plan) })
}

type totals struct {
	*economy
	// income and demand are by country.
	income, demand []accounts
	// producers are the buildings with no inputs and a scripted output.
	producers []work
}

func newTotals(e *economy, plan *standard.Plan) *totals {
	t := &totals{economy: e, income: make([]accounts, plan.Countries), demand: make([]accounts, plan.Countries)}
	for at, p := range plan.Provinces {
		for _, b := range p.Buildings {
			t.addBuilding(at, p.Owner, b)
		}
		for _, m := range p.Modifiers {
			e.modifier(at, m.Type, m.Level)
		}
		for _, g := range p.Goods {
			t.income[p.Owner][g.Type] += fixed.One * fixed.Num(g.Level)
		}
	}
	return t
}

func (t *totals) addBuilding(at, owner int, b standard.Instance) {
	rule, n := &t.buildings[b.Type], fixed.Num(b.Level)
	w := work{&t.countries[owner], int32(at), uint16(b.Type), uint16(b.Level)}
	switch {
	case rule.Tax != 0:
		t.provinces[at].add += rule.Tax * n
	case len(rule.Inputs) > 0:
		for _, in := range rule.Inputs {
			t.demand[owner][in.Good] += in.Amount * n
		}
		t.converters = append(t.converters, w)
	case t.rules != standard.Constant:
		t.producers = append(t.producers, w)
	default:
		t.income[owner][rule.Output.Good] += rule.Output.Amount * n
	}
}

// expire takes off one stack, which is all that a standard modifier has.
func (t *totals) expire(x expiry) {
	t.economy.expire(x)
	t.provinces[x.province].percent -= t.modifiers[x.typ].Percent
}

func (t *totals) playMonth() {
	t.readUnrest()
	for i := range t.countries {
		c := &t.countries[i]
		for g, amount := range &t.income[i] {
			c.stock[g] += amount
		}
		c.demand = t.demand[i]
	}
	for _, w := range t.producers {
		output := &t.buildings[w.typ].Output
		w.owner.stock[output.Good] += t.scaled(int(w.province), output.Amount) * fixed.Num(w.level)
	}
	t.taxAndConvert()
}
