// Package paradox reads a Paradox-style map: a picture in which each province has
// one colour, a table that gives each colour an ID (Victoria 3 has none), and optional
// lists of water, wasteland and crossings. docs/paradox-maps.md describes the files.
//
// The picture becomes a grid of province numbers. One walk round each outline
// gives both the shapes and the neighbours, so the cost is linear in pixels.
package paradox

import (
	"fmt"
	"image"
	"path"
	"slices"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/pdx"
)

// Options are the choices that the files do not state.
type Options struct {
	// Wrap makes neighbours of provinces that meet across the left and right edges,
	// whatever default.map says.
	Wrap bool
	// NoWrap ignores the wrap_x of default.map.
	NoWrap bool
	// Date is the day whose history is read. With none, only undated entries count.
	Date pdx.Date
}

// Read reads the map in dir, or in its map or map_data folder, and no file outside dir.
// Provinces keep the order of their definitions, and those without pixels are left out.
func Read(dir string, opts Options, progress atlas.Progress) (*atlas.Atlas, error) {
	root, err := pdx.Open(dir)
	if err != nil {
		return nil, fmt.Errorf("%w; give the folder that holds definition.csv", err)
	}
	defer func() { _ = root.Close() }()
	s, err := findSource(root, false)
	if err != nil {
		return nil, err
	}
	a, failure := s.readMap(opts, progress)
	if failure != nil {
		// A path in default.map may lead to a leftover, while the usual files are sound.
		if !s.redirected {
			return nil, failure
		}
		if s, err = findSource(root, true); err != nil {
			return nil, failure
		}
		s.notes.Remark("the paths in default.map are ignored, as they give this error: " + failure.Error())
		if a, err = s.readMap(opts, progress); err != nil {
			return nil, failure
		}
	}
	s.readWorld(a, opts.Date, progress)
	for _, name := range root.Refused() {
		s.notes.Add(outside, pdx.Quote(name))
	}
	a.Warnings = append(s.notes.Summary(), a.Warnings...)
	return a, nil
}

// readMap leaves its warnings in s.notes.
func (s *source) readMap(opts Options, progress atlas.Progress) (*atlas.Atlas, error) {
	defs, picture, err := s.readProvinces(progress)
	if err != nil {
		return nil, err
	}
	s.readLists(defs)
	crossings, err := s.readCrossings(defs)
	if err != nil {
		return nil, err
	}
	cells := newGrid(picture, defs.colors, &s.notes, progress)
	if err := cells.trace(defs.provinces, maxOutlines, progress); err != nil {
		return nil, fmt.Errorf("%s: %w", s.root.Path(s.picture), err)
	}
	wrap := opts.Wrap || !opts.NoWrap && s.wraps()
	if wrap {
		cells.joinEdges(defs.provinces)
	}
	sortNeighbors(defs.provinces)
	warnOfDrawnBorders(defs.provinces, &s.notes)
	applyCrossings(crossings, defs.provinces, &s.notes)
	provinces := keepDrawn(defs.provinces, &s.notes)
	if len(provinces) == 0 {
		return nil, fmt.Errorf("%s: no pixel has a colour from %s; check that both files are of the same map, and that the picture was saved without changing its colours", s.root.Path(s.picture), s.root.Path(s.table))
	}
	s.notePictures()
	return &atlas.Atlas{
		Width: int32(cells.width), Height: int32(cells.height), Provinces: provinces,
		Wrap: wrap, Read: s.read, PassedOver: s.passedOver,
	}, nil
}

// readProvinces reads the picture, and the table or else the picture's colours.
func (s *source) readProvinces(progress atlas.Progress) (*definitions, image.Image, error) {
	if s.table != "" {
		defs, err := s.readDefinitions()
		if err != nil {
			return nil, nil, err
		}
		picture, err := s.readPicture(progress)
		return defs, picture, err
	}
	decoded, err := s.readPicture(progress)
	if err != nil {
		return nil, nil, err
	}
	picture := &image.NRGBA{Pix: pixels(decoded), Stride: 4 * decoded.Bounds().Dx(), Rect: decoded.Bounds()}
	defs, err := defineColors(picture, &s.notes, progress)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", s.root.Path(s.picture), err)
	}
	s.read = append(s.read, "provinces from the colours of "+path.Base(s.picture))
	return defs, picture, nil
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
