package mods

import (
	"slices"

	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// warnOfRivals notes that e has set a field of d, and warns of each other mod that
// set it differently and that e's mod does not depend on.
func (l *loader) warnOfRivals(d *definition, e edit, path string) {
	if d.sets == nil {
		d.sets = map[string][]*tree.Value{}
	}
	mod := e.value.File.Mod
	sees := l.set.Mods[l.position[mod]].Sees
	sets := slices.DeleteFunc(d.sets[path], func(v *tree.Value) bool { return v.File.Mod == mod })
	for _, earlier := range sets {
		other, pair := earlier.File.Mod, [2]*tree.Value{earlier, e.value}
		if l.position[other] == 0 || l.rivals[pair] || slices.Contains(sees, other) || l.same(e.last().shape, earlier, e.value) {
			continue
		}
		l.rivals[pair] = true // once, though a tag may match many
		l.warnf(e.value.KeySpan, "the mods %s (at %s) and %s set %s of %s to different values, and %[3]s wins by loading later; if that is meant, add %[1]q to its after",
			other, earlier.KeySpan, mod, path, d.ID())
	}
	d.sets[path] = append(sets, e.value)
}

// same reports whether two normalized values of shape s mean the same.
func (l *loader) same(s *shape, a, b *tree.Value) bool {
	switch {
	case a.Kind == tree.List || a.Kind == tree.Table || b.Kind == tree.List || b.Kind == tree.Table:
		return a.Kind == b.Kind && len(a.Items) == len(b.Items) && l.sameItems(s, a, b)
	case s.form == formReference:
		x, errX := l.names.Resolve(a.File.Mod, a.Text, s.kind)
		y, errY := l.names.Resolve(b.File.Mod, b.Text, s.kind)
		return errX != nil || errY != nil || x == y
	case s.form == formChoice || s.caseless:
		return ident.Fold(a.Text) == ident.Fold(b.Text)
	case s.form == formText || s.form == formFree && (a.Kind != tree.Number || b.Kind != tree.Number):
		return a.Kind == b.Kind && a.Text == b.Text
	}
	x, errX := parseNumber(a)
	y, errY := parseNumber(b)
	return a.Text == b.Text || errX == nil && errY == nil && x == y
}

func (l *loader) sameItems(s *shape, a, b *tree.Value) bool {
	for i, item := range a.Items {
		other := b.Items[i]
		if a.Kind == tree.Table {
			other = b.Get(item.Key)
		}
		if other == nil || !l.same(s.part(item.Key), item, other) {
			return false
		}
	}
	return true
}
