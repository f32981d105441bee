package compose

import (
	"slices"

	"github.com/cadastre-sim/cadastre/internal/load/shape"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// warnOfRivals notes that e has set a field of d, and warns of each other mod that
// set it differently and that e's mod does not depend on.
func (p *patcher) warnOfRivals(d *Definition, e edit, path string) {
	if d.sets == nil {
		d.sets = map[string][]*tree.Value{}
	}
	mod := e.value.File.Mod
	sees := p.mods[p.Position[mod]].Sees
	sets := slices.DeleteFunc(d.sets[path], func(v *tree.Value) bool { return v.File.Mod == mod })
	for _, earlier := range sets {
		other, pair := earlier.File.Mod, [2]*tree.Value{earlier, e.value}
		if p.Position[other] == 0 || p.rivals[pair] || slices.Contains(sees, other) || p.same(e.last().Shape, earlier, e.value) {
			continue
		}
		p.rivals[pair] = true // once, though a tag may match many
		p.Warnf(e.value.KeySpan, "the mods %s (at %s) and %s set %s of %s to different values, and %[3]s wins by loading later; if that is meant, add %[1]q to its after",
			other, earlier.KeySpan, mod, path, d.ID())
	}
	d.sets[path] = append(sets, e.value)
}

// same reports whether two normalized values of shape s mean the same.
func (p *patcher) same(s *shape.Shape, a, b *tree.Value) bool {
	switch {
	case a.Kind == tree.List || a.Kind == tree.Table || b.Kind == tree.List || b.Kind == tree.Table:
		return a.Kind == b.Kind && len(a.Items) == len(b.Items) && p.sameItems(s, a, b)
	case s.Form == shape.Reference:
		x, errX := p.Names.Resolve(a.File.Mod, a.Text, s.Kind)
		y, errY := p.Names.Resolve(b.File.Mod, b.Text, s.Kind)
		return errX != nil || errY != nil || x == y
	case s.Form == shape.Choice || s.Caseless:
		return ident.Fold(a.Text) == ident.Fold(b.Text)
	case s.Form == shape.Text || s.Form == shape.Free && (a.Kind != tree.Number || b.Kind != tree.Number):
		return a.Kind == b.Kind && a.Text == b.Text
	}
	x, errX := shape.ParseNumber(a)
	y, errY := shape.ParseNumber(b)
	return a.Text == b.Text || errX == nil && errY == nil && x == y
}

func (p *patcher) sameItems(s *shape.Shape, a, b *tree.Value) bool {
	for i, item := range a.Items {
		other := b.Items[i]
		if a.Kind == tree.Table {
			other = b.Get(item.Key)
		}
		if other == nil || !p.same(p.Part(s, item).Shape, item, other) {
			return false
		}
	}
	return true
}
