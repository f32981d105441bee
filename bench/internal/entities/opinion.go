package entities

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/sim"
)

const opinionRules = `
var.opinion = { scope = "country", key = "country", symmetric = true, expected = %d }
event.drift = { scope = "country", on = "month", do = "for c in opinion { opinion[c] *= 0.99 }" }
`

// Opinion is a number for each pair of countries, which both of them wear down monthly.
type Opinion struct{ game }

// pairs visits each pair of countries once.
func pairs(w *sim.World, visit func(sim.Holder, sim.Datum)) {
	for a := range sim.CountryID(w.CountryCount()) {
		for b := range a {
			visit(sim.Holder{Country: a + 1}, sim.CountryDatum(b+1))
		}
	}
}

func opinions(w *sim.World) (all []fixed.Num) {
	id := varNamed(w, "opinion")
	pairs(w, func(h sim.Holder, of sim.Datum) { all = append(all, w.Value(h, id, of).Number()) })
	return all
}

// NewOpinion makes that many countries.
func NewOpinion(countries int) (Opinion, error) {
	g, err := newGame(countries, countries, fmt.Sprintf(opinionRules, countries), func(w *sim.World, do *sim.Effects) (err error) {
		id := varNamed(w, "opinion")
		pairs(w, func(h sim.Holder, of sim.Datum) {
			err = errors.Join(err, do.SetValue(h, id, of, sim.NumberDatum(fixed.FromInt(int64(2*do.Random(-50, 49)+1)))))
		})
		return err
	})
	return Opinion{g}, err
}

// Engine plays a year.
func (o Opinion) Engine() race.Contender {
	return o.contender("engine", defs.DaysPerYear, func(w *sim.World) race.Answer { return race.Answer{race.PartOf("opinion", opinions(w))} })
}

// Matrix has the triangle below the diagonal, and does both countries' part in one pass.
func (o Opinion) Matrix() race.Contender {
	const drift = fixed.One * 99 / 100
	start := opinions(o.World)
	return handWritten("matrix", months, func() (func(), func() race.Answer) {
		cells := slices.Clone(start)
		return func() {
			for i, n := range cells {
				cells[i] = n.Mul(drift).Mul(drift)
			}
		}, func() race.Answer { return race.Answer{race.PartOf("opinion", cells)} }
	})
}
