package systems

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/cadastre-sim/cadastre/defs/fixed"
)

// The error of the reciprocal grows with the amount, so the largest are the test.
func TestScaleEqualsDivisionForEveryShare(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	const lastBelowWhole = math.MaxInt32/uint32(fixed.One)*uint32(fixed.One) - 1
	for share := range fixed.One + 1 {
		for _, amount := range [...]uint32{0, 1, math.MaxInt32, lastBelowWhole, lastBelowWhole + 2, r.Uint32() >> 1} {
			if got, want := scale(2*amount, uint64(share)*perShare), fixed.Num(amount).Mul(share); got != want {
				t.Fatalf("%d × %s is %d, want %d", amount, share, got, want)
			}
		}
	}
}
