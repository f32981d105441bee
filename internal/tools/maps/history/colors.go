package history

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/pdx"
)

func (w *world) readNamedColors() {
	w.namedColors = map[string]string{}
	for s := range w.folder("common/named_colors") {
		for _, n := range inside(s.nodes, "colors") {
			if color, ok := parseColor(n); ok {
				w.namedColors[strings.Clone(n.Key)] = color
			}
		}
	}
}

// color is the "#rrggbb" under the key color, or "".
func (w *world) color(file string, nodes []pdx.Node) string {
	n, ok := last(nodes, "color")
	if !ok {
		return ""
	}
	color, ok := parseColor(n)
	if !ok && !n.IsBlock {
		return w.namedColors[n.Text] // a name that is not here is the game's own
	}
	if !ok {
		w.warnings.Add("colours that are not three numbers, left out", at(file, n.Line))
	}
	return color
}

// parseColor reads { 200 10 10 }, { 0.8 0.1 0.1 }, 0xc80a0a, or a block tagged rgb, hsv,
// hsv360 or hex. Opacity is dropped, and a number out of range counts as the nearest in range.
func parseColor(n pdx.Node) (string, bool) {
	model, parts := strings.ToLower(n.Text), slices.Collect(words(n.Block))
	if !n.IsBlock && strings.HasPrefix(model, "0x") {
		return parseHex(model)
	}
	if model == "hex" && len(parts) == 1 {
		return parseHex(strings.ToLower(parts[0]))
	}
	if len(parts) != 3 && len(parts) != 4 {
		return "", false
	}
	var c [3]float64
	for i := range c {
		number, err := strconv.ParseFloat(strings.TrimSuffix(parts[i], "f"), 64)
		if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
			return "", false
		}
		c[i] = number
	}
	switch model {
	case "hsv":
		c = fromHSV(c[0], c[1], c[2])
	case "hsv360":
		c = fromHSV(c[0]/360, c[1]/100, c[2]/100)
	case "", "rgb":
		if fractions := max(c[0], c[1], c[2]) <= 1 && strings.Contains(strings.Join(parts[:3], ""), "."); !fractions {
			c = [3]float64{c[0] / 255, c[1] / 255, c[2] / 255}
		}
	default:
		return "", false
	}
	level := func(x float64) int { return int(math.Round(255 * unit(x))) }
	return fmt.Sprintf("#%02x%02x%02x", level(c[0]), level(c[1]), level(c[2])), true
}

func parseHex(digits string) (string, bool) {
	digits = strings.TrimPrefix(digits, "0x")
	if _, err := strconv.ParseUint(digits, 16, 32); err != nil || len(digits) != 6 && len(digits) != 8 {
		return "", false
	}
	return "#" + digits[:6], true
}

func unit(x float64) float64 { return min(max(x, 0), 1) }

// fromHSV gives red, green and blue. All six numbers run from 0 to 1. The conversions
// to float64 forbid fused multiply-adds, so that every machine rounds alike.
func fromHSV(hue, saturation, brightness float64) (rgb [3]float64) {
	for i, offset := range []float64{5, 3, 1} {
		sector := math.Mod(offset+float64(6*unit(hue)), 6)
		rgb[i] = unit(brightness) * (1 - float64(unit(saturation)*unit(min(sector, 4-sector))))
	}
	return rgb
}
