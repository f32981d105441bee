package decode

import (
	"cmp"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/load/shape"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// reference reads the name of a definition.
func reference[ID ~uint16](kind defs.Kind) Codec[ID] {
	wanted := "the name of " + article(string(kind))
	return Codec[ID]{
		Shape: &shape.Shape{Form: shape.Reference, Kind: kind},
		Read: func(l *Load, v *tree.Value) (ID, bool) {
			if !l.Expect(v, wanted, tree.String) {
				return 0, false
			}
			entry, ok := l.Resolve(v.Within(0, len(v.Text)), v.Text, kind)
			return ID(entry.Number), ok
		},
		show: func(l *Load, id ID) JSONValue {
			if id == 0 {
				return nil
			}
			return l.Definition(kind, uint16(id)).ID()
		},
	}
}

// keyed reads a table whose keys name definitions, into a list in the order of
// their numbers that is not nil. The function pair may leave an item out.
func keyed[V, P any](kind defs.Kind, value Codec[V], pair func(*Load, *tree.Value, dialect.Entry, V) (P, bool), number func(P) uint16) Codec[[]P] {
	return Codec[[]P]{
		Shape:  &shape.Shape{Form: shape.Keyed, Kind: kind, Item: value.Shape},
		within: func(l *Load, path []string, v *tree.Value) { value.judge(l, path[1:], v) },
		Read: func(l *Load, v *tree.Value) ([]P, bool) {
			if !l.Expect(v, "a table such as { name = 1 }", tree.Table) {
				return nil, false
			}
			list := make([]P, 0, len(v.Items))
			for _, item := range v.Items {
				entry, known := l.Resolve(item.KeySpan, item.Key, kind)
				if quantity, ok := value.Read(l, item); ok && known {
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
func held[ID ~uint16, N int | fixed.Num](kind defs.Kind, value Codec[N], keep func(*Load, *tree.Value, dialect.Entry, N) bool) Codec[[]defs.Held[ID, N]] {
	return keyed(kind, value, func(l *Load, v *tree.Value, e dialect.Entry, n N) (defs.Held[ID, N], bool) {
		return defs.Held[ID, N]{ID: ID(e.Number), Value: n}, keep == nil || keep(l, v, e, n)
	}, func(h defs.Held[ID, N]) uint16 { return uint16(h.ID) })
}

// amounts reads a cost, or what a building consumes or produces.
var amounts = func() Codec[[]defs.Amount] {
	c := keyed(defs.KindGood, nonNegativeAmount, func(_ *Load, _ *tree.Value, e dialect.Entry, s *defs.Script) (defs.Amount, bool) {
		return defs.Amount{Good: defs.GoodID(e.Number), Value: s}, true
	}, func(a defs.Amount) uint16 { return uint16(a.Good) })
	c.show = func(l *Load, list []defs.Amount) JSONValue {
		if len(list) == 0 {
			return nil
		}
		shown := make(map[string]JSONValue, len(list))
		for _, a := range list {
			shown[l.Definition(defs.KindGood, uint16(a.Good)).ID()] = showScript(l, a.Value)
		}
		return shown
	}
	return c
}()
