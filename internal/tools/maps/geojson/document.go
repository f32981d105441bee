package geojson

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
)

const readingStep = "reading features"

// document is the text of a file, and what has been read from it.
type document struct {
	path, text string
	progress   atlas.Progress
	// features are those with a polygon, and skipped names the others.
	features []feature
	skipped  []string
	// crs is the outermost, and then the first, "crs" member.
	crs value
}

// feature is a feature whose geometry has been read.
type feature struct {
	// number counts from 1, and offset is where the feature starts in the document.
	number, offset int
	id, properties value
	outline        outline
}

// place gives the line and column of an offset.
func (d *document) place(offset int) (line, column int) {
	before := d.text[:max(0, min(offset, len(d.text)))]
	return strings.Count(before, "\n") + 1, utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
}

func (d *document) errorAt(offset int, err error) error {
	line, column := d.place(offset)
	return fmt.Errorf("%s:%d:%d: %w", d.path, line, column, err)
}

func (d *document) errorIn(f feature, err error) error {
	return d.errorAt(f.offset, fmt.Errorf("feature %d: %w", f.number, err))
}

// read finds the features of a FeatureCollection, a GeometryCollection, a lone Feature or a bare polygon.
func (d *document) read() error {
	root, err := d.root()
	if err != nil {
		return err
	}
	top := objectOf(root)
	switch top.typ {
	case "FeatureCollection", "Feature", "Polygon", "MultiPolygon":
		err = d.add(root, &top, 0)
	case "GeometryCollection":
		err = d.addGeometries(root, &top, 0)
	case "Topology":
		return fmt.Errorf("%s: this is TopoJSON, not GeoJSON; convert it first, for example with topo2geo or mapshaper -o format=geojson", d.path)
	case "":
		if root.member("geometryType").isText() {
			return fmt.Errorf("%s: this is Esri JSON, not GeoJSON; ask the server for f=geojson, or convert it with ogr2ogr -f GeoJSON", d.path)
		}
		if root.member("elements").isList() {
			return fmt.Errorf("%s: this is OpenStreetMap's JSON, not GeoJSON; export it as GeoJSON, or convert it with osmtogeojson", d.path)
		}
		return fmt.Errorf(`%s: not GeoJSON; a map is an object with "type": "FeatureCollection" and a list of "features"`, d.path)
	default:
		return fmt.Errorf(`%s: the "type" is %.40q; a map is a "FeatureCollection" or a "Feature" with polygons`, d.path, top.typ)
	}
	if err != nil {
		return err
	}
	d.progress(readingStep, len(d.text), len(d.text))
	if len(d.features) == 0 {
		return fmt.Errorf("%s: no feature has a Polygon or MultiPolygon; export the areas of the map, not its points or lines", d.path)
	}
	return nil
}

// root checks that the document is JSON, and returns its value.
func (d *document) root() (value, error) {
	text := strings.TrimLeft(d.text, jsonSpace)
	if text == "" {
		return value{}, fmt.Errorf("%s: the file is empty; export the map as GeoJSON again", d.path)
	}
	data := []byte(d.text)
	if json.Valid(data) {
		return value{strings.TrimRight(text, jsonSpace), len(d.text) - len(text)}, nil
	}
	err := json.Unmarshal(data, new(struct{}))
	offset := 0
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = int(syntax.Offset) - 1
	}
	advice := "mend it here, or export the map as GeoJSON again"
	switch {
	case strings.Contains(err.Error(), "after top-level value"), text[0] == '\x1e':
		advice = "put all features in one FeatureCollection"
	case strings.HasPrefix(text, "var "), strings.HasPrefix(text, "const "):
		advice = "this is JavaScript, so keep only what is between the first { and the last }"
	case strings.HasPrefix(d.text[offset:], "NaN"):
		advice = "write null for NaN"
	}
	return value{}, d.errorAt(offset, fmt.Errorf("not valid JSON: %w; %s", err, advice))
}

// addGeometries makes a feature of each member of a GeometryCollection. A collection
// that holds nothing but another is only a wrapping.
func (d *document) addGeometries(v value, o *object, depth int) error {
	if depth >= maxNesting {
		return d.errorAt(v.offset, errNesting)
	}
	if !o.geometries.isList() {
		return d.errorAt(cmp.Or(o.geometries, v).offset, errors.New(`a GeometryCollection needs a list, as in "geometries": [...]`))
	}
	d.noteCRS(o)
	var only value
	for item := range o.geometries.items {
		if only.text != "" {
			return d.addAll(o.geometries, depth+1)
		}
		only = item
	}
	if inner := objectOf(only); inner.typ == "GeometryCollection" {
		return d.addGeometries(only, &inner, depth+1)
	}
	return d.addAll(o.geometries, depth+1)
}

func (d *document) addAll(list value, depth int) error {
	for item := range list.items {
		d.progress(readingStep, item.offset, len(d.text))
		o := objectOf(item)
		if err := d.add(item, &o, depth); err != nil {
			return err
		}
	}
	return nil
}

// add reads a feature or a collection of them, whose members are o. A bare geometry counts as a feature.
func (d *document) add(v value, o *object, depth int) (err error) {
	d.noteCRS(o)
	if o.typ == "FeatureCollection" {
		if depth >= maxNesting {
			return d.errorAt(v.offset, errNesting)
		}
		if !o.features.isList() {
			return d.errorAt(cmp.Or(o.features, v).offset, errors.New(`a FeatureCollection needs a list, as in "features": [...]`))
		}
		return d.addAll(o.features, depth+1)
	}
	f := feature{number: len(d.features) + len(d.skipped) + 1, offset: v.offset, id: o.id, properties: o.properties}
	switch {
	case !v.isObject() && !v.isNull():
		err = fmt.Errorf(`it is a JSON %s; write {"type": "Feature", "properties": {...}, "geometry": {...}}`, v.kind())
	case o.isGeometry():
		if !f.id.isScalar() {
			f.id = value{}
		}
		f.outline, err = o.appendRings(nil, depth)
	case !o.properties.isObject() && !isEmpty(o.properties):
		err = wrongKind("properties", o.properties)
	case o.geometry.isObject():
		shape := objectOf(o.geometry)
		d.noteCRS(&shape)
		f.outline, err = shape.appendRings(nil, depth)
	case !isEmpty(o.geometry):
		err = wrongKind("geometry", o.geometry)
	}
	switch {
	case err != nil:
		return d.errorIn(f, err)
	case len(f.outline) == 0:
		d.skipped = append(d.skipped, fmt.Sprint("feature ", f.number))
	default:
		d.features = append(d.features, f)
	}
	return nil
}

func (d *document) noteCRS(o *object) {
	if d.crs.isNull() {
		d.crs = o.crs
	}
}

// isEmpty accepts null, and the [] that PHP, Lua and R write for an empty object.
func isEmpty(v value) bool {
	return v.isNull() || v.isList() && strings.TrimSpace(v.text[1:]) == "]"
}
