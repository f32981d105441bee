package geojson

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/geometry"
)

func quiet(string, int, int) {}

func box(west, south, east, north float64) string {
	return fmt.Sprintf("[[%[1]v,%[2]v],[%[3]v,%[2]v],[%[3]v,%[4]v],[%[1]v,%[4]v],[%[1]v,%[2]v]]", west, south, east, north)
}

func polygon(rings ...string) string {
	return `{"type":"Polygon","coordinates":[` + strings.Join(rings, ",") + "]}"
}

// with is a feature of one square that has the given members.
func with(members string) string {
	return `{"type":"Feature",` + members + `,"geometry":` + polygon(box(0, 0, 1, 1)) + "}"
}

func collect(features ...string) string {
	return `{"type":"FeatureCollection","bbox":[0,0,1,1],"features":[` + "\n" + strings.Join(features, ",\n") + "]}"
}

// lettered is a map of geometries with the IDs a, b, c and so on.
func lettered(geometries ...string) string {
	var features []string
	for i, g := range geometries {
		features = append(features, fmt.Sprintf(`{"type":"Feature","id":"%c","properties":null,"geometry":%s}`, 'a'+i, g))
	}
	return collect(features...)
}

func write(tb testing.TB, text string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "map.geojson")
	require.NoError(tb, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func read(t *testing.T, text string, opts Options) *atlas.Atlas {
	t.Helper()
	a, err := Read(write(t, text), opts, quiet)
	require.NoError(t, err)
	return a
}

func TestNeighbours(t *testing.T) {
	b := func(west, south, east, north float64) string { return polygon(box(west, south, east, north)) }
	for _, c := range []struct {
		name, text, want string
		wrap             bool
	}{
		{"side and corner", lettered(b(0, 0, 1, 1), b(1, 0, 2, 1), b(1, 1, 2, 2)), "ab bc", false},
		{"noisy gap", lettered(b(0, 0, 1, 1), b(1+1e-6, 1e-9, 2, 1)), "ab", false},
		{"noisy corner", lettered(b(0, 0, 1, 1), b(1-1e-6, 1-1e-6, 2, 2)), "", false},
		{"real gap", lettered(b(0, 0, 1, 1), b(1.02, 0, 2, 1)), "", false},
		{"T-junction", lettered(b(0, 0, 1, 9), b(1, 2, 2, 3), b(1, 8, 2, 12)), "ab ac", false},
		{"point on a side", lettered(b(0, 0, 1, 2), polygon("[[1,1],[2,0],[2,2]]")), "", false},
		{"wedge", lettered(polygon("[[0,0],[9,0],[9,-5]]"), polygon("[[0,0],[9,0.5],[9,5]]")), "", false},
		{"metres", lettered(b(5e5, 6e6, 501000, 6001000), b(501000.01, 6000500, 502000, 6002000), b(499000, 6e6, 499990, 6001000)), "ab", false},
		{"hole", lettered(polygon(box(0, 0, 3, 3), box(1, 1, 2, 2)), b(1, 1, 2, 2)), "ab", false},
		{"heights", lettered(b(0, 0, 1, 1), polygon("[[1,0,7],[2,0,null],[ 1 , 1 , 9, 3]]")), "ab", false},
		{"parts", lettered(b(0, 0, 1, 1), b(5, 0, 6, 1), `{"type":"GeometryCollection","geometries":[{"type":"Point","coordinates":[0,0]},
			{"type":"MultiPolygon","coordinates":[[`+box(1, 0, 2, 1)+"],["+box(4, 0, 5, 1)+"]]}]}"), "ac bc", false},
		{"no wrap", lettered(b(170, 0, 180, 9), b(-180, 5, -170, 20), b(-160, 30, 0, 40), b(0, 50, 160, 60)), "", false},
		{"drawn together over the antimeridian", lettered(b(170, 0, 180, 9), b(-180, 5, -170, 20)), "ab", false},
		{"wrap", lettered(b(170, 0, 180, 9), b(-180, 5, -170, 20), b(-180, -9, -170, 0)), "ab", true},
		{"wrap in metres", lettered(b(0, 0, 500, 500), b(900, 0, 1000, 500)), "ab", true},
		{"ring over the antimeridian", lettered(b(175, 0, -175, 9), b(-175, 0, -160, 9), b(160, 0, 175, 9)), "ab ac", false},
	} {
		t.Run(c.name, func(t *testing.T) {
			a := read(t, c.text, Options{Wrap: c.wrap})
			var got []string
			for i, p := range a.Provinces {
				for _, n := range p.Neighbors {
					assert.Contains(t, a.Provinces[n].Neighbors, i)
					if i < n {
						got = append(got, p.ID+a.Provinces[n].ID)
					}
				}
			}
			assert.Equal(t, c.want, strings.Join(got, " "))
		})
	}
}

func TestLabels(t *testing.T) {
	text := "\ufeff" + collect(
		with(`"id":1.50,"properties":{"id":"no","name":"Málaga","code":"007","state":12}`),
		with(`"id":null,"properties":{"id":12345678901234567890,"name":null,"code":8}`),
		with(`"properties":{}`),
		with(`"id":"3"`),
		`{"type":"Feature","id":"3","geometry":null}`)
	labels := func(a *atlas.Atlas) (all []string) {
		for _, p := range a.Provinces {
			all = append(all, p.ID+"|"+p.Name+"|"+p.Owner)
		}
		return all
	}
	a := read(t, text, Options{})
	assert.Equal(t, []string{"1.50|Málaga|", "12345678901234567890||", "3_||", "3||"}, labels(a))
	assert.Equal(t, []string{
		"features without a polygon, left out: 1 (feature 5)",
		"features without an ID (see --id-field), numbered by their place in the file: 1 (3_)",
	}, a.Warnings)
	assert.Equal(t, []string{"007|no|12", "8|12345678901234567890|", "3||", "4||"},
		labels(read(t, text, Options{IDField: "code", NameField: "id", OwnerField: "state"})))

	lone := read(t, with(`"id":"x","properties":{"NAME":"X"}`), Options{IDField: "id"})
	assert.Equal(t, []string{"x||"}, labels(lone))
	assert.Equal(t, []string{`no feature has a "name" property (see --name-field); did you mean "NAME"?`}, lone.Warnings)
}

func TestShapes(t *testing.T) {
	t.Run("north is up", func(t *testing.T) {
		a := read(t, lettered(polygon("[[0,0],[1000,0],[1000,0],[0,500],[0,0]]"), polygon(box(5, 5, 5, 5))), Options{})
		assert.Equal(t, [2]int32{longSide, longSide / 2}, [2]int32{a.Width, a.Height})
		assert.Equal(t, geometry.Shape{{{X: 0, Y: longSide / 2}, {X: longSide, Y: longSide / 2}, {X: 0, Y: 0}}}, a.Provinces[0].Shape)
		assert.Empty(t, a.Provinces[1].Shape)
		assert.Equal(t, []string{`provinces with no area to draw, kept without a shape: 1 ("b")`}, a.Warnings)
	})
	t.Run("a single point", func(t *testing.T) {
		a := read(t, polygon(box(0, 0, 0, 0)), Options{})
		assert.Equal(t, [2]int32{1, 1}, [2]int32{a.Width, a.Height})
	})
	t.Run("across the antimeridian", func(t *testing.T) {
		a := read(t, lettered(polygon(box(-170, -5, -160, 5)), polygon(box(160, -5, 170, 5))), Options{})
		assert.Equal(t, int32(longSide/4), a.Height)
		assert.Equal(t, int32(longSide*3/4), a.Provinces[0].Shape[0][0].X)
		assert.Zero(t, a.Provinces[1].Shape[0][0].X)
	})
	t.Run("longitude shrinks", func(t *testing.T) {
		a := read(t, polygon(box(0, 59, 4, 61)), Options{})
		assert.Equal(t, a.Width, a.Height)
	})
}

func TestBadInput(t *testing.T) {
	named := collect(with(`"id":1,"properties":{"admin":"A","tags":[]}`))
	for _, c := range []struct {
		text, want string
		opts       Options
	}{
		{text: " ", want: "the file is empty"},
		{text: "{\r\n \"é\": oops}", want: "map.geojson:2:7: not valid JSON"},
		{text: `{"type":`, want: "map.geojson:1:8: not valid JSON: unexpected end"},
		{text: "{}\n{}", want: "put all features in one FeatureCollection"},
		{text: "[]", want: "not GeoJSON"},
		{text: `{"type":"Topology","arcs":[]}`, want: "TopoJSON, not GeoJSON; convert it"},
		{text: `{"type":"FeatureCollection"}`, want: "needs a list"},
		{text: `{"type":"FeatureCollection","features":{}}`, want: "needs a list"},
		{text: collect(), want: "no feature has a Polygon"},
		{text: collect("7"), want: ":2:1: feature 1: it is a JSON number"},
		{text: collect(with(`"properties":3`)), want: `"properties" cannot be a JSON number`},
		{text: collect(with(`"id":"a"`), with(`"id":"A"`)), want: `:3:1: feature 2: duplicate ID "A": feature 1 (line 2, column 1) has it too as "a"`},
		{text: lettered(`{"type":"Poligon"}`), want: `did you mean "Polygon"?`},
		{text: lettered(polygon("[[0,0],[1],[1,1]]")), want: `feature 1: a Polygon needs "coordinates"`},
		{text: lettered(polygon("[[0,0],[1,null],[1,1]]")), want: `needs "coordinates"`},
		{text: lettered(polygon("[[0,0],[1,1e300],[1,1]]")), want: "within ±1e+15"},
		{text: lettered(polygon("[0,0]")), want: `needs "coordinates"`},
		{named, `--owner-field: no feature with a polygon has a property "admn"; did you mean "admin"?`, Options{OwnerField: "admn"}},
		{named, `choose from ["admin" "tags"]`, Options{IDField: "population"}},
		{named, `"tags" is a list or an object`, Options{NameField: "tags"}},
	} {
		t.Run(c.want, func(t *testing.T) {
			_, err := Read(write(t, c.text), c.opts, quiet)
			assert.ErrorContains(t, err, c.want)
		})
	}
}

func TestSizeLimit(t *testing.T) {
	path := write(t, "")
	require.NoError(t, os.Truncate(path, maxBytes+1))
	_, err := Read(path, Options{}, quiet)
	assert.ErrorContains(t, err, "limit of 256 MiB")
}
