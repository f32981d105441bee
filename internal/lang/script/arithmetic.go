package script

import (
	"math"
	"math/bits"

	"github.com/cadastre-sim/cadastre/defs/fixed"
)

func ceil(a fixed.Num) fixed.Num {
	if rest := a % fixed.One; rest > 0 {
		return a.Add(fixed.One - rest)
	}
	return a - a%fixed.One
}

// round takes halves away from 0.
func round(a fixed.Num) fixed.Num {
	rest := a % fixed.One
	return (a - rest).Add(2 * rest / fixed.One * fixed.One)
}

// sqrt truncates, and is 0 below 0. The float is only a first guess, so every CPU agrees.
func sqrt(a fixed.Num) fixed.Num {
	if a <= 0 {
		return 0
	}
	hi, lo := bits.Mul64(uint64(a), uint64(fixed.One))
	root := uint64(math.Sqrt(float64(a)*float64(fixed.One))) + 1
	for ; ; root-- {
		if h, l := bits.Mul64(root, root); h < hi || h == hi && l <= lo {
			return fixed.Num(root)
		}
	}
}

// decimal is digits × 10^exponent. It carries 18 digits or more through a power,
// so that the result is cut to five places only once.
type decimal struct {
	digits   uint64
	exponent int64
}

const (
	places         = 5
	eighteenDigits = 1e18
)

func (a decimal) times(b decimal) decimal {
	hi, lo := bits.Mul64(a.digits, b.digits)
	divisor, exponent := uint64(1), a.exponent+b.exponent
	for excess := hi<<1 | lo>>63; divisor <= excess; divisor *= 10 {
		exponent++
	}
	digits, _ := bits.Div64(hi, lo, divisor)
	return decimal{digits, exponent}
}

func (a decimal) reciprocal() decimal {
	for ; a.digits < eighteenDigits; a.digits *= 10 {
		a.exponent--
	}
	hi, lo := bits.Mul64(eighteenDigits, eighteenDigits)
	digits, _ := bits.Div64(hi, lo, a.digits)
	return decimal{digits, -2*18 - a.exponent}
}

// pow raises x to the whole part of power. As in a division, 0 to a power below 0 is 0.
func pow(x, power fixed.Num) fixed.Num {
	n := power.Int()
	if n == 0 {
		return fixed.One
	} else if x == 0 {
		return 0
	}
	result, base := decimal{1, 0}, decimal{uint64(x.Abs()), -places}
	for rest := max(n, -n); rest > 0; rest >>= 1 {
		if rest&1 != 0 {
			result = result.times(base)
		}
		base = base.times(base)
	}
	if n < 0 {
		result = result.reciprocal()
	}
	value, shift := fixed.Num(result.digits), result.exponent+places
	if x < 0 && n&1 != 0 {
		value = -value
	}
	for ; shift < 0 && value != 0; shift++ {
		value /= 10
	}
	for ; shift > 0 && value != fixed.Max && value != fixed.Min; shift-- {
		value = value.MulInt(10)
	}
	return value
}
