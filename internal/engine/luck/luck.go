// Package luck turns hashes into rolls. It keeps no state, so a roll depends only on
// what is mixed into its key.
package luck

import (
	"math/bits"

	"github.com/cadastre-sim/cadastre/defs/fixed"
)

// Mix folds n into a hash. Each bit of either changes about half of the result.
func Mix(hash, n uint64) uint64 {
	x := (bits.RotateLeft64(hash, 23) + 0x9e3779b97f4a7c15) ^ n
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Below maps a roll evenly onto 0 to n-1.
func Below(n, roll uint64) uint64 {
	hi, _ := bits.Mul64(roll, n)
	return hi
}

// Succeeds is true for that share of all rolls.
func Succeeds(probability fixed.Num, roll uint64) bool {
	return fixed.Num(Below(uint64(fixed.One), roll)) < probability
}

// Between maps a roll onto the whole numbers from a to b, given in either order.
// If there is none it returns the whole number below them.
func Between(a, b fixed.Num, roll uint64) fixed.Num {
	lo, hi := -min(a, b).Neg().Floor().Int(), max(a, b).Floor().Int()
	lo = min(lo, hi)
	return fixed.FromInt(lo + int64(Below(uint64(hi-lo)+1, roll)))
}

// Dice are the rolls of something that runs once a day, so need not be saved.
type Dice struct{ key, rolls uint64 }

// NewDice returns the dice of a key.
func NewDice(key uint64) Dice { return Dice{key: key} }

// Roll returns the next roll.
func (d *Dice) Roll() uint64 {
	d.rolls++
	return Mix(d.key, d.rolls)
}

// Chance is the scripts' chance.
func (d *Dice) Chance(probability fixed.Num) bool { return Succeeds(probability, d.Roll()) }

// Random is the scripts' random.
func (d *Dice) Random(lo, hi fixed.Num) fixed.Num { return Between(lo, hi, d.Roll()) }

// Draw picks from a list that is not empty.
func Draw[T any](d *Dice, list []T) T { return list[Below(uint64(len(list)), d.Roll())] }
