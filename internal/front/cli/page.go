package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/text/term"
)

// page is text for a person. All that is put on it is made printable, so a
// command need not know which of its strings came from a mod.
type page struct {
	text []byte
}

func (p *page) line(text string) {
	p.text = append(append(p.text, term.Printable(text)...), '\n')
}

func (p *page) linef(format string, args ...any) {
	p.line(fmt.Sprintf(format, args...))
}

// widestPadding keeps one very long cell from widening every row of its table.
const widestPadding = 48

// table writes rows in columns. Each letter of align is 'l' or 'r', for one column.
func (p *page) table(align string, rows [][]string) {
	widths := make([]int, len(align))
	for _, row := range rows {
		for i, cell := range row {
			if width := term.Width(term.Printable(cell)); width <= widestPadding {
				widths[i] = max(widths[i], width)
			}
		}
	}
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cell = term.Printable(cell)
			padding := strings.Repeat(" ", max(0, widths[i]-term.Width(cell)))
			if cells[i] = cell + padding; align[i] == 'r' {
				cells[i] = padding + cell
			}
		}
		p.line(strings.TrimRight(strings.Join(cells, "  "), " "))
	}
}

// grouped writes 1234567 as "1,234,567".
func grouped[N int | int64](n N) string {
	text := strconv.FormatInt(int64(n), 10)
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// counted writes "1 day" or "3,650 days".
func counted[N int | int64](n N, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return grouped(n) + " " + many
}

// orList writes "a, b or c".
func orList(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " or " + words[last]
	}
	return strings.Join(words, "")
}

// titled writes "Name (id)", or only the ID where the name adds nothing.
func titled(name, id string) string {
	if name == "" || name == id {
		return id
	}
	return name + " (" + id + ")"
}
