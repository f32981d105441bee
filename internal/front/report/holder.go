package report

import (
	"fmt"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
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
	}
	return worldID
}

// IDsOf is [IDOf] for a list.
func IDsOf(w *sim.World, holders []sim.Holder) []string {
	ids := make([]string, len(holders))
	for i, h := range holders {
		ids[i] = IDOf(w, h)
	}
	return ids
}

// HoldersOf lists all provinces or countries, in the world's order.
func HoldersOf(w *sim.World, scope defs.Scope) (holders []sim.Holder) {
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
	h, err := findByID(w, scope, name)
	if prefix, id, cut := strings.Cut(name, "/"); err != nil && cut && ident.Fold(prefix) == w.Set().ScopeName(scope) {
		return findByID(w, scope, id)
	}
	return h, err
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
	for _, scope := range w.Set().Scopes() {
		h, err := FindHolder(w, scope, name)
		if err == nil {
			return h, nil
		}
		if fault == nil || strings.HasPrefix(ident.Fold(name), w.Set().ScopeName(scope)+"/") {
			fault = err
		}
	}
	return sim.Holder{}, fault
}
