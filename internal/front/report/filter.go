package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/sim"
)

// Holding is something that a province can have: a building, a modifier or a trade
// good. It is good for every world of the set in which it was found.
type Holding struct {
	kind   defs.Kind
	number uint16
}

// FindHolding returns the building, province modifier or trade good that name means.
func FindHolding(set *defs.Set, name string) (Holding, error) {
	e, err := dialect.NamesOf(set).Resolve("", name, defs.KindBuilding, defs.KindModifier, defs.KindGood)
	if err != nil {
		return Holding{}, err
	}
	if e.Scope != defs.ScopeProvince {
		return Holding{}, fmt.Errorf("%s is a country modifier, which no province has; "+
			"ask a country, with the expression country(\"ID\").has(%[1]s)", e.ID())
	}
	return Holding{e.Kind, e.Number}, nil
}

// FindHoldings is [FindHolding] for several names.
func FindHoldings(set *defs.Set, names []string) ([]Holding, error) {
	holdings := make([]Holding, len(names))
	for i, name := range names {
		var err error
		if holdings[i], err = FindHolding(set, name); err != nil {
			return nil, err
		}
	}
	return holdings, nil
}

// In reports whether the province p has h.
func (h Holding) In(w *sim.World, p sim.ProvinceID) bool {
	switch h.kind {
	case defs.KindBuilding:
		return w.Buildings().Has(p, defs.BuildingID(h.number))
	case defs.KindModifier:
		return w.Modifiers().Has(p, defs.ModifierID(h.number))
	}
	return w.TradeGoods().Has(p, defs.GoodID(h.number))
}

// holders returns the provinces that have h, in a slice that belongs to w.
func (h Holding) holders(w *sim.World) []sim.ProvinceID {
	switch h.kind {
	case defs.KindBuilding:
		return w.Buildings().Filter(defs.BuildingID(h.number))
	case defs.KindModifier:
		return w.Modifiers().Filter(defs.ModifierID(h.number))
	}
	return w.TradeGoods().Filter(defs.GoodID(h.number))
}

// Filter picks the provinces that have all of All, at least one of Any and none of
// None. An empty list sets no condition. Unlike a query of one store, it may mix
// buildings, modifiers and trade goods.
type Filter struct {
	All, Any, None []Holding
}

// Provinces returns the matches in the world's order. Only a filter with neither
// All nor Any visits every province.
func (f Filter) Provinces(w *sim.World) []sim.ProvinceID {
	return slices.DeleteFunc(f.candidates(w), func(p sim.ProvinceID) bool {
		has := func(h Holding) bool { return h.In(w, p) }
		lacks := func(h Holding) bool { return !h.In(w, p) }
		return slices.ContainsFunc(f.All, lacks) || slices.ContainsFunc(f.None, has) ||
			len(f.Any) > 0 && !slices.ContainsFunc(f.Any, has)
	})
}

// candidates returns a new ascending list that includes every match.
func (f Filter) candidates(w *sim.World) (provinces []sim.ProvinceID) {
	switch {
	case len(f.All) > 0:
		rarest := slices.MinFunc(f.All, func(a, b Holding) int { return cmp.Compare(len(a.holders(w)), len(b.holders(w))) })
		return slices.Clone(rarest.holders(w))
	case len(f.Any) > 0:
		for _, h := range f.Any {
			provinces = append(provinces, h.holders(w)...)
		}
		slices.Sort(provinces)
		return slices.Compact(provinces)
	}
	for i := range w.ProvinceCount() {
		provinces = append(provinces, sim.ProvinceID(i+1))
	}
	return provinces
}
