package compose

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/shape"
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

// PatchShape holds the keys of a [[patch]]. What an operation takes depends on the kind.
var PatchShape = func() *shape.Shape {
	text := &shape.Shape{Form: shape.Text}
	s := &shape.Shape{Form: shape.Record, Title: "a patch", Members: []shape.Member{
		{Key: "kind", Shape: text, Required: true},
		{Key: "id", Shape: text}, {Key: "tag", Shape: text}, {Key: "if_mod", Shape: text},
	}}
	for _, op := range operations {
		s.Members = append(s.Members, shape.Member{Key: op, Shape: &shape.Shape{Form: shape.Free}})
	}
	return s
}()

// patcher applies patches to a catalog.
type patcher struct {
	*Catalog
	// rivals holds the pairs of sets that have had their warning.
	rivals map[[2]*tree.Value]bool
	turn   int32
}

func (p *patcher) applyPatch(patch *tree.Value) {
	kind, ok := p.checkPatch(patch)
	if !ok {
		return
	}
	errors, lostScope := p.Errors, mayHaveLost(patch.Get(opSet), "scope", "extends")
	var edits []edit
	for _, op := range operations {
		if v := patch.Get(op); v != nil {
			edits = p.appendEdits(edits, edit{op: op, byTag: patch.Get("id") == nil}, shape.Member{Shape: p.Kind(kind).Shape}, v)
		}
	}
	faulty := p.Errors > errors || patch.Incomplete
	targets := p.targets(kind, patch)
	for _, e := range edits {
		applied := false
		for _, d := range targets {
			applied = p.spend(e.value.Span, len(e.path)) && p.apply(d, e) || applied
		}
		if !applied {
			p.judgeUnused(kind, e)
		}
	}
	for _, d := range targets {
		d.Doubtful, d.ScopeInDoubt = d.Doubtful || faulty, d.ScopeInDoubt || lostScope
	}
}

// checkPatch judges what does not depend on the other mods, and returns the kind.
func (p *patcher) checkPatch(patch *tree.Value) (defs.Kind, bool) {
	kind, id, tag := patch.Get("kind"), patch.Get("id"), patch.Get("tag")
	switch {
	case id != nil && tag != nil:
		p.Errorf(tag.KeySpan, "a patch has id or tag, not both")
	case patch.Incomplete:
	case kind == nil:
		p.Errorf(patch.Span, `a patch needs the key "kind"`)
	case id == nil && tag == nil:
		p.Errorf(patch.Span, `a patch needs the key "id" or "tag"`)
	case !slices.ContainsFunc(operations, func(op string) bool { return patch.Get(op) != nil }):
		p.Warnf(patch.Span, "this patch does nothing; give it set, add, multiply, append or remove")
	}
	if kind == nil || !p.Expect(kind, "the name of a kind", tree.String) || p.Skipped(patch) {
		return "", false
	}
	name, known := p.Table(patch.File.Mod, kind.Text)
	if known && p.Kind(name) != nil {
		return name, true
	}
	if known || !p.hidden(kind.Span, kind.Text) && !p.Blind {
		shape.ReadChoice(p.Report, kind, p.KindNames())
	}
	return "", false
}

// targets returns the definitions that a patch applies to, in numeric order.
func (p *patcher) targets(kind defs.Kind, patch *tree.Value) []*Definition {
	if id := patch.Get("id"); id != nil {
		if d := p.earlier(kind, id); d != nil {
			return []*Definition{d}
		}
	} else if v := patch.Get("tag"); v != nil {
		if tag, ok := shape.ReadWord(p.Report, v); ok {
			return p.withTag(kind, tag, v.Span)
		}
	}
	return nil
}

// ItemID returns the id of a bonus or an option in lower case, or "".
func ItemID(item *tree.Value) string {
	if id := item.Get("id"); id != nil {
		return ident.Fold(id.Text)
	}
	return ""
}
