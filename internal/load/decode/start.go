package decode

import (
	"cmp"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/load/shape"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

type plainVars = []defs.Held[defs.VarID, fixed.Num]

// varsKey is the key vars of a starting holder.
func varsKey[T any](at func(*T) (*plainVars, *[]defs.StartValue)) Field[T] {
	return dependent("vars", &shape.Shape{Form: shape.Keyed, Kind: defs.KindVar}, func(l *Load, v *tree.Value, into *T) {
		if l.Expect(v, "a table such as { name = 1 }", tree.Table) {
			plain, values := at(into)
			*plain, *values = startingVars(l, v)
		}
	}, nil)
}

func startingVars(l *Load, table *tree.Value) (plain plainVars, values []defs.StartValue) {
	plain = plainVars{}
	for _, item := range table.Items {
		named, known := l.Resolve(item.KeySpan, item.Key, defs.KindVar)
		if !known || !inScope(l, item.KeySpan, named) {
			continue
		}
		id := defs.VarID(named.Number)
		v := l.Set.Vars.Get(id)
		for _, e := range readEntries(l, item, valueType{v.Type, v.Keyed, v.Key}) {
			if !noNumber(&v) {
				checkWithin(l, e.at, e.value.Number, v)
			}
			if v.Plain() {
				plain = append(plain, defs.Held[defs.VarID, fixed.Num]{ID: id, Value: e.value.Number})
				continue
			}
			if v.Symmetric {
				notePair(l, id, e)
			}
			values = append(values, defs.StartValue{Var: id, Key: e.key, Value: e.value})
		}
	}
	slices.SortFunc(plain, func(a, b defs.Held[defs.VarID, fixed.Num]) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortStableFunc(values, func(a, b defs.StartValue) int { return cmp.Compare(a.Var, b.Var) })
	return plain, values
}

// pair is an entry of a symmetric var, from one side.
type pair struct {
	id       defs.VarID
	from, to string
}

// notePair reports an entry that the other side gives another value.
func notePair(l *Load, id defs.VarID, e entry) {
	from, to := ident.Fold(l.Rule.id), ident.Fold(e.key.Holder)
	if other, both := l.pairs[pair{id, to, from}]; both && other.value != e.value {
		first, second := other.at, e.at
		if first.File.Order > second.File.Order {
			first, second = second, first
		}
		l.Errorf(second.Span, "%s is symmetric, but the other side has another value, set %s", l.Set.Vars.Get(id).ID, whereElse(first.Span, second.Span))
	}
	l.pairs[pair{id, from, to}] = e
}

var startingLevel = Whole(0, defs.MaxLevel)

// startingHoldings reads the key has. A level of 0 takes one away, and so does a later
// mod's choice of a single kind.
var startingHoldings = Codec[[]defs.Holding]{
	Shape: &shape.Shape{Form: shape.Keyed, Kind: dialect.AnyDeclared, Item: startingLevel.Shape},
	Read: func(l *Load, v *tree.Value) (list []defs.Holding, ok bool) {
		if !l.Expect(v, "a table such as { name = 1 }", tree.Table) {
			return nil, false
		}
		items := slices.SortedStableFunc(slices.Values(v.Items), func(a, b *tree.Value) int { return cmp.Compare(a.File.Order, b.File.Order) })
		singles := map[defs.Kind]*tree.Value{}
		for _, item := range items {
			named, known := l.Resolve(item.KeySpan, item.Key, dialect.AnyDeclared)
			level, valid := startingLevel.Read(l, item)
			if !known || !valid || l.Blind {
				continue
			}
			number, _ := l.Set.Declared.Lookup(string(named.Kind))
			kind, id := l.Set.Declared.Get(number), defs.DefID(named.Number)
			switch most, first := kind.Definitions.Get(id).MaxLevel, singles[named.Kind]; {
			case !kind.Held:
				l.Errorf(item.KeySpan, "%s is of the kind %s, which has no scope and so is not held; put it in a var", named.ID(), kind.ID)
			case !inScope(l, item.KeySpan, named) || level == 0:
			case level > most:
				l.Errorf(item.Span, "%s is at level %d, which is above its max_level of %d", named.ID(), level, most)
			case first != nil && first.File.Mod == item.File.Mod:
				l.Errorf(item.KeySpan, "the kind %s is single, and this holder already has %s", kind.ID, first.Key)
			default:
				if kind.Single {
					singles[named.Kind] = item
					list = slices.DeleteFunc(list, func(h defs.Holding) bool { return h.Kind == named.Kind })
				}
				list = append(list, defs.Holding{Kind: named.Kind, ID: id, Level: level})
			}
		}
		slices.SortFunc(list, func(a, b defs.Holding) int {
			first, _ := l.Set.Declared.Lookup(string(a.Kind))
			second, _ := l.Set.Declared.Lookup(string(b.Kind))
			return cmp.Or(cmp.Compare(first, second), cmp.Compare(a.ID, b.ID))
		})
		return list, true
	},
}

var startingModifiers = ListOf(
	reference[defs.ModifierID](defs.KindModifier).Then(func(l *Load, v *tree.Value, id defs.ModifierID) (defs.ModifierID, bool) {
		return id, inScope(l, v.Span, l.Definition(defs.KindModifier, uint16(id)).Entry)
	}),
).Then(func(l *Load, v *tree.Value, list []defs.ModifierID) ([]defs.ModifierID, bool) {
	stacks := map[defs.ModifierID]int{}
	for _, id := range list {
		stacks[id]++
		if m := l.Set.Modifiers.Get(id); stacks[id] == m.MaxStacks+1 {
			l.Errorf(v.Span, "%s is listed more often than its max_stacks of %d", m.ID, m.MaxStacks)
		}
	}
	return list, true
})

func inScope(l *Load, at tree.Span, e dialect.Entry) bool {
	if e.Scope != l.Rule.Scope {
		l.Errorf(at, "%s is %s %s, so %s cannot have it", e.ID(), article(l.scopeName(e.Scope)), e.Kind, article(l.scopeName(l.Rule.Scope)))
	}
	return e.Scope == l.Rule.Scope
}
