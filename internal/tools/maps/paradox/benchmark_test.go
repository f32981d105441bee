package paradox

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// tileSide gives a picture of 10,000 x 6,000 about 17,000 provinces.
const tileSide = 60

// writeTiles writes a map of provinces with ragged borders or, if noisy, scatters their colours.
func writeTiles(b *testing.B, format string, width, height int, noisy, tabled bool) string {
	random := rand.New(rand.NewPCG(1, 2))
	wobble := make([]int, max(width, height))
	for i := 1; i < len(wobble); i++ {
		wobble[i] = min(max(wobble[i-1]+random.IntN(3)-1, 0), tileSide/3)
	}
	columns := width/tileSide + 2
	count := columns * (height/tileSide + 2)
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			id := 1 + (y+wobble[x])/tileSide*columns + (x+wobble[y])/tileSide
			if noisy {
				id = 1 + random.IntN(count)
			}
			picture.SetRGBA(x, y, color.RGBA{R: uint8(id), G: uint8(id >> 8), A: 255})
		}
	}
	var table strings.Builder
	for id := 1; id <= count; id++ {
		fmt.Fprintf(&table, "%d;%d;%d;0;Province %[1]d;x\n", id, uint8(id), uint8(id>>8))
	}
	encode := asBMP
	if format == "png" {
		encode = asPNG
	}
	files := folder{"default.map": "wrap_x = no"}
	if tabled {
		files = folder{"definition.csv": table.String()}
	}
	files["provinces."+format] = encode(b, picture)
	return files.write(b)
}

// heldBytes is the memory that the runtime has from the system and has not given back.
func heldBytes() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}

// BenchmarkRead reports time per pixel at two sizes, and the most memory held at any report of progress.
func BenchmarkRead(b *testing.B) {
	for _, tt := range []struct {
		format        string
		width, height int
		noisy, tabled bool
	}{
		{"bmp", 2500, 1500, false, true}, {"bmp", 10000, 6000, false, true}, {"png", 10000, 6000, false, true}, {"bmp", 10000, 6000, true, true},
		{"bmp", 10000, 6000, false, false}, {"bmp", 10000, 6000, true, false},
	} {
		b.Run(fmt.Sprintf("%s/%dx%d/noise=%t/table=%t", tt.format, tt.width, tt.height, tt.noisy, tt.tabled), func(b *testing.B) {
			dir := writeTiles(b, tt.format, tt.width, tt.height, tt.noisy, tt.tabled)
			debug.FreeOSMemory()
			var peak uint64
			measure := func(string, int, int) { peak = max(peak, heldBytes()) }
			for b.Loop() {
				_, err := Read(dir, Options{}, measure)
				measure("", 0, 0)
				require.Equal(b, tt.noisy, err != nil, "error: %v", err)
				runtime.GC()
			}
			b.ReportMetric(float64(peak)/1e6, "peak-MB")
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(tt.width*tt.height), "ns/pixel")
			require.Less(b, peak, uint64(1e9))
		})
	}
}
