package report

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/sim"
)

// Holding is something that the holders of one scope can have: a building, a modifier, a
// trade good, or one of a declared kind. A kind of entity counts as one that they all have.
// It is good for every world of its set.
type Holding struct {
	Scope  defs.Scope
	id     string
	kind   defs.Kind
	number uint16
}

// FindHolding returns the holding that name means.
func FindHolding(set *defs.Set, name string) (Holding, error) {
	kinds := []defs.Kind{defs.KindBuilding, defs.KindModifier, defs.KindGood, dialect.AnyHeld}
	e, err := dialect.NamesOf(set).Resolve("", name, kinds...)
	if err != nil && set.Entities.Len() > 0 {
		e, err = dialect.NamesOf(set).Resolve("", name, append(kinds, defs.KindEntity)...)
	}
	if kind, declared := set.Declared.Lookup(string(e.Kind)); declared {
		e.Scope = set.Declared.Get(kind).Scope
	}
	return Holding{e.Scope, e.ID(), e.Kind, e.Number}, err
}

// In reports whether a holder of its scope has x.
func (x Holding) In(w *sim.World, h sim.Holder) bool {
	switch x.kind {
	case defs.KindGood:
		return w.TradeGoods().Has(h.Province, defs.GoodID(x.number))
	case defs.KindModifier:
		return w.Stacks(h, defs.ModifierID(x.number)) > 0
	case defs.KindEntity:
		return true
	}
	return w.Held(x.kind).Has(h, defs.DefID(x.number))
}

// candidates returns, in the world's order, a new list of those who have x.
func (x Holding) candidates(w *sim.World) (holders []sim.Holder) {
	switch x.kind {
	case defs.KindGood:
		for _, p := range w.TradeGoods().Filter(defs.GoodID(x.number)) {
			holders = append(holders, sim.Holder{Province: p})
		}
		return holders
	case defs.KindModifier:
		return w.AppendModified(nil, defs.ModifierID(x.number))
	case defs.KindEntity:
		return HoldersOf(w, x.Scope)
	}
	return w.Held(x.kind).AppendFilter(nil, defs.DefID(x.number))
}

// Filter picks the holders of a scope that have all of some things, at least one of
// others and none of the rest. An empty list sets no condition. It may mix kinds.
type Filter struct {
	Scope            defs.Scope
	all, some, never []Holding
}

// FindFilter looks up the names of a filter. If scope is nil, it is that of the first.
func FindFilter(set *defs.Set, scope *defs.Scope, all, some, never []string) (f Filter, err error) {
	find := func(names []string) (holdings []Holding) {
		for _, name := range names {
			x, fault := FindHolding(set, name)
			switch {
			case fault != nil:
			case scope == nil:
				scope = &x.Scope
			case x.Scope != *scope && x.kind == defs.KindEntity:
				fault = fmt.Errorf("no %s is a %s", set.ScopeName(*scope), x.id)
			case x.Scope != *scope:
				fault = fmt.Errorf("%s is a %s %s, which no %s has", x.id, set.ScopeName(x.Scope), x.kind, set.ScopeName(*scope))
			}
			holdings, err = append(holdings, x), errors.Join(err, fault)
		}
		return holdings
	}
	if f.all, f.some, f.never = find(all), find(some), find(never); scope != nil {
		f.Scope = *scope
	}
	return f, err
}

// Holders returns the matches in the world's order.
func (f Filter) Holders(w *sim.World) []sim.Holder {
	return slices.DeleteFunc(f.candidates(w), func(h sim.Holder) bool {
		has := func(x Holding) bool { return x.In(w, h) }
		lacks := func(x Holding) bool { return !x.In(w, h) }
		return slices.ContainsFunc(f.all, lacks) || slices.ContainsFunc(f.never, has) ||
			len(f.some) > 0 && !slices.ContainsFunc(f.some, has)
	})
}

// candidates includes every match. Only a filter that just excludes has every province.
func (f Filter) candidates(w *sim.World) (holders []sim.Holder) {
	switch {
	case len(f.all) > 0:
		for i, x := range f.all {
			if list := x.candidates(w); i == 0 || len(list) < len(holders) {
				holders = list
			}
		}
		return holders
	case len(f.some) > 0 && f.Scope == defs.ScopeProvince:
		for _, x := range f.some {
			holders = append(holders, x.candidates(w)...)
		}
		slices.SortFunc(holders, func(a, b sim.Holder) int { return cmp.Compare(a.Province, b.Province) })
		return slices.Compact(holders)
	}
	return HoldersOf(w, f.Scope)
}
