package render

import (
	"fmt"
	"image"
	"strconv"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/palette"
)

const (
	legendRows = 3
	// keyWidth is the least width of a key, in ems.
	keyWidth = 12
)

// legend is the panel under the map: a title and the date, then keys or a ramp.
type legend struct {
	*palette.Coloring
	text           *lettering
	date           string
	width, columns int
	// shown is the number of keys that have room.
	shown int
}

func newLegend(c *palette.Coloring, date string, text *lettering, width int) *legend {
	l := &legend{c, text, date, width, max(1, (width/text.em-2)/keyWidth), len(c.Keys)}
	if room := max(l.columns*legendRows, 12); l.shown > room {
		l.shown = room - 1
	}
	return l
}

func (l *legend) height() int {
	rows := (min(l.shown+1, len(l.Keys)) + l.columns - 1) / l.columns
	if len(l.Ticks) > 0 {
		rows = 2
	}
	if l.Missing != nil {
		rows++
	}
	return l.text.em*7/2 + rows*l.text.em*3/2
}

func (l *legend) draw(picture *image.RGBA, top int) {
	em, plain := l.text.em, l.text.plain
	fill(picture, image.Rect(0, top, l.width, top+1), faint)
	dateLeft := l.width - em - measure(plain, l.date)
	write(picture, l.text.bold, ink, em, top+2*em, l.text.fit(l.text.bold, l.Title, dateLeft-2*em))
	write(picture, plain, faint, dateLeft, top+2*em, l.date)
	top += 3 * em
	step := (l.width - 2*em) / l.columns
	for i, key := range l.Keys {
		x, y := em+i%l.columns*step, top+i/l.columns*em*3/2
		if i == l.shown {
			write(picture, plain, faint, x, y+em*7/8, fmt.Sprintf("and %d more", len(l.Keys)-i))
			break
		}
		l.drawKey(picture, key, x, y, step)
	}
	if len(l.Ticks) > 0 {
		l.drawRamp(picture, top)
	}
	if l.Missing != nil {
		l.drawKey(picture, *l.Missing, em, top+3*em, step)
	}
}

func (l *legend) drawKey(picture *image.RGBA, key palette.Key, x, y, width int) {
	em, plain := l.text.em, l.text.plain
	swatch, base := image.Rect(x, y, x+em, y+em), y+em*7/8
	fill(picture, swatch, key.Color.Mix(ink, 0.6))
	fill(picture, swatch.Inset(1), key.Color)
	count := "  " + strconv.Itoa(key.Provinces)
	label := l.text.fit(plain, key.Label, width-2*em-measure(plain, count))
	write(picture, plain, ink, x+em*3/2, base, label)
	write(picture, plain, faint, x+em*3/2+measure(plain, label), base, count)
}

func (l *legend) drawRamp(picture *image.RGBA, top int) {
	em, plain := l.text.em, l.text.plain
	length := min(l.width-2*em, 48*em)
	for x := range length + 1 {
		fill(picture, image.Rect(em+x, top, em+x+1, top+em), palette.Ramp(float64(x)/float64(length)))
	}
	// Labels between the ends give way where they would touch another.
	last := len(l.Ticks) - 1
	free, end := 0, em+length-measure(plain, l.Ticks[last].Text)
	for i, tick := range l.Ticks {
		x, width := em+int(tick.At*float64(length)), measure(plain, tick.Text)
		left := min(max(x-width/2, em), em+length-width)
		if i > 0 && i < last && (left < free || left+width+em/2 > end) {
			continue
		}
		fill(picture, image.Rect(x, top+em, x+1, top+em*4/3), ink)
		write(picture, plain, ink, left, top+em*5/2, tick.Text)
		free = left + width + em/2
	}
}
