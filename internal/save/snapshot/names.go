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

// Seas says which terrains are sea. One that Terrains lacks is sea if none of its
// provinces has an owner, a building or a trade good.
func (w *World) Seas() map[string]bool {
	seas := map[string]bool{}
	for i := range w.Provinces {
		p := &w.Provinces[i]
		if sea, seen := seas[p.Terrain]; sea || !seen {
			seas[p.Terrain] = p.Terrain != "" && p.Owner == 0 && len(p.Buildings)+len(p.Goods) == 0
		}
	}
	for _, t := range w.Terrains {
		seas[t.ID] = t.Sea
	}
	return seas
}
