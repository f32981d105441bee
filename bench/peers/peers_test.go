package peers

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
)

const provinces = 10_000

// compare races ours against the rivals. One run of each does count operations.
func compare(b *testing.B, count int, contenders ...race.Contender) {
	all := make([]race.Times, len(contenders))
	for round := 0; b.Loop(); round++ {
		// Each round starts with the next contender.
		first := round % len(contenders)
		times, err := race.Run(b.Context(), 1, append(contenders[first:len(contenders):len(contenders)], contenders[:first]...)...)
		require.NoError(b, err)
		for i, t := range times {
			total := &all[(first+i)%len(all)]
			total.Name, total.Seconds = t.Name, append(total.Seconds, t.Each(count).Seconds...)
		}
	}
	b.ReportMetric(0, "ns/op")
	for i, t := range all {
		if b.ReportMetric(t.Median()*1e9, t.Name+"-ns"); i > 0 {
			b.ReportMetric(t.Over(all[0]), t.Name+"/"+all[0].Name)
		}
	}
}
