package paradox

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/geometry"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/pdx"
)

// traceReds traces a picture in which red 1 to 4 are provinces.
func traceReds(picture *image.RGBA, limit budget) ([]atlas.Province, error) {
	provinces := make([]atlas.Province, 4)
	colors := map[rgb]int{1 << 16: 0, 2 << 16: 1, 3 << 16: 2, 4 << 16: 3}
	err := newGrid(picture, colors, &pdx.Warnings{}, quiet).trace(provinces, limit, quiet)
	sortNeighbors(provinces)
	return provinces, err
}

func holds(shape geometry.Shape, x, y int32) bool {
	inside := false
	for _, ring := range shape {
		for i, a := range ring {
			if b := ring[(i+1)%len(ring)]; a.X <= x && (a.Y <= y) != (b.Y <= y) {
				inside = !inside
			}
		}
	}
	return inside
}

func TestShapesGiveThePictureBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 500 {
		width, height := 1+random.Int32N(12), 1+random.Int32N(12)
		picture := image.NewRGBA(image.Rect(0, 0, int(width), int(height)))
		for range random.IntN(40) {
			left, top, size, red := random.IntN(12), random.IntN(12), 1+random.IntN(5), uint8(random.IntN(5))
			for i := range size * size {
				picture.SetRGBA(left+i%size, top+i/size, color.RGBA{R: red})
			}
		}
		before := *picture
		before.Pix = slices.Clone(picture.Pix)
		at := func(x, y int32) int { return int(before.RGBAAt(int(x), int(y)).R) - 1 }
		provinces, err := traceReds(picture, maxOutlines)
		require.NoError(t, err)
		for i, p := range provinces {
			var neighbors []int
			points := slices.Concat(p.Shape...)
			for y := range height + 1 {
				for x := range width + 1 {
					require.Equal(t, at(x, y) == i, holds(p.Shape, x, y), "round %d, pixel %d,%d", round, x, y)
					for _, n := range []int{at(x-1, y), at(x+1, y), at(x, y-1), at(x, y+1)} {
						if at(x, y) == i && n != i && n >= 0 {
							neighbors = append(neighbors, n)
						}
					}
					a, b, c, d := at(x-1, y-1), at(x, y-1), at(x-1, y), at(x, y)
					straight := a == b && c == d || a == c && b == d
					wanted := !straight && slices.Contains([]int{a, b, c, d}, i)
					require.Equal(t, wanted, slices.Contains(points, geometry.Point{X: x, Y: y}), "round %d, point %d,%d", round, x, y)
				}
			}
			slices.Sort(neighbors)
			require.Equal(t, slices.Compact(neighbors), p.Neighbors, "round %d", round)
		}
	}
}

func TestOutlinesAreLimited(t *testing.T) {
	_, err := traceReds(paint("12", "21"), budget{rings: 4, points: 16})
	require.NoError(t, err)
	_, err = traceReds(paint("12", "21"), budget{rings: 4, points: 15})
	require.ErrorContains(t, err, "15 points at x=1 y=1")
	_, err = traceReds(paint("12", "21"), budget{rings: 2, points: 16})
	require.ErrorContains(t, err, "limit of 2 rings or 16 points at x=0 y=1")
}
