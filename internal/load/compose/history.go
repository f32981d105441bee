package compose

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/shape"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// Qualify returns the string ID that an item of renamed_from stands for.
func Qualify(v *tree.Value) string {
	if strings.Contains(v.Text, ":") {
		return ident.Fold(v.Text)
	}
	return ident.Fold(v.File.Mod + ":" + v.Text)
}

func newWrite(op, path string, at tree.Span) defs.Write {
	// The clone lets go of the file's text.
	return defs.Write{Field: strings.Clone(path), Op: op, Mod: at.File.Mod, File: at.File.Path, Line: at.Line()}
}

// record adds an edit to d's history.
func (d *Definition) record(e edit, path string) {
	d.History = append(d.History, newWrite(e.op, path, e.last().at))
}

// appendWrites lists who wrote each field within v, whose path is given.
func (c *Catalog) appendWrites(writes []defs.Write, op, path string, s *shape.Shape, v *tree.Value) []defs.Write {
	switch {
	case s.ListsRecords() && v.Kind == tree.List:
		return c.appendItemWrites(writes, op, path, s, v.Items, 0)
	case v.Kind != tree.Table || !s.HasParts() || s.Form == shape.Free && len(v.Items) == 0:
		return append(writes, newWrite(op, path, cmp.Or(v.KeySpan, v.Span)))
	case path != "":
		path += "."
	}
	for _, item := range v.Items {
		writes = c.appendWrites(writes, op, path+item.Key, c.Part(s, item).Shape, item)
	}
	return writes
}

// appendItemWrites does so for bonuses or options, which follow first others in
// their list. One with no ID goes by its place, from 1.
func (c *Catalog) appendItemWrites(writes []defs.Write, op, path string, s *shape.Shape, items []*tree.Value, first int) []defs.Write {
	for i, item := range items {
		writes = c.appendWrites(writes, op, path+"."+cmp.Or(ItemID(item), strconv.Itoa(first+i+1)), s.Item, item)
	}
	return writes
}

// closeGap renumbers the history of the items after one that leaves a list.
func (d *Definition) closeGap(list string, place int) {
	prefix := list + "."
	for i, w := range d.History {
		rest, within := strings.CutPrefix(w.Field, prefix)
		if !within || rest == "" || rest[0] > '9' {
			continue
		}
		name, key, _ := strings.Cut(rest, ".")
		if n, err := strconv.Atoi(name); err == nil && n > place {
			d.History[i].Field = prefix + strconv.Itoa(n-1) + "." + key
		}
	}
}
