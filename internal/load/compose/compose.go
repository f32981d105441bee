package mods

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// maxWrites bounds the values that extends and patches copy or change in one
// load. A short file can ask for the product of its patches and its definitions.
const maxWrites = 4_000_000

var kindShapes = map[defs.Kind]*shape{
	defs.KindTerrain: terrainKind.shape, defs.KindGood: goodKind.shape,
	defs.KindStat: statKind.shape, defs.KindVar: varKind.shape,
	defs.KindBuilding: buildingKind.shape, defs.KindModifier: modifierKind.shape,
	defs.KindEvent: eventKind.shape, defs.KindAction: actionKind.shape,
}

// composition is the state of extends and patches.
type composition struct {
	// position is each mod's place in the load order.
	position map[string]int
	// own and patches hold what each mod wrote, in order.
	own     map[string][]*definition
	patches map[string][]*tree.Value
	// tagged indexes the numbered definitions so far by their kind and tags.
	tagged map[defs.Kind]map[string]map[*definition]bool
	// orphans is set when a definition lacks what it should have inherited.
	orphans bool
	// rivals holds the pairs of sets that have had their warning.
	rivals map[[2]*tree.Value]bool
	// blamed holds the operands reported for a result out of range, and the calls of has_tag warned of.
	blamed map[tree.Span]bool
	// sweeping holds the operands of patches by tag.
	sweeping map[tree.Span]bool
	writes   int
	turn     int32
}

func newComposition() composition {
	return composition{
		position: map[string]int{},
		own:      map[string][]*definition{},
		patches:  map[string][]*tree.Value{},
		tagged:   map[defs.Kind]map[string]map[*definition]bool{},
		rivals:   map[[2]*tree.Value]bool{},
		blamed:   map[tree.Span]bool{},
		sweeping: map[tree.Span]bool{},
	}
}

// compose brings each definition's table to its final state. Mod by mod, the
// definitions inherit and then the patches apply.
func (l *loader) compose() {
	for i, m := range l.set.Mods {
		l.position[m.ID] = i
	}
	for _, m := range l.set.Mods {
		for _, d := range l.own[m.ID] {
			l.normalize(kindShapes[d.Kind], d.table)
			d.history = appendWrites(nil, opDefine, "", kindShapes[d.Kind], d.table)
		}
		for _, d := range l.own[m.ID] {
			l.inherit(d, nil)
			l.indexTags(d, d.table.Get("tags"), true)
		}
		for _, patch := range l.patches[m.ID] {
			l.applyPatch(patch)
		}
	}
	for _, m := range l.set.Mods {
		for _, d := range l.own[m.ID] {
			l.settleScope(d)
		}
	}
}

// spend counts n writes, and reports whether they are within maxWrites.
func (l *loader) spend(at tree.Span, n int) bool {
	if l.writes > maxWrites {
		return false
	}
	if l.writes += n; l.writes > maxWrites {
		l.errorf(at, "with this, patches and extends are over the limit of %d values written", maxWrites)
		l.blind = true
	}
	return l.writes <= maxWrites
}

// earlier returns the definition or template that v names, which must come from
// v's own mod or one loaded before it. It returns nil after a fault.
func (l *loader) earlier(kind defs.Kind, v *tree.Value) *definition {
	if !l.expect(v, "text in quotes", tree.String) {
		return nil
	}
	at := v.Within(0, len(v.Text))
	entry, err := l.names.ResolveTemplate(v.File.Mod, v.Text, kind)
	switch {
	case err != nil:
		l.unresolved(at, err)
	case entry.Broken:
	case l.position[entry.Mod] > l.position[v.File.Mod]:
		l.errorf(at, "%s loads after this mod; add %q to after or requires in mod.toml", entry.ID(), entry.Mod)
	default:
		return l.declared[nameOf(entry)]
	}
	return nil
}
