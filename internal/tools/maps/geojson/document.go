package geojson

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cadastre-sim/cadastre/internal/text/suggest"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
)

// maxCoordinate keeps products of coordinates finite.
const maxCoordinate = 1e15

var geometryTypes = []string{"Polygon", "MultiPolygon", "GeometryCollection", "Point", "MultiPoint", "LineString", "MultiLineString"}

// document is the text of a file.
type document struct{ path, text string }

// object is a feature or a geometry, as written.
type object struct {
	Type        string                     `json:"type"`
	ID          json.RawMessage            `json:"id"`
	Properties  map[string]json.RawMessage `json:"properties"`
	Geometry    *object                    `json:"geometry"`
	Geometries  []*object                  `json:"geometries"`
	Coordinates json.RawMessage            `json:"coordinates"`
}

// feature is a feature whose geometry has been read.
type feature struct {
	// number counts from 1, and offset is where the feature starts in the document.
	number, offset int
	id             json.RawMessage
	properties     map[string]json.RawMessage
	outline        outline
}

// place gives the line and column of an offset.
func (d document) place(offset int) (line, column int) {
	before := d.text[:max(0, min(offset, len(d.text)))]
	return strings.Count(before, "\n") + 1, utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
}

func (d document) errorAt(offset int, err error) error {
	line, column := d.place(offset)
	return fmt.Errorf("%s:%d:%d: %w", d.path, line, column, err)
}

func (d document) errorIn(f feature, err error) error {
	return d.errorAt(f.offset, fmt.Errorf("feature %d: %w", f.number, err))
}

// features reads a FeatureCollection, a lone Feature or a bare geometry.
func (d document) features(progress atlas.Progress) ([]feature, error) {
	if strings.TrimSpace(d.text) == "" {
		return nil, fmt.Errorf("%s: the file is empty; export the map as GeoJSON again", d.path)
	}
	var head struct {
		Type string `json:"type"`
	}
	err := json.Unmarshal([]byte(d.text), &head)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		advice := "mend it here, or export the map as GeoJSON again"
		if strings.Contains(syntax.Error(), "after top-level value") {
			advice = "put all features in one FeatureCollection"
		}
		return nil, d.errorAt(int(syntax.Offset)-1, fmt.Errorf("not valid JSON: %w; %s", syntax, advice))
	}
	switch head.Type {
	case "FeatureCollection":
		return d.collection(progress)
	case "Feature", "Polygon", "MultiPolygon", "GeometryCollection":
		f, err := d.next(json.NewDecoder(strings.NewReader(d.text)), 1)
		return []feature{f}, err
	case "Topology":
		return nil, fmt.Errorf("%s: this is TopoJSON, not GeoJSON; convert it first, for example with topo2geo or mapshaper -o format=geojson", d.path)
	case "":
		return nil, fmt.Errorf(`%s: not GeoJSON; a map is an object with "type": "FeatureCollection" and a list of "features"`, d.path)
	}
	return nil, fmt.Errorf(`%s: the "type" is %.40q; a map is a "FeatureCollection" or a "Feature" with polygons`, d.path, head.Type)
}

// collection reads the features of a document that is known to be a JSON object.
func (d document) collection(progress atlas.Progress) ([]feature, error) {
	const step = "reading features"
	dec := json.NewDecoder(strings.NewReader(d.text))
	token, err := dec.Token()
	for err == nil && dec.More() {
		if token, err = dec.Token(); err != nil || token == "features" {
			break
		}
		err = dec.Decode(new(json.RawMessage))
	}
	if err == nil && token == "features" {
		token, err = dec.Token()
	}
	if err != nil || token != json.Delim('[') {
		return nil, d.errorAt(int(dec.InputOffset()), errors.New(`a FeatureCollection needs a list, as in "features": [...]`))
	}
	var features []feature
	for dec.More() {
		progress(step, int(dec.InputOffset()), len(d.text))
		f, err := d.next(dec, len(features)+1)
		if err != nil {
			return nil, err
		}
		features = append(features, f)
	}
	progress(step, len(d.text), len(d.text))
	return features, nil
}

// next reads the feature at which dec stands. A bare geometry counts as one.
func (d document) next(dec *json.Decoder, number int) (feature, error) {
	f := feature{number: number, offset: len(d.text) - len(strings.TrimLeft(d.text[dec.InputOffset():], ", \t\n"))}
	var o object
	err := dec.Decode(&o)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf(`it is a JSON %s; write {"type": "Feature", "properties": {...}, "geometry": {...}}`, wrong.Value)
		if wrong.Field != "" {
			err = fmt.Errorf(`%q cannot be a JSON %s; "type" is text, "geometries" a list, and "properties" and "geometry" are objects`, wrong.Field, wrong.Value)
		}
	}
	if err == nil {
		shape := o.Geometry
		if shape == nil && (o.Coordinates != nil || o.Geometries != nil) {
			shape = &o
		}
		f.id, f.properties = o.ID, o.Properties
		f.outline, err = shape.appendRings(nil)
	}
	if err != nil {
		return f, d.errorIn(f, err)
	}
	return f, nil
}

// appendRings adds the rings of a geometry, which may be nil, to rings.
func (o *object) appendRings(rings outline) (_ outline, err error) {
	if o == nil {
		return rings, nil
	}
	var polygons [][]ring
	var form string
	switch o.Type {
	case "Point", "MultiPoint", "LineString", "MultiLineString":
		return rings, nil
	case "GeometryCollection":
		for _, part := range o.Geometries {
			if rings, err = part.appendRings(rings); err != nil {
				return nil, err
			}
		}
		return rings, nil
	case "Polygon":
		polygons, form = make([][]ring, 1), "[[[x, y], ...]]"
		err = json.Unmarshal(o.Coordinates, &polygons[0])
	case "MultiPolygon":
		form = "[[[[x, y], ...]]]"
		err = json.Unmarshal(o.Coordinates, &polygons)
	default:
		hint := suggest.Hint(o.Type, slices.Values(geometryTypes))
		if hint == "" {
			hint = `; use "Polygon" or "MultiPolygon"`
		}
		return nil, fmt.Errorf("unknown geometry type %.40q%s", o.Type, hint)
	}
	if err != nil {
		return nil, fmt.Errorf(`a %s needs "coordinates" of the form %s, with numbers within ±%g`, o.Type, form, maxCoordinate)
	}
	for _, polygon := range polygons {
		for _, r := range polygon {
			if len(r) > 1 && r[0] == r[len(r)-1] {
				r = r[:len(r)-1]
			}
			if len(r) > 0 {
				rings = append(rings, r)
			}
		}
	}
	return rings, nil
}

var errPosition = errors.New("not a position")

// UnmarshalJSON reads [x, y, ...]. A plain array would take null or a missing y for 0.
func (p *point) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return errPosition
	}
	rest := data[1 : len(data)-1]
	for _, to := range [...]*float64{&p.x, &p.y} {
		var number []byte
		number, rest, _ = bytes.Cut(rest, []byte{','})
		v, err := strconv.ParseFloat(string(bytes.TrimSpace(number)), 64)
		if err != nil || math.Abs(v) > maxCoordinate {
			return errPosition
		}
		*to = v
	}
	return nil
}
