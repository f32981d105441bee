package mods

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// The ways in which a field is written, as a history names them.
const (
	opDefine   = "define"
	opExtends  = "extends"
	opSet      = "set"
	opAdd      = "add"
	opMultiply = "multiply"
	opAppend   = "append"
	opRemove   = "remove"
)

// operations are those of a patch, in the order that they apply.
var operations = []string{opSet, opAdd, opMultiply, opAppend, opRemove}

var patchKind = func() codec[uint8] {
	var words []string
	for _, kind := range defs.Kinds() {
		words = append(words, string(kind))
	}
	return choice(uint8(0), words...)
}()

// patchShape holds the keys of a [[patch]]. What an operation takes depends on the kind.
var patchShape = func() *shape {
	s := &shape{form: formRecord, title: "a patch", members: []member{
		{key: "kind", shape: patchKind.shape, required: true},
		{key: "id", shape: text.shape},
		{key: "tag", shape: word.shape},
		{key: "if_mod", shape: identifier.shape},
	}}
	for _, op := range operations {
		s.members = append(s.members, member{key: op, shape: &shape{form: formFree}})
	}
	return s
}()

// declarePatches sets the patches of one file aside for their turn.
func (l *loader) declarePatches(section *tree.Value) {
	if section.Kind != tree.List {
		l.errorf(section.KeySpan, "each patch starts with [[patch]], in double brackets")
		return
	}
	for _, patch := range section.Items {
		if l.expect(patch, "a table", tree.Table) {
			l.patches[patch.File.Mod] = append(l.patches[patch.File.Mod], patch)
		}
	}
}

func (l *loader) applyPatch(patch *tree.Value) {
	l.normalize(patchShape, patch)
	kind, ok := l.checkPatch(patch)
	if !ok || !l.conditionHolds(patch.Get("if_mod")) {
		return
	}
	errors, lostScope := l.errors, mayHaveLostScope(patch.Get(opSet))
	var edits []edit
	for _, op := range operations {
		if v := patch.Get(op); v != nil {
			edits = l.appendEdits(edits, edit{op: op, byTag: patch.Get("id") == nil}, member{shape: kindShapes[kind]}, v)
		}
	}
	faulty := l.errors > errors || patch.Incomplete
	targets := l.targets(kind, patch)
	for _, e := range edits {
		applied := false
		for _, d := range targets {
			applied = l.spend(e.value.Span, len(e.path)) && l.apply(d, e) || applied
		}
		if !applied {
			l.judgeUnused(kind, e)
		}
	}
	for _, d := range targets {
		d.doubtful, d.scopeInDoubt = d.doubtful || faulty, d.scopeInDoubt || lostScope
	}
}

// checkPatch judges what does not depend on the other mods, and returns the kind.
func (l *loader) checkPatch(patch *tree.Value) (defs.Kind, bool) {
	kind, id, tag := patch.Get("kind"), patch.Get("id"), patch.Get("tag")
	switch {
	case id != nil && tag != nil:
		l.errorf(tag.KeySpan, "a patch has id or tag, not both")
	case patch.Incomplete:
	case kind == nil:
		l.errorf(patch.Span, `a patch needs the key "kind"`)
	case id == nil && tag == nil:
		l.errorf(patch.Span, `a patch needs the key "id" or "tag"`)
	case !slices.ContainsFunc(operations, func(op string) bool { return patch.Get(op) != nil }):
		l.warnf(patch.Span, "this patch does nothing; give it set, add, multiply, append or remove")
	}
	if kind == nil {
		return "", false
	}
	i, ok := patchKind.read(l, kind)
	if !ok {
		return "", false
	}
	return defs.Kinds()[i], true
}

// conditionHolds reports whether the mod that if_mod names, if any, is loaded.
func (l *loader) conditionHolds(ifMod *tree.Value) bool {
	if ifMod == nil {
		return true
	}
	id, ok := identifier.read(l, ifMod)
	_, loaded := l.position[id]
	return ok && loaded
}

// targets returns the definitions that a patch applies to, in numeric order.
func (l *loader) targets(kind defs.Kind, patch *tree.Value) []*definition {
	if id := patch.Get("id"); id != nil {
		if d := l.earlier(kind, id); d != nil {
			return []*definition{d}
		}
	} else if v := patch.Get("tag"); v != nil {
		if tag, ok := word.read(l, v); ok {
			return l.withTag(kind, tag, v.Span)
		}
	}
	return nil
}

// itemID returns the id of a bonus or an option in lower case, or "".
func itemID(item *tree.Value) string {
	if id := item.Get("id"); id != nil {
		return ident.Fold(id.Text)
	}
	return ""
}
