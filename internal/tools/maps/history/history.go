// Package history reads the starting world of a Paradox mod: owners, countries,
// terrain, areas, regions and names. docs/paradox-worlds.md describes the files.
//
// No game is detected. Each reader takes the files that it knows, if they are there.
// Names come last, so that only the keys which something asked for are kept.
package history

import (
	"strings"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/pdx"
)

// Read adds the world in root to a finished atlas, as of date, or with a zero date from
// undated entries alone. mapDir is the map's folder within root. What cannot be read
// becomes a warning of the atlas.
func Read(root *pdx.Folder, mapDir string, a *atlas.Atlas, date pdx.Date, progress atlas.Progress) {
	w := &world{
		root: root, mapDir: mapDir, atlas: a, date: date, progress: progress,
		places:       make(map[string]int, len(a.Provinces)),
		provinceKeys: map[int]string{},
		sources:      make([]sources, len(a.Provinces)),
		countries:    map[string]*country{},
		titles:       map[string]*title{},
		areas:        newGrouping(len(a.Provinces)),
		regions:      newGrouping(len(a.Provinces)),
	}
	for i, p := range a.Provinces {
		w.places[plainID(p.ID)] = i
	}
	w.readMapFileNames()
	w.readNamedColors()
	w.readTags()
	w.readLandedTitles()

	w.readTerrain()
	w.readProvinceHistory()
	w.readStates()
	w.readStateRegions()
	w.readCreatedStates()
	w.readSetup()
	w.readRealms()
	w.readProvinceTerrains()
	w.readAreas()
	w.readRegions()

	w.settle()
	a.Areas, a.Regions = finishGroups(w.areas, w.regions)
	w.readNames()
	w.summarize()
}

// world is a starting world while it is being read.
type world struct {
	root     *pdx.Folder
	mapDir   string
	atlas    *atlas.Atlas
	date     pdx.Date
	progress atlas.Progress

	places         map[string]int    // provinces by plainID
	mapFiles       []pdx.Node        // default.map
	namedColors    map[string]string // "#rrggbb" by name
	provinceKeys   map[int]string    // localisation keys, where a script gives one
	sources        []sources         // by province
	countries      map[string]*country
	titles         map[string]*title
	titleOrder     []*title
	areas, regions *grouping

	account
}

// plainID spells a province's ID one way: 007 as 7, and 0x141EDC as x141edc.
func plainID(id string) string {
	id = strings.ToLower(id)
	if plain := strings.TrimLeft(id, "0"); plain != "" {
		return plain
	}
	return id
}

// province finds the province that a script names, and counts those that the map lacks.
func (w *world) province(id string) (int, bool) {
	i, ok := w.places[plainID(id)]
	if !ok {
		w.left.add("mentions of provinces that are not on the map", 1)
	}
	return i, ok
}

// provinces finds the provinces in a list.
func (w *world) provinces(list []pdx.Node) []int {
	var found []int
	for id := range words(list) {
		if i, ok := w.province(id); ok {
			found = append(found, i)
		}
	}
	return found
}
