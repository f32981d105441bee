// Package geojson reads a GeoJSON file as a map. Every feature with a polygon is a
// province, and provinces are neighbours where their outlines run together for some
// length. docs/geojson-maps.md gives the rules.
package geojson

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/text/textfile"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
)

// maxBytes is the size of the largest file that is read.
const maxBytes = 256 << 20

// Options say how features become provinces.
type Options struct {
	// IDField, NameField and OwnerField name properties. Without them the ID is the
	// feature's id or else its id property, the name is its name property, and there
	// is no owner.
	IDField, NameField, OwnerField string
	// Wrap joins borders at longitude 180 and -180, or else at the map's left and
	// right edges.
	Wrap bool
	// Numbered makes each feature's ID its place in the file, from 1, whatever IDField is.
	Numbered bool
	// SeaField names a property, and a feature is water if its value is among SeaValues.
	SeaField  string
	SeaValues []string
	// TerrainField names the property that holds the terrain.
	TerrainField string
	// VarFields name properties that hold numbers.
	VarFields []string
	// Snap is how far apart two outlines may run and be a border, in the file's
	// units. If it is nil, the distance is found from the file.
	Snap *float64
}

// Read reads the GeoJSON file at path. Its errors name the file.
func Read(path string, opts Options, progress atlas.Progress) (*atlas.Atlas, error) {
	data, err := load(path)
	if err != nil {
		return nil, err
	}
	text, flaw := textfile.Read(data)
	doc := document{path: path, text: text}
	all, err := doc.features(progress)
	if err != nil {
		return nil, err
	}
	var features []feature
	var outlines []outline
	var skipped []string
	for _, f := range all {
		if len(f.outline) == 0 {
			skipped = append(skipped, fmt.Sprint("feature ", f.number))
			continue
		}
		features, outlines = append(features, f), append(outlines, f.outline)
	}
	if len(features) == 0 {
		return nil, fmt.Errorf("%s: no feature has a Polygon or MultiPolygon; export the areas of the map, not its points or lines", path)
	}

	a := &atlas.Atlas{}
	if flaw != nil {
		a.Warnings = append(a.Warnings, fmt.Sprintf("%s:%s", filepath.Base(path), flaw))
	}
	warn(a, "features without a polygon, left out", skipped)
	if err := doc.label(a, features, opts); err != nil {
		return nil, err
	}
	degrees := inDegrees(outlines)
	unwrapped := degrees && unwrapRings(outlines)
	link(a, outlines, seam{degrees, unwrapped, opts.Wrap}, progress)
	if degrees {
		recentre(outlines)
	}
	draw(a, outlines, degrees)
	return a, nil
}

func load(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() <= maxBytes {
		// A pipe states no size, so the reading is limited too.
		data, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
		if err != nil || len(data) <= maxBytes {
			return data, err
		}
	}
	return nil, fmt.Errorf("%s: the file is over the limit of %d MiB; simplify the shapes first, for example with mapshaper -simplify", path, maxBytes>>20)
}

// warn sums up the cases of one oddity, if there are any.
func warn(a *atlas.Atlas, oddity string, cases []string) {
	const shown = 5
	if len(cases) == 0 {
		return
	}
	list := strings.Join(cases[:min(shown, len(cases))], ", ")
	if len(cases) > shown {
		list += ", ..."
	}
	a.Warnings = append(a.Warnings, fmt.Sprintf("%s: %d (%s)", oddity, len(cases), list))
}
