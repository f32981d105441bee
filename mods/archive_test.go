package mods_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
)

const zipManifest = "id = 'm'\nversion = '1'"

type zipEntry struct {
	name, text string
	// change, if not nil, alters the true header.
	change func(*zip.FileHeader)
}

func zipOf(tb testing.TB, entries ...zipEntry) []byte {
	tb.Helper()
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, e := range entries {
		size := uint64(len(e.text))
		header := &zip.FileHeader{Name: e.name, CRC32: crc32.ChecksumIEEE([]byte(e.text)), CompressedSize64: size, UncompressedSize64: size}
		if e.change != nil {
			e.change(header)
		}
		file, err := w.CreateRaw(header)
		require.NoError(tb, err)
		_, err = io.WriteString(file, e.text)
		require.NoError(tb, err)
	}
	require.NoError(tb, w.Close())
	return out.Bytes()
}

func zipReader(t *testing.T, data []byte) *zip.Reader {
	t.Helper()
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	require.NoError(t, err)
	return reader
}

func TestZipsLoadAsTheirFolder(t *testing.T) {
	want := load(t, testgames.Mod("m", "[good.a]\n[good.b]")).Hash
	for _, prefix := range []string{"", "./", "My Mod/", `wrap\`, "caf\x82/"} {
		data := zipOf(t, zipEntry{name: "__MACOSX/mod.toml", text: "?"}, zipEntry{name: "README.txt"},
			zipEntry{name: prefix + `goods\`}, zipEntry{name: prefix + `goods\b.toml`, text: "[good.b]"},
			zipEntry{name: prefix + "goods/A.TOML", text: "[good.a]"}, zipEntry{name: prefix + "Mod.toml", text: zipManifest},
			zipEntry{name: prefix + `tests\t.toml`, text: "[[test]]\nname = 't'\nsteps = [{ expect = 'true' }]"})
		path := filepath.Join(t.TempDir(), "m.zip")
		require.NoError(t, os.WriteFile(path, data, 0o600))
		opened, err := mods.Open(path)
		require.NoError(t, err, prefix)
		for _, mod := range []fs.FS{opened, zipReader(t, data)} {
			assert.Equal(t, want, load(t, mod).Hash, prefix)
			tests, _, err := mods.ReadTests(mod)
			require.NoError(t, err)
			assert.Len(t, tests, 1)
		}
	}
}

func TestBadZips(t *testing.T) {
	sized := func(size uint64) func(*zip.FileHeader) {
		return func(h *zip.FileHeader) { h.UncompressedSize64 = size }
	}
	link := func(h *zip.FileHeader) { h.SetMode(fs.ModeSymlink | 0o777) }
	for _, c := range []struct {
		want  string
		entry zipEntry
	}{
		{"leads outside", zipEntry{name: "m/../../a.toml"}},
		{"leads outside", zipEntry{name: `..\a.toml`}},
		{"leads outside", zipEntry{name: "/a.toml"}},
		{"leads outside", zipEntry{name: `C:\a.toml`}},
		{"leads outside", zipEntry{"m/a.toml", "../a.toml", link}},
		{"outside the mod's folder", zipEntry{name: "a.toml"}},
		{"twice", zipEntry{name: `m\mod.toml`}},
		{"twice", zipEntry{name: "m/mod.toml/a.toml"}},
		{"several mods", zipEntry{name: "n/mod.toml"}},
		{"limit of 32 folders", zipEntry{name: strings.Repeat("m/", 40) + "a.toml"}},
		{"limit of 1024 bytes", zipEntry{name: strings.Repeat("m", 2000)}},
		{"limit of 8 MiB", zipEntry{"m/a.toml", "", sized(9 << 20)}},
		{"limit of 8 MiB", zipEntry{"m/a.toml", "", sized(1 << 63)}},
		{"damaged", zipEntry{"m/a.toml", "[good.a]\n[good.b]", sized(8)}},
		{"damaged", zipEntry{"m/a.toml", strings.Repeat("#", 9<<20), sized(8)}},
		{"damaged", zipEntry{"m/a.toml", "[good.a]", sized(80)}},
		{"damaged", zipEntry{"m/a.toml", "[good.a]", func(h *zip.FileHeader) { h.CRC32++ }}},
		{"password", zipEntry{"m/a.toml", "[good.a]", func(h *zip.FileHeader) { h.Flags |= 1 }}},
		{"other than Deflate", zipEntry{"m/a.toml", "[good.a]", func(h *zip.FileHeader) { h.Method = 9 }}},
	} {
		_, _, err := mods.Load(zipReader(t, zipOf(t, zipEntry{name: "m/mod.toml", text: zipManifest}, c.entry)))
		require.ErrorContains(t, err, c.want, c.entry.name)
	}
}

func TestAZipsFilesAreLimited(t *testing.T) {
	entries := []zipEntry{{name: "mod.toml", text: zipManifest}}
	for i := range 50_001 {
		entries = append(entries, zipEntry{name: fmt.Sprint(i, ".toml")})
	}
	_, _, err := mods.Load(zipReader(t, zipOf(t, entries...)))
	require.ErrorContains(t, err, "over the limit of 50000 files")
}

func TestOpenAll(t *testing.T) {
	dir := t.TempDir()
	for name, id := range map[string]string{"1": "z", "2": "a", "3": "left_out", ".old": "a"} {
		require.NoError(t, os.CopyFS(filepath.Join(dir, name), testgames.Mod(id, "[good.g]")))
	}
	require.NoError(t, os.Mkdir(filepath.Join(dir, "screenshots"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "notes.txt"), nil, 0o600))
	data := zipOf(t, zipEntry{name: "mod.toml", text: zipManifest}, zipEntry{name: "a.toml", text: "[good.g]"})
	require.NoError(t, os.WriteFile(filepath.Join(dir, "0.ZIP"), data, 0o600))
	all, err := mods.OpenAll(dir, filepath.Join(dir, "3"))
	require.NoError(t, err)
	assert.Equal(t, []string{"a:g", "m:g", "z:g"}, ids(load(t, testgames.Mod("base", ""), all...), defs.KindGood))

	_, err = mods.OpenAll(filepath.Join(dir, "1"))
	require.ErrorContains(t, err, "it is one mod")
	require.NoError(t, os.CopyFS(filepath.Join(dir, "deep", "inner"), testgames.Mod("deep", "")))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "cut.zip"), data[:40], 0o600))
	_, err = mods.OpenAll(dir)
	require.ErrorContains(t, err, `a level down, in "inner"`)
	require.ErrorContains(t, err, "cut short")
}

func FuzzLoadZip(f *testing.F) {
	f.Add(zipOf(f, zipEntry{name: "m/mod.toml", text: zipManifest + "\nafter = ['a']"},
		zipEntry{name: "m/a.toml", text: "[good.a]"}, zipEntry{name: "m/locale/de.toml", text: "good.a = 'A'"}))
	f.Fuzz(func(t *testing.T, data []byte) {
		if reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data))); err == nil {
			set, _, err := mods.Load(reader)
			require.NotEqual(t, set == nil, err == nil)
		}
	})
}
