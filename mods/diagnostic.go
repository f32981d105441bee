package mods

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// Severity says whether a [Diagnostic] stops a load.
type Severity string

// The severities.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
)

// Diagnostic is one problem in a mod.
type Diagnostic struct {
	Severity Severity `json:"severity"`
	// Mod is the mod's ID, or "" if its manifest gives none.
	Mod string `json:"mod"`
	// File is a slash path within the mod.
	File string `json:"file"`
	// Line and Column count from 1, the column in characters. Both are 0 for a
	// problem with a whole file.
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`

	folder  string
	excerpt string
}

// String returns "file:line:column: severity: message", then the source line with
// carets under the fault. Control characters are escaped, so it is safe to print.
func (d Diagnostic) String() string {
	where := d.File
	if d.folder != "" {
		where = filepath.Join(d.folder, d.File)
	} else if d.Mod != "" {
		where = d.Mod + "/" + d.File
	}
	if d.Line > 0 {
		where += fmt.Sprintf(":%d:%d", d.Line, d.Column)
	}
	if where != "" {
		where += ": "
	}
	return printable(fmt.Sprintf("%s%s: %s", where, d.Severity, d.Message)) + d.excerpt
}

const (
	// excerptBytes is how much of a long line is shown on each side of a fault.
	excerptBytes = 80
	// messageBytes is how much of each end of a long message is kept.
	messageBytes = 300
)

func newDiagnostic(p tree.Problem) Diagnostic {
	d := Diagnostic{
		Severity: SeverityError, Mod: p.File.Mod, File: p.File.Path, Line: p.Line(),
		Message: p.Message, folder: p.File.Folder,
	}
	if p.Warning {
		d.Severity = SeverityWarning
	}
	if d.Line == 0 {
		return d
	}
	before, within, after := p.Cut()
	d.Column = utf8.RuneCountInString(before) + 1
	if len(within) > excerptBytes {
		after = ""
	}
	before, within, after = printable(tail(before, excerptBytes)), printable(head(within, excerptBytes)), printable(head(after, excerptBytes))
	gutter := fmt.Sprintf("%5d", d.Line)
	d.excerpt = fmt.Sprintf("\n%s | %s%s%s\n%*s | %*s%s", gutter, before, within, after,
		len(gutter), "", cells(before), "", strings.Repeat("^", max(1, cells(within))))
	return d
}

// abridge drops the middle of a message that quotes a very long value.
func abridge(message string) string {
	if len(message) <= 2*messageBytes {
		return message
	}
	return head(message, messageBytes) + strings.TrimPrefix(tail(message, messageBytes), "...")
}

func head(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return strings.ToValidUTF8(text[:size], "") + "..."
}

func tail(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return "..." + strings.ToValidUTF8(text[len(text)-size:], "")
}

// printable escapes whatever a terminal would obey or hide.
func printable(text string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '\t':
			b.WriteString("    ")
		case unicode.IsPrint(r):
			b.WriteRune(r)
		default:
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}

// cells returns the width of printable text on a terminal.
func cells(text string) int {
	total := 0
	for _, r := range text {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			total += 2
		} else if !unicode.Is(unicode.Mn, r) {
			total++
		}
	}
	return total
}
