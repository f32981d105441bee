package vector_test

import (
	"math/rand/v2"
	"testing"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/lang/vector"
)

// number is of any size, and often next to a power of two, where the short ways end.
func number(dice *rand.Rand) int64 {
	if dice.IntN(3) == 0 {
		return int64(1)<<dice.IntN(64)*(1-2*dice.Int64N(2)) + dice.Int64N(5) - 2
	}
	return int64(dice.Uint64()) >> dice.IntN(64)
}

func TestArithmeticAgreesWithFixed(t *testing.T) {
	type (
		pair     = func(out, a, b *vector.Vector, lanes vector.Lanes)
		constant = func(out, a *vector.Vector, b fixed.Num, lanes vector.Lanes)
	)
	operations := map[string]struct {
		want     func(a, b fixed.Num) fixed.Num
		pair     pair
		constant constant
	}{
		"add":      {fixed.Num.Add, vector.Add, vector.AddConstant},
		"sub":      {fixed.Num.Sub, vector.Sub, nil},
		"sub from": {func(a, b fixed.Num) fixed.Num { return b.Sub(a) }, nil, vector.SubFrom},
		"mul":      {fixed.Num.Mul, vector.Mul, vector.MulConstant},
		"div":      {fixed.Num.Div, vector.Div, vector.DivConstant},
	}
	dice, lanes := rand.New(rand.NewPCG(1, 2)), vector.First(vector.Width)
	for range 4000 {
		var a, b, out vector.Vector
		for i := range a {
			a[i], b[i] = number(dice), number(dice)
		}
		for name, op := range operations {
			check := func(second func(i int) int64) {
				for i, got := range out {
					if want := op.want(fixed.Num(a[i]), fixed.Num(second(i))); got != int64(want) {
						t.Fatalf("%s of %d and %d is %d, not %d", name, a[i], second(i), got, want)
					}
				}
			}
			if op.pair != nil {
				op.pair(&out, &a, &b, lanes)
				check(func(i int) int64 { return b[i] })
			}
			if op.constant != nil {
				op.constant(&out, &a, fixed.Num(b[0]), lanes)
				check(func(int) int64 { return b[0] })
			}
		}
	}
}
