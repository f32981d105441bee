package history

import (
	"path"
	"slices"
	"strings"
)

// readTerrain reads the lists of Europa Universalis IV and Crusader Kings III. The wasteland
// of climate.txt is read with the map.
func (w *world) readTerrain() {
	s := w.mapFile("terrain_definition", "terrain.txt")
	// Backwards, so that a province listed twice keeps the first.
	for _, category := range slices.Backward(inside(s.nodes, "categories")) {
		w.setTerrain(s.name, category.Key, w.provinces(inside(category.Block, "terrain_override"))...)
	}

	const dir = "common/province_terrain"
	usual := ""
	for s := range w.folder(dir) {
		for _, n := range s.nodes {
			switch key := strings.ToLower(n.Key); {
			case n.IsBlock || key == "" || key[0] == '@':
			case key == "default" || key == "default_land":
				usual = n.Text
			case !strings.HasPrefix(key, "default_"):
				if i, ok := w.province(key); ok {
					w.setTerrain(dir, n.Text, i)
				}
			}
		}
	}
	for i, p := range w.atlas.Provinces {
		if p.Terrain == "" {
			w.setTerrain(dir, usual, i)
		}
	}
}

// readProvinceTerrains reads the terrain of Victoria 3, which also tells of water. The file
// is generated and may be stale, so it does not flood a province that has an owner.
func (w *world) readProvinceTerrains() {
	s := w.file(path.Join(w.mapDir, "province_terrains.txt"))
	for _, n := range s.nodes {
		if n.IsBlock || n.Key == "" {
			continue
		}
		i, ok := w.province(n.Key)
		if !ok {
			continue
		}
		if n.Text != "ocean" && n.Text != "lakes" {
			w.setTerrain(s.name, n.Text, i)
		} else if p := &w.atlas.Provinces[i]; p.Owner == "" && !p.Sea {
			p.Sea, p.Lake = true, n.Text == "lakes"
			w.read.add("seas and lakes from "+s.name, 1)
		}
	}
}

// setTerrain gives a terrain to those of the provinces that are land.
func (w *world) setTerrain(source, terrain string, provinces ...int) {
	if terrain == "" {
		return
	}
	terrain = printable(terrain)
	for _, i := range provinces {
		if p := &w.atlas.Provinces[i]; !p.Sea {
			p.Terrain, w.sources[i].terrain = terrain, source
		}
	}
}

// bar makes provinces impassable.
func (w *world) bar(source string, provinces []int) {
	for _, i := range provinces {
		w.atlas.Provinces[i].Impassable = true
	}
	w.read.add("impassable provinces from "+source, len(provinces))
}
