package render

import (
	"image"
	"strings"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/palette"
)

// maxLetters is more than any line has room for.
const maxLetters = 200

// lettering is the fonts of a picture, whose size is em pixels.
type lettering struct {
	plain, bold font.Face
	em          int
}

func newLettering(size float64) (*lettering, error) {
	plain, err := newFace(goregular.TTF, size)
	if err != nil {
		return nil, err
	}
	bold, err := newFace(gobold.TTF, size*1.15)
	return &lettering{plain, bold, int(size)}, err
}

func newFace(data []byte, size float64) (font.Face, error) {
	parsed, err := opentype.Parse(data)
	if err != nil {
		return nil, err
	}
	return opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72})
}

// fit returns text on one line, cut short if it is wider than width.
func (*lettering) fit(face font.Face, text string, width int) string {
	letters := []rune(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " "))
	letters = letters[:min(len(letters), maxLetters)]
	text = string(letters)
	for len(letters) > 0 && measure(face, text) > width {
		letters = letters[:len(letters)-1]
		text = string(letters) + "…"
	}
	return text
}

func measure(face font.Face, text string) int { return font.MeasureString(face, text).Ceil() }

func write(picture *image.RGBA, face font.Face, color palette.Color, x, baseline int, text string) {
	pen := font.Drawer{Dst: picture, Src: image.NewUniform(color), Face: face, Dot: fixed.P(x, baseline)}
	pen.DrawString(text)
}
