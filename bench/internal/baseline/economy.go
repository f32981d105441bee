// Package baseline plays the standard rules as one would write them in Go without
// an engine. [Dense] and [Sparse] sweep their instances once a month, and share
// everything but the storage. [Totals] keeps what one sweep found.
//
// They take every short cut that knowing the rules allows: plain 64-bit arithmetic
// with no overflow checks, a queue of expiries, and no work on other days.
package baseline

import (
	"cmp"
	"slices"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/bench/internal/standard"
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
)

const hundred = 100 * fixed.One

// storage is who has what.
type storage interface {
	// sweep tells e of every instance.
	sweep(e *economy)
	removeModifier(province, typ int)
	countModifiers(province int) int
}

// accounts has a number for each used good.
type accounts [standard.UsedGoods]fixed.Num

type country struct{ stock, demand, share accounts }

// province has the bonuses to its tax that the current sweep has found.
type province struct {
	development, add, percent fixed.Num
	owner                     *country
}

type expiry struct{ day, province, typ int32 }

// work is a building whose output is worked out each month. The sweep notes those
// with inputs, so that no second sweep is needed once the shares are known.
type work struct {
	owner      *country
	province   int32
	typ, level uint16
}

type economy struct {
	rules      standard.Rules
	storage    storage
	buildings  []standard.Building
	modifiers  []standard.Modifier
	provinces  []province
	countries  []country
	converters []work
	// unrest is by province, and nil unless the world is scripted. A script could have
	// written it, so calm, which is 1 - unrest / 200, is worked out again each month.
	unrest, calm []fixed.Num
	// expiries is in order of day.
	expiries []expiry
	start    defs.Date
}

// player is a way to get through the year.
type player interface {
	expire(expiry)
	playMonth()
}

func rescanning(e *economy) player { return e }

func contender(name string, plan *standard.Plan, store func(*standard.Plan) (storage, error), play func(*economy) player) race.Contender {
	return race.Contender{Name: name, Prepare: func() (race.Trial, error) {
		start, err := defs.ParseDate(standard.Start)
		if err != nil {
			return race.Trial{}, err
		}
		s, err := store(plan)
		if err != nil {
			return race.Trial{}, err
		}
		e := newEconomy(plan, s, start)
		p := play(e)
		return race.Trial{Run: func() error { e.playYear(p); return nil }, Answer: e.answer}, nil
	}}
}

func newEconomy(plan *standard.Plan, s storage, start defs.Date) *economy {
	e := &economy{
		rules: plan.Rules, storage: s, buildings: plan.Buildings, modifiers: plan.Modifiers, start: start,
		provinces: make([]province, len(plan.Provinces)), countries: make([]country, plan.Countries),
	}
	for c := range e.countries {
		for g := range standard.UsedGoods {
			e.countries[c].stock[g] = standard.StartingStock
		}
	}
	if plan.Rules != standard.Constant {
		for _, p := range plan.Provinces {
			e.unrest = append(e.unrest, p.Unrest)
		}
		e.calm = slices.Clone(e.unrest)
	}
	converters := 0
	for i, p := range plan.Provinces {
		e.provinces[i] = province{development: p.Development, owner: &e.countries[p.Owner]}
		for _, m := range p.Modifiers {
			e.expiries = append(e.expiries, expiry{int32(plan.Modifiers[m.Type].Days), int32(i), int32(m.Type)})
		}
		for _, b := range p.Buildings {
			converters += min(1, len(plan.Buildings[b.Type].Inputs))
		}
	}
	slices.SortFunc(e.expiries, func(a, b expiry) int { return cmp.Or(cmp.Compare(a.day, b.day), cmp.Compare(a.province, b.province)) })
	e.converters = make([]work, 0, converters)
	return e
}

func (e *economy) playYear(p player) {
	for day := int32(1); day <= defs.DaysPerYear; day++ {
		for ; len(e.expiries) > 0 && e.expiries[0].day == day; e.expiries = e.expiries[1:] {
			p.expire(e.expiries[0])
		}
		if (e.start + defs.Date(day)).Day() == 1 {
			p.playMonth()
		}
	}
}

func (e *economy) expire(x expiry) { e.storage.removeModifier(int(x.province), int(x.typ)) }

func (e *economy) playMonth() {
	e.readUnrest()
	e.converters = e.converters[:0]
	for i := range e.provinces {
		e.provinces[i].add, e.provinces[i].percent = 0, 0
	}
	e.storage.sweep(e)
	e.taxAndConvert()
}

func (e *economy) readUnrest() {
	for i, unrest := range e.unrest {
		e.calm[i] = fixed.One - unrest/200
	}
}

// scaled returns what an amount comes to in a province.
func (e *economy) scaled(at int, amount fixed.Num) fixed.Num {
	if e.calm == nil {
		return amount
	}
	return amount * e.calm[at] / fixed.One
}

func (e *economy) taxAndConvert() {
	for i := range e.provinces {
		e.provinces[i].owner.stock[standard.TaxGood] += e.tax(i)
	}
	for i := range e.countries {
		e.countries[i].divideStocks()
	}
	for _, c := range e.converters {
		e.convert(c)
	}
}

func (e *economy) building(at, typ int, level uint8) {
	p, rule, n := &e.provinces[at], &e.buildings[typ], fixed.Num(level)
	if len(rule.Inputs) == 0 {
		// One of the two is 0: adding both is cheaper than a branch that cannot be predicted.
		p.add += rule.Tax * n
		p.owner.stock[rule.Output.Good] += e.scaled(at, rule.Output.Amount) * n
		return
	}
	for _, in := range rule.Inputs {
		p.owner.demand[in.Good] += in.Amount * n
	}
	e.converters = append(e.converters, work{p.owner, int32(at), uint16(typ), uint16(level)})
}

func (e *economy) modifier(at, typ int, stacks uint8) {
	e.provinces[at].percent += e.modifiers[typ].Percent * fixed.Num(stacks)
}

func (e *economy) tradeGood(at, good int, yield uint8) {
	e.provinces[at].owner.stock[good] += fixed.One * fixed.Num(yield)
}

func (e *economy) tax(at int) fixed.Num {
	p := &e.provinces[at]
	return (e.scaled(at, p.development) + p.add) * max(0, hundred+p.percent) / hundred
}

func (c *country) divideStocks() {
	for g, demand := range &c.demand {
		c.share[g] = fixed.One
		if c.stock[g] < demand {
			c.share[g] = c.stock[g] * fixed.One / demand
		}
	}
	c.demand = accounts{}
}

func (e *economy) convert(c work) {
	rule, share := &e.buildings[c.typ], fixed.One
	for _, in := range rule.Inputs {
		share = min(share, c.owner.share[in.Good])
	}
	rate := share * fixed.Num(c.level)
	for _, in := range rule.Inputs {
		c.owner.stock[in.Good] -= in.Amount * rate / fixed.One
	}
	output := rule.Output.Amount
	if e.rules == standard.FullyScripted {
		output = e.scaled(int(c.province), output)
	}
	c.owner.stock[rule.Output.Good] += output * rate / fixed.One
}

// answer can use the last sweep's bonuses, since a year ends on the first of a month.
func (e *economy) answer() race.Answer {
	var o standard.Outcome
	for i := range e.countries {
		o.Stocks = append(o.Stocks, e.countries[i].stock[:]...)
	}
	for i := range e.provinces {
		o.Taxes = append(o.Taxes, e.tax(i))
		o.Modifiers = append(o.Modifiers, e.storage.countModifiers(i))
	}
	return o.Answer()
}
