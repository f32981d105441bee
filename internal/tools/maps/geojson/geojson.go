// Package geojson reads a GeoJSON file as a map. Every feature with a polygon is a
// province, and provinces are neighbours where their outlines run together for some
// length. docs/geojson-maps.md gives the rules.
package geojson

import (
	"cmp"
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
	doc := &document{path: path, text: text, progress: progress}
	if err := doc.read(); err != nil {
		return nil, err
	}
	a := &atlas.Atlas{}
	if flaw != nil {
		a.Warnings = append(a.Warnings, fmt.Sprintf("%s:%s", filepath.Base(path), flaw))
	}
	warn(a, "features without a polygon, left out", doc.skipped)
	if err := doc.label(a, opts); err != nil {
		return nil, err
	}
	doc.markWater(a, opts)
	if err := doc.readVars(a, opts.VarFields); err != nil {
		return nil, err
	}
	doc.account(a, opts)

	outlines := make([]outline, len(doc.features))
	for i, f := range doc.features {
		outlines[i] = f.outline
	}
	view := project(a, outlines, doc.crs, opts.Wrap)
	link(a, outlines, view.seam, opts.Snap, progress)
	view.draw(a, outlines)
	return a, nil
}

func (o Options) nameField() string { return cmp.Or(o.NameField, "name") }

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
