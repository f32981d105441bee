package vector

import (
	"math"
	"math/bits"

	"github.com/cadastre-sim/cadastre/defs/fixed"
)

// Each operation gives exactly what that of fixed.Num does.

// Add adds.
func Add(out, a, b *Vector, lanes Lanes) {
	_, _, _ = out[0], a[0], b[0]
	for _, i := range lanes {
		out[i] = int64(fixed.Num(a[i]).Add(fixed.Num(b[i])))
	}
}

// AddConstant adds b to each.
func AddConstant(out, a *Vector, b fixed.Num, lanes Lanes) {
	_, _ = out[0], a[0]
	for _, i := range lanes {
		out[i] = int64(fixed.Num(a[i]).Add(b))
	}
}

// Sub subtracts.
func Sub(out, a, b *Vector, lanes Lanes) {
	_, _, _ = out[0], a[0], b[0]
	for _, i := range lanes {
		out[i] = int64(fixed.Num(a[i]).Sub(fixed.Num(b[i])))
	}
}

// SubFrom takes each from a.
func SubFrom(out, b *Vector, a fixed.Num, lanes Lanes) {
	_, _ = out[0], b[0]
	for _, i := range lanes {
		out[i] = int64(a.Sub(fixed.Num(b[i])))
	}
}

// Min gives the lesser.
func Min(out, a, b *Vector, lanes Lanes) {
	_, _, _ = out[0], a[0], b[0]
	for _, i := range lanes {
		out[i] = min(a[i], b[i])
	}
}

// Max gives the greater.
func Max(out, a, b *Vector, lanes Lanes) {
	_, _, _ = out[0], a[0], b[0]
	for _, i := range lanes {
		out[i] = max(a[i], b[i])
	}
}

// product returns a × b, and whether that fits 64 bits.
func product(a, b int64) (int64, bool) {
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	return int64(lo), int64(hi)-a>>63&b-b>>63&a == int64(lo)>>63
}

// Mul multiplies.
func Mul(out, a, b *Vector, lanes Lanes) {
	_, _, _ = out[0], a[0], b[0]
	for _, i := range lanes {
		if p, fits := product(a[i], b[i]); fits {
			out[i] = p / int64(fixed.One)
		} else {
			out[i] = int64(fixed.Num(a[i]).Mul(fixed.Num(b[i])))
		}
	}
}

// MulConstant multiplies each by b.
func MulConstant(out, a *Vector, b fixed.Num, lanes Lanes) {
	_, _ = out[0], a[0]
	most := (math.MaxInt64 - 1) / int64(max(2, b.Abs()))
	for _, i := range lanes {
		if x := a[i]; uint64(x+most) < uint64(2*most) {
			out[i] = x * int64(b) / int64(fixed.One)
		} else {
			out[i] = int64(fixed.Num(x).Mul(b))
		}
	}
}

// Div divides.
func Div(out, a, b *Vector, lanes Lanes) {
	_, _, _ = out[0], a[0], b[0]
	for _, i := range lanes {
		out[i] = int64(fixed.Num(a[i]).Div(fixed.Num(b[i])))
	}
}

// DivConstant divides each by b. Where that is above 1, it multiplies by the reciprocal.
func DivConstant(out, a *Vector, b fixed.Num, lanes Lanes) {
	_, _ = out[0], a[0]
	// The reciprocal is 2^64 / b, rounded up. So the product for a size below 2^64 / uint64(b)
	// is too large by less than 1 / uint64(b), which never reaches the next whole number.
	var reciprocal, limit uint64
	if b > fixed.One {
		reciprocal, _ = bits.Div64(uint64(fixed.One), 0, uint64(b))
		reciprocal, limit = reciprocal+1, math.MaxUint64/uint64(b)
	}
	for _, i := range lanes {
		x := a[i]
		sign := x >> 63
		if size := uint64(x ^ sign - sign); size < limit {
			quotient, _ := bits.Mul64(size, reciprocal)
			out[i] = int64(quotient) ^ sign - sign
		} else {
			out[i] = int64(fixed.Num(x).Div(b))
		}
	}
}
