package geojson

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// wall is a slanting wall of bricks of the given length, each row set off by half a
// brick, so that every border between rows is a T-junction. Each number is written by spell.
func wall(rows, columns int, length float64, spell func(float64) string) string {
	var features []string
	for i := range rows * columns {
		y := float64(i / columns)
		x := (float64(i%columns) + float64(i/columns%2)/2) * length
		var corners []string
		for _, p := range []point{{x, y}, {x + length, y}, {x + length, y + 1}, {x, y + 1}} {
			corners = append(corners, "["+spell(p.x*math.Cos(0.7)-p.y*math.Sin(0.7))+","+spell(p.x*math.Sin(0.7)+p.y*math.Cos(0.7))+"]")
		}
		features = append(features, fmt.Sprintf(`{"type":"Feature","id":%d,"geometry":%s}`, i, polygon("["+strings.Join(corners, ",")+"]")))
	}
	return collect(features...)
}

func exactly(v float64) string { return fmt.Sprint(v) }

func TestWallUnderNoise(t *testing.T) {
	const rows, columns = 30, 20
	dice := rand.New(rand.NewPCG(1, 2))
	for name, spell := range map[string]func(float64) string{
		"exact":           exactly,
		"jitter":          func(v float64) string { return exactly(v + dice.Float64()*1e-6) },
		"float32":         func(v float64) string { return exactly(float64(float32(v))) },
		"rounded degrees": func(v float64) string { return fmt.Sprintf("%.4f", v/10) },
		"whole metres":    func(v float64) string { return fmt.Sprintf("%.0f", v*1000+4e6) },
		"centimetres":     func(v float64) string { return fmt.Sprintf("%.2f", v*20+4e6) },
	} {
		t.Run(name, func(t *testing.T) {
			a := read(t, wall(rows, columns, 2, spell), Options{})
			require.Len(t, a.Provinces, rows*columns)
			middle := func(i int) point { return point{float64(i%columns*2 + i/columns%2), float64(i / columns)} }
			for i, p := range a.Provinces {
				var want []int
				for j := range a.Provinces {
					if d := middle(i).minus(middle(j)); math.Abs(d.x)+math.Abs(d.y) == 2 && d.x != 0 {
						want = append(want, j)
					}
				}
				require.Equal(t, want, p.Neighbors, "brick %d", i)
			}
		})
	}
}

// BenchmarkRead reads bricks, and strips as long as the map, at two sizes each. The
// time per vertex shows how the cost grows.
func BenchmarkRead(b *testing.B) {
	for _, c := range []struct {
		name          string
		rows, columns int
		length        float64
	}{{"bricks", 50, 50, 2}, {"bricks", 200, 200, 2}, {"strips", 2500, 1, 2500}, {"strips", 40000, 1, 40000}} {
		vertices := 4 * c.rows * c.columns
		b.Run(fmt.Sprintf("%s/%d", c.name, vertices), func(b *testing.B) {
			path := write(b, wall(c.rows, c.columns, c.length, exactly))
			for b.Loop() {
				_, err := Read(path, Options{}, quiet)
				require.NoError(b, err)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(vertices), "ns/vertex")
		})
	}
}
