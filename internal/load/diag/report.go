// Package diag collects the errors and warnings of a load.
package diag

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// New returns an empty report.
func New() *Report { return &Report{limit: maxErrors} }

// NewFile returns a file whose problems sort after those of every earlier one.
func (r *Report) NewFile(mod, folder, path string) *tree.File {
	r.files++
	return &tree.File{Mod: mod, Folder: folder, Path: path, Order: r.files}
}

// Unresolved reports a name that means nothing.
func (r *Report) Unresolved(at tree.Span, err error) {
	if !r.Blind {
		r.Errorf(at, "%v", err)
	}
}

const (
	// maxErrors bounds the size of the report.
	maxErrors = 1000
	// ManyNames is the number of definitions beyond which a tenth of maxErrors
	// applies, because a suggestion searches them all.
	ManyNames = 10_000
)

// Report collects the problems of a load.
type Report struct {
	// Blind is set when a fault may have hidden definitions. A name that then
	// means nothing is not reported.
	Blind bool
	files int

	Problems      []tree.Problem
	Errors, limit int
	// garbled holds the lines with a syntax error, where any other would be its echo.
	garbled map[sourceLine]bool
	// seen keeps a value that many definitions share from being reported for each.
	seen map[tree.Problem]bool
}

type sourceLine struct {
	file *tree.File
	line int
}

// Full reports whether further errors are left out.
func (r *Report) Full() bool { return r.Errors > r.limit }

// Tighten lowers the limit on errors, but drops none that is already kept.
func (r *Report) Tighten() { r.limit = min(r.limit, max(r.Errors, maxErrors/10)) }

// Errorf formats its arguments only if the error is kept.
func (r *Report) Errorf(at tree.Span, format string, args ...any) {
	if !r.Full() && !r.garbled[sourceLine{at.File, at.Line()}] {
		r.add(tree.Problem{Span: at, Message: fmt.Sprintf(format, args...)})
	}
}

// Warnf adds a warning.
func (r *Report) Warnf(at tree.Span, format string, args ...any) {
	r.add(tree.Problem{Span: at, Message: fmt.Sprintf(format, args...), Warning: true})
}

// AddSyntax adds the parser's problems, and hides later errors on their lines.
func (r *Report) AddSyntax(problems []tree.Problem) {
	if r.garbled == nil {
		r.garbled = map[sourceLine]bool{}
	}
	for _, p := range problems {
		if r.add(p); !p.Warning && !r.Full() {
			r.garbled[sourceLine{p.File, p.Line()}] = true
		}
	}
}

func (r *Report) add(p tree.Problem) {
	if r.Full() || r.seen[p] {
		return
	}
	if r.seen == nil {
		r.seen = map[tree.Problem]bool{}
	}
	r.seen[p] = true
	if !p.Warning {
		r.Errors++
	}
	if r.Full() {
		p.Message = fmt.Sprintf("over the limit of %d errors; this one and any others are left out", r.limit)
	}
	p.Message = Abridge(p.Message)
	r.Problems = append(r.Problems, p)
}

// Sorted returns the problems in the order of the files and their lines.
func (r *Report) Sorted() []tree.Problem {
	slices.SortStableFunc(r.Problems, func(a, b tree.Problem) int {
		return cmp.Or(cmp.Compare(a.File.Order, b.File.Order), cmp.Compare(a.Start, b.Start))
	})
	return slices.Compact(r.Problems)
}
