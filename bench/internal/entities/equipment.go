package entities

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/sim"
)

const (
	// FewTypes is the least types of equipment. Type t has the attack of type t mod FewTypes.
	FewTypes = 30
	carried  = 5
	wearDays = 10
	wear     = fixed.One * 999 / 1000
)

const equipmentRules = `
entity.division = { expected = { province = 1 } }
field.good.attack = {}
var.equipment = { scope = "division", key = "good", expected = 5 }
var.attack_now = { scope = "division", dense = true }
[event.wear]
scope = "division"
on = "day"
do = "for g in equipment { equipment[g] *= 0.999 }; attack_now = sum(g in equipment, equipment[g] * g.attack)"
`

// stock is some equipment of a type, which counts from 0.
type stock struct {
	typ    int
	amount fixed.Num
}

// Equipment is divisions that each wear out five types of equipment daily, and add up its attack.
type Equipment struct {
	game
	attack    []fixed.Num
	divisions [][carried]stock
}

// NewEquipment makes a division in each province. Its answer is the same for any number of types.
func NewEquipment(divisions, types int) (*Equipment, error) {
	q, err := &Equipment{divisions: make([][carried]stock, divisions)}, error(nil)
	var goods strings.Builder
	for t := range types {
		q.attack = append(q.attack, fixed.FromInt(int64(1+t%FewTypes)))
		fmt.Fprintf(&goods, "[good.e%d]\nfields = { attack = %s }\n", t, q.attack[t])
	}
	q.game, err = newGame(divisions, 1, equipmentRules+goods.String(), func(w *sim.World, do *sim.Effects) (err error) {
		classes, models, equipment := rand.New(rand.NewPCG(1, 1)), rand.New(rand.NewPCG(2, 2)), varNamed(w, "equipment")
		for d := range q.divisions {
			h := sim.Holder{Entity: do.Spawn(only, sim.Holder{Province: province(w, d)})}
			for i, class := range classes.Perm(FewTypes)[:carried] {
				s := stock{class + FewTypes*models.IntN((types-class-1)/FewTypes+1), fixed.FromInt(100 + classes.Int64N(900))}
				good, _ := w.Set().Goods.Lookup(fmt.Sprint("bench:e", s.typ))
				q.divisions[d][i], err = s, errors.Join(err, do.SetValue(h, equipment, sim.DefinitionDatum(defs.KindGood, good), sim.NumberDatum(s.amount)))
			}
		}
		return err
	})
	return q, err
}

func attacks(of []fixed.Num) race.Answer { return race.Answer{race.PartOf("attack", of)} }

// Engine plays ten days.
func (q *Equipment) Engine() race.Contender {
	return q.contender(fmt.Sprint(len(q.attack), " types"), wearDays, func(w *sim.World) race.Answer {
		attack := varNamed(w, "attack_now")
		return attacks(each(w, func(h sim.Holder) fixed.Num { return w.Var(h, attack) }))
	})
}

// Dense has a cell for each division and type, and passes over empty ones four at a time.
func (q *Equipment) Dense() race.Contender {
	return handWritten("dense", wearDays, func() (func(), func() race.Answer) {
		width := (len(q.attack) + 3) &^ 3
		cells, attack := make([]fixed.Num, len(q.divisions)*width), make([]fixed.Num, len(q.divisions))
		clear(cells) // so that no page is first touched on the clock
		for d, stocks := range q.divisions {
			for _, s := range stocks {
				cells[d*width+s.typ] = s.amount
			}
		}
		return func() {
			for d := range attack {
				row, total := cells[d*width:][:width], fixed.Num(0)
				for t := 0; t < width; t += 4 {
					if four := (*[4]fixed.Num)(row[t:]); four[0]|four[1]|four[2]|four[3] != 0 {
						for i := range four {
							if four[i] != 0 {
								four[i] = four[i].Mul(wear)
								total = total.Add(four[i].Mul(q.attack[t+i]))
							}
						}
					}
				}
				attack[d] = total
			}
		}, func() race.Answer { return attacks(attack) }
	})
}

// Lists has a slice of what each division carries.
func (q *Equipment) Lists() race.Contender {
	return handWritten("hand-written lists", wearDays, func() (func(), func() race.Answer) {
		lists, attack := make([][]stock, len(q.divisions)), make([]fixed.Num, len(q.divisions))
		for d := range lists {
			lists[d] = slices.Clone(q.divisions[d][:])
		}
		return func() {
			for d, list := range lists {
				var total fixed.Num
				for i := range list {
					list[i].amount = list[i].amount.Mul(wear)
					total = total.Add(list[i].amount.Mul(q.attack[list[i].typ]))
				}
				attack[d] = total
			}
		}, func() race.Answer { return attacks(attack) }
	})
}
