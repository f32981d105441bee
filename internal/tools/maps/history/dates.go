package history

import (
	"strings"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/pdx"
)

const datedEntries = "dated entries, which --date applies"

// asOf gives the value that key has on the world's date, and whether it has any. The
// latest entry that is not after the date wins, and of equals the last in the file.
func (w *world) asOf(file string, nodes []pdx.Node, key string) (text string, found bool) {
	var since pdx.Date
	dated := false
	text, found = w.single(file, nodes, key)
	for n := range blocks(nodes, "") {
		if !strings.ContainsAny(n.Key[:1], "-0123456789") {
			continue
		}
		later, ok := w.single(file, n.Block, key)
		if !ok {
			continue
		}
		switch date, valid := pdx.ParseDate(n.Key); {
		case !valid:
			w.warnings.Add("entries under a date that is not year.month.day, left out", at(file, n.Line)+": "+pdx.Quote(n.Key))
		case w.date.IsZero():
			w.left.add(datedEntries, 1)
		case date.Compare(w.date) > 0:
			w.left.add("entries after the date", 1)
		case !dated || date.Compare(since) >= 0:
			text, found, since, dated = later, true, date, true
		}
	}
	return text, found
}

// single gives the last value under key, and warns if it is a block or is missing.
func (w *world) single(file string, nodes []pdx.Node, key string) (string, bool) {
	n, ok := last(nodes, key)
	if ok && (n.IsBlock || n.Text == "") {
		w.warnings.Add("entries whose value is not one word, left out", at(file, n.Line)+": "+key)
		return "", false
	}
	return strings.Clone(strings.TrimSpace(n.Text)), ok
}
