package systems

import (
	"math/bits"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// mix folds n into a hash. Each bit of either changes about half of the result.
func mix(hash, n uint64) uint64 {
	x := (bits.RotateLeft64(hash, 23) + 0x9e3779b97f4a7c15) ^ n
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// luckOfDay is the key from which a rule's rolls come today.
func luckOfDay(e *Engine, rule uint64) uint64 { return mix(mix(mix(0, e.Seed), rule), uint64(e.Date)) }

// roll makes the running rule's next roll for its holder. The roll that a pulse
// makes for an event's chance happens once a day at most, and is not counted.
func roll(f *frame) uint64 {
	c := &f.Host
	if c.rolls < 0 {
		c.rolls = 0
		if row, ok := c.Rolls.Table.Index(state.NewKey(c.rule, state.Holder(f.This))); ok {
			c.rolls = int64(c.Rolls.Count[row])
		}
	}
	c.rolls++
	rule := &c.Rules.lucky[c.rule]
	return mix(mix(luckOfDay(c.Engine, rule.hash), c.Holders[rule.scope].Hash[f.This]), uint64(c.rolls))
}

func storeRolls(e *Engine, key state.Key, count uint32) {
	table := e.Rolls.Table
	row, ok := table.Index(key)
	if !ok {
		if table.Len() == table.Cap() {
			table.Reserve(e.grow(poolRolls, table.Len()))
		}
		row, _ = table.Add(key)
	}
	e.Rolls.Count[row] = count
}

// below maps a roll evenly onto 0 to n-1.
func below(n, roll uint64) uint64 {
	hi, _ := bits.Mul64(roll, n)
	return hi
}

func succeeds(probability fixed.Num, roll uint64) bool {
	return fixed.Num(below(uint64(fixed.One), roll)) < probability
}

// between maps a roll onto the whole numbers from a to b, given in either order.
// If there is none it returns the whole number below them.
func between(a, b fixed.Num, roll uint64) fixed.Num {
	lo, hi := -min(a, b).Neg().Floor().Int(), max(a, b).Floor().Int()
	lo = min(lo, hi)
	return fixed.FromInt(lo + int64(below(uint64(hi-lo)+1, roll)))
}

// Dice are the rolls of something that runs once a day, so need not be saved.
type Dice struct{ key, rolls uint64 }

// NewDice returns today's dice for the rule with that name.
func NewDice(e *Engine, name string) Dice { return Dice{key: luckOfDay(e, identify(name).hash)} }

func (d *Dice) roll() uint64 {
	d.rolls++
	return mix(d.key, d.rolls)
}

// Chance is the scripts' chance.
func (d *Dice) Chance(probability fixed.Num) bool { return succeeds(probability, d.roll()) }

// Random is the scripts' random.
func (d *Dice) Random(lo, hi fixed.Num) fixed.Num { return between(lo, hi, d.roll()) }

// draw picks from a list that is not empty.
func draw[T any](d *Dice, list []T) T { return list[below(uint64(len(list)), d.roll())] }
