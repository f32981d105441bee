package fixed_test

import (
	"encoding/json"
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs/fixed"
)

// sample is spread over every magnitude, and often at an edge of a fast path.
func sample(r *rand.Rand) fixed.Num {
	edges := []fixed.Num{0, 1, fixed.One, 1 << 31, 1 << 32, fixed.Max, fixed.Min}
	if r.IntN(4) == 0 {
		return (edges[r.IntN(len(edges))] + fixed.Num(r.IntN(3)-1)) * fixed.Num(1-2*r.IntN(2))
	}
	return fixed.Num(r.Uint64()) >> r.IntN(64)
}

func saturate(n *big.Int) fixed.Num {
	switch {
	case n.IsInt64():
		return fixed.Num(n.Int64())
	case n.Sign() > 0:
		return fixed.Max
	}
	return fixed.Min
}

func TestAgainstBig(t *testing.T) {
	r, one := rand.New(rand.NewPCG(1, 2)), big.NewInt(int64(fixed.One))
	z := func() *big.Int { return new(big.Int) }
	quo := func(a, b *big.Int) *big.Int {
		if b.Sign() == 0 {
			return z()
		}
		return z().Quo(a, b)
	}
	for range 50_000 {
		a, b, c := sample(r), sample(r), sample(r)
		x, y, w := big.NewInt(int64(a)), big.NewInt(int64(b)), big.NewInt(int64(c))
		check := func(op string, got fixed.Num, want *big.Int) {
			if got != saturate(want) {
				t.Fatalf("%s of %d, %d, %d is %d, want %d", op, a, b, c, got, saturate(want))
			}
		}
		check("Add", a.Add(b), z().Add(x, y))
		check("Sub", a.Sub(b), z().Sub(x, y))
		check("Neg", a.Neg(), z().Neg(x))
		check("Abs", a.Abs(), z().Abs(x))
		check("Floor", a.Floor(), z().Mul(z().Div(x, one), one))
		check("Mul", a.Mul(b), quo(z().Mul(x, y), one))
		check("MulInt", a.MulInt(int64(b)), z().Mul(x, y))
		check("Div", a.Div(b), quo(z().Mul(x, one), y))
		check("MulDiv", a.MulDiv(b, c), quo(z().Mul(x, y), w))
		if b != 0 {
			check("Rem", a.Rem(b), z().Rem(x, y))
		}
		again, err := fixed.Parse(a.String())
		require.NoError(t, err)
		check("Parse", again, x)
	}
	assert.Zero(t, fixed.One.Rem(0))
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"0.1": "0.1", "-0": "0", "+12.500000": "12.5", ".5": "0.5", "1_000": "1000", "2e3": "2000", "1E-5": "0.00001",
		"0e999999": "0", "007": "7", "-92233720368547.75808": "-92233720368547.75808",
	} {
		n, err := fixed.Parse(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, n.String())
	}
	for text, want := range map[string]string{
		"": "not a number", "nan": "not a number", "inf": "not a number", "1,5": "not a number", "1.2.3": "not a number",
		"--1": "not a number", "1_": "not a number", ".": "not a number", "1e": "not a number", "1x1": "not a number",
		"0.000001": "five decimal places", "1e-6": "five decimal places",
		"92233720368547.75808": "out of range", "1e2000000000": "out of range",
	} {
		_, err := fixed.Parse(text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestJSONIsExact(t *testing.T) {
	text, err := json.Marshal([]fixed.Num{fixed.Max, -1})
	require.NoError(t, err)
	assert.Equal(t, "[92233720368547.75807,-0.00001]", string(text))
	var back []fixed.Num
	require.NoError(t, json.Unmarshal(text, &back))
	assert.Equal(t, []fixed.Num{fixed.Max, -1}, back)
	assert.Error(t, json.Unmarshal([]byte(`["1"]`), &back))
}

func Example() {
	tenth, _ := fixed.Parse("0.1")
	fmt.Println(tenth.MulInt(3), fixed.FromInt(-2).Div(fixed.FromInt(3)), fixed.Max.Add(fixed.One) == fixed.Max)
	// Output: 0.3 -0.66666 true
}
