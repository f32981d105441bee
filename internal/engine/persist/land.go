package persist

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// land is the borders, terrain and development of provinces.
type land struct{}

var _ = register(land{})

func (land) prepare(r *restorer) {
	saved, all, hashes := r.saved.Provinces(), &r.Provinces, r.Tables[defs.ScopeProvince].Hash
	all.Development = cells(r, defs.ScopeProvince, snapshot.Development, as[fixed.Num])
	neighbors := saved.Column(snapshot.Neighbors)
	all.Borders = state.Borders{Start: make([]uint32, saved.Rows+2), List: make([]state.Row, 0, neighbors.Rows)}
	for p := range saved.All() {
		for _, n := range neighbors.Ints(p) {
			all.Borders.List = append(all.Borders.List, state.Row(n))
			r.bordersSum += luck.Mix(hashes[p], hashes[n])
		}
		all.Borders.Start[p+1] = uint32(len(all.Borders.List))
	}
	r.terrains()
}

// terrains gives a province whose terrain is missing the first passable one that is land or sea as it was.
func (r *restorer) terrains() {
	saved, all, numbers := r.saved.Provinces(), &r.Provinces, r.numbering(defs.KindTerrain)
	all.Terrain, all.Sea = make([]defs.TerrainID, saved.Rows+1), make([]bool, saved.Rows+1)
	all.Impassable = make([]bool, saved.Rows+1)
	standIns := map[bool]defs.TerrainID{}
	for id, rule := range r.Rules.Terrains {
		if !rule.Impassable {
			standIns[rule.Sea] = cmp.Or(standIns[rule.Sea], defs.TerrainID(id))
		}
	}
	var seas map[int64]bool
	terrains, owners, buildings := saved.Column(snapshot.Terrain), saved.Column(snapshot.Owner), saved.Column(snapshot.Buildings)
	for p := range saved.All() {
		name := terrains.Int(p)
		id := defs.TerrainID(numbers.number(name))
		rule := &r.Rules.Terrains[id]
		if settled := owners.Int(p) != 0 || buildings.Len(p) > 0; settled && rule.Sea {
			r.note(rule.ID, "is sea now; the provinces keep their owners and buildings")
		} else if settled && rule.Impassable {
			r.note(rule.ID, "is impassable now; the provinces keep their owners and buildings")
		}
		if all.Terrain[p], all.Sea[p], all.Impassable[p] = id, rule.Sea, rule.Impassable; id != 0 {
			continue
		}
		if seas == nil {
			seas = r.saved.Seas()
		}
		all.Terrain[p], all.Sea[p] = standIns[seas[name]], seas[name]
		r.left.Provinces().Column(snapshot.Terrain).Set(p, name)
	}
}

func (land) restore(*restorer) {}

func (land) capture(c *capturer) {
	all, out := &c.Provinces, c.out.Provinces()
	putCells(c, defs.ScopeProvince, snapshot.Development, all.Development)
	neighbors, terrains, left := out.Column(snapshot.Neighbors), out.Column(snapshot.Terrain), c.left.Provinces().Column(snapshot.Terrain)
	neighbors.Reserve(len(all.Borders.List))
	name := namer(c, len(c.Rules.Terrains), func(id defs.TerrainID) string { return c.Rules.Terrains[id].ID })
	seas := map[int64]bool{}
	for p := range out.All() {
		for _, n := range all.Borders.Of(state.Row(p)) {
			neighbors.Add(p, int64(n))
		}
		terrain := left.Int(p)
		if terrain == 0 {
			terrain = name(all.Terrain[p])
		}
		if terrains.Set(p, terrain); terrain != 0 && terrain != terrains.Int(p-1) {
			seas[terrain] = all.Sea[p]
		}
	}
	for _, terrain := range slices.SortedFunc(maps.Keys(seas), func(a, b int64) int { return cmp.Compare(c.out.Names[a], c.out.Names[b]) }) {
		c.out.Own(snapshot.Terrains).Add(1, terrain, snapshot.Bit(seas[terrain]))
	}
}

func (land) sum(w *World, sums *Sums) {
	all, t, countries := &w.Provinces, &w.Tables[defs.ScopeProvince], w.Tables[defs.ScopeCountry].Hash
	var sum uint64
	for _, p := range t.Live {
		place := luck.Mix(t.Hash[p], w.Rules.Terrains[all.Terrain[p]].Hash)
		if all.Sea[p] && all.Terrain[p] == 0 {
			place++
		}
		sum += record(place, countries[t.Owner[p]], all.Development[p])
	}
	sums[provincesPart] += sum
	sums[mapPart] += w.bordersSum
}
