package paradox

import (
	"fmt"
	"slices"
	"strings"
)

// examplesShown is how many cases a warning names.
const examplesShown = 5

// warnings counts oddities by kind, in the order in which the kinds are met.
type warnings struct {
	kinds   []oddity
	remarks []string // whole warnings, which count nothing
}

type oddity struct {
	what     string
	count    int
	examples []string
}

func (w *warnings) add(what, example string) {
	w.addMany(what, 1, []string{example})
}

func (w *warnings) addMany(what string, count int, examples []string) {
	i := slices.IndexFunc(w.kinds, func(o oddity) bool { return o.what == what })
	if i < 0 {
		i = len(w.kinds)
		w.kinds = append(w.kinds, oddity{what: what})
	}
	o := &w.kinds[i]
	o.count += count
	o.examples = append(o.examples, examples[:min(len(examples), examplesShown-len(o.examples))]...)
}

func (w *warnings) summary() []string {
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

// quote makes text from a file short and safe for a terminal.
func quote(text string) string { return fmt.Sprintf("%.60q", text) }
