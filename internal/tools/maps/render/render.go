// Package render draws a world as a picture: its provinces, their borders, and a legend.
package render

import (
	"image"
	"image/draw"
	"math"
	"slices"

	"golang.org/x/image/vector"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/geometry"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/layout"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/palette"
	"github.com/cadastre-sim/cadastre/sim"
)

// The bounds of a picture's width, in pixels.
const (
	MinWidth = 320
	MaxWidth = 8192
)

const (
	paper palette.Color = 0xfaf8f3
	ink   palette.Color = 0x23262b
	faint palette.Color = 0x7b7f86
)

// scene is a map, fitted to the top of a picture.
type scene struct {
	world   *sim.World
	shapes  *layout.Map
	colors  []palette.Color
	picture *image.RGBA
	// A point of the map is at the pixel left + X×scale, Y×scale.
	left, scale float64
	height      int
	// boxes bound the shapes, in the map's measure.
	boxes []box
}

type box struct{ low, high geometry.Point }

// Picture draws w. The width must be from MinWidth to MaxWidth; the height follows
// from the map, which is at most as tall as the picture is wide, and the legend.
func Picture(w *sim.World, m *layout.Map, c *palette.Coloring, width int) (*image.RGBA, error) {
	text, err := newLettering(max(11, float64(width)/100))
	if err != nil {
		return nil, err
	}
	tallest, ground := float64(width), water(w, c)
	if !slices.Contains(m.Nodes, false) {
		tallest, ground = tallest*2/3, paper
	}
	s := &scene{world: w, shapes: m, colors: c.Colors, scale: min(float64(width)/float64(m.Width), tallest/float64(m.Height))}
	s.left, s.height = (float64(width)-s.scale*float64(m.Width))/2, max(1, int(math.Round(s.scale*float64(m.Height))))
	for _, shape := range m.Shapes {
		s.boxes = append(s.boxes, bound(shape))
	}
	key := newLegend(c, w.Date().String(), text, width)
	s.picture = image.NewRGBA(image.Rect(0, 0, width, s.height+key.height()))
	fill(s.picture, s.picture.Rect, paper)
	fill(s.picture, image.Rect(0, 0, width, s.height), ground)
	s.paint(false)
	if slices.Contains(m.Nodes, true) {
		s.link()
		s.paint(true)
		s.label(text)
	}
	key.draw(s.picture, s.height)
	return s.picture, nil
}

// water returns the colour of what no province covers: that of most of the sea.
func water(w *sim.World, c *palette.Coloring) palette.Color {
	commonest, counts := palette.Sea, map[palette.Color]int{}
	for i, color := range c.Colors {
		if palette.IsSea(w, sim.ProvinceID(i+1)) {
			if counts[color]++; counts[color] > counts[commonest] {
				commonest = color
			}
		}
	}
	return commonest
}

func fill(picture *image.RGBA, area image.Rectangle, color palette.Color) {
	draw.Draw(picture, area, image.NewUniform(color), image.Point{}, draw.Src)
}

func bound(shape geometry.Shape) box {
	b := box{low: geometry.Point{X: math.MaxInt32, Y: math.MaxInt32}}
	for _, ring := range shape {
		for _, p := range ring {
			b.low = geometry.Point{X: min(b.low.X, p.X), Y: min(b.low.Y, p.Y)}
			b.high = geometry.Point{X: max(b.high.X, p.X), Y: max(b.high.Y, p.Y)}
		}
	}
	return b
}

// disc returns the middle of a shape and half its width, in pixels.
func (s *scene) disc(i int) (x, y, radius float64) {
	b := s.boxes[i]
	radius = (float64(b.high.X) - float64(b.low.X)) / 2 * s.scale
	return s.left + float64(b.low.X)*s.scale + radius, (float64(b.low.Y) + float64(b.high.Y)) / 2 * s.scale, radius
}

// link draws a line for each border of a node.
func (s *scene) link() {
	lines := vector.NewRasterizer(s.picture.Rect.Dx(), s.height)
	for i, node := range s.shapes.Nodes {
		if !node {
			continue
		}
		x, y, radius := s.disc(i)
		for _, neighbor := range s.world.Province(sim.ProvinceID(i + 1)).Neighbors {
			j := int(neighbor - 1)
			toX, toY, _ := s.disc(j)
			length := math.Hypot(toX-x, toY-y)
			if j < i && s.shapes.Nodes[j] || length == 0 {
				continue
			}
			half := min(max(radius/16, 0.4), 2) / length
			dx, dy := (toY-y)*half, (x-toX)*half
			lines.MoveTo(float32(x+dx), float32(y+dy))
			lines.LineTo(float32(toX+dx), float32(toY+dy))
			lines.LineTo(float32(toX-dx), float32(toY-dy))
			lines.LineTo(float32(x-dx), float32(y-dy))
			lines.ClosePath()
		}
	}
	lines.Draw(s.picture, lines.Bounds(), image.NewUniform(faint), image.Point{})
}

// label writes each node's name under it, where there is room.
func (s *scene) label(text *lettering) {
	for i, node := range s.shapes.Nodes {
		if x, y, radius := s.disc(i); node && radius >= float64(text.em)*0.65 {
			name := text.fit(text.plain, s.world.Province(sim.ProvinceID(i+1)).Name, int(radius*6.5))
			left, base := int(x)-measure(text.plain, name)/2, int(y+radius)+text.em*6/5
			for j := range 9 {
				write(s.picture, text.plain, paper, left+j%3-1, base+j/3-1, name)
			}
			write(s.picture, text.plain, ink, left, base, name)
		}
	}
}
