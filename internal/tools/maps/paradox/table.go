package paradox

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"strings"
)

// row is one line of a table, with its fields trimmed.
type row struct {
	path   string
	line   int
	fields []string
}

// field returns "" for a column that the row or the table lacks.
func (r row) field(column int) string {
	if column < 0 || column >= len(r.fields) {
		return ""
	}
	return r.fields[column]
}

// whole returns a field without the ".0" that data tools put after a whole number.
func (r row) whole(column int) string {
	text := r.field(column)
	digits, fraction, _ := strings.Cut(text, ".")
	if digits != "" && strings.Trim(digits, "-0123456789") == "" && strings.Trim(fraction, "0") == "" {
		return digits
	}
	return text
}

// column finds a heading, whatever its case and spacing, or returns -1. Earlier names win.
func (r row) column(names ...string) int {
	for _, name := range names {
		if i := slices.IndexFunc(r.fields, func(f string) bool { return strings.EqualFold(unspaced.Replace(f), name) }); i >= 0 {
			return i
		}
	}
	return -1
}

var unspaced = strings.NewReplacer(" ", "", "_", "", "-", "", "#", "")

func (r row) comment() bool { return strings.HasPrefix(r.fields[0], "#") }

// place is the short form of where the row is, for warnings.
func (r row) place() string { return fmt.Sprintf("%s:%d", filepath.Base(r.path), r.line) }

func (r row) errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", r.path, r.line, fmt.Sprintf(format, args...))
}

// padding is what some exporters fill out the last block of a table with.
const padding = "\x00\x1a"

// rows yields each line that has a field with something in it. The games know no
// quoting and spreadsheets do, so quotes count only where they make a line valid CSV:
// a stray one in a name cannot swallow the lines after it.
func rows(path, text string) iter.Seq[row] {
	return func(yield func(row) bool) {
		separator := findSeparator(text)
		buffer := bufio.NewReader(nil)
		for rest, next := strings.TrimRight(text, padding), 1; rest != ""; {
			var line string
			line, rest = cutRow(rest, string(separator))
			number := next
			next += 1 + strings.Count(line, "\n")
			fields := strings.Split(line, string(separator))
			if strings.Contains(line, `"`) {
				buffer.Reset(strings.NewReader(strings.TrimRight(line, " ")))
				reader := csv.NewReader(buffer)
				reader.Comma, reader.TrimLeadingSpace = separator, separator != '\t'
				if unquoted, err := reader.Read(); err == nil {
					fields = unquoted
				}
			}
			filled := false
			for i, f := range fields {
				fields[i] = strings.TrimSpace(f)
				filled = filled || fields[i] != ""
			}
			if filled && !strings.HasPrefix(line, "sep=") && !yield(row{path, number, fields}) {
				return
			}
		}
	}
}

// cutRow cuts off one line, or more where a quoted field holds line breaks. A field
// that would hold what looks like another row has only a stray quote.
func cutRow(text, separator string) (line, rest string) {
	line, rest, _ = strings.Cut(text, "\n")
	if strings.Count(line, `"`)%2 == 0 || !strings.Contains(line, separator+`"`) {
		return line, rest
	}
	inside, _, closed := strings.Cut(rest, `"`)
	if !closed || strings.Count(inside, separator) > 1 {
		return line, rest
	}
	tail, after, _ := strings.Cut(rest[len(inside):], "\n")
	return text[:len(line)+1+len(inside)+len(tail)], after
}

// findSeparator picks the separator that is on the most lines, and the semicolon in a tie.
func findSeparator(text string) rune {
	best, most := ';', 0
	for _, separator := range ";\t,|" {
		count := 0
		for line := range strings.SplitSeq(text, "\n") {
			if !strings.HasPrefix(line, "#") && strings.ContainsRune(line, separator) {
				count++
			}
		}
		if count > most {
			best, most = separator, count
		}
	}
	return best
}
