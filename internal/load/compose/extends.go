package compose

import (
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/diag"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// notInherited are the keys that belong to the definition that wrote them.
var notInherited = []string{"extends", "abstract", "renamed_from", "if_mod"}

// inherit fills d's table from the one it extends. The path holds the definitions
// that wait for d.
func (c *Catalog) inherit(d *Definition, path []*Definition) {
	written := d.Table.Get("extends")
	if written == nil || d.inherited {
		return
	}
	path = append(path, d)
	d.depth = len(path)
	parent := c.earlier(d.Kind, written)
	if parent != nil && parent.depth > 0 {
		c.reportExtendsCircle(written, path[parent.depth-1:])
		parent = nil
	}
	if parent != nil {
		c.inherit(parent, path)
	}
	d.depth, d.inherited = 0, true
	if parent == nil || !c.spend(written.Span, parent.Table.Size()+len(parent.History)) {
		d.Table.Incomplete, d.Doubtful, d.ScopeInDoubt, d.TypeInDoubt, c.orphans = true, true, true, true, true
		return
	}
	d.Parent, d.TypeInDoubt = parent, d.TypeInDoubt || parent.TypeInDoubt
	d.Doubtful, d.ScopeInDoubt = parent.Doubtful, d.ScopeInDoubt || parent.ScopeInDoubt
	d.History = append(inheritedWrites(parent, d), d.History...)
	d.Table.Incomplete = d.Table.Incomplete || parent.Table.Incomplete
	for _, item := range parent.Table.Items {
		if !slices.Contains(notInherited, item.Key) {
			d.Table.Inherit(item)
		}
	}
}

// inheritedWrites returns the history of the fields that child takes from parent.
func inheritedWrites(parent, child *Definition) []defs.Write {
	replaced := make(map[string]bool, len(child.History))
	for _, w := range child.History {
		replaced[w.Field] = true
	}
	var writes []defs.Write
	for _, w := range parent.History {
		key, _, _ := strings.Cut(w.Field, ".")
		if own := child.Table.Get(key); replaced[w.Field] || own != nil && own.Kind != tree.Table || slices.Contains(notInherited, key) {
			continue
		}
		if w.Op == opDefine {
			w.Op = opExtends
		}
		writes = append(writes, w)
	}
	return writes
}

func (c *Catalog) reportExtendsCircle(at *tree.Value, circle []*Definition) {
	advice := ""
	if len(circle) == 1 && !strings.Contains(at.Text, ":") {
		advice = "; to extend another mod's, write it in full, as mod:" + circle[0].Name
	}
	steps := diag.Circle(len(circle), func(i int) string { return circle[i].ID() })
	c.Errorf(at.Span, "definitions extend each other in a circle: %s%s", steps, advice)
}
