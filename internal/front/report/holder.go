package report

import (
	"errors"
	"fmt"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/sim"
)

// worldID stands for the world where a holder is named.
const worldID = "world"

// ScopeOf returns the scope of a holder that has one field set, or none for the world.
func ScopeOf(h sim.Holder) defs.Scope {
	switch {
	case h.Province != 0:
		return defs.ScopeProvince
	case h.Entity.Kind() != 0:
		return defs.ScopeWorld + defs.Scope(h.Entity.Kind())
	case h.Country != 0:
		return defs.ScopeCountry
	}
	return defs.ScopeWorld
}

// IDOf returns the string ID of such a holder.
func IDOf(w *sim.World, h sim.Holder) string {
	switch ScopeOf(h) {
	case defs.ScopeProvince:
		return w.Province(h.Province).ID
	case defs.ScopeCountry:
		return w.Country(h.Country).ID
	case defs.ScopeWorld:
		return worldID
	}
	return w.EntityID(h.Entity)
}

// NameOf returns what to call a holder in the set's language.
func NameOf(w *sim.World, h sim.Holder) string {
	set, id := w.Set(), IDOf(w, h)
	switch ScopeOf(h) {
	case defs.ScopeProvince:
		return set.Text("province."+id, w.Province(h.Province).Name)
	case defs.ScopeCountry:
		return set.Text("country."+id, w.Country(h.Country).Name)
	case defs.ScopeWorld:
		return id
	}
	return w.EntityName(h.Entity)
}

// IDsOf is [IDOf] for a list.
func IDsOf(w *sim.World, holders []sim.Holder) []string {
	ids := make([]string, len(holders))
	for i, h := range holders {
		ids[i] = IDOf(w, h)
	}
	return ids
}

// HoldersOf lists all provinces, countries or entities of a kind, in the world's order.
func HoldersOf(w *sim.World, scope defs.Scope) (holders []sim.Holder) {
	if scope > defs.ScopeWorld {
		for _, x := range w.AppendEntities(nil, defs.EntityID(scope-defs.ScopeWorld), sim.Holder{}) {
			holders = append(holders, sim.Holder{Entity: x})
		}
		return holders
	}
	if scope == defs.ScopeCountry {
		for c := range sim.CountryID(w.CountryCount()) {
			holders = append(holders, sim.Holder{Country: c + 1})
		}
		return holders
	}
	for p := range sim.ProvinceID(w.ProvinceCount()) {
		holders = append(holders, sim.Holder{Province: p + 1})
	}
	return holders
}

// FindHolder returns the holder of a scope that has an ID, which may follow the scope and a slash.
func FindHolder(w *sim.World, scope defs.Scope, name string) (sim.Holder, error) {
	if scope > defs.ScopeWorld {
		return findEntity(w, scope, name)
	}
	h, err := findByID(w, scope, name)
	if prefix, id, cut := strings.Cut(name, "/"); err != nil && cut && ident.Fold(prefix) == w.Set().ScopeName(scope) {
		return findByID(w, scope, id)
	}
	return h, err
}

func findEntity(w *sim.World, scope defs.Scope, name string) (h sim.Holder, err error) {
	kind := w.Set().ScopeName(scope)
	if !strings.Contains(name, "/") {
		name = kind + "/" + name
	}
	if h.Entity, err = w.FindEntity(name); err == nil && ScopeOf(h) != scope {
		return sim.Holder{}, fmt.Errorf("%q is no %s", name, kind)
	}
	return h, err
}

// IsAbsent reports whether err is only that a country or an entity does not exist at
// present, though it may at another time.
func IsAbsent(err error) bool { return errors.Is(err, rules.ErrAbsent) }

// FindScope returns the scope that name means.
func FindScope(set *defs.Set, name string) (defs.Scope, error) {
	for _, scope := range set.Scopes() {
		if set.ScopeName(scope) == ident.Fold(name) {
			return scope, nil
		}
	}
	e, err := dialect.NamesOf(set).Resolve("", name, defs.KindEntity)
	return defs.ScopeWorld + defs.Scope(e.Number), err
}

func findByID(w *sim.World, scope defs.Scope, id string) (h sim.Holder, err error) {
	switch {
	case scope == defs.ScopeProvince:
		h.Province, err = w.FindProvince(id)
	case scope == defs.ScopeCountry:
		h.Country, err = w.FindCountry(id)
	case ident.Fold(id) != worldID:
		err = fmt.Errorf("the world is named %q, not %q", worldID, id)
	}
	return h, err
}

// FindAnyHolder returns what name means in the first scope that has it.
func FindAnyHolder(w *sim.World, name string) (sim.Holder, error) {
	var fault error
	for scope := range defs.ScopeWorld + 1 {
		h, err := FindHolder(w, scope, name)
		if err == nil {
			return h, nil
		}
		if fault == nil || IsAbsent(err) || strings.HasPrefix(ident.Fold(name), w.Set().ScopeName(scope)+"/") {
			fault = err
		}
	}
	if kind, _, cut := strings.Cut(name, "/"); cut && w.Set().Entities.Len() > 0 {
		if scope, err := FindScope(w.Set(), kind); err != nil || scope > defs.ScopeWorld {
			x, err := w.FindEntity(name)
			return sim.Holder{Entity: x}, err
		}
	}
	return sim.Holder{}, fault
}
