package render

import (
	"image"
	"math"
	"slices"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/palette"
	"github.com/cadastre-sim/cadastre/sim"
)

const (
	// samples is the number along each side of a pixel, whose colour is their mean.
	samples = 3
	// bandRows is the number of pixel rows that are sampled at once.
	bandRows = 64
)

// band holds the province at each sample of some rows, or 0. Borders are found
// between samples, so they are right even where two shapes differ in their points.
type band struct {
	// area is in samples, and has a margin around the rows.
	area      image.Rectangle
	provinces []uint32
	crossings [][]int
}

// tint is how a province is drawn.
type tint struct {
	// realm differs across a strong border. It is 0 at sea and off the map.
	realm              uint32
	fill, thin, strong palette.Color
}

func (s *scene) tints(nodes bool) []tint {
	tints := make([]tint, 1, len(s.colors)+1)
	// Borders fade as provinces shrink, lest they hide the colours.
	size := math.Sqrt(float64(s.picture.Rect.Dx()) * float64(s.height) / float64(len(s.colors)+1))
	weight := min(1, size/8)
	for i, color := range s.colors {
		p := sim.ProvinceID(i + 1)
		t := tint{uint32(s.world.Province(p).Owner) + 1, color, color.Mix(ink, 0.24*weight), color.Mix(ink, 0.7*weight)}
		if !nodes && palette.IsSea(s.world, p) {
			t.realm, t.thin = 0, color.Mix(paper, 0.2*weight)
			if color == palette.Sea {
				t.thin = color // open water, when it shows no value
			}
		}
		tints = append(tints, t)
	}
	return tints
}

// paint draws the shapes that are nodes, or those that are not.
func (s *scene) paint(nodes bool) {
	width, tints := s.picture.Rect.Dx(), s.tints(nodes)
	reach := max(2, width/1000)
	stride, rows := width*samples+2*reach, bandRows*samples+2*reach
	b := &band{provinces: make([]uint32, stride*rows), crossings: make([][]int, rows)}
	slant := (reach*2 + 1) / 3
	far := [...]int{reach, -reach, reach * stride, -reach * stride, slant * (stride + 1), slant * (stride - 1), -slant * (stride + 1), -slant * (stride - 1)}
	for top := 0; top < s.height; top += bandRows {
		b.area = image.Rect(0, top*samples, width*samples, (top+bandRows)*samples).Inset(-reach)
		clear(b.provinces)
		for i, node := range s.shapes.Nodes {
			if node == nodes {
				s.sample(b, i)
			}
		}
		for y := top; y < min(top+bandRows, s.height); y++ {
			for x := range width {
				pixel := s.picture.Pix[s.picture.PixOffset(x, y):][:3]
				under := palette.Color(pixel[0])<<16 | palette.Color(pixel[1])<<8 | palette.Color(pixel[2])
				first := ((y-top)*samples+reach)*stride + x*samples + reach
				var red, green, blue palette.Color
				for i := range samples * samples {
					color := under
					if at := first + i/samples*stride + i%samples; b.provinces[at] != 0 {
						color = b.color(at, stride, &far, tints)
					}
					red, green, blue = red+color>>16, green+color>>8&255, blue+color&255
				}
				const n = samples * samples
				pixel[0], pixel[1], pixel[2] = uint8(red/n), uint8(green/n), uint8(blue/n)
			}
		}
	}
}

// color returns that of a sample. One with another realm at any of the far offsets
// is on a strong border, and one beside another province is on a thin one.
func (b *band) color(at, stride int, far *[8]int, tints []tint) palette.Color {
	p := b.provinces
	here := p[at]
	t := &tints[here]
	if t.realm != 0 {
		for _, offset := range far {
			if tints[p[at+offset]].realm != t.realm {
				return t.strong
			}
		}
	}
	if p[at+1] != here || p[at-1] != here || p[at+stride] != here || p[at-stride] != here {
		return t.thin
	}
	return t.fill
}

// sample marks the samples that lie inside an odd number of a province's rings.
func (s *scene) sample(b *band, province int) {
	scale, rows, stride := s.scale*samples, b.area.Dy(), b.area.Dx()
	down := func(y int32) float64 { return float64(y)*scale - float64(b.area.Min.Y) - 0.5 }
	across := func(x int32) float64 { return float64(x)*scale + s.left*samples - float64(b.area.Min.X) - 0.5 }
	row := func(y int32) int { return min(max(int(math.Ceil(down(y))), 0), rows) }
	first, end := row(s.boxes[province].low.Y), row(s.boxes[province].high.Y)
	if first >= end {
		return
	}
	for _, ring := range s.shapes.Shapes[province] {
		for i, from := range ring {
			to := ring[(i+1)%len(ring)]
			if from.Y > to.Y {
				from, to = to, from // so that both sides of an edge round alike
			}
			for y, last := row(from.Y), row(to.Y); y < last; y++ {
				x := across(from.X) + (float64(y)-down(from.Y))*float64(to.X-from.X)/float64(to.Y-from.Y)
				b.crossings[y] = append(b.crossings[y], min(max(int(math.Ceil(x)), 0), stride))
			}
		}
	}
	for y := first; y < end; y++ {
		crossings := b.crossings[y]
		slices.Sort(crossings)
		for i := 0; i+1 < len(crossings); i += 2 {
			for x := crossings[i]; x < crossings[i+1]; x++ {
				b.provinces[y*stride+x] = uint32(province + 1)
			}
		}
		b.crossings[y] = crossings[:0]
	}
}
