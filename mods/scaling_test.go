package mods_test

import (
	"fmt"
	"runtime"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
)

// BenchmarkLoadScaling reports how many times as long 20,000 translated buildings
// take to load as 2,000. Each round times one large load and ten small ones, so
// that both sides meet the same noise and leave as much garbage.
func BenchmarkLoadScaling(b *testing.B) {
	const count, scale, files = 2000, 10, 4
	modOf := func(count int) fstest.MapFS {
		mod := testgames.Mod("m", "")
		add := func(path, format string, i int) {
			if mod[path] == nil {
				mod[path] = &fstest.MapFile{}
			}
			mod[path].Data = fmt.Appendf(mod[path].Data, format, i)
		}
		for i := range count {
			add(fmt.Sprint(i%files, ".toml"), `[building.b%d]
cost = { gold = %[1]d }
when = "development > 3"
bonuses = [{ stat = "tax", add = 1 }]
`, i)
			add("locale/de.toml", "building.b%d = \"Haus %[1]d\"\n", i)
		}
		return mod
	}
	base, small, large := testgames.Mod("base", groundwork), modOf(count), modOf(count*scale)
	timed := func(mod fstest.MapFS, times int) time.Duration {
		runtime.GC()
		start := time.Now()
		for range times {
			_, _, err := mods.Load(base, mod)
			require.NoError(b, err)
		}
		return time.Since(start) / time.Duration(times)
	}
	var smallTime, largeTime time.Duration
	for b.Loop() {
		smallTime += timed(small, scale)
		largeTime += timed(large, 1)
	}
	b.ReportMetric(float64(largeTime)/float64(smallTime), "x-time/10x-definitions")
	b.ReportMetric(largeTime.Seconds()*1000/float64(b.N), "ms/large-load")
}
