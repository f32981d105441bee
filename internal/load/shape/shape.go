package mods

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// form is the sort of value that a field takes.
type form uint8

const (
	formFree form = iota // the codec alone knows
	formText
	formFlag
	formNumber
	formWhole
	formChoice
	formAmount
	formScript
	formReference
	formList
	formKeyed // a table whose keys name definitions
	formRecord
)

// shape describes what may be written for a field, apart from any Go type.
type shape struct {
	form form
	// min and max bound a number, or an amount that is constant.
	min, max fixed.Num
	choices  []string
	// caseless marks text whose ASCII case does not count.
	caseless bool
	// kind is what a reference, or each key of a keyed table, names.
	kind defs.Kind
	// item is the shape of the values in a list or keyed table.
	item *shape
	// title completes "unknown key in ..." for a record.
	title   string
	members []member
}

// member is a key of a record.
type member struct {
	key      string
	shape    *shape
	required bool
	// fallback is the literal of a number's default, or "" if it has none.
	fallback string
	// judge, if not nil, reports the faults of a value.
	judge func(l *loader, v *tree.Value)
}

// listsRecords reports whether s is a list of bonuses or options.
func (s *shape) listsRecords() bool { return s.form == formList && s.item.form == formRecord }

// hasParts reports whether a dotted path can go on into a value of shape s.
func (s *shape) hasParts() bool {
	return s.form == formRecord || s.form == formKeyed || s.form == formFree || s.listsRecords()
}

// part returns the shape of an item, with the given key if any, of a value of shape s.
func (s *shape) part(key string) *shape { return cmp.Or(s.member(key), s.item, s) }

// bounds completes "it must be ...".
func (s *shape) bounds() string {
	if s.max == fixed.Max {
		return "at least " + s.min.String()
	}
	return "from " + s.min.String() + " to " + s.max.String()
}

func (s *shape) member(key string) *shape {
	for _, m := range s.members {
		if m.key == key {
			return m.shape
		}
	}
	return nil
}

func (s *shape) keys() []string {
	keys := make([]string, len(s.members))
	for i, m := range s.members {
		keys[i] = m.key
	}
	return keys
}

// normalize gives each key within v its one spelling: lower case in a record, and
// the string ID, as the writing mod means it, in a keyed table. Trees can then be
// merged by key. It reports and drops the keys that mean nothing, and leaves
// values of the wrong type for the codecs.
func (l *loader) normalize(s *shape, v *tree.Value) {
	switch {
	case s.form == formList && v.Kind == tree.List:
		for _, item := range v.Items {
			l.normalize(s.item, item)
		}
	case s.form == formRecord && v.Kind == tree.Table:
		for _, item := range v.Take() {
			key := ident.Fold(item.Key)
			if inner := s.member(key); inner != nil {
				item.Key = key
				l.normalize(inner, item)
				v.Add(item)
			} else {
				v.Incomplete = l.unknownKey(item, s.title, s.keys()) != "" || v.Incomplete
			}
		}
	case s.form == formKeyed && v.Kind == tree.Table:
		for _, item := range v.Take() {
			entry, ok := l.resolve(item.KeySpan, item.Key, s.kind)
			if !ok {
				continue
			}
			id := entry.ID()
			if first := v.Get(id); first != nil {
				l.errorf(item.KeySpan, "%q is %s, which is already set on line %d", item.Key, id, first.KeySpan.Line())
				continue
			}
			item.Key = id
			v.Add(item)
		}
	}
}

// unknownKey reports item's key, and returns the one that was likely meant, or "".
func (l *loader) unknownKey(item *tree.Value, title string, keys []string) string {
	nearest, ok := suggest.Nearest(item.Key, slices.Values(keys))
	if ok {
		l.errorf(item.KeySpan, "unknown key %q in %s; did you mean %q?", item.Key, title, nearest)
	} else {
		l.errorf(item.KeySpan, "unknown key %q in %s; the keys are %s", item.Key, title, strings.Join(keys, ", "))
	}
	return nearest
}

// expect reports v unless it is of one of the kinds.
func (l *loader) expect(v *tree.Value, wanted string, kinds ...tree.Kind) bool {
	if slices.Contains(kinds, v.Kind) {
		return true
	}
	l.errorf(v.Span, "%s must be %s, not %s", subject(v), wanted, v.Kind)
	return false
}

// subject names v at the start of a message.
func subject(v *tree.Value) string {
	if v.Key == "" {
		return "this item"
	}
	return v.Key
}
