package pdx

import (
	"fmt"
	"slices"
	"strings"
)

// ExamplesShown is how many cases a warning names.
const ExamplesShown = 5

// Warnings counts oddities by kind, in the order in which the kinds are met. The zero value is ready.
type Warnings struct {
	kinds   []oddity
	remarks []string
}

type oddity struct {
	what     string
	count    int
	examples []string
}

// Add counts one case of a kind.
func (w *Warnings) Add(what, example string) {
	w.AddMany(what, 1, []string{example})
}

// AddMany counts several cases of a kind, of which examples are the first.
func (w *Warnings) AddMany(what string, count int, examples []string) {
	i := slices.IndexFunc(w.kinds, func(o oddity) bool { return o.what == what })
	if i < 0 {
		i = len(w.kinds)
		w.kinds = append(w.kinds, oddity{what: what})
	}
	o := &w.kinds[i]
	o.count += count
	o.examples = append(o.examples, examples[:min(len(examples), ExamplesShown-len(o.examples))]...)
}

// Remark adds a whole warning, which counts nothing. It ignores "".
func (w *Warnings) Remark(warning string) {
	if warning != "" {
		w.remarks = append(w.remarks, warning)
	}
}

// Summary returns a line for each kind, and then the remarks.
func (w *Warnings) Summary() []string {
	var lines []string
	for _, o := range w.kinds {
		line := fmt.Sprintf("%s (%d): %s", o.what, o.count, strings.Join(o.examples, ", "))
		if o.count > len(o.examples) {
			line += ", ..."
		}
		lines = append(lines, line)
	}
	return append(lines, w.remarks...)
}

// Quote makes text from a file short and safe for a terminal.
func Quote(text string) string { return fmt.Sprintf("%.60q", text) }
