package mods

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

const (
	// maxErrors bounds the size of the report.
	maxErrors = 1000
	// manyNames is the number of definitions beyond which a tenth of maxErrors
	// applies, because a suggestion searches them all.
	manyNames = 10_000
)

// report collects the problems of a load.
type report struct {
	problems      []tree.Problem
	errors, limit int
	// garbled holds the lines with a syntax error, where any other would be its echo.
	garbled map[sourceLine]bool
	// seen keeps a value that many definitions share from being reported for each.
	seen map[tree.Problem]bool
}

type sourceLine struct {
	file *tree.File
	line int
}

func (r *report) full() bool { return r.errors > r.limit }

// tighten lowers the limit on errors, but drops none that is already kept.
func (r *report) tighten() { r.limit = min(r.limit, max(r.errors, maxErrors/10)) }

// errorf formats its arguments only if the error is kept.
func (r *report) errorf(at tree.Span, format string, args ...any) {
	if !r.full() && !r.garbled[sourceLine{at.File, at.Line()}] {
		r.add(tree.Problem{Span: at, Message: fmt.Sprintf(format, args...)})
	}
}

func (r *report) warnf(at tree.Span, format string, args ...any) {
	r.add(tree.Problem{Span: at, Message: fmt.Sprintf(format, args...), Warning: true})
}

func (r *report) addSyntax(problems []tree.Problem) {
	if r.garbled == nil {
		r.garbled = map[sourceLine]bool{}
	}
	for _, p := range problems {
		if r.add(p); !p.Warning && !r.full() {
			r.garbled[sourceLine{p.File, p.Line()}] = true
		}
	}
}

func (r *report) add(p tree.Problem) {
	if r.full() || r.seen[p] {
		return
	}
	if r.seen == nil {
		r.seen = map[tree.Problem]bool{}
	}
	r.seen[p] = true
	if !p.Warning {
		r.errors++
	}
	if r.full() {
		p.Message = fmt.Sprintf("over the limit of %d errors; this one and any others are left out", r.limit)
	}
	p.Message = abridge(p.Message)
	r.problems = append(r.problems, p)
}

// finish returns the diagnostics in order, and an error that lists the errors.
func (r *report) finish() ([]Diagnostic, error) {
	slices.SortStableFunc(r.problems, func(a, b tree.Problem) int {
		return cmp.Or(cmp.Compare(a.File.Order, b.File.Order), cmp.Compare(a.Start, b.Start))
	})
	var diagnostics []Diagnostic
	var texts []string
	for _, p := range slices.Compact(r.problems) {
		d := newDiagnostic(p)
		diagnostics = append(diagnostics, d)
		if !p.Warning {
			texts = append(texts, d.String())
		}
	}
	if texts == nil {
		return diagnostics, nil
	}
	return diagnostics, errors.New(strings.Join(texts, "\n"))
}
