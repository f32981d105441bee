package paradox

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/bmp"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
)

// folder is the contents of files by name. An empty one is not written.
type folder map[string]string

func (f folder) write(t testing.TB) string {
	dir := t.TempDir()
	for name, content := range f {
		if content != "" {
			path := filepath.Join(dir, name)
			require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
			require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
		}
	}
	return dir
}

func quiet(string, int, int) {}

// paint makes a picture in which each digit is a pixel with that much red.
func paint(lines ...string) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, len(lines[0]), len(lines)))
	for y, line := range lines {
		for x, digit := range line {
			picture.SetRGBA(x, y, color.RGBA{R: uint8(digit - '0'), A: 255})
		}
	}
	return picture
}

func asPNG(t testing.TB, picture image.Image) string {
	var out bytes.Buffer
	require.NoError(t, png.Encode(&out, picture))
	return out.String()
}

func asBMP(t testing.TB, picture image.Image) string {
	var out bytes.Buffer
	require.NoError(t, bmp.Encode(&out, picture))
	return out.String()
}

func patched(file string, at int, value int32) string {
	data := []byte(file)
	binary.LittleEndian.PutUint32(data[at:], uint32(value))
	return string(data)
}

const threeRows = "1;1;0;0;A;x\n2;2;0;0;B;x\n3;3;0;0;C;x\n"

// readChanged reads a map of three provinces in a line, with some files replaced.
func readChanged(t *testing.T, changes folder, opts Options) (*atlas.Atlas, error) {
	f := folder{"definition.csv": threeRows, "provinces.bmp": asBMP(t, paint("123"))}
	maps.Copy(f, changes)
	return Read(f.write(t), opts, quiet)
}

// sketch writes each province as ID:name, ~ for sea, ~~ for lake, ! for impassable, /terrain, and its neighbours.
func sketch(a *atlas.Atlas) string {
	var parts []string
	for _, p := range a.Provinces {
		var ids []string
		for _, n := range p.Neighbors {
			ids = append(ids, a.Provinces[n].ID)
		}
		water, closed := map[bool]string{true: "~"}, map[bool]string{true: "!"}
		parts = append(parts, fmt.Sprint(p.ID, ":", p.Name, water[p.Sea], water[p.Lake], closed[p.Impassable], strings.TrimSuffix("/"+p.Terrain, "/"), ids))
	}
	return strings.Join(parts, " ")
}

func TestRead(t *testing.T) {
	const plain = "1:A[2] 2:B[1 3] 3:C[2]"
	line := paint("123")
	file := asBMP(t, line)
	redrawn := func(picture draw.Image) image.Image {
		draw.Draw(picture, line.Rect, line, image.Point{}, draw.Src)
		return picture
	}
	indexed := redrawn(image.NewPaletted(line.Rect, color.Palette{line.At(2, 0), line.At(0, 0), line.At(1, 0)}))
	table := func(text string) folder { return folder{"definition.csv": text} }
	picture := func(data string) folder { return folder{"provinces.bmp": data} }
	tests := []struct {
		name          string
		changes       folder
		want, warning string
	}{
		{"plain", nil, plain, ""},
		{"mod folder", folder{"definition.csv": "", "Map_Data/Definitions.CSV": threeRows, "Map_Data/PROVINCES.png": asPNG(t, line)}, plain, ""},
		{"two pictures", folder{"provinces.png": "unread"}, plain, "provinces.png"},
		{"header and row 0", table(";red;green;blue;x;x\r\n0;0;0;0;x;x\r\n" + threeRows), plain, ""},
		{"title and junk", table("My map\nprovinces;red;green;blue;x\n" + threeRows + ";1;0;0;spare\n4;5"), plain, "skipped (3): definition.csv:1, definition.csv:6, definition.csv:7"},
		{"untidy names", table("1; 1 ;0;0;M\xe1laga #1\n2;2;0;0;\"B;x;;\n3;3;0;0;\"C;D\""), `1:Málaga #1[2] 2:"B[1 3] 3:C;D[2]`, "definition.csv:1:12: the byte 0xE1 is not UTF-8"},
		{"stray byte after a mark", table("\ufeff1;1;0;0;Köln\n2;2;0;0;B\x96\n3;3;0;0;C"), "1:Köln[2] 2:B\ufffd[1 3] 3:C[2]", "definition.csv:2:10: the byte 0x96"},
		{"padded table", table("1;1;0;0;A\n2;2;0;0;B\n3;3;0;0;C\x1a\x00\x00"), plain, ""},
		{"numbers with a point", table("1.0;1.0;0.00;0;A\n2;2;0;0;B\n3;3;0;0;C"), plain, ""},
		{"line break in a name", table("1;1;0;0;\"A\nZ\";x\n2;2;0;0;B\n3;3;0;0;C\nend"), "1:A\nZ[2] 2:B[1 3] 3:C[2]", "(1): definition.csv:5"},
		{"named columns", table("B,G,R,Province Type,ID,x\n0,0,1,ocean,a,9\n0,0,2,lake,b,9\n0,0,3,land,c,9"), "a:~[b] b:~~[a c] c:[b]", ""},
		{"types in the fifth field", table("1;1;0;0;land;true\n2;2;0;0;sea;true\n3;3;0;0;lake;true"), "1:[2] 2:~[1 3] 3:~~[2]", ""},
		{"a town called Sea", table(strings.Replace(threeRows, "B", "Sea", 1)), "1:A[2] 2:Sea[1 3] 3:C[2]", ""},
		{"repeated ID", table("a;1;0;0;A\nb;2;0;0;B\nA;3;0;0;C"), "a:A[b] b:B[a]", `"A" at definition.csv:3`},
		{"no pixels", table("9;9;0;0;Z\n" + threeRows), plain, `without pixels, left out (1): "9"`},
		{"undefined colour", picture(asBMP(t, paint("12377"))), plain, "(1): 7;0;0 at x=3 y=0"},
		{"drawn borders", picture(asBMP(t, paint("10203"))), "1:A[] 2:B[] 3:C[]", "drawn borders"},
		{"palette BMP", picture(asBMP(t, indexed)), plain, ""},
		{"palette PNG", picture(asPNG(t, indexed)), plain, ""},
		{"16-bit PNG", picture(asPNG(t, redrawn(image.NewRGBA64(line.Rect)))), plain, ""},
		{"padded BMP", picture(patched(file[:bmpHeader]+"  "+file[bmpHeader:], bmpDataOffset, bmpHeader+2)), plain, ""},
		{"crossings", folder{"adjacencies.csv": "From;To;Type\n# note\n2;1;impassable\n1;2;sea\n;;;\n1;3;\n3;1;canal\n-1;-1--"}, "1:A[3] 2:B[3] 3:C[1 2]", ""},
		{"stray crossing", folder{"adjacencies.csv": "1;8;sea\n2;2;sea"}, plain, "(2): adjacencies.csv:1, adjacencies.csv:2"},
		{"sea lists", folder{"default.map": "sea_starts={\n1 # 2\n}\nlakes = { 3 8 }"}, "1:A~[2] 2:B[1 3] 3:C~~[2]", `"8" at default.map:4`},
		{"sea range", folder{"default.map": "sea_zones = RANGE { 2 99999999999 }"}, "1:A[2] 2:B~[1 3] 3:C~[2]", ""},
		{"sea LIST", folder{"default.map": "sea_zones = LIST { 1 3 }"}, "1:A~[2] 2:B[1 3] 3:C~[2]", ""},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			got, err := readChanged(t, tt.changes, Options{})
			require.NoError(t, err)
			assert.Equal(t, tt.want, sketch(got))
			if tt.warning == "" {
				assert.Empty(t, got.Warnings)
			} else {
				assert.Contains(t, strings.Join(got.Warnings, "\n"), tt.warning)
			}
		})
	}
}

// TestKindsOfBMP holds the table in docs/paradox-maps.md to the decoder.
func TestKindsOfBMP(t *testing.T) {
	const bitFields = 3
	rgb := "\x00\x00\xff\x00" + "\x00\xff\x00\x00" + "\xff\x00\x00\x00"
	rgba, palette := rgb+"\x00\x00\x00\xff", "\x00\x00\x07\x00"
	for _, c := range []struct {
		header, depth, compression int32
		masks, between             string
		read                       bool
	}{
		{40, 24, 0, "", "", true}, {56, 24, 0, "", "gap", true}, {124, 24, 0, "", palette, true}, {12, 24, 0, "", "", false},
		{40, 32, 0, "", "", true}, {108, 32, bitFields, rgba, "", true}, {124, 32, bitFields, rgba, "", true},
		{124, 32, bitFields, rgb, "", false}, {40, 32, bitFields, "", rgb, false}, {56, 32, 0, "", "", false}, {40, 32, 0, "", "gap", false},
		{40, 1, 0, "", palette, true}, {40, 2, 0, "", palette, true}, {108, 4, 0, "", palette, true}, {124, 8, 0, "", palette, true},
		{56, 8, 0, "", palette, false}, {40, 8, 0, "", palette + "gap", false}, {40, 8, 1, "", palette, false}, {40, 16, 0, "", "", false},
	} {
		const colorsUsed = 46
		head := make([]byte, max(bmpHeader, bmpInfoLength+c.header))
		copy(head, "BM")
		copy(head[bmpHeader:], c.masks)
		file, pixel := string(head)+c.between, "\x00\x00\x07\x00"
		for at, value := range map[int]int32{
			bmpDataOffset: int32(len(file)), bmpInfoLength: c.header, bmpWidth: 1, bmpHeight: -1,
			bmpDepth - 2: c.depth<<16 | 1, bmpCompression: c.compression, colorsUsed: 1,
		} {
			file = patched(file, at, value)
		}
		if c.depth <= 8 {
			pixel = "\x00\x00\x00\x00"
		}
		got, err := readChanged(t, folder{"definition.csv": "1;7;0;0;A", "provinces.bmp": file + pixel}, Options{})
		if !c.read {
			require.ErrorContains(t, err, "cannot be read; save the picture as a 24-bit", "%+v", c)
			continue
		}
		require.NoError(t, err, "%+v", c)
		assert.Equal(t, "1:A[]", sketch(got))
	}
}

func TestWrap(t *testing.T) {
	got, err := readChanged(t, nil, Options{Wrap: true})
	require.NoError(t, err)
	assert.Equal(t, "1:A[2 3] 2:B[1 3] 3:C[1 2]", sketch(got))
	got, err = readChanged(t, folder{"default.map": "wrap_x = yes"}, Options{NoWrap: true})
	require.NoError(t, err)
	assert.Equal(t, "1:A[2] 2:B[1 3] 3:C[2]", sketch(got))
}

func TestBadInput(t *testing.T) {
	file, other := asBMP(t, paint("123")), asPNG(t, paint("123"))
	tests := []struct{ file, content, want string }{
		{"definition.csv", "", "no definition.csv"},
		{"definition.csv", "hello", "no province is defined"},
		{"definition.csv", threeRows + "4;2;0;0", `definition.csv:4: province "4" has the colour 2;0;0, as does province "2" on line 2; give`},
		{"definition.csv", threeRows + "4;256;0;0", `definition.csv:4: the red of province "4" is "256"`},
		{"definition.csv", "4;4;o;0\n" + threeRows, `definition.csv:1: the green of province "4" is "o"`},
		{"provinces.bmp", "", "no provinces.bmp or provinces.png; put"},
		{"provinces.bmp", "GIF89a", "neither a BMP nor a PNG; save"},
		{"provinces.bmp", file[:len(file)-5], "cut short"},
		{"provinces.bmp", other[:len(other)-5], "cut short"},
		{"provinces.bmp", patched(file, bmpCompression, 1), "RLE compression cannot be read; save"},
		{"provinces.bmp", patched(file, bmpDepth, 8), "palette of this BMP cannot be read; save"},
		{"provinces.bmp", patched(patched(file, bmpWidth, 20000), bmpHeight, -20000), "20000 x 20000, and the limit"},
		{"provinces.bmp", patched(other, 16, -1), "4294967295 x 1, and the limit"},
		{"provinces.bmp", asBMP(t, paint("789")), "no pixel has a colour"},
	}
	for _, tt := range tests {
		t.Run(tt.want, func(t *testing.T) {
			_, err := readChanged(t, folder{tt.file: tt.content}, Options{})
			require.ErrorContains(t, err, tt.want)
		})
	}
}
