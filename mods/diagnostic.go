package mods

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/cadastre-sim/cadastre/internal/load/diag"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/term"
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

	folder string
	quoted bool
	// before, within and after are the parts of the source line, made printable.
	before, within, after string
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
	text := term.Source(fmt.Sprintf("%s%s: %s", where, d.Severity, d.Message))
	if !d.quoted {
		return text
	}
	gutter := fmt.Sprintf("%5d", d.Line)
	return fmt.Sprintf("%s\n%s | %s\n%*s | %s", text, gutter, d.Source(),
		len(gutter), "", term.Carets(d.before, d.within))
}

// Source returns the line that d is about, or "". It is abridged if long, and safe to print.
func (d Diagnostic) Source() string { return d.before + d.within + d.after }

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
	if len(within) > diag.ExcerptBytes {
		after = ""
	}
	d.quoted, d.before = true, term.Source(diag.Tail(before, diag.ExcerptBytes))
	d.within, d.after = term.Source(diag.Head(within, diag.ExcerptBytes)), term.Source(diag.Head(after, diag.ExcerptBytes))
	return d
}

// diagnose returns a diagnostic for each problem, and an error that lists the errors.
func diagnose(problems []tree.Problem) (diagnostics []Diagnostic, err error) {
	var texts []string
	for _, p := range problems {
		d := newDiagnostic(p)
		diagnostics = append(diagnostics, d)
		if !p.Warning {
			texts = append(texts, d.String())
		}
	}
	if texts != nil {
		err = errors.New(strings.Join(texts, "\n"))
	}
	return diagnostics, err
}
