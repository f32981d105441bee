package history

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/pdx"
)

// nowhere is the group of a province that is in none.
const nowhere = -1

// group is an area or a region. key is its name in the localisation, if that is not its
// id, and name serves where the localisation has none.
type group struct {
	id, key, name string
	provinces     []int
	placed        bool // an area that a region has listed
}

// grouping is all the areas, or all the regions. None is empty.
type grouping struct {
	groups []group
	byID   map[string]int // in lower case
	home   []int          // each province's group
}

func newGrouping(provinces int) *grouping {
	return &grouping{byID: map[string]int{}, home: slices.Repeat([]int{nowhere}, provinces)}
}

// addGroup puts provinces in a group, but for those that are in one already.
func (w *world) addGroup(to *grouping, source string, g group, provinces []int) {
	kind := "areas"
	if to == w.regions {
		kind = "regions"
	}
	g.key, g.id = strings.Clone(cmp.Or(g.key, g.id)), printable(g.id)
	id := strings.ToLower(g.id)
	if id == "" {
		return
	}
	index, known := to.byID[id]
	for _, i := range provinces {
		if home := to.home[i]; home != nowhere {
			if !known || home != index {
				w.left.add("further "+kind+" of provinces that are in one already", 1)
			}
			continue
		}
		if !known {
			index, known = len(to.groups), true
			to.byID[id] = index
			to.groups = append(to.groups, g)
			w.read.add(kind+" from "+source, 1)
		}
		to.home[i] = index
		to.groups[index].provinces = append(to.groups[index].provinces, i)
	}
}

// members finds a group's provinces: listed bare or under provinces, or by their areas.
func (w *world) members(block []pdx.Node) []int {
	found := append(w.provinces(block), w.provinces(inside(block, "provinces"))...)
	for id := range words(append(inside(block, "areas"), inside(block, "states")...)) {
		i, ok := w.areas.byID[strings.ToLower(unscoped(id))]
		if !ok {
			w.left.add("mentions of areas that have no province on the map", 1)
		} else if area := &w.areas.groups[i]; area.placed {
			w.left.add("further regions of areas that are in one already", 1)
		} else {
			area.placed = true
			found = append(found, area.provinces...)
		}
	}
	return found
}

func (w *world) readGroups(to *grouping, source string, s script) {
	for n := range blocks(s.nodes, "") {
		w.addGroup(to, source, group{id: unscoped(n.Key)}, w.members(n.Block))
	}
}

func (w *world) readAreas() {
	s := w.mapFile("area", "area.txt", "areas.txt")
	w.readGroups(w.areas, s.name, s)
}

func (w *world) readRegions() {
	s := w.mapFile("region", "region.txt", "regions.txt")
	w.readGroups(w.regions, s.name, s)

	const victoria = "common/strategic_regions"
	for s := range w.folder(victoria) {
		w.readGroups(w.regions, victoria, s)
	}
	dir := path.Join(w.mapDir, "strategicregions")
	for s := range w.folder(dir) {
		number, name := numbered(s.name)
		for n := range blocks(s.nodes, "strategic_region") {
			id := "region_" + cmp.Or(value(n.Block, "id"), number)
			w.addGroup(w.regions, dir, group{id: id, key: value(n.Block, "name"), name: name}, w.members(n.Block))
		}
	}
}

// finishGroups gives each region the areas that lie wholly in it.
func finishGroups(areas, regions *grouping) (finishedAreas, finishedRegions []atlas.Group) {
	finishedAreas, finishedRegions = areas.finish(), regions.finish()
	for i, area := range finishedAreas {
		home := regions.home[area.Provinces[0]]
		if home != nowhere && !slices.ContainsFunc(area.Provinces, func(p int) bool { return regions.home[p] != home }) {
			finishedRegions[home].Areas = append(finishedRegions[home].Areas, i)
		}
	}
	return finishedAreas, finishedRegions
}

func (g *grouping) finish() []atlas.Group {
	var finished []atlas.Group
	for _, each := range g.groups {
		slices.Sort(each.provinces)
		finished = append(finished, atlas.Group{ID: each.id, Name: each.name, Provinces: each.provinces})
	}
	return finished
}
