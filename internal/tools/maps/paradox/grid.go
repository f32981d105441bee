package paradox

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/pdx"
)

// label is the index of a pixel's province plus one.
type label uint32

const (
	// nowhere labels undefined colours and all that is outside the picture.
	nowhere label = 0
	// traced is set in a cell once its top edge is in an outline.
	traced = 1 << 31
	// reported stands in the table of colours for an undefined one that has been counted.
	reported label = 1 << 30
	// rowsPerReport spaces the calls to Progress.
	rowsPerReport = 64
)

// grid holds a label for each pixel, in the four bytes that held its colour.
type grid struct {
	width, height int
	cells         []byte
}

func (g *grid) cell(x, y int) uint32 { return binary.LittleEndian.Uint32(g.cells[4*(y*g.width+x):]) }

// color is a pixel's, until it is labelled.
func (g *grid) color(x, y int) rgb {
	return rgb(binary.BigEndian.Uint32(g.cells[4*(y*g.width+x):]) >> 8)
}

func (g *grid) set(x, y int, cell uint32) {
	binary.LittleEndian.PutUint32(g.cells[4*(y*g.width+x):], cell)
}

func (g *grid) at(x, y int) label {
	if uint(x) >= uint(g.width) || uint(y) >= uint(g.height) {
		return nowhere
	}
	return label(g.cell(x, y) &^ traced)
}

// colorTable maps colours to labels, in pages that exist only where there are colours.
// With every colour in it, it takes 64 MiB.
type colorTable [1 << 16]*[1 << 8]label

func (t *colorTable) entry(c rgb) *label {
	if t[c>>8] == nil {
		t[c>>8] = new([1 << 8]label)
	}
	return &t[c>>8][c&0xff]
}

// newGrid labels the pixels of picture, which it overwrites. Alpha is ignored.
func newGrid(picture image.Image, colors map[rgb]int, notes *pdx.Warnings, progress atlas.Progress) *grid {
	g := &grid{width: picture.Bounds().Dx(), height: picture.Bounds().Dy(), cells: pixels(picture)}
	table := new(colorTable)
	for c, index := range colors {
		*table.entry(c) = label(index + 1)
	}
	var examples []string
	undefined := 0
	last, current := ^rgb(0), nowhere
	for y := range g.height {
		for x := range g.width {
			if c := g.color(x, y); c != last {
				entry := table.entry(c)
				if *entry == nowhere {
					*entry = reported
					if undefined++; undefined <= pdx.ExamplesShown {
						examples = append(examples, fmt.Sprintf("%v at x=%d y=%d", c, x, y))
					}
				}
				last, current = c, *entry&^reported
			}
			g.set(x, y, uint32(current))
		}
		g.report(progress, "matching colours", y)
	}
	if undefined > 0 {
		notes.AddMany("undefined colours, whose pixels belong to no province", undefined, examples)
	}
	return g
}

func (g *grid) report(progress atlas.Progress, step string, y int) {
	if y%rowsPerReport == 0 || y == g.height-1 {
		progress(step, y+1, g.height)
	}
}

// pixels returns red, green, blue and a spare byte for each pixel of a decoded
// picture, in the picture's own memory where that is large enough.
func pixels(picture image.Image) []byte {
	switch p := picture.(type) {
	case *image.RGBA:
		return p.Pix
	case *image.NRGBA:
		return p.Pix
	case *image.RGBA64:
		return highBytes(p.Pix)
	case *image.NRGBA64:
		return highBytes(p.Pix)
	}
	size := picture.Bounds().Size()
	out := make([]byte, 0, 4*size.X*size.Y)
	for y := range size.Y {
		for x := range size.X {
			c, _ := color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA)
			out = append(out, c.R, c.G, c.B, 0)
		}
	}
	return out
}

func highBytes(wide []byte) []byte {
	for i := range len(wide) / 2 {
		wide[i] = wide[2*i]
	}
	return wide[:len(wide)/2]
}

// joinEdges links the provinces that face each other across the left and right edges.
func (g *grid) joinEdges(provinces []atlas.Province) {
	for y := range g.height {
		if a, b := g.at(0, y), g.at(g.width-1, y); a != b && a != nowhere && b != nowhere {
			link(provinces, int(a-1), int(b-1))
		}
	}
}
