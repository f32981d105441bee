package state

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
)

func TestPaymentsAgreeWithPlainMaps(t *testing.T) {
	const holders, goods = 6, 5
	r := rand.New(rand.NewPCG(1, 1))
	var p Payments
	var want [holders]map[defs.GoodID]fixed.Num
	for h := range want {
		want[h] = map[defs.GoodID]fixed.Num{}
	}
	p.Reserve(holders, 0)
	for range 2000 {
		if h := Row(r.IntN(holders)); r.IntN(5) == 0 {
			p.Clear(h)
			clear(want[h])
		} else {
			good, amount := defs.GoodID(1+r.IntN(goods)), fixed.Num(r.IntN(100))
			p.Reserve(0, p.Len()+1)
			p.Add(h, good, amount)
			want[h][good] += amount
		}
		count := 0
		for h, paid := range want {
			var order []defs.GoodID
			for good := range p.Of(Row(h)) {
				order = append(order, good)
			}
			require.Equal(t, slices.Sorted(maps.Keys(paid)), order)
			require.Equal(t, paid, maps.Collect(p.Of(Row(h))))
			count += len(paid)
		}
		require.Equal(t, count, p.Len())
	}
	require.LessOrEqual(t, p.Cap(), holders*goods+1, "cleared payments are used again")
}
