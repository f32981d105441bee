package saves_test

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/save/convert"
	"github.com/cadastre-sim/cadastre/internal/save/savejson"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/saves"
	"github.com/cadastre-sim/cadastre/sim"
)

func mod(id, content string) fs.FS {
	return fstest.MapFS{
		"mod.toml":     {Data: []byte("id = '" + id + "'\nversion = '1'")},
		"content.toml": {Data: []byte(content)},
	}
}

var (
	inns  = mod("inns", "[building.inn]\n[province.p1]\nowner = 'c1'\nbuildings = { inn = 1 }\nmodifiers = ['drought']")
	jails = mod("jails", "[building.jail]\n[province.p2]\nowner = 'c2'\nbuildings = { jail = 1 }")
)

// game loads the base on a small map, and then more.
func game(t *testing.T, more ...fs.FS) *defs.Set {
	t.Helper()
	small := mod("small", "[generate]\nprovinces = 200\ncountries = 5")
	set, diagnostics, err := mods.Load(mods.Base(), append([]fs.FS{small}, more...)...)
	require.NoError(t, err, diagnostics)
	return set
}

func play(t *testing.T, w *sim.World, days int) *sim.World {
	t.Helper()
	for range days {
		require.NoError(t, w.Tick())
	}
	return w
}

func started(t *testing.T, set *defs.Set) *sim.World {
	t.Helper()
	w, err := sim.New(set, sim.Options{Seed: 3})
	require.NoError(t, err)
	t.Cleanup(func() { w.Close() })
	return play(t, w, 40)
}

func reloaded(t *testing.T, w *sim.World, set *defs.Set) (*sim.World, sim.Report) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "game.save")
	require.NoError(t, saves.WriteFile(path, w))
	loaded, report, err := saves.ReadFile(path, set, sim.Options{})
	require.NoError(t, err)
	t.Cleanup(func() { loaded.Close() })
	return loaded, report
}

func contents(t *testing.T, w *sim.World) string {
	t.Helper()
	saved, err := convert.FromWorld(w)
	require.NoError(t, err)
	text, err := savejson.Export(saved)
	require.NoError(t, err)
	return string(text)
}

func TestALoadedGameContinuesAsTheSavedOne(t *testing.T) {
	set := game(t, inns)
	w := started(t, set)
	loaded, _ := reloaded(t, w, set)
	require.Equal(t, contents(t, w), contents(t, loaded))
	assert.Equal(t, contents(t, play(t, w, 400)), contents(t, play(t, loaded, 400)))
}

func TestModsMayBeReorderedOrAdded(t *testing.T) {
	w := started(t, game(t, inns, jails))
	loaded, report := reloaded(t, w, game(t, mod("first", "[building.first]"), jails, inns))
	assert.Empty(t, report.Dormant)
	assert.Equal(t, w.Checksum(), loaded.Checksum())
}

func TestAMissingModIsReportedAndComesBack(t *testing.T) {
	full := game(t, inns, jails)
	w := started(t, full)
	without, report := reloaded(t, w, game(t, jails))
	require.Len(t, report.Dormant, 1)
	assert.Equal(t, "inns:inn", report.Dormant[0].ID)
	back, report := reloaded(t, without, full)
	assert.Empty(t, report.Dormant)
	assert.Equal(t, w.Checksum(), back.Checksum())
}

func TestStreams(t *testing.T) {
	set := game(t)
	w := started(t, set)
	var stream bytes.Buffer
	require.NoError(t, saves.Write(&stream, w))
	loaded, _, err := saves.Read(&stream, set, sim.Options{})
	require.NoError(t, err)
	defer loaded.Close()
	assert.Equal(t, w.Checksum(), loaded.Checksum())

	in, out := io.Pipe()
	require.NoError(t, in.Close())
	require.ErrorIs(t, saves.Write(out, w), io.ErrClosedPipe)
}

func TestErrorsNameTheFileAndTheCause(t *testing.T) {
	t.Chdir(t.TempDir())
	set := game(t)
	require.NoError(t, os.WriteFile("notes.txt", []byte("hello"), 0o600))
	_, _, err := saves.ReadFile("notes.txt", set, sim.Options{})
	require.ErrorContains(t, err, "cannot load notes.txt: not a Cadastre save")

	_, _, err = saves.ReadFile("gone.save", set, sim.Options{})
	require.ErrorContains(t, err, "gone.save")
	require.ErrorIs(t, err, fs.ErrNotExist)

	err = saves.WriteFile("no/folder.save", started(t, set))
	require.ErrorContains(t, err, "cannot save to no/folder.save")
	require.ErrorIs(t, err, fs.ErrNotExist)
}
