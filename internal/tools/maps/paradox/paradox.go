// Package paradox reads a Paradox-style map: a picture in which each province has
// one colour, a table that gives each colour an ID, and optional lists of seas
// and crossings. docs/paradox-maps.md describes the files.
//
// The picture becomes a grid of province numbers. One walk round each outline
// gives both the shapes and the neighbours, so the cost is linear in pixels.
package paradox

import (
	"fmt"
	"slices"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/pdx"
)

// Options are the choices that the files do not state.
type Options struct {
	// Wrap makes neighbours of provinces that meet across the left and right edges.
	Wrap bool
	// Date is the day whose history is read. With none, only undated entries count.
	Date pdx.Date
}

// Read reads the map in dir, or in its map or map_data folder. Provinces keep the
// order of their definitions, and those without pixels are left out.
func Read(dir string, opts Options, progress atlas.Progress) (*atlas.Atlas, error) {
	found, err := findFiles(dir)
	if err != nil {
		return nil, err
	}
	notes := &pdx.Warnings{}
	for _, path := range found.unused {
		notes.Add("files passed over for another of the same kind", path)
	}
	defs, err := readDefinitions(found.definitions, notes)
	if err != nil {
		return nil, err
	}
	if err := readSeas(found.seas, defs, notes); err != nil {
		return nil, err
	}
	crossings, err := readCrossings(found.crossings, defs, notes)
	if err != nil {
		return nil, err
	}
	picture, err := readPicture(found.picture, progress)
	if err != nil {
		return nil, err
	}
	cells := newGrid(picture, defs.colors, notes, progress)
	if err := cells.trace(defs.provinces, maxOutlines, progress); err != nil {
		return nil, fmt.Errorf("%s: %w", found.picture, err)
	}
	if opts.Wrap {
		cells.joinEdges(defs.provinces)
	}
	sortNeighbors(defs.provinces)
	warnOfDrawnBorders(defs.provinces, notes)
	applyCrossings(crossings, defs.provinces, notes)
	provinces := keepDrawn(defs.provinces, notes)
	if len(provinces) == 0 {
		return nil, fmt.Errorf("%s: no pixel has a colour from %s; check that both files are of the same map, and that the picture was saved without changing its colours", found.picture, found.definitions)
	}
	return &atlas.Atlas{Width: int32(cells.width), Height: int32(cells.height), Provinces: provinces, Warnings: notes.Summary()}, nil
}

func link(provinces []atlas.Province, a, b int) {
	provinces[a].Neighbors = append(provinces[a].Neighbors, b)
	provinces[b].Neighbors = append(provinces[b].Neighbors, a)
}

func sortNeighbors(provinces []atlas.Province) {
	for i := range provinces {
		slices.Sort(provinces[i].Neighbors)
		provinces[i].Neighbors = slices.Compact(provinces[i].Neighbors)
	}
}

// keepDrawn drops the provinces that have no shape, and renumbers the neighbours.
func keepDrawn(provinces []atlas.Province, notes *pdx.Warnings) []atlas.Province {
	kept := provinces[:0]
	moved := make([]int, len(provinces))
	for i, p := range provinces {
		if len(p.Shape) > 0 {
			moved[i] = len(kept)
			kept = append(kept, p)
		} else if p.ID != placeholderID {
			notes.Add("definitions without pixels, left out", pdx.Quote(p.ID))
		}
	}
	for _, p := range kept {
		for i, n := range p.Neighbors {
			p.Neighbors[i] = moved[n]
		}
	}
	return kept
}

// warnOfDrawnBorders notices lines between provinces. In an undefined colour they
// leave most provinces with no neighbour, and in a defined one with that one alone.
func warnOfDrawnBorders(provinces []atlas.Province, notes *pdx.Warnings) {
	const fewEnclaves = 4 // so many provinces inside another are no sign of anything
	drawn, alone, enclosed := 0, 0, 0
	for _, p := range provinces {
		if len(p.Shape) == 0 {
			continue
		}
		drawn++
		if len(p.Neighbors) == 0 {
			alone++
		} else if len(p.Neighbors) == 1 && !provinces[p.Neighbors[0]].Sea {
			enclosed++
		}
	}
	if enclosed > fewEnclaves {
		alone += enclosed
	}
	if drawn > 1 && alone*2 > drawn {
		notes.Remark(fmt.Sprintf("%d of %d provinces are cut off from the others; if the picture has drawn borders, paint them over so that neighbours touch", alone, drawn))
	}
}
