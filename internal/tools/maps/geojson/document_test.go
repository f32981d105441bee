package geojson

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func gather(geometries ...string) string {
	return `{"type":"GeometryCollection","geometries":[` + strings.Join(geometries, ",") + "]}"
}

func TestGeometryCollection(t *testing.T) {
	first, second, third := polygon(box(0, 0, 1, 1)), polygon(box(1, 0, 2, 1)), polygon(box(2, 0, 3, 1))
	for _, c := range []struct{ text, want string }{
		{gather(first, second, third), "123"},
		{gather(gather(first, second, third)), "123"},
		{gather(first, gather(second, gather(third))), "122"},
		{gather(first, `{"type":"Point","coordinates":[0,0]}`, "null", third), "1.4"},
		{`{"type":"Feature","id":"x","geometry":` + gather(first, second, third) + "}", "xxx"},
		{collect(first, collect(second, third)), "123"},
	} {
		assert.Equal(t, c.want, picture(read(t, c.text, Options{}), 3, 1), c.text)
	}
}

func TestForeignMembers(t *testing.T) {
	square := box(0, 0, 1, 1)
	want := read(t, collect(with(`"id":"a","properties":{"name":"A"}`)), Options{})
	const labels = `"id":"a","properties":{"name":"A"}`
	for _, text := range []string{
		`{"meta":{"type":"Topology","features":7,"s":"]}\"\\"},"properties":[1],"id":{},"geometry":4,"features":[` + with(labels) + `],"Features":[],"TYPE":"x","type":"FeatureCollection"}`,
		collect(with(labels + `,"coordinates":[1,2],"geometries":"none","features":false,"ID":"b","Type":3,"Properties":{"name":"B"},"Geometry":"POINT (1 2)"`)),
		`{"geometry":{"properties":3,"id":[],"geometry":"x","geometries":1,"coordinates":[` + square + `],"Coordinates":"x","type":"Polygon"},` + labels + `,"type":"Feature"}`,
		`{"Type":"featurecollection","FEATURES":[{"Type":"feature","Id":"a","Properties":{"name":"A"},"Geometry":{"TYPE":"POLYGON","Coordinates":[` + square + `]}}]}`,
		`{"\u0074ype":"Feature","id":"\u0061","properties":{"n\u0061me":"A"},"crs":null,"geometry":` + polygon(square) + "}\n",
		collect(`{"type":"Polygon",` + labels + `,"geometry":7,"coordinates":[` + square + "]}"),
	} {
		assert.Equal(t, want, read(t, text, Options{}), text)
	}
	a := read(t, collect(with(`"id":1,"properties":[ ]`), `{"type":"Feature","coordinates":[1,2],"geometry":null}`), Options{})
	assert.Equal(t, []string{"features without a polygon, left out: 1 (feature 2)"}, a.Warnings)
}

func TestOtherFormatsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		`{"geometryType":"esriGeometryPolygon","features":[]}`: "this is Esri JSON",
		`{"version":0.6,"elements":[]}`:                        "osmtogeojson",
		`var json_a = {};`:                                     "this is JavaScript",
		with(`"properties":{"n":NaN}`):                         "1:37: not valid JSON: invalid character 'N' looking for beginning of value; write null for NaN",
		`{"type":"GeometryCollection","geometries":3}`:         "1:43: a GeometryCollection needs a list",
		lettered(gather("3")):                                  `"geometries" holds a JSON number`,
		strings.Repeat(`{"type":"GeometryCollection","geometries":[`, 40) + strings.Repeat("]}", 40): "more than 32 deep",
	} {
		_, err := Read(write(t, text), Options{}, quiet)
		assert.ErrorContains(t, err, want)
	}
}

func TestProjectedInProportion(t *testing.T) {
	named := func(name string) string { return fmt.Sprintf(`{"type":"name","properties":{"name":%q}}`, name) }
	for crs, plane := range map[string]bool{
		named("urn:ogc:def:crs:EPSG::3857"):                  true,
		named("urn:ogc:def:crs:EPSG:6.6:27700"):              true,
		named("http://www.opengis.net/def/crs/EPSG/0/32633"): true,
		named("ESRI:102003"):                                 true,
		named(`LOCAL_CS["Nonearth",UNIT["Meter",1]]`):        true,
		named("+proj=utm +zone=33"):                          true,
		`{"type":"EPSG","properties":{"code":2154}}`:         true,
		`"EPSG:3857"`:                                            true,
		named("urn:ogc:def:crs:OGC:1.3:CRS84"):                   false,
		named("urn:ogc:def:crs:EPSG::4269"):                      false,
		named("EPSG:6668"):                                       false,
		named("+proj=longlat +datum=WGS84"):                      false,
		named(`GEOGCS["x",DATUM["y",AUTHORITY["EPSG","6326"]]]`): false,
		"null": false,
	} {
		square := `"type":"Polygon","coordinates":[` + box(0, 50, 20, 70) + "]"
		for _, text := range []string{
			`{"type":"FeatureCollection","features":[{` + square + `}],"crs":` + crs + "}",
			lettered(`{"crs":` + crs + "," + square + "}"),
		} {
			a := read(t, text, Options{})
			assert.Equal(t, plane, a.Width == a.Height, text)
		}
	}
	wide := read(t, polygon(box(-320, 0, 320, 80)), Options{})
	assert.Equal(t, wide.Width, 8*wide.Height)
}

// FuzzMembers holds the walk over a document to what encoding/json finds in it.
func FuzzMembers(f *testing.F) {
	f.Add(`{"a" : [1,{"b":"]\\"}] ,"\"":-1e3,"c":{},"a":null , "d":true}`)
	f.Fuzz(func(t *testing.T, text string) {
		var want map[string]json.RawMessage
		if text = strings.ToValidUTF8(text, "?"); json.Unmarshal([]byte(text), &want) != nil || want == nil {
			t.Skip()
		}
		got := map[string]json.RawMessage{}
		for name, v := range (value{text: strings.Trim(text, jsonSpace)}).members() {
			got[name] = json.RawMessage(v.text)
		}
		require.Equal(t, want, got)
	})
}
