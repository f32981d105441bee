package diag

import (
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// ValidName reports a name that a script could not write.
func (r *Report) ValidName(at tree.Span, name string) bool {
	ok := ident.Valid(name)
	if !ok {
		r.Errorf(at, "%q is not a valid name; use ASCII letters, digits and _, with no digit first", name)
	}
	return ok
}

// UnknownKey reports item's key, and returns the one that was likely meant, or "".
func (r *Report) UnknownKey(item *tree.Value, title string, keys []string) string {
	nearest, ok := suggest.Nearest(item.Key, slices.Values(keys))
	if ok {
		r.Errorf(item.KeySpan, "unknown key %q in %s; did you mean %q?", item.Key, title, nearest)
	} else {
		r.Errorf(item.KeySpan, "unknown key %q in %s; the keys are %s", item.Key, title, strings.Join(keys, ", "))
	}
	return nearest
}

// Expect reports v unless it is of one of the kinds.
func (r *Report) Expect(v *tree.Value, wanted string, kinds ...tree.Kind) bool {
	if slices.Contains(kinds, v.Kind) {
		return true
	}
	r.Errorf(v.Span, "%s must be %s, not %s", Subject(v), wanted, v.Kind)
	return false
}

// Subject names v at the start of a message.
func Subject(v *tree.Value) string {
	if v.Key == "" {
		return "this item"
	}
	return v.Key
}

// NamedTable reports a value in [section] that is not a table such as [section.name].
func (r *Report) NamedTable(section string, v *tree.Value) bool {
	if v.Kind != tree.Table {
		r.Errorf(v.KeySpan, "each %s is a table of its own, such as [%s.name], but %q is %s", section, section, v.Key, v.Kind)
	}
	return v.Kind == tree.Table
}
