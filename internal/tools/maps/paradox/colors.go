package paradox

import (
	"fmt"
	"image"
	"math/bits"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/pdx"
)

const (
	// maxColors bounds a map that has no table.
	maxColors = 250_000
	// A speck is a colour that fills no square of 2 x 2 pixels, as smoothing and noise
	// leave them. Where most colours are specks, so many are warned of, and so many refused.
	manySpecks, maxSpecks = 10, 1000

	repaint = "with no definition.csv every colour is a province, so paint each in one flat colour, without anti-aliasing or noise"
)

// hexID is the ID that Victoria 3 gives the province of a colour.
func (c rgb) hexID() string { return fmt.Sprintf("x%06X", uint32(c)) }

// parseHexID reads x141EDC or 0x141EDC, in any case.
func parseHexID(id string) (rgb, bool) {
	digits, marked := strings.CutPrefix(strings.TrimPrefix(foldID(id), "0"), "x")
	if !marked || len(digits) != 6 {
		return 0, false
	}
	value, err := strconv.ParseUint(digits, 16, 24)
	return rgb(value), err == nil
}

// colorSet has a bit for every colour.
type colorSet [1 << 24 / 64]uint64

func (s *colorSet) has(c rgb) bool { return s[c/64]&(1<<(c%64)) != 0 }

func (s *colorSet) add(c rgb) { s[c/64] |= 1 << (c % 64) }

// defineColors makes a province of each colour in a picture, in the order of their IDs.
func defineColors(picture *image.NRGBA, notes *pdx.Warnings, progress atlas.Progress) (*definitions, error) {
	g := &grid{width: picture.Rect.Dx(), height: picture.Rect.Dy(), cells: picture.Pix}
	seen, solid := new(colorSet), new(colorSet)
	count, specks := 0, 0
	last := ^rgb(0) // known to be solid
	for y := range g.height {
		for x := range g.width {
			c := g.color(x, y)
			if c == last {
				continue
			}
			if !seen.has(c) {
				if count == maxColors {
					return nil, fmt.Errorf("the picture passes the limit of %d colours at x=%d y=%d; %s", maxColors, x, y, repaint)
				}
				seen.add(c)
				count++
				specks++
			}
			if solid.has(c) {
				last = c
			} else if x > 0 && y > 0 && g.color(x-1, y) == c && g.color(x, y-1) == c && g.color(x-1, y-1) == c {
				solid.add(c)
				specks--
			}
		}
		g.report(progress, "finding colours", y)
	}
	if specks*2 > count {
		found := fmt.Sprintf("%d of the picture's %d colours fill no square of 2 x 2 pixels", specks, count)
		if specks > maxSpecks {
			return nil, fmt.Errorf("%s, and the limit is %d; %s", found, maxSpecks, repaint)
		}
		if specks >= manySpecks && specks < count {
			notes.Remark(found + "; " + repaint)
		}
	}
	d := &definitions{provinces: make([]atlas.Province, 0, count), colors: make(map[rgb]int, count)}
	for i, word := range seen[:] {
		for ; word != 0; word &= word - 1 {
			c := rgb(i*64 + bits.TrailingZeros64(word))
			d.colors[c] = len(d.provinces)
			d.provinces = append(d.provinces, atlas.Province{ID: c.hexID()})
		}
	}
	return d, nil
}
