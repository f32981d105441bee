package state

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
)

// ByTerrain lists the provinces of each terrain, in place of the neighbours of each province.
func ByTerrain(terrain []defs.TerrainID, defined int) Borders {
	of := Borders{Start: make([]uint32, defined+2), List: make([]Row, len(terrain)-1)}
	for _, id := range terrain[1:] {
		of.Start[int(id)+1]++
	}
	for id := range defined + 1 {
		of.Start[id+1] += of.Start[id]
	}
	next := slices.Clone(of.Start)
	for i, id := range terrain[1:] {
		of.List[next[id]] = Row(i + 1)
		next[id]++
	}
	return of
}

// Barren reports whether a province can have no owner and no buildings.
func (p *Provinces) Barren(row Row) bool { return p.Sea[row] || p.Impassable[row] }
