// Package standard makes the benchmark's world: first as plain data, a [Plan], then
// as a mod that goes through the real loader, a [Game].
//
// Worlds with the same number of provinces do the same work whatever their numbers
// of types. Each instance is drawn as a vanilla type, and then given any type that
// has the same rule. So they must all come to the same [Outcome].
package standard

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/cadastre-sim/cadastre/defs/fixed"
)

const (
	// Start is the first day.
	Start = "1000-01-01"
	// UsedGoods is how many goods are held or used. Any others are only defined.
	UsedGoods = 30
	// TaxGood is the good in which tax is paid.
	TaxGood = 0
	// StartingStock is what each country has of each used good.
	StartingStock = 20 * fixed.One
	// ProvincesPerCountry is the size of a country.
	ProvincesPerCountry = 50
)

// Types says how many definitions a world has. None is less than in [Vanilla].
type Types struct {
	Name                        string
	Buildings, Modifiers, Goods int
}

// The three standard sizes.
var (
	Vanilla = Types{"vanilla", 30, 50, UsedGoods}
	Modded  = Types{"modded", 500, 1000, 100}
	Extreme = Types{"extreme", 5000, 1000, 100}
)

// Rules says which amounts are scripts, which multiply them by 1 - unrest / 200.
type Rules int

const (
	// Constant has none, which is the engine's best case.
	Constant Rules = iota
	// Scripted has the base of the tax, and the output of each building with no inputs.
	Scripted
	// FullyScripted has the outputs of the other buildings too.
	FullyScripted
)

// Plan is a world's rules and its first day. Everything in it is numbered from 0.
type Plan struct {
	Types     Types
	Buildings []Building
	Modifiers []Modifier
	Provinces []Province
	Countries int
	// Busy lets the AI build, and gives each building type a monthly event.
	Busy  bool
	Rules Rules
	// period, if not 0, is the number of provinces after which their holdings repeat.
	period int
}

// Building is the rule of one level. It has either Tax or an Output.
type Building struct {
	Tax    fixed.Num
	Output Flow
	Inputs []Flow
}

// Flow is a monthly amount of a good.
type Flow struct {
	Good   int
	Amount fixed.Num
}

// Modifier changes a province's tax by a percentage, for some days.
type Modifier struct {
	Percent fixed.Num
	Days    int
}

// Province is a province as it starts. Its development is the base of its tax.
// A world with constant rules leaves out its unrest.
type Province struct {
	Owner                       int
	Development, Unrest         fixed.Num
	Buildings, Modifiers, Goods []Instance
}

// Instance is a building and its level, a modifier and its one stack, or a trade
// good and its yield.
type Instance struct {
	Type  int
	Level uint8
}

const maxLevel = 3

// NewPlan returns the standard world, which is the same on every call.
func NewPlan(types Types, provinces int) *Plan {
	plan := &Plan{Types: types, Countries: (provinces + ProvincesPerCountry - 1) / ProvincesPerCountry}
	for t := range types.Buildings {
		plan.Buildings = append(plan.Buildings, buildingRule(t%Vanilla.Buildings))
	}
	for t := range types.Modifiers {
		plan.Modifiers = append(plan.Modifiers, modifierRule(t%Vanilla.Modifiers))
	}
	d := dice{work: rand.New(rand.NewPCG(1, 1)), types: rand.New(rand.NewPCG(2, 2))}
	unrest := rand.New(rand.NewPCG(3, 3))
	for p := range provinces {
		plan.Provinces = append(plan.Provinces, Province{
			Owner:       p / ProvincesPerCountry,
			Development: fixed.FromInt(1 + d.work.Int64N(20)),
			Unrest:      fixed.Num(unrest.Int64N(int64(100 * fixed.One))),
			Buildings:   d.draw(d.work.IntN(11), Vanilla.Buildings, types.Buildings, maxLevel),
			Modifiers:   d.draw(d.work.IntN(4), Vanilla.Modifiers, types.Modifiers, 1),
			Goods:       d.draw(1+d.work.IntN(2), UsedGoods, UsedGoods, maxLevel),
		})
	}
	return plan
}

// Repeat returns a world with the provinces of p several times over, which is
// quicker to make than a new plan, and has just that many times the instances.
func (p *Plan) Repeat(times int) *Plan {
	large := *p
	large.period, large.Countries = cmp.Or(p.period, len(p.Provinces)), times*p.Countries
	large.Provinces = slices.Repeat(p.Provinces, times)
	for i := range large.Provinces {
		large.Provinces[i].Owner += i / len(p.Provinces) * p.Countries
	}
	return &large
}

// buildingRule makes chains in which some inputs are plentiful and some run short.
func buildingRule(t int) Building {
	amount := func(step int) fixed.Num { return fixed.One/2 + fixed.One/4*fixed.Num(step%5) }
	switch t % 3 {
	case 0:
		return Building{Tax: amount(t)}
	case 1:
		return Building{Output: Flow{t, amount(t)}}
	}
	b := Building{Output: Flow{t, amount(t)}, Inputs: []Flow{{t - 1, amount(2 * t)}}}
	if t%2 == 1 {
		b.Inputs = append(b.Inputs, Flow{t - 3, amount(t + 1)})
	}
	return b
}

// modifierRule spreads durations from a month to two years, so that about half of
// the modifiers expire in the first year and the rest still count at its end.
func modifierRule(t int) Modifier {
	return Modifier{Percent: fixed.FromInt(int64(t%10*5 - 22)), Days: 30 + 14*t}
}

// dice keeps the draws that decide the work apart from those that depend on the
// number of types.
type dice struct{ work, types *rand.Rand }

// draw returns n instances with different rules.
func (d dice) draw(n, rules, types, levels int) []Instance {
	drawn := make([]Instance, 0, n)
	for len(drawn) < n {
		rule := d.work.IntN(rules)
		if slices.ContainsFunc(drawn, func(i Instance) bool { return i.Type%rules == rule }) {
			continue
		}
		alike := (types - rule + rules - 1) / rules
		drawn = append(drawn, Instance{rule + rules*d.types.IntN(alike), uint8(1 + d.work.IntN(levels))})
	}
	return drawn
}
