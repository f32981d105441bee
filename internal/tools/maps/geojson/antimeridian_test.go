package geojson

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/geometry"
)

func ringText(points ...point) string {
	var texts []string
	for _, p := range points {
		texts = append(texts, fmt.Sprintf("[%v,%v]", p.x, p.y))
	}
	return "[" + strings.Join(texts, ",") + "]"
}

func parallel(latitude, from, step float64) string {
	var points []point
	for x := from; x < from+360; x += step {
		points = append(points, point{x, latitude})
	}
	return ringText(points...)
}

func multi(rings ...string) string {
	return `{"type":"MultiPolygon","coordinates":[[` + strings.Join(rings, "],[") + "]]}"
}

// covers reports whether a province is drawn at a place, given in fractions of the map from its top left.
func covers(a *atlas.Atlas, province int, right, down float64) (inside bool) {
	x, y := right*float64(a.Width), down*float64(a.Height)
	for _, r := range a.Provinces[province].Shape {
		for i, p := range r {
			q := r[(i+1)%len(r)]
			if (float64(p.Y) > y) != (float64(q.Y) > y) && x < float64(p.X)+(y-float64(p.Y))*float64(q.X-p.X)/float64(q.Y-p.Y) {
				inside = !inside
			}
		}
	}
	return inside
}

// picture draws a map as rows of the provinces' IDs.
func picture(a *atlas.Atlas, columns, rows int) string {
	var lines []string
	for y := range rows {
		var line strings.Builder
		for x := range columns {
			id := "."
			for i, p := range a.Provinces {
				if covers(a, i, (float64(x)+0.5)/float64(columns), (float64(y)+0.5)/float64(rows)) {
					id = p.ID
				}
			}
			line.WriteString(id)
		}
		lines = append(lines, line.String())
	}
	return strings.Join(lines, " ")
}

func TestGlobe(t *testing.T) {
	isle := polygon(box(-90, -30, 90, 0))
	for _, c := range []struct{ name, text, want string }{
		{"south pole", lettered(polygon("[[-150,-58],[-90,-62],[0,-58],[90,-62],[179,-60],[-179,-60]]"), isle), ".bb. .... aaaa"},
		{"north pole", lettered(polygon(parallel(60, -175, 10)), polygon(box(-90, 0, 90, 30))), "aaaa .... .bb."},
		{"few sides", lettered(polygon(parallel(-60, -135, 90)), isle), ".bb. .... aaaa"},
		{"westward", lettered(polygon("[[180,-60],[60,-60],[-60,-60],[-180,-60]]"), isle), ".bb. .... aaaa"},
		{"0 to 360", lettered(polygon(parallel(-60, 5, 10)), polygon(box(90, -30, 270, 0))), ".bb. .... aaaa"},
		{"closed along the pole", lettered(polygon("[[-180,-60],[-60,-60],[60,-60],[180,-60],[180,-90],[-180,-90]]"), isle), ".bb. .... aaaa"},
		{"belt", lettered(polygon(parallel(-30, -175, 10), parallel(-60, -175, 10)), polygon(box(-90, -90, 90, -60))), "aaaa aaaa aaaa .bb. .bb. .bb."},
		{"band with one plain side", lettered(polygon("[[-180,-40],[-60,-40],[60,-40],[180,-40],[180,-60],[-180,-60]]"), polygon(box(-90, -40, 90, 0))), ".bb. .bb. aaaa"},
		{"cell beside a pole", lettered(polygon("[[150,80],[-150,80],[-149,86],[149,86]]"), polygon(box(-149, 80, -90, 86))), "aabb"},
		{"wide box", lettered(polygon(box(-100, 40, 100, 60))), "aaaa"},
		{"over both meridians", lettered(polygon("[[-90,0],[50,0],[175,0],[-175,0],[-90,10],[-175,20],[175,20],[50,20],[-90,20]]")), "aaaa"},
		{"hole beyond the antimeridian", lettered(polygon(box(174, 0, -174, 9), box(-180, 3, -177, 6))), "aaaa aa.a aaaa"},
		{"stepping at 180 exactly", lettered(polygon("[[170,0],[180,0],[-180,0],[-170,0],[-170,9],[-180,9],[180,9],[170,9]]"), polygon(box(-170, 0, -150, 9))), "aabb"},
		{"crossing on a world map", lettered(polygon("[[90,0],[175,0],[-175,0],[-90,0],[-90,9],[-175,9],[175,9],[90,9]]"), polygon(box(-90, 0, 90, 9))), "abba"},
	} {
		t.Run(c.name, func(t *testing.T) {
			assert.Equal(t, c.want, picture(read(t, c.text, Options{}), 4, len(strings.Fields(c.want))))
		})
	}
}

func TestCapBordersItsBelt(t *testing.T) {
	inner := parallel(70, -173, 7.5)
	a := read(t, lettered(polygon(inner), polygon(parallel(50, -173, 7.5), inner), polygon(box(0, 0, 9, 9))), Options{Wrap: true})
	assert.Equal(t, [][]int{{1}, {0}, nil}, [][]int{a.Provinces[0].Neighbors, a.Provinces[1].Neighbors, a.Provinces[2].Neighbors})
	assert.Contains(t, a.Read, `rings round a pole in ["a" "b"]`)
	assert.True(t, a.Wrap)
}

func TestHalvesAreWelded(t *testing.T) {
	text := lettered(multi(box(170, 0, 180, 10), "[[-180,0],[-170,0],[-170,10],[-180,10],[-180,4]]"), polygon(box(-170, 0, -150, 10)))
	for _, wrap := range []bool{false, true} {
		a := read(t, text, Options{Wrap: wrap})
		assert.Equal(t, []int{1}, a.Provinces[0].Neighbors)
		assert.Len(t, a.Provinces[0].Shape, 1)
		assert.Equal(t, "aabb", picture(a, 4, 1))
		assert.False(t, a.Wrap)
		assert.Empty(t, a.Warnings)
	}
}

func TestWorldMapNamesWrap(t *testing.T) {
	text := lettered(polygon(box(-180, 0, -10, 9)), polygon(box(10, 0, 180, 9)))
	assert.Equal(t, []string{"borders between the map's left and right edges (see --wrap)"}, read(t, text, Options{}).PassedOver)
	assert.Empty(t, read(t, text, Options{Wrap: true}).PassedOver)
}

// A star that steps over the antimeridian has the area and the size that it has at Greenwich.
func TestCrossingChangesNoShape(t *testing.T) {
	area := func(shape geometry.Shape) (sum float64) {
		for _, r := range shape {
			for i, p := range r {
				q := r[(i+1)%len(r)]
				sum += float64(p.X)*float64(q.Y) - float64(q.X)*float64(p.Y)
			}
		}
		return math.Abs(sum)
	}
	dice := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		var home, away []point
		east := dice.Float64()*6 - 3
		for i := range 24 {
			reach, angle := 1+dice.Float64()*8, float64(i)*math.Pi/12
			p := point{east + reach*math.Cos(angle), reach * math.Sin(angle)}
			home, away = append(home, p), append(away, point{math.Mod(p.x+360, 360) - 180, p.y})
		}
		if dice.IntN(2) == 0 {
			slices.Reverse(away)
		}
		want, got := read(t, polygon(ringText(home...)), Options{}), read(t, polygon(ringText(away...)), Options{})
		require.InDelta(t, want.Width, got.Width, 1)
		require.Len(t, got.Provinces[0].Shape, 1)
		require.InEpsilon(t, area(want.Provinces[0].Shape), area(got.Provinces[0].Shape), 1e-4)
	}
}
