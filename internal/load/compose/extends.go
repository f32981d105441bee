package mods

import (
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// notInherited are the keys that belong to the definition that wrote them.
var notInherited = []string{"extends", "abstract", "renamed_from"}

// inherit fills d's table from the one it extends. The path holds the definitions
// that wait for d.
func (l *loader) inherit(d *definition, path []*definition) {
	written := d.table.Get("extends")
	if written == nil || d.inherited {
		return
	}
	path = append(path, d)
	d.depth = len(path)
	parent := l.earlier(d.Kind, written)
	if parent != nil && parent.depth > 0 {
		l.reportExtendsCircle(written, path[parent.depth-1:])
		parent = nil
	}
	if parent != nil {
		l.inherit(parent, path)
	}
	d.depth, d.inherited = 0, true
	if parent == nil || !l.spend(written.Span, parent.table.Size()+len(parent.history)) {
		d.table.Incomplete, d.doubtful, d.scopeInDoubt, l.orphans = true, true, true, true
		return
	}
	d.parent = parent
	d.doubtful, d.scopeInDoubt = parent.doubtful, d.scopeInDoubt || parent.scopeInDoubt
	d.history = append(inheritedWrites(parent, d), d.history...)
	d.table.Incomplete = d.table.Incomplete || parent.table.Incomplete
	for _, item := range parent.table.Items {
		if !slices.Contains(notInherited, item.Key) {
			d.table.Inherit(item)
		}
	}
}

// inheritedWrites returns the history of the fields that child takes from parent.
func inheritedWrites(parent, child *definition) []defs.Write {
	replaced := make(map[string]bool, len(child.history))
	for _, w := range child.history {
		replaced[w.Field] = true
	}
	var writes []defs.Write
	for _, w := range parent.history {
		key, _, _ := strings.Cut(w.Field, ".")
		if own := child.table.Get(key); replaced[w.Field] || own != nil && own.Kind != tree.Table || slices.Contains(notInherited, key) {
			continue
		}
		if w.Op == opDefine {
			w.Op = opExtends
		}
		writes = append(writes, w)
	}
	return writes
}

func (l *loader) reportExtendsCircle(at *tree.Value, circle []*definition) {
	advice := ""
	if len(circle) == 1 && !strings.Contains(at.Text, ":") {
		advice = "; to extend another mod's, write it in full, as mod:" + circle[0].Name
	}
	steps := showCircle(len(circle), func(i int) string { return circle[i].ID() })
	l.errorf(at.Span, "definitions extend each other in a circle: %s%s", steps, advice)
}
