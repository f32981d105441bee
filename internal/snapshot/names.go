package snapshot

import "github.com/cadastre-sim/cadastre/defs"

// CountryID returns the ID of the country at a position, from 1, or "" for 0.
func (w *World) CountryID(position uint32) string {
	if position == 0 {
		return ""
	}
	return w.Countries[position-1].ID
}

// HolderID returns the ID of a valid holder, which is "" for the world.
func (w *World) HolderID(h Holder) string {
	if h.Scope == defs.ScopeProvince {
		return w.Provinces[h.Number-1].ID
	}
	return w.CountryID(h.Number)
}
