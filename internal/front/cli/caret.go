package cli

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/cadastre-sim/cadastre/internal/text/term"
	"github.com/cadastre-sim/cadastre/sim"
)

// locateFaults lays out the error of a script from the command line as the loader
// lays out one from a file: where, what, and the line with carets under the fault.
func locateFaults(label, source string, err error) error {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var located []error
		for _, fault := range joined.Unwrap() {
			located = append(located, locateFaults(label, source, fault))
		}
		return errors.Join(located...)
	}
	fault, ok := errors.AsType[*sim.ScriptError](err)
	if !ok {
		return fmt.Errorf("%s: error: %w", label, err)
	}
	start := min(fault.Start, len(source))
	before := source[strings.LastIndexByte(source[:start], '\n')+1 : start]
	rest, _, _ := strings.Cut(source[start:], "\n")
	within := rest[:min(max(0, fault.End-start), len(rest))]
	line := 1 + strings.Count(source[:start], "\n")
	return fmt.Errorf("%s:%d:%d: error: %w\n%5d | %s\n      | %s",
		label, line, utf8.RuneCountInString(before)+1, fault, line, term.Printable(before+rest),
		term.Carets(term.Printable(before), term.Printable(within)))
}
