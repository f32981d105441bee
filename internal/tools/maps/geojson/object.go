package geojson

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

const (
	// maxCoordinate keeps products of coordinates finite.
	maxCoordinate = 1e15
	// maxNesting is how deep collections may lie in one another. Each level is one more pass over its text.
	maxNesting = 32
)

var (
	geometryTypes = []string{"Polygon", "MultiPolygon", "GeometryCollection", "Point", "MultiPoint", "LineString", "MultiLineString"}
	objectTypes   = append([]string{"Feature", "FeatureCollection"}, geometryTypes...)

	errNesting = fmt.Errorf("collections lie more than %d deep in one another; put their contents in one", maxNesting)
)

// object is the members of a JSON object that GeoJSON has a use for. Its type decides
// which of them count; the others are foreign, and may hold anything.
type object struct {
	// typ is spelled as in the standard, if it is a type of the standard in any case.
	typ                                                         string
	id, properties, features, geometry, geometries, coordinates value
	crs                                                         value
}

// objectOf picks the members out of v. A name in another case, such as "Geometry", stands
// in where the exact one is absent and the value is of the right kind.
func objectOf(v value) (o object) {
	var typ value
	for name, item := range v.members() {
		var to *value
		fits, lower := item.isList(), strings.ToLower(name)
		switch lower {
		case "type":
			to, fits = &typ, item.isText()
		case "id":
			to, fits = &o.id, item.isScalar()
		case "properties":
			to, fits = &o.properties, item.isObject()
		case "geometry":
			to, fits = &o.geometry, item.isObject()
		case "crs":
			to, fits = &o.crs, true
		case "features":
			to = &o.features
		case "geometries":
			to = &o.geometries
		case "coordinates":
			to = &o.coordinates
		default:
			continue
		}
		if name == lower || fits && to.text == "" {
			*to = item
		}
	}
	o.typ = typ.String()
	if i := slices.IndexFunc(objectTypes, func(t string) bool { return strings.EqualFold(t, o.typ) }); i >= 0 {
		o.typ = objectTypes[i]
	}
	return o
}

// isGeometry reports whether an object that stands in a feature's place is a bare geometry.
func (o *object) isGeometry() bool {
	if o.typ == "Feature" || o.coordinates.text == "" && o.geometries.text == "" {
		return false
	}
	return slices.Contains(geometryTypes, o.typ) || !o.geometry.isObject()
}

func wrongKind(name string, v value) error {
	return fmt.Errorf(`%q cannot be a JSON %s; "geometries" is a list, and "properties" and "geometry" are objects`, name, v.kind())
}

// appendRings adds the rings of a geometry that lies in depth collections.
func (o *object) appendRings(rings outline, depth int) (outline, error) {
	var form string
	var ok bool
	switch o.typ {
	case "Point", "MultiPoint", "LineString", "MultiLineString":
		return rings, nil
	case "GeometryCollection":
		return o.appendParts(rings, depth)
	case "Polygon":
		form = "[[[x, y], ...]]"
		rings, ok = appendCoordinates(rings, o.coordinates, 1)
	case "MultiPolygon":
		form = "[[[[x, y], ...]]]"
		rings, ok = appendCoordinates(rings, o.coordinates, 2)
	default:
		hint := suggest.Hint(o.typ, slices.Values(geometryTypes))
		if hint == "" {
			hint = `; use "Polygon" or "MultiPolygon"`
		}
		return nil, fmt.Errorf("unknown geometry type %.40q%s", o.typ, hint)
	}
	if !ok {
		return nil, fmt.Errorf(`a %s needs "coordinates" of the form %s, with numbers within ±%g`, o.typ, form, maxCoordinate)
	}
	return rings, nil
}

func (o *object) appendParts(rings outline, depth int) (_ outline, err error) {
	switch {
	case depth >= maxNesting:
		return nil, errNesting
	case o.geometries.isNull():
		return rings, nil
	case !o.geometries.isList():
		return nil, wrongKind("geometries", o.geometries)
	}
	for item := range o.geometries.items {
		if item.isNull() {
			continue
		}
		if !item.isObject() {
			return nil, errors.New(`"geometries" holds a JSON ` + item.kind() + `; write {"type": "Polygon", "coordinates": [...]}`)
		}
		part := objectOf(item)
		if rings, err = part.appendRings(rings, depth+1); err != nil {
			return nil, err
		}
	}
	return rings, nil
}

// appendCoordinates adds the rings that lie the given number of lists deep in v.
func appendCoordinates(rings outline, v value, levels int) (_ outline, ok bool) {
	if !v.isList() {
		return rings, v.text == "null"
	}
	if levels == 0 {
		r, ok := ringOf(v)
		if len(r) > 0 {
			rings = append(rings, r)
		}
		return rings, ok
	}
	for item := range v.items {
		if rings, ok = appendCoordinates(rings, item, levels-1); !ok {
			return nil, false
		}
	}
	return rings, true
}

// ringOf reads a list of positions, and leaves out repeated points.
func ringOf(list value) (ring, bool) {
	r := make(ring, 0, strings.Count(list.text, "[")-1)
	for item := range list.items {
		p, ok := pointOf(item)
		if !ok {
			return nil, false
		}
		r = append(r, p)
	}
	return r.compact(), true
}

// pointOf reads [x, y, ...].
func pointOf(v value) (p point, ok bool) {
	if !v.isList() {
		return p, false
	}
	rest := v.text[1 : len(v.text)-1]
	for _, to := range [...]*float64{&p.x, &p.y} {
		var number string
		number, rest, _ = strings.Cut(rest, ",")
		n, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
		if err != nil || math.Abs(n) > maxCoordinate {
			return p, false
		}
		*to = n
	}
	return p, true
}
