package mods

import (
	"cmp"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// resolve returns what name means to the mod that wrote it. It returns false,
// with no error of its own, for a definition that is broken.
func (l *loader) resolve(at tree.Span, name string, kind defs.Kind) (dialect.Entry, bool) {
	entry, err := l.names.Resolve(at.File.Mod, name, kind)
	if err != nil {
		l.unresolved(at, err)
	}
	return entry, err == nil && !entry.Broken
}

// definition returns the definition with a number, which is not 0.
func (l *loader) definition(kind defs.Kind, number uint16) *definition {
	return l.definitions[kind][number-1]
}

// reference reads the name of a definition.
func reference[ID ~uint16](kind defs.Kind) codec[ID] {
	wanted := "the name of a " + string(kind)
	return codec[ID]{
		shape: &shape{form: formReference, kind: kind},
		read: func(l *loader, v *tree.Value) (ID, bool) {
			if !l.expect(v, wanted, tree.String) {
				return 0, false
			}
			entry, ok := l.resolve(v.Within(0, len(v.Text)), v.Text, kind)
			return ID(entry.Number), ok
		},
		show: func(l *loader, id ID) jsonValue {
			if id == 0 {
				return nil
			}
			return l.definition(kind, uint16(id)).ID()
		},
	}
}

// keyed reads a table whose keys name definitions, into a list in the order of
// their numbers that is not nil. The function pair may leave an item out.
func keyed[V, P any](kind defs.Kind, value codec[V], pair func(*loader, *tree.Value, dialect.Entry, V) (P, bool), number func(P) uint16) codec[[]P] {
	return codec[[]P]{
		shape: &shape{form: formKeyed, kind: kind, item: value.shape},
		read: func(l *loader, v *tree.Value) ([]P, bool) {
			if !l.expect(v, "a table such as { name = 1 }", tree.Table) {
				return nil, false
			}
			list := make([]P, 0, len(v.Items))
			for _, item := range v.Items {
				entry, known := l.resolve(item.KeySpan, item.Key, kind)
				if quantity, ok := value.read(l, item); ok && known {
					if p, keep := pair(l, item, entry, quantity); keep {
						list = append(list, p)
					}
				}
			}
			slices.SortFunc(list, func(a, b P) int { return cmp.Compare(number(a), number(b)) })
			return list, true
		},
	}
}

// held reads what a province or country starts with. A nil keep keeps every item.
func held[ID ~uint16, N int | fixed.Num](kind defs.Kind, value codec[N], keep func(*loader, *tree.Value, dialect.Entry, N) bool) codec[[]defs.Held[ID, N]] {
	return keyed(kind, value, func(l *loader, v *tree.Value, e dialect.Entry, n N) (defs.Held[ID, N], bool) {
		return defs.Held[ID, N]{ID: ID(e.Number), Value: n}, keep == nil || keep(l, v, e, n)
	}, func(h defs.Held[ID, N]) uint16 { return uint16(h.ID) })
}

// amounts reads a cost, or what a building consumes or produces.
var amounts = func() codec[[]defs.Amount] {
	c := keyed(defs.KindGood, nonNegativeAmount, func(_ *loader, _ *tree.Value, e dialect.Entry, s *defs.Script) (defs.Amount, bool) {
		return defs.Amount{Good: defs.GoodID(e.Number), Value: s}, true
	}, func(a defs.Amount) uint16 { return uint16(a.Good) })
	c.show = func(l *loader, list []defs.Amount) jsonValue {
		if len(list) == 0 {
			return nil
		}
		shown := make(map[string]jsonValue, len(list))
		for _, a := range list {
			shown[l.definition(defs.KindGood, uint16(a.Good)).ID()] = showScript(l, a.Value)
		}
		return shown
	}
	return c
}()
