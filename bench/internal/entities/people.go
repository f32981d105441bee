package entities

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/sim"
)

const months = 12

const peopleRules = `
entity.person = { expected = { province = %d } }
var.age = { scope = "person", dense = true }
var.wealth = { scope = "person", dense = true }
var.parent = { scope = "person", type = "person", inverse = "children", dense = true }
[event.earn]
scope = "person"
on = "month"
when = "age >= 16 and age < 60 and wealth < 900 and location.development > 1"
do = "wealth = wealth * 1.01 + 2"
`

// People is entities with two numbers and a reference, under a monthly rule of four clauses.
type People struct{ game }

// NewPeople puts that many in each province.
func NewPeople(provinces, inEach int) (People, error) {
	g, err := newGame(provinces, 1, fmt.Sprintf(peopleRules, inEach), func(w *sim.World, do *sim.Effects) (err error) {
		age, wealth, parent := varNamed(w, "age"), varNamed(w, "wealth"), varNamed(w, "parent")
		dice, born := rand.New(rand.NewPCG(1, 1)), make([]sim.Entity, provinces*inEach)
		for p := range provinces {
			do.SetDevelopment(province(w, p), fixed.FromInt(1+dice.Int64N(5)))
		}
		for i := range born {
			born[i] = do.Spawn(only, sim.Holder{Province: province(w, i/inEach)})
			h := sim.Holder{Entity: born[i]}
			do.SetVar(h, age, fixed.FromInt(dice.Int64N(80)))
			do.SetVar(h, wealth, fixed.FromInt(dice.Int64N(1000)))
			err = errors.Join(err, do.SetValue(h, parent, sim.Datum{}, sim.EntityDatum(only, born[i/2])))
		}
		return err
	})
	return People{g}, err
}

func column(w *sim.World, name string) []fixed.Num {
	id := varNamed(w, name)
	return each(w, func(h sim.Holder) fixed.Num { return w.Var(h, id) })
}

// Engine plays a year.
func (p People) Engine() race.Contender {
	return p.contender("engine", defs.DaysPerYear, func(w *sim.World) race.Answer { return race.Answer{race.PartOf("wealth", column(w, "wealth"))} })
}

// HandWritten runs down columns.
func (p People) HandWritten() race.Contender {
	const one = fixed.One
	age, start, development := column(p.World, "age"), column(p.World, "wealth"), make([]fixed.Num, p.ProvinceCount()+1)
	location := each(p.World, func(h sim.Holder) sim.ProvinceID { return p.Entity(h.Entity).Location })
	for i := range development {
		development[i] = p.Province(sim.ProvinceID(i)).Development
	}
	return handWritten("hand-written", months, func() (func(), func() race.Answer) {
		wealth := slices.Clone(start)
		return func() {
			for i, years := range age {
				if years >= 16*one && years < 60*one && wealth[i] < 900*one && development[location[i]] > one {
					wealth[i] = wealth[i].Mul(one * 101 / 100).Add(2 * one)
				}
			}
		}, func() race.Answer { return race.Answer{race.PartOf("wealth", wealth)} }
	})
}
