package paradox

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/pdx"
)

func TestGames(t *testing.T) {
	const plain, ring = "1:A[2] 2:B[1 3] 3:C[2]", "1:A[2 3] 2:B[1 3] 3:C[1 2]"
	const middleClosed, lastSea = "1:A[2] 2:B![1 3] 3:C[2]", "1:A[2] 2:B[1 3] 3:C~[2]"
	settings := func(text string) folder { return folder{"default.map": text} }
	for _, tt := range []struct {
		name          string
		changes       folder
		want, warning string
	}{
		{"Crusader Kings II", folder{
			"default.map":     "sea_zones = { 3 9 } # \xc5land\nocean_region = { sea_zones = { 1 2 } }\nmajor_rivers =\n{ 3 3 }\ntree = { 1 2 }",
			"adjacencies.csv": "From;To;Type;Through;-1;-1;-1;-1;Comment\n1;2;major_river;3;-1;-1;-1;-1;\xc5bo\n2;1;portage",
		}, lastSea, ""},
		{"first sea", settings("sea_starts = 2"), "1:A[2] 2:B~[1 3] 3:C~[2]", ""},
		{"no first sea", settings("sea_starts = 0"), plain, ""},
		{
			"Crusader Kings III", settings("adjacencies = \"adjacencies.csv\"\nriver_provinces = LIST { 1 }\nimpassable_mountains = RANGE { 2 2 }\nimpassable_seas = LIST { 3 }\nlakes = RANGE {}"),
			"1:A~[2] 2:B![1 3] 3:C~![2]", "",
		},
		{"Imperator", settings("uninhabitable = LIST { 1 }\nimpassable_terrain = LIST { 2 }\nwasteland = RANGE { 3 3 }\nLAKES = LIST { 3 }"), "1:A[2] 2:B![1 3] 3:C~~![2]", ""},
		{"Europa Universalis IV", folder{"default.map": `climate = "weather.txt"`, "weather.txt": "arid = { 1 }\nimpassable = { 2 }\nequator_y_on_province_image = 6"}, middleClosed, ""},
		{"Victoria II", folder{"default.map": `definitions = "../mod/My Mod/map/definition.csv" adjacencies = "..\mod\M\map\Straits.csv"`, "straits.csv": "1;3;sea"}, ring, ""},
		{
			"Hearts of Iron IV",
			folder{"definition.csv": "0;0;0;0;land;false;unknown;0\n1;1;0;0;land;true;hills;1\n2;2;0;0;sea;true;ocean;0\n3;3;0;0;land;false;unknown;1"},
			"1:/hills[2] 2:~/ocean[1 3] 3:[2]", "",
		},
		{"Victoria 3", folder{
			"definition.csv": "", "provinces.bmp": asBMP(t, paint("3:12")),
			"default.map":     "provinces = \"provinces.png\"\nwrap_x = yes\nsea_starts = { x0a0000 }\nlakes = { \"X010000\" }",
			"adjacencies.csv": "From;To;Type\nx0A0000;x020000;canal_suez",
		}, "x010000:~~[x020000 x0A0000] x020000:[x010000 x030000 x0A0000] x030000:[x020000 x0A0000] x0A0000:~[x010000 x020000 x030000]", ""},
		{"colours beside a table", settings("sea_starts = { x030000 }"), lastSea, ""},
		{"terrain heading", folder{"definition.csv": "id;r;g;b;terrain\n1;1;0;0;marsh\n2;2;0;0;\n3;3;0;0;x"}, "1:/marsh[2] 2:[1 3] 3:[2]", ""},
		{"wrap", settings("wrap_x=YES"), ring, ""},
		{"no wrap", settings("wrap_x = no # wrap_x = yes"), plain, ""},
		{"unclear wrap", settings("\nwrap_x = maybe"), plain, `"maybe" at default.map:2`},
		{"variable", settings("@peak = 2 wasteland = { @peak }"), middleClosed, ""},
		{"spare brace", settings("} wasteland = { 2 } }"), middleClosed, ""},
		{"early brace", settings("wasteland = { 2 } 3 }"), middleClosed, `outside any list, skipped (1): "3" at default.map:1`},
		{"unclosed list", settings("\nlakes = { 1\nsea_starts = { 3 }"), "1:A~~[2] 2:B[1 3] 3:C~[2]", `default.map:2: this "{" is never closed`},
		{"unopened list", settings("sea_starts = 2 3 }"), plain, "brace missing"},
		{"nested list", settings("old = { lakes = { 1 } }"), plain, "inside another block"},
		{"backward range", settings("wasteland = RANGE { 3 1 }"), plain, `use LIST (1): "wasteland" at default.map:1`},
		{"pointer", settings("version https://git-lfs.github.com/spec/v1"), plain, "git lfs pull"},
		{"named files", folder{
			"default.map": `definitions = "t/ids.csv" provinces = "map/world.png"`, "definition.csv": "",
			"t/ids.csv": threeRows, "world.png": asPNG(t, paint("132")),
		}, "1:A[3] 2:B[3] 3:C[1 2]", ""},
		{"path to nothing", folder{"default.map": `adjacencies = "gone.csv"`, "adjacencies.csv": "1;3;sea"}, ring, `no file, ignored (1): "gone.csv"`},
		{"path to a leftover", folder{"default.map": `provinces = "provinces.png"`, "provinces.png": "junk"}, plain, "paths in default.map are ignored"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			got, err := readChanged(t, tt.changes, Options{})
			require.NoError(t, err)
			assert.Equal(t, tt.want, sketch(got))
			assert.Equal(t, tt.name == "wrap" || tt.name == "Victoria 3", got.Wrap)
			if tt.warning == "" {
				assert.Empty(t, got.Warnings)
			} else {
				assert.Contains(t, strings.Join(got.Warnings, "\n"), tt.warning)
			}
		})
	}
}

func TestALostTableIsNotVictoria3(t *testing.T) {
	for _, settings := range []string{`definitions = "definition.csv"`, "sea_starts = { 1 }", "max_provinces = 4"} {
		_, err := readChanged(t, folder{"definition.csv": "", "default.map": settings}, Options{})
		require.ErrorContains(t, err, "no definition.csv", settings)
	}
}

func TestSmoothedColors(t *testing.T) {
	// The left edge is one solid province, and every other pixel has a colour of its own.
	read := func(side int) ([]string, error) {
		picture := image.NewRGBA(image.Rect(0, 0, side, side))
		for i := range side * side {
			c := color.RGBA{A: 255}
			if i%side > 1 {
				c.R, c.G, c.B = uint8(i), uint8(i>>8), uint8(i>>16)
			}
			picture.SetRGBA(i%side, i/side, c)
		}
		a, err := Read(folder{"default.map": "wrap_x = no", "provinces.bmp": asBMP(t, picture)}.write(t), Options{}, quiet)
		if err != nil {
			return nil, err
		}
		return a.Warnings, nil
	}
	warnings, err := read(10)
	require.NoError(t, err)
	assert.Contains(t, strings.Join(warnings, "\n"), "80 of the picture's 81 colours fill no square")
	_, err = read(40)
	require.ErrorContains(t, err, "1520 of the picture's 1521 colours fill no square of 2 x 2 pixels, and the limit is 1000")
	_, err = read(510)
	require.ErrorContains(t, err, "passes the limit of 250000 colours")
}

func TestNothingOutsideIsRead(t *testing.T) {
	dir := folder{"mod/map/definition.csv": threeRows, "mod/map/provinces.bmp": asBMP(t, paint("123")), "far.csv": "1;3;sea", "mod/far.csv": "1;3;sea"}.write(t)
	far, mapDir := filepath.Join(dir, "far.csv"), filepath.Join(dir, "mod", "map")
	require.NoError(t, os.Symlink(far, filepath.Join(mapDir, "link.csv")))
	for _, name := range []string{"../far.csv", "../../far.csv", `..\..\far.csv`, "map/../../../far.csv", far, `C:\far.csv`, "link.csv"} {
		require.NoError(t, os.WriteFile(filepath.Join(mapDir, "default.map"), []byte(`adjacencies = "`+name+`"`), 0o644))
		for _, given := range []string{mapDir, filepath.Dir(mapDir)} {
			got, err := Read(given, Options{}, quiet)
			require.NoError(t, err)
			assert.Equal(t, "1:A[2] 2:B[1 3] 3:C[2]", sketch(got), name)
			assert.Contains(t, strings.Join(got.Warnings, "\n"), outside+" (1)", name)
		}
	}
	require.NoError(t, os.Rename(filepath.Join(mapDir, "link.csv"), filepath.Join(mapDir, "definition.csv")))
	_, err := Read(mapDir, Options{}, quiet)
	require.ErrorIs(t, err, pdx.ErrOutside)
}

func TestTheWorldNeedsTheRoot(t *testing.T) {
	dir := folder{
		"map/definition.csv": threeRows, "map/provinces.bmp": asBMP(t, paint("123")), "map/rivers.bmp": "unread",
		"map/default.map":             `rivers = "rivers.bmp" lakes = { 3 }`,
		"history/provinces/1 - A.txt": "owner = AAA\n1500.1.1 = { owner = BBB }",
	}.write(t)
	opts := Options{Date: pdx.Date{Year: 1600, Month: 1, Day: 1}}
	got, err := Read(filepath.Join(dir, "map"), opts, quiet)
	require.NoError(t, err)
	assert.Empty(t, got.Provinces[0].Owner)
	assert.Equal(t, []string{"provinces from definition.csv and provinces.bmp", "lakes from default.map"}, got.Read)
	assert.Equal(t, []string{"rivers.bmp", "the history and names beside this folder; give the mod's root to read them"}, got.PassedOver)
	assert.Contains(t, strings.Join(got.Warnings, "\n"), "--date 1600.1.1 has no effect")

	got, err = Read(dir, opts, quiet)
	require.NoError(t, err)
	assert.Equal(t, "BBB", got.Provinces[0].Owner)
	assert.Empty(t, got.Warnings)
}
