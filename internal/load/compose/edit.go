package compose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/load/shape"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// edit is one operation of a patch on one field. It is read once, however many
// definitions it applies to.
type edit struct {
	op    string
	byTag bool
	// path leads to the field. For remove, it ends with the key, ID or list value.
	path  []segment
	value *tree.Value
}

// segment is a normalized part of a path, and what stands there.
type segment struct {
	shape.Member
	at tree.Span
	// listed is set for an ID or value in a list, as opposed to a key of a table.
	listed bool
}

func (e edit) last() segment { return e.path[len(e.path)-1] }

// field returns the dotted form of the first n segments.
func (e edit) field(n int) string { return strings.Join(e.keys()[:n], ".") }

// appendEdits adds the edits within v, which stands at e's path for the field m.
// It reports and leaves out those that could apply to no definition.
func (p *patcher) appendEdits(edits []edit, e edit, m shape.Member, v *tree.Value) []edit {
	nested := m.Shape.HasParts()
	switch {
	case v.Kind == tree.Table && nested:
		seen := make(map[string]bool, len(v.Items))
		for _, item := range v.Items {
			inner, ok := p.descend(e, m, item.Key, item.KeySpan)
			if !ok {
				continue
			}
			if key := inner.last().Key; seen[key] {
				p.Errorf(item.KeySpan, "%q is %s, which this patch already has", item.Key, key)
			} else {
				item.Key, seen[key] = key, true
				edits = p.appendEdits(edits, inner, inner.last().Member, item)
			}
		}
		return edits
	case e.op == opRemove:
		return p.appendRemovals(edits, e, m, v)
	case len(e.path) == 0:
		p.Expect(v, "a table such as { name = value }", tree.Table)
		return edits
	case !p.suits(e, m.Shape, v):
		return edits
	}
	p.Normalize(m.Shape, v)
	p.turn++
	e.value, v.Turn = v, p.turn
	return append(edits, e)
}

func (p *patcher) appendRemovals(edits []edit, e edit, m shape.Member, v *tree.Value) []edit {
	if !m.Shape.HasParts() && m.Shape.Form != shape.List {
		example := `["` + m.Key + `"]`
		if len(e.path) > 1 {
			example = "{ " + e.field(len(e.path)-1) + " = " + example + " }"
		}
		p.Errorf(v.KeySpan, "%s is not a list or a table; to take it away, write remove = %s", m.Key, example)
		return edits
	}
	if !p.Expect(v, "a list of what to remove", tree.List) {
		return edits
	}
	kinds := []tree.Kind{tree.String}
	if m.Shape.Form == shape.Free {
		kinds = append(kinds, tree.Number, tree.Bool, tree.Date)
	}
	for _, item := range v.Items {
		if !p.Expect(item, "text in quotes", kinds...) {
			continue
		}
		if inner, ok := p.descend(e, m, item.Text, item.Span); ok {
			inner.value = item
			edits = append(edits, inner)
		}
	}
	return edits
}

// descend extends e's path, which leads to m, by a name as the patch's mod means it.
func (p *patcher) descend(e edit, m shape.Member, name string, at tree.Span) (edit, bool) {
	next := segment{Member: shape.Member{Key: ident.Fold(name), Shape: m.Shape.Item}, at: at}
	switch m.Shape.Form {
	case shape.Record:
		i := slices.IndexFunc(m.Shape.Members, func(each shape.Member) bool { return each.Key == next.Key })
		if i < 0 {
			p.UnknownKey(&tree.Value{Key: name, KeySpan: at}, m.Shape.Title, m.Shape.Keys())
			return e, false
		}
		next.Member = m.Shape.Members[i]
		if next.Key == "extends" || next.Key == "abstract" || next.Key == "id" || next.Key == "if_mod" {
			p.Errorf(at, "a patch cannot change %s", next.Key)
			return e, false
		}
		if next.Required && e.op == opRemove {
			p.Errorf(at, "%s needs the key %q, so a patch cannot remove it", m.Shape.Title, next.Key)
			return e, false
		}
	case shape.Keyed:
		key, ok := p.spell(m.Shape, at, name)
		if !ok {
			return e, false
		}
		next.Member = p.Part(m.Shape, &tree.Value{Key: key, KeySpan: at})
		next.Fallback = cmp.Or(next.Fallback, m.Fallback) // each key of a field has its default
	case shape.List:
		next.listed = true
	default:
		next.Key, next.Shape = name, m.Shape
	}
	e.path = append(slices.Clip(e.path), next)
	return e, true
}

// suits reports v unless e's operation can write it to a field of shape s.
func (p *patcher) suits(e edit, s *shape.Shape, v *tree.Value) bool {
	free := s.Form == shape.Free && len(e.path) > 1
	switch {
	case e.op == opSet && !free && s.HasParts() && s.Form != shape.List:
		return p.Expect(v, "a table", tree.Table)
	case e.op == opSet:
		return s.Form != shape.List || p.Expect(v, "a list", tree.List)
	case e.op == opAppend && (free || s.Form == shape.List):
		return p.Expect(v, "a list", tree.List)
	case e.op == opAppend && s.Form == shape.Script:
		return p.Expect(v, "a script in quotes", s.Written...)
	case e.op == opAppend:
		p.Errorf(v.KeySpan, "append works on a list, a script or a condition, and %s is not one; use set", e.field(len(e.path)))
	case s.Form == shape.Amount || s.Scripted && shape.IsExpression(v):
		return p.Expect(v, "a number, or an expression in quotes", tree.Number, tree.String)
	case free || s.Form == shape.Number || s.Form == shape.Constant || s.Form == shape.Whole:
		operand := shape.Shape{Form: shape.Number, Min: fixed.Min, Max: fixed.Max}
		if s.Form == shape.Whole && e.op == opAdd {
			operand.Form = shape.Whole
		}
		_, ok := shape.Literal(p.Report, v, &operand)
		return ok
	case s.Form == shape.List && v.Kind == tree.List:
		p.Errorf(v.KeySpan, "%s works on a number, and %s is a list; did you mean \"append\"?", e.op, e.field(len(e.path)))
	case s.HasParts():
		p.Errorf(v.KeySpan, "%s works on a number; name one within %s, as in %[2]s.NAME", e.op, e.field(len(e.path)))
	default:
		p.Errorf(v.KeySpan, "%s works on a number, and %s is not one; use set", e.op, e.field(len(e.path)))
	}
	return false
}

// Spare is a value that is in no final table, whose faults are reported all the same.
type Spare struct {
	// Path has the keys that lead to its field. It is nil for an operand of add or multiply.
	Path  []string
	Value *tree.Value
}

func (e edit) keys() []string {
	keys := make([]string, len(e.path))
	for i, s := range e.path {
		keys[i] = s.Key
	}
	return keys
}

// judgeUnused keeps the value of an edit that changed nothing for judging.
func (p *patcher) judgeUnused(kind defs.Kind, e edit) {
	switch k := p.Kind(kind); e.op {
	case opRemove:
	case opAdd, opMultiply:
		k.Unused = append(k.Unused, Spare{Value: e.value})
	default:
		k.Unused = append(k.Unused, Spare{e.keys(), e.value})
	}
}
