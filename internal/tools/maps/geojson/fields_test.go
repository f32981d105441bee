package geojson

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
)

// row is a line of squares with the IDs 1, 2, 3, each with an owner and the property v.
func row(values ...string) string {
	var features []string
	for i, v := range values {
		features = append(features, fmt.Sprintf(`{"type":"Feature","id":%d,"properties":{"v":%s,"name":"N","state":0},"geometry":%s}`,
			i+1, v, polygon(box(float64(i), 0, float64(i+1), 1))))
	}
	return collect(features...)
}

// waters spells each province as its owner, with s for a sea and l for a lake.
func waters(a *atlas.Atlas) string {
	var text strings.Builder
	for _, p := range a.Provinces {
		text.WriteString(p.Owner + map[[2]bool]string{{true, false}: "s", {true, true}: "l"}[[2]bool{p.Sea, p.Lake}])
	}
	return text.String()
}

func TestSea(t *testing.T) {
	text := row(`"Ocean"`, `"lake"`, `"island"`, `1.0`, `true`, `false`, `null`, `"01"`, `[]`)
	a := read(t, text, Options{OwnerField: "state", SeaField: "v", SeaValues: []string{"ocean", " lake", "1", "true", "bog"}})
	assert.Equal(t, "sl0ss0000", waters(a))
	assert.Equal(t, []string{`--sea: no feature's "v" is among ["bog"]; the values are ["01" "1.0" "Ocean" "false" "island" "lake" "true"]`}, a.Warnings)
	assert.Equal(t, []string{`names from "name"`, `owners from "state"`, `seas from "v"`, "coordinates in degrees"}, a.Read)
	assert.Empty(t, a.PassedOver)
}

func TestTerrain(t *testing.T) {
	a := read(t, row(`" Hills"`, `"deep_ocean"`, `"Salt Lakes"`, `"sea cliffs"`, `"sand sea"`, `4`, `null`), Options{OwnerField: "state", TerrainField: "v"})
	assert.Equal(t, "0sl0000", waters(a))
	assert.Equal(t, []string{"Hills", "4", ""}, []string{a.Provinces[0].Terrain, a.Provinces[5].Terrain, a.Provinces[6].Terrain})
}

func TestVars(t *testing.T) {
	a := read(t, row(`12`, `" -3.5 "`, `null`, `""`, `0.123456789`, `1.5e6`, `1e-400`), Options{VarFields: []string{"v", "v"}})
	var got []string
	for _, p := range a.Provinces {
		got = append(got, fmt.Sprint(p.Vars))
	}
	assert.Equal(t, "[12] [-3.5] [0] [0] [0.12346] [1500000] [0]", strings.Join(got, " "))
	assert.Equal(t, []string{"v"}, a.Vars)
	assert.Equal(t, []string{`land provinces with no "v", given 0: 2 ("3", "4")`}, a.Warnings)
	assert.Equal(t, []string{`the properties ["state"]`}, a.PassedOver)

	for v, want := range map[string]string{
		`"1,234"`: `"1,234" is not a number`, `"NaN"`: `"NaN" is not a number`, `true`: `"true" is not a number`,
		`[1]`: `"[1]" is not a number`, `1e14`: "1e14 is out of range", `-1e999`: "-1e999 is out of range",
	} {
		_, err := Read(write(t, row("1", v)), Options{VarFields: []string{"v"}}, quiet)
		assert.ErrorContains(t, err, `map.geojson:3:44: feature 2: --var "v": `+want)
	}
}

func TestMissingFields(t *testing.T) {
	for flag, opts := range map[string]Options{
		"--sea": {SeaField: "State"}, "--terrain-field": {TerrainField: "State"}, "--var": {VarFields: []string{"State"}},
	} {
		_, err := Read(write(t, row("1")), opts, quiet)
		assert.ErrorContains(t, err, flag+`: no feature with a polygon has a property "State"; did you mean "state"?`)
	}
}

func TestNumbered(t *testing.T) {
	text := collect(with(`"id":5`), `{"type":"Feature","geometry":null}`, with(`"id":5`), with(`"id":{}`))
	_, err := Read(write(t, text), Options{}, quiet)
	require.ErrorContains(t, err, `number the features with --id-field ""`)
	a := read(t, text, Options{Numbered: true})
	assert.Equal(t, []string{"1", "3", "4"}, []string{a.Provinces[0].ID, a.Provinces[1].ID, a.Provinces[2].ID})
	assert.NotContains(t, strings.Join(a.Warnings, "\n"), "without an ID")
}
