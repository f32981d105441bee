package server

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/saves"
	"github.com/cadastre-sim/cadastre/sim"
)

func filesIn(t *testing.T, folder string) (names []string) {
	entries, err := os.ReadDir(folder)
	require.NoError(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestNamesCannotLeaveTheFolder(t *testing.T) {
	outer, config := t.TempDir(), configOf(t, iron)
	config.Saves = filepath.Join(outer, "saves")
	c := start(t, config)
	c.ok(`POST /v1/saves {"name": "outside"}`)
	outside := filepath.Join(outer, "outside.save")
	require.NoError(t, os.Rename(filepath.Join(c.saves, "outside.save"), outside))
	before, err := os.ReadFile(outside)
	require.NoError(t, err)
	require.NoError(t, os.Mkdir(filepath.Join(c.saves, "folder.save"), 0o700))
	names := []string{
		"", ".", "..", "../outside", `..\outside`, filepath.Join(outer, "outside"), "a/b", "a..b", "C:x", "a:stream", ".hidden", "-flag",
		"dot.", "space ", "a\x00b", "a\n", "NUL", "con.txt", "Com1", "lpt²", "nul .x", "folder", strings.Repeat("a", maxNameBytes+1),
	}
	if os.Symlink(outside, filepath.Join(c.saves, "link.save")) == nil {
		require.NoError(t, os.Symlink(filepath.Join(outer, "new.save"), filepath.Join(c.saves, "dangling.save")))
		names = append(names, "link", "dangling")
	}
	c.advance(1)
	for _, name := range names {
		body, err := json.Marshal(SaveName{name})
		require.NoError(t, err)
		c.refused(422, "POST /v1/saves "+string(body))
		c.refused(422, "POST /v1/load "+string(body))
	}
	assert.Empty(t, get[saveList](c, "GET /v1/saves").Saves)
	assert.Equal(t, []string{"outside.save", "saves"}, filesIn(t, outer))
	after, err := os.ReadFile(outside)
	require.NoError(t, err)
	assert.Equal(t, before, after)
}

func TestALoadRestoresOrChangesNothing(t *testing.T) {
	c := serve(t, iron)
	c.advance(40)
	saved := c.checksum("")
	c.ok(`POST /v1/saves {"name": "forty"}`)
	c.advance(40)
	later := c.checksum("")

	require.NoError(t, os.WriteFile(filepath.Join(c.saves, "junk.save"), []byte("junk"), 0o600))
	assert.Contains(t, c.refused(422, `POST /v1/load {"name": "junk"}`).Detail, `cannot load "junk"`)
	assert.Equal(t, later, c.checksum(""))

	c.ok(`POST /v1/speed {"paused": false, "speed": 0}`)
	assert.True(t, get[status](c, `POST /v1/load {"name": "forty"}`).Paused)
	assert.Equal(t, saved, c.checksum(""))
	assert.Contains(t, c.refused(422, "GET /v1/world?tick=39").Detail, "ticks 40 to 40")
	assert.Equal(t, []int64{40}, get[stockHistory](c, "GET /v1/countries/red/history").Ticks)
	c.advance(40)
	assert.Equal(t, later, c.checksum(""))
}

func TestStoppingSavesUnderANewName(t *testing.T) {
	c := serve(t, iron)
	c.ok(`POST /v1/saves {"name": "stopped-1000-01-01"}`)
	untouched := c.checksum("")
	c.ok("POST /v1/commands " + buildMine)
	last := c.checksum("")
	require.NoError(t, c.stop())

	w, err := newWorld(sim.Options{}, iron)
	require.NoError(t, err)
	for name, want := range map[string]string{"stopped-1000-01-01.save": untouched, "stopped-1000-01-01-2.save": last} {
		loaded, _, err := saves.ReadFile(filepath.Join(c.saves, name), w.Set(), sim.Options{})
		require.NoError(t, err)
		assert.Equal(t, want, loaded.Checksum().String(), name)
	}
}

func TestALoadBringsItsOwnMapAndNotes(t *testing.T) {
	c := serve(t, iron)
	assert.Len(t, get[worldMap](c, "GET /v1/map").Provinces, 6)
	larger, err := newWorld(sim.Options{}, iron, extras)
	require.NoError(t, err)
	require.NoError(t, saves.WriteFile(filepath.Join(c.saves, "larger.save"), larger))
	notes := get[status](c, `POST /v1/load {"name": "larger"}`).Notes
	assert.Contains(t, notes, "no loaded mod defines the modifier extras:boom, so it stays dormant (1)")
	assert.Len(t, get[worldMap](c, "GET /v1/map").Provinces, 7)
}
