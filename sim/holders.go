package sim

import (
	"iter"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

type (
	// ProvinceID is a province's position in the world's order, from 1 to
	// [World.ProvinceCount]. 0 is none.
	ProvinceID uint32
	// CountryID is a country's position in the world's order, from 1 to
	// [World.CountryCount]. 0 is none.
	CountryID uint32
)

// Holder says whose stat, variable, modifier or event is meant. The scope of the
// definition picks the field that counts; the world's own need none.
type Holder struct {
	Province ProvinceID
	Country  CountryID
	Entity   Entity
}

// scope returns that of the first field that is set, of Province, Entity and Country.
func (h Holder) scope() defs.Scope {
	switch {
	case h.Province != 0:
		return defs.ScopeProvince
	case h.Entity.ref != 0:
		return h.Entity.scope
	case h.Country != 0:
		return defs.ScopeCountry
	}
	return defs.ScopeWorld
}

// row returns the engine's row for h in a scope, or 0.
func (w *World) row(scope defs.Scope, h Holder) state.Row {
	if scope > defs.ScopeWorld {
		if h.Entity.scope != scope {
			return 0
		}
		return w.entity(h.Entity)
	}
	row := [...]state.Row{state.Row(h.Province), state.Row(h.Country), state.TheWorld}[scope]
	if uint64(row) > uint64(len(w.engine.All(scope))) {
		return 0
	}
	return row
}

func (w *World) province(p ProvinceID) state.Row {
	return w.row(defs.ScopeProvince, Holder{Province: p})
}

func (w *World) country(c CountryID) state.Row {
	return w.row(defs.ScopeCountry, Holder{Country: c})
}

func (w *World) holderAt(scope defs.Scope, row state.Row) Holder {
	return holderOf(scope, w.engine.Tables[scope].Ref(row))
}

func holderOf(scope defs.Scope, row state.Ref) (h Holder) {
	switch scope {
	case defs.ScopeProvince:
		h.Province = ProvinceID(row)
	case defs.ScopeCountry:
		h.Country = CountryID(row)
	default:
		if scope > defs.ScopeWorld && row != 0 {
			h.Entity = Entity{scope, row}
		}
	}
	return h
}

// defined reports whether id is from 1 to count.
func defined[ID ~uint16](id ID, count int) bool { return id != 0 && int(id) <= count }

// ProvinceCount returns the number of provinces, which never changes.
func (w *World) ProvinceCount() int { return len(w.engine.All(defs.ScopeProvince)) }

// CountryCount returns the number of countries. It rises when one is founded, and never falls.
func (w *World) CountryCount() int { return len(w.engine.All(defs.ScopeCountry)) }

// FindProvince returns the province with an ID, in any ASCII case. The error
// suggests a near miss.
func (w *World) FindProvince(id string) (ProvinceID, error) {
	row, err := w.engine.Find(defs.ScopeProvince, id)
	return ProvinceID(row), err
}

// FindCountry is [World.FindProvince] for a country.
func (w *World) FindCountry(id string) (CountryID, error) {
	row, err := w.engine.Find(defs.ScopeCountry, id)
	return CountryID(row), err
}

// Province is what every province has.
type Province struct {
	ID, Name    string
	Owner       CountryID
	Terrain     defs.TerrainID
	Development fixed.Num
	// Neighbors is ascending. It belongs to the world: do not write to it.
	Neighbors []ProvinceID
}

// Province returns a province as it is now.
func (w *World) Province(p ProvinceID) Province {
	t, own, row := &w.engine.Tables[defs.ScopeProvince], &w.engine.Provinces, w.province(p)
	return Province{
		ID: t.ID[row], Name: t.Name[row], Owner: CountryID(t.Owner[row]), Terrain: own.Terrain[row],
		Development: own.Development[row], Neighbors: state.Cast[ProvinceID](own.Borders.Of(row)),
	}
}

// Country is what every country has.
type Country struct {
	ID, Name string
	// Color is 0xRRGGBB.
	Color uint32
	AI    bool
	// Provinces is ascending. It belongs to the world, and is good until any
	// province changes hands: do not write to it.
	Provinces []ProvinceID
}

// Country returns a country as it is now.
func (w *World) Country(c CountryID) Country {
	t, own, row := &w.engine.Tables[defs.ScopeCountry], &w.engine.Countries, w.country(c)
	return Country{
		ID: t.ID[row], Name: t.Name[row], Color: own.Color[row], AI: own.AI[row],
		Provinces: state.Cast[ProvinceID](w.engine.Provinces.Realms.Of(row)),
	}
}

// Stock returns a country's stock of a good.
func (w *World) Stock(c CountryID, good defs.GoodID) fixed.Num {
	if !defined(good, w.Set().Goods.Len()) {
		return 0
	}
	return w.engine.Ledger.Holding(w.country(c), good)
}

// Var returns a variable that is a number with no key, or 0 for any other: see [World.Value].
func (w *World) Var(h Holder, id defs.VarID) fixed.Num {
	if !defined(id, w.Set().Vars.Len()) {
		return 0
	}
	if rule := &w.engine.Rules.Vars[id]; !rule.Keyed && rule.Type.Form == defs.TypeNumber {
		return w.engine.Var(w.row(rule.Scope, h), id)
	}
	return 0
}

// Modifier is a modifier that a holder has.
type Modifier struct {
	ID     defs.ModifierID
	Stacks int
	// Days is the time that it has left, or 0 if it is permanent.
	Days int
}

// ModifiersOf yields the modifiers of h.Province, h.Country and then h.Entity, each
// in ascending order of ID. The world must not change meanwhile.
func (w *World) ModifiersOf(h Holder) iter.Seq[Modifier] {
	return func(yield func(Modifier) bool) {
		for _, scope := range [...]defs.Scope{defs.ScopeProvince, defs.ScopeCountry, max(h.Entity.scope, defs.ScopeWorld)} {
			if int(scope) >= len(w.engine.Tables) {
				return
			}
			store, row := &w.engine.Tables[scope].Modifiers, w.row(scope, h)
			for i, id := range store.Get(row) {
				m := store.At(row, i)
				if !yield(Modifier{id, int(m.Stacks), int(w.engine.ModifierDays(scope, m))}) {
					return
				}
			}
		}
	}
}
