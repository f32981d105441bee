package geojson

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
)

func linksOf(a *atlas.Atlas) string {
	var links []string
	for i, p := range a.Provinces {
		for _, n := range p.Neighbors {
			if i < n {
				links = append(links, p.ID+a.Provinces[n].ID)
			}
		}
	}
	return strings.Join(links, " ")
}

// pairsWarnedOf returns the pairs in the warning that starts with the words, spelt as by linksOf.
func pairsWarnedOf(t *testing.T, a *atlas.Atlas, words string) string {
	t.Helper()
	for _, w := range a.Warnings {
		if strings.HasPrefix(w, words) {
			assert.Contains(t, w, "--snap")
			return strings.NewReplacer(`" and "`, "", `"`, "", ",", "", ")", "").Replace(w[strings.LastIndex(w, "(")+1:])
		}
	}
	return ""
}

func TestSnap(t *testing.T) {
	b := func(west, south, east, north float64) string { return polygon(box(west, south, east, north)) }
	by := func(distance float64) *float64 { return &distance }
	unit := b(0, 0, 1, 1)
	gap, strait := lettered(unit, b(1.001, 0, 2, 1)), lettered(unit, b(1.3, 0, 2, 1))
	overlap := lettered(unit, b(0.7, 0.1, 2, 1.1))
	for _, c := range []struct {
		name, text               string
		snap                     *float64
		links, snapped, touching string
	}{
		{"gap", gap, nil, "ab", "ab", ""},
		{"gap, off", gap, by(0), "", "", "ab"},
		{"gap, too little", gap, by(0.0009), "", "", "ab"},
		{"gap, just enough", gap, by(0.001), "ab", "ab", ""},
		{"gap, far too much", gap, by(1e300), "ab", "ab", ""},
		{"thin overlap", lettered(unit, b(0.99, 0.1, 2, 1.1)), nil, "ab", "ab", ""},
		{"thin wedge", lettered(unit, polygon("[[1,0],[2,0],[1.002,1]]")), nil, "ab", "ab", ""},
		{"strait", strait, nil, "", "", ""},
		{"strait, asked for", strait, by(0.35), "ab", "ab", ""},
		{"deep overlap", overlap, nil, "", "", "ab"},
		{"on top", lettered(b(-5, -5, 5, 5), unit), nil, "", "", "ab"},
		{"two on top", lettered(b(-5, -5, 5, 5), unit, b(1, 0, 2, 1)), nil, "bc", "", "ab"},
		{"island in a lake", lettered(polygon(box(-5, -5, 5, 5), box(-2, -2, 3, 3)), unit), nil, "", "", ""},
		{"corner", lettered(unit, b(1, 1, 2, 2)), by(0.1), "", "", ""},
		{"corners that overlap", lettered(unit, b(0.9999, 0.9999, 2, 2)), nil, "", "", ""},
		{"four corners", lettered(unit, b(1.001, 0, 2, 1), b(0, 1.001, 1, 2), b(1.001, 1.001, 2, 2)), by(0.2), "ab ac bd cd", "ab ac bd cd", ""},
		{"across a thin province", lettered(unit, b(1.001, 0, 1.05, 1), b(1.051, 0, 2, 1)), by(0.1), "ab bc", "ab bc", ""},
		{"half a side shared", lettered(b(0, 0, 1, 2), b(1, 0, 2, 1), b(1.001, 1.2, 2, 2)), nil, "ab ac", "ac", ""},
		{"short exact stretch", lettered(unit, b(1, 1-1e-8, 2, 2)), by(0), "ab", "", ""},
		{"short slanting stretch", lettered(polygon("[[0,0],[1.0000001,2.0000002],[0,3]]"), polygon("[[1,2],[3,6],[4,0]]")), nil, "ab", "", ""},
		{"last bit of a corner", lettered(unit, b(1, math.Nextafter(1, 0), 2, 2)), nil, "", "", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			a := read(t, c.text, Options{Snap: c.snap})
			assert.Equal(t, c.links, linksOf(a))
			assert.Equal(t, c.snapped, pairsWarnedOf(t, a, "borders traced apart"))
			assert.Equal(t, c.touching, pairsWarnedOf(t, a, "provinces drawn touching"))
		})
	}
}

func TestSnapAcrossTheWrap(t *testing.T) {
	distance := 0.1
	text := lettered(polygon("[[170,0],[179.99,0],[179.95,9],[170,9]]"), polygon(box(-179.98, 0, -170, 9)))
	assert.Equal(t, "ab", linksOf(read(t, text, Options{Wrap: true, Snap: &distance})))
}

// districts is a square grid of wavy cells. Each draws its own outline, with its own
// vertices, up to 1/200 of a side off the true one.
func districts(columns, vertices int, side float64) string {
	dice := rand.New(rand.NewPCG(3, 4))
	var features []string
	for i := range columns * columns {
		x, y := float64(i%columns), float64(i/columns)
		var line []string
		for from, to := range (ring{{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}}).edges() {
			count := vertices + dice.IntN(vertices)
			for k := range count {
				p := from.toward(to, float64(k)/float64(count))
				place := func(v, other float64) float64 {
					return side * (v + math.Sin(other)/10 + (dice.Float64()-0.5)/100)
				}
				line = append(line, fmt.Sprintf("[%v,%v]", place(p.x, p.y), place(p.y, p.x)))
			}
		}
		features = append(features, fmt.Sprintf(`{"type":"Feature","id":%d,"geometry":%s}`, i, polygon("["+strings.Join(line, ",")+"]")))
	}
	return collect(features...)
}

// requireGrid checks that each cell of a square grid borders those at its sides, and no others.
func requireGrid(t *testing.T, a *atlas.Atlas, columns int, which string) {
	t.Helper()
	for i, p := range a.Provinces {
		var want []int
		for j := range a.Provinces {
			if x, y := i%columns-j%columns, i/columns-j/columns; x*x+y*y == 1 {
				want = append(want, j)
			}
		}
		require.Equal(t, want, p.Neighbors, "district %d, %s", i, which)
	}
}

func TestDistrictsTracedApart(t *testing.T) {
	const columns = 6
	for _, vertices := range []int{1, 10, 100} {
		for _, side := range []float64{0.01, 2000} {
			requireGrid(t, read(t, districts(columns, vertices, side), Options{}), columns, fmt.Sprintf("side %v in %d parts", side, vertices))
		}
	}
}

// At latitude 52 the noise is about a metre, and these outlines are a few metres off.
func TestSliversNearTheNoiseLinkNoCorners(t *testing.T) {
	const columns = 10
	dice := rand.New(rand.NewPCG(7, 8))
	var features []string
	for i := range columns * columns {
		x, y := float64(i%columns), float64(i/columns)
		var line []string
		for from, to := range (ring{{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}}).edges() {
			for k := range 3 {
				p := from.toward(to, float64(k)/3)
				line = append(line, fmt.Sprintf("[%.6f,%.6f]", 13+p.x/50+dice.Float64()/8000, 52+p.y/50+dice.Float64()/8000))
			}
		}
		features = append(features, fmt.Sprintf(`{"type":"Feature","id":%d,"geometry":%s}`, i, polygon("["+strings.Join(line, ",")+"]")))
	}
	requireGrid(t, read(t, collect(features...), Options{}), columns, "in degrees")
}

func TestNearestMatchesAScan(t *testing.T) {
	dice := rand.New(rand.NewPCG(5, 6))
	anywhere := func() point { return point{dice.Float64(), dice.Float64()} }
	var segments []segment
	var all []int32
	for i := range int32(500) {
		from := anywhere()
		to := from.toward(anywhere(), math.Pow(dice.Float64(), 8)+0.001)
		segments, all = append(segments, segment{from: from, to: to, length: to.minus(from).length(), province: i % 3}), append(all, i)
	}
	f := newFinder(segments, all)
	for range 300 {
		p, want := anywhere(), math.Inf(1)
		for _, g := range segments {
			if g.province != 0 {
				want = min(want, g.squaredDistance(p))
			}
		}
		_, got := f.nearest(p, 0, 2)
		require.InDelta(t, math.Sqrt(want), got, 1e-12)
	}
}

// BenchmarkReadTracedApart reads a map in which every border is a sliver, at two sizes.
func BenchmarkReadTracedApart(b *testing.B) {
	for _, columns := range []int{15, 60} {
		text := districts(columns, 10, 2000)
		vertices := strings.Count(text, "],[") + columns*columns
		b.Run(fmt.Sprint(vertices), func(b *testing.B) {
			path := write(b, text)
			for b.Loop() {
				_, err := Read(path, Options{}, quiet)
				require.NoError(b, err)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(vertices), "ns/vertex")
		})
	}
}
