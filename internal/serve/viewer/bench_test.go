package viewer_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// BenchmarkMap times the base game's map in a window of 1280 by 800, with no GPU: a
// frame of a gesture, the redraw after it, and new colours. The baseline, "plain",
// draws every province as a path. With 5,000 entities, it also times drawing their
// markers, and grouping them afresh when they move.
func BenchmarkMap(b *testing.B) {
	b.Run("bare", func(b *testing.B) { timeFrames(b, serve(b)) })
	b.Run("entities", func(b *testing.B) { timeFrames(b, serve(b, "--mod", "testdata/host")) })
}

func timeFrames(b *testing.B, s server) {
	script, err := os.ReadFile("testdata/frames.js")
	require.NoError(b, err)
	p := open(browse(b), b, s, "")
	p.see("#legend summary", "Owner")
	totals := map[string]float64{}
	for b.Loop() {
		for name, ms := range evaluate[map[string]float64](p, "{"+strings.ReplaceAll(string(script), "%", "%%")+"}") {
			totals[name] += ms
		}
	}
	b.ReportMetric(0, "ns/op")
	for name, ms := range totals {
		b.ReportMetric(ms/float64(b.N), name+"-ms")
	}
	b.ReportMetric(totals["plain"]/totals["recolour"], "plain/recolour")
}
