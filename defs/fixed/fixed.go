// Package fixed is decimal fixed point with five places, the only kind of number
// in a simulation. It gives the same results on every CPU, and 0.1 is exact.
//
// Arithmetic never fails: overflow saturates at [Min] and [Max], products and
// quotients truncate toward zero, and division by zero gives 0.
package fixed

import (
	"math"
	"math/bits"
)

// Num counts hundred-thousandths. Compare two with Go's own operators, and
// compute with the methods, which saturate. Num(1) is 0.00001: use [FromInt] or
// [Parse] to make one.
type Num int64

const (
	// One is the number 1.
	One Num = 100_000
	// Max is the largest number, 92233720368547.75807.
	Max Num = math.MaxInt64
	// Min is the smallest number, -92233720368547.75808.
	Min Num = math.MinInt64
)

// FromInt returns the whole number n.
func FromInt(n int64) Num { return One.MulInt(n) }

// Int returns the whole part, truncated toward zero.
func (a Num) Int() int64 { return int64(a / One) }

// Float returns the nearest float64, for display.
func (a Num) Float() float64 { return float64(a) / float64(One) }

// Add returns a + b.
func (a Num) Add(b Num) Num {
	sum := a + b
	if (a^sum)&(b^sum) < 0 {
		return Max ^ a>>63
	}
	return sum
}

// Sub returns a - b.
func (a Num) Sub(b Num) Num {
	difference := a - b
	if (a^b)&(a^difference) < 0 {
		return Max ^ a>>63
	}
	return difference
}

// Neg returns -a.
func (a Num) Neg() Num { return Num(0).Sub(a) }

// Abs returns the magnitude of a.
func (a Num) Abs() Num { return max(a, a.Neg()) }

// Floor returns the largest whole number that is not above a.
func (a Num) Floor() Num {
	rest := a % One
	if rest < 0 {
		rest += One
	}
	return a.Sub(rest)
}

// Mul returns a × b.
func (a Num) Mul(b Num) Num {
	// The product has 128 bits, and fits 64 if its high half is the sign of its low one.
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	if product := Num(lo); Num(hi)-a>>63&b-b>>63&a == product>>63 {
		return product / One
	}
	return a.MulDiv(b, One)
}

// MulInt returns a × n.
func (a Num) MulInt(n int64) Num {
	if narrow(a, Num(n)) {
		return a * Num(n)
	}
	return a.MulDiv(Num(n), 1)
}

// Div returns a / b.
func (a Num) Div(b Num) Num {
	// One is below 2^17, so within these bounds the product fits 63 bits.
	if uint64(a+1<<45) < 1<<46 && b != 0 {
		return a * One / b
	}
	return a.MulDiv(One, b)
}

// Rem returns the remainder of a / b, which has the sign of a, or 0 if b is 0.
func (a Num) Rem(b Num) Num {
	if b == 0 {
		return 0
	}
	return a % b
}

// MulDiv returns a × b / c, truncated once.
func (a Num) MulDiv(b, c Num) Num {
	if c == 0 {
		return 0
	}
	sign := (a ^ b ^ c) >> 63
	hi, lo := bits.Mul64(magnitude(a), magnitude(b))
	divisor := magnitude(c)
	if hi >= divisor {
		return Max ^ sign
	}
	if hi == 0 {
		lo /= divisor
	} else {
		lo, _ = bits.Div64(hi, lo, divisor)
	}
	if lo > math.MaxInt64 {
		return Max ^ sign
	}
	return (Num(lo) ^ sign) - sign
}

// narrow reports whether both fit 32 bits, so that their product fits 64.
func narrow(a, b Num) bool { return uint64((a+1<<31)|(b+1<<31)) < 1<<32 }

func magnitude(a Num) uint64 { return uint64((a ^ a>>63) - a>>63) }
