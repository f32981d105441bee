package mods_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
)

func write(t *testing.T, mod fs.FS) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "mod")
	require.NoError(t, os.CopyFS(path, mod))
	return path
}

func TestOpenRefuses(t *testing.T) {
	path := write(t, testgames.Mod("m", ""))
	for name, want := range map[string]string{"..": "no mod.toml", "content.toml": "not a folder", "absent": "cannot open"} {
		_, err := mods.Open(filepath.Join(path, name))
		require.ErrorContains(t, err, want)
		require.ErrorContains(t, err, filepath.Join(path, name))
	}
	_, _, err := mods.Load(os.DirFS(filepath.Dir(path)))
	require.ErrorContains(t, err, filepath.Join(filepath.Dir(path), "mod.toml")+": error: the folder has no mod.toml")
	_, _, err = mods.Load(mods.Base(), nil)
	require.ErrorContains(t, err, "(mod 2)")
}

func TestMessagesNameThePath(t *testing.T) {
	path := write(t, testgames.Mod("m", "oops = 1"))
	mod, err := mods.Open(path)
	require.NoError(t, err)
	require.NoError(t, fstest.TestFS(mod, "mod.toml", "content.toml"))
	_, diagnostics, err := mods.Load(mod)
	require.ErrorContains(t, err, filepath.Join(path, "content.toml")+":1:1:")
	assert.Equal(t, "content.toml", diagnostics[0].File)
}

func TestLinksStayInTheFolder(t *testing.T) {
	path := write(t, testgames.Mod("m", ""))
	outside := filepath.Join(filepath.Dir(path), "outside.toml")
	require.NoError(t, os.WriteFile(outside, []byte("secret = 1"), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(path, ".kept"), []byte("[good.a]"), 0o600))
	for link, target := range map[string]string{
		"absolute.toml": outside, "climb.toml": "../outside.toml", ".up": "..", "detour.toml": ".up/outside.toml",
		"folder": "..", "inside.toml": ".kept", "loop.toml": "loop.toml",
	} {
		if err := os.Symlink(target, filepath.Join(path, link)); err != nil {
			t.Skip("no symbolic links:", err)
		}
	}
	opened, err := mods.Open(path)
	require.NoError(t, err)
	_, err = fs.ReadFile(opened, "climb.toml")
	require.Error(t, err)
	for _, mod := range []fs.FS{opened, os.DirFS(path)} {
		_, diagnostics, err := mods.Load(mod)
		require.Error(t, err)
		assert.NotContains(t, err.Error(), "secret")
		var files []string
		for _, d := range diagnostics {
			files = append(files, d.File)
		}
		assert.ElementsMatch(t, []string{"absolute.toml", "climb.toml", "detour.toml", "folder", "loop.toml"}, files)
	}
}

func TestSizeLimits(t *testing.T) {
	_, _, err := mods.Load(testgames.Mod("m", strings.Repeat("#", 8<<20+1)))
	require.ErrorContains(t, err, "m/content.toml: error: this file is over the limit of 8 MiB")

	mod, full := testgames.Mod("m", ""), &fstest.MapFile{Data: make([]byte, 8<<20)}
	for i := range 33 {
		mod[strings.Repeat("a", i+1)+".toml"] = full
	}
	_, _, err = mods.Load(mod)
	require.ErrorContains(t, err, "over the limit of 256 MiB")
}
