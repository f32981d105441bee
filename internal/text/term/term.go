// Package term makes users' text safe to show on a terminal, and measures it.
package term

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Printable escapes whatever a terminal would obey or hide, line breaks included.
func Printable(text string) string { return escape(text, unicode.IsGraphic) }

// Source is [Printable] for text from a mod's file. A tab becomes four spaces, and
// any other space but the ordinary one is escaped, because it may be the fault.
func Source(text string) string {
	return escape(strings.ReplaceAll(text, "\t", "    "), unicode.IsPrint)
}

func escape(text string, keep func(rune) bool) string {
	var b strings.Builder
	for _, r := range text {
		if keep(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}

// JSON escapes the controls that JSON allows in a string but a terminal obeys,
// such as U+009B. The value that the text stands for stays the same.
func JSON(text []byte) []byte {
	safe := make([]byte, 0, len(text))
	for _, r := range string(text) {
		if r == '\n' || unicode.IsGraphic(r) {
			safe = utf8.AppendRune(safe, r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			safe = fmt.Appendf(safe, `\u%04x`, unit)
		}
	}
	return safe
}

// Width returns how many cells printable text takes.
func Width(text string) int { return uniseg.StringWidth(text) }

// Carets returns the line that marks within, where it follows before. Both are printable.
func Carets(before, within string) string {
	return strings.Repeat(" ", Width(before)) + strings.Repeat("^", max(1, Width(within)))
}
