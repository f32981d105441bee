package mods

import (
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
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
	member
	at tree.Span
	// listed is set for an ID or value in a list, as opposed to a key of a table.
	listed bool
}

func (e edit) last() segment { return e.path[len(e.path)-1] }

// field returns the dotted form of the first n segments.
func (e edit) field(n int) string {
	keys := make([]string, n)
	for i := range keys {
		keys[i] = e.path[i].key
	}
	return strings.Join(keys, ".")
}

// appendEdits adds the edits within v, which stands at e's path for the field m.
// It reports and leaves out those that could apply to no definition.
func (l *loader) appendEdits(edits []edit, e edit, m member, v *tree.Value) []edit {
	nested := m.shape.hasParts()
	switch {
	case v.Kind == tree.Table && nested:
		seen := make(map[string]bool, len(v.Items))
		for _, item := range v.Items {
			inner, ok := l.descend(e, m, item.Key, item.KeySpan)
			if !ok {
				continue
			}
			if key := inner.last().key; seen[key] {
				l.errorf(item.KeySpan, "%q is %s, which this patch already has", item.Key, key)
			} else {
				item.Key, seen[key] = key, true
				edits = l.appendEdits(edits, inner, inner.last().member, item)
			}
		}
		return edits
	case e.op == opRemove:
		return l.appendRemovals(edits, e, m, v)
	case len(e.path) == 0:
		l.expect(v, "a table such as { name = value }", tree.Table)
		return edits
	case !l.suits(e, m.shape, v):
		return edits
	}
	l.normalize(m.shape, v)
	l.turn++
	e.value, v.Turn = v, l.turn
	return append(edits, e)
}

func (l *loader) appendRemovals(edits []edit, e edit, m member, v *tree.Value) []edit {
	if !m.shape.hasParts() && m.shape.form != formList {
		example := `["` + m.key + `"]`
		if len(e.path) > 1 {
			example = "{ " + e.field(len(e.path)-1) + " = " + example + " }"
		}
		l.errorf(v.KeySpan, "%s is not a list or a table; to take it away, write remove = %s", m.key, example)
		return edits
	}
	if !l.expect(v, "a list of what to remove", tree.List) {
		return edits
	}
	kinds := []tree.Kind{tree.String}
	if m.shape.form == formFree {
		kinds = append(kinds, tree.Number, tree.Bool, tree.Date)
	}
	for _, item := range v.Items {
		if !l.expect(item, "text in quotes", kinds...) {
			continue
		}
		if inner, ok := l.descend(e, m, item.Text, item.Span); ok {
			inner.value = item
			edits = append(edits, inner)
		}
	}
	return edits
}

// descend extends e's path, which leads to m, by a name as the patch's mod means it.
func (l *loader) descend(e edit, m member, name string, at tree.Span) (edit, bool) {
	next := segment{member: member{key: ident.Fold(name), shape: m.shape.item}, at: at}
	switch m.shape.form {
	case formRecord:
		i := slices.IndexFunc(m.shape.members, func(each member) bool { return each.key == next.key })
		if i < 0 {
			l.unknownKey(&tree.Value{Key: name, KeySpan: at}, m.shape.title, m.shape.keys())
			return e, false
		}
		next.member = m.shape.members[i]
		if next.key == "extends" || next.key == "abstract" || next.key == "id" {
			l.errorf(at, "a patch cannot change %s", next.key)
			return e, false
		}
		if next.required && e.op == opRemove {
			l.errorf(at, "%s needs the key %q, so a patch cannot remove it", m.shape.title, next.key)
			return e, false
		}
	case formKeyed:
		entry, ok := l.resolve(at, name, m.shape.kind)
		if !ok {
			return e, false
		}
		next.key = entry.ID()
		next.judge = func(l *loader, v *tree.Value) { m.judge(l, &tree.Value{Items: []*tree.Value{v}}) }
	case formList:
		next.listed = true
	default:
		next.key, next.shape = name, m.shape
	}
	e.path = append(slices.Clip(e.path), next)
	return e, true
}

// suits reports v unless e's operation can write it to a field of shape s.
func (l *loader) suits(e edit, s *shape, v *tree.Value) bool {
	free := s.form == formFree && len(e.path) > 1
	switch {
	case e.op == opSet && !free && s.hasParts() && s.form != formList:
		return l.expect(v, "a table", tree.Table)
	case e.op == opSet:
		return s.form != formList || l.expect(v, "a list", tree.List)
	case e.op == opAppend && (free || s.form == formList):
		return l.expect(v, "a list", tree.List)
	case e.op == opAppend:
		l.errorf(v.KeySpan, "append works on a list, and %s is not one; use set", e.field(len(e.path)))
	case s.form == formAmount:
		return l.expect(v, "a number, or an expression in quotes", tree.Number, tree.String)
	case free || s.form == formNumber || s.form == formWhole:
		operand := *anyNumber.shape
		if s.form == formWhole && e.op == opAdd {
			operand.form = formWhole
		}
		_, ok := l.number(v, &operand)
		return ok
	case s.form == formList && v.Kind == tree.List:
		l.errorf(v.KeySpan, "%s works on a number, and %s is a list; did you mean \"append\"?", e.op, e.field(len(e.path)))
	case s.hasParts():
		l.errorf(v.KeySpan, "%s works on a number; name one within %s, as in %[2]s.NAME", e.op, e.field(len(e.path)))
	default:
		l.errorf(v.KeySpan, "%s works on a number, and %s is not one; use set", e.op, e.field(len(e.path)))
	}
	return false
}

// spare is a value that is in no final table, whose faults are reported all the same.
type spare struct {
	judge func(*loader, *tree.Value)
	value *tree.Value
}

// judgeUnused keeps the value of an edit that changed nothing for judging.
func (l *loader) judgeUnused(kind defs.Kind, e edit) {
	judge := e.last().judge
	if e.op == opAdd || e.op == opMultiply {
		judge = func(l *loader, v *tree.Value) { anyAmount.read(l, v) }
	}
	if judge != nil && e.op != opRemove {
		l.unused[kind] = append(l.unused[kind], spare{judge, e.value})
	}
}
