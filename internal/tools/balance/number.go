package balance

import (
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/cadastre-sim/cadastre/defs"
)

var english = message.NewPrinter(language.English)

// Brief writes a number to three significant digits or more: "0.25", "1,234", "12.3k".
func Brief(v float64) string {
	size, suffix := math.Abs(v), ""
	if size >= 9999.5 {
		for _, next := range []string{"k", "M", "B", "T"} {
			if size >= 999.5 {
				size, suffix = size/1000, next
			}
		}
	}
	text := english.Sprintf("%.0f", size)
	if size > 0 && size < 99.95 {
		places := min(2-int(math.Floor(math.Log10(size))), 8)
		text = strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(size, 'f', places, 64), "0"), ".")
	}
	if v < 0 && text != "0" {
		text = "−" + text
	}
	return text + suffix
}

func signed(v float64) string {
	if text := Brief(v); v < 0 || text == "0" {
		return text
	}
	return "+" + Brief(v)
}

// Relative writes the change as a share of the mean without the mod, or "from 0".
func (d Difference) Relative() string {
	switch {
	case d.Change == 0:
		return "0%"
	case d.Without == 0:
		return "from 0"
	}
	percent := 100 * d.Change / math.Abs(d.Without)
	switch size := math.Abs(percent); {
	case size < 0.005:
		return "≈0%"
	case size < 0.1:
		return signed(math.Round(percent*100)/100) + "%"
	}
	return signed(math.Round(percent*10)/10) + "%"
}

// plural writes "1 seed" or "2,000 seeds".
func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return english.Sprintf("%d %s", n, noun)
}

// Duration writes the length of a game, in years if they are whole.
func (s *Setup) Duration() string {
	if s.Days > 0 && s.Days%defs.DaysPerYear == 0 {
		return plural(s.Days/defs.DaysPerYear, "year")
	}
	return plural(s.Days, "day")
}
