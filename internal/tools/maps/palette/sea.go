package palette

import (
	"regexp"

	"github.com/cadastre-sim/cadastre/sim"
)

var asksOfTerrain = regexp.MustCompile(`(?i)\bterrain\b`)

// IsSea reports whether a province's terrain is sea.
func IsSea(w *sim.World, p sim.ProvinceID) bool {
	terrain := w.Province(p).Terrain
	return terrain != 0 && w.Set().Terrains.Get(terrain).Sea
}

// shownProvinces leaves out the sea, unless the expression says something of it. One value
// all over the sea is most often a land stat's default, so it counts only if the expression
// names the terrain or the land has nothing to show.
func shownProvinces(w *sim.World, by string, data []sim.Datum) []int {
	var land, all []int
	var landHas, seaHas, seasDiffer bool
	var firstSea *sim.Datum
	for i, d := range data {
		all = append(all, i)
		has := d.Number() != 0 || d.Bool() || d.Definition() != 0 || d.Holder() != sim.Holder{}
		if !IsSea(w, sim.ProvinceID(i+1)) {
			land, landHas = append(land, i), landHas || has
			continue
		}
		if firstSea == nil {
			firstSea = &data[i]
		}
		seaHas, seasDiffer = seaHas || has, seasDiffer || d != *firstSea
	}
	if seaHas && (seasDiffer || !landHas || asksOfTerrain.MatchString(by)) {
		return all
	}
	return land
}
