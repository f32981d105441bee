package server

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

// withExpansions serves iron and extras, with two expansions and a faulty mod that are off.
func withExpansions(t *testing.T) Config {
	config := configOf(t, iron, extras)
	config.Catalog = func() (Catalog, error) {
		return Catalog{
			{Files: iron},
			{Files: testgames.Mod("envoys", "[good.silk]", `description = "Gifts."`), Expansion: true},
			{Files: testgames.Mod("wars", "[province.front]", `requires = ["envoys"]`), Expansion: true},
			{Files: extras, On: true},
			{Files: testgames.Mod("faulty", "[building.well]\nproduces = { glod = 5 }")},
		}, nil
	}
	return config
}

func (c client) loadedMods() (ids []string) {
	for _, mod := range get[modList](c, "GET /v1/mods").Mods {
		if mod.Loaded {
			ids = append(ids, mod.ID)
		}
	}
	return ids
}

func TestANewGameIsThatOfItsSeedAndPlayers(t *testing.T) {
	config := configOf(t, iron)
	config.Record = filepath.Join(t.TempDir(), "game.replay")
	c := start(t, config)
	before := c.advance(40)
	events := c.listen("")
	after := get[status](c, `POST /v1/new {"seed": "18446744073709551615", "players": ["blue"]}`)
	assert.NotEqual(t, before.Game, after.Game)
	assert.Equal(t, "18446744073709551615", after.Seed)
	assert.Contains(t, after.Players, "blue")
	assert.Zero(t, after.LastTick)
	assert.Equal(t, []string{"a new game was started, with the seed 18446744073709551615"}, after.Notes)
	assert.JSONEq(t, `{"reason": "new"}`, events.next().data)
	assert.Equal(t, "[0]", c.field("GET /v1/countries/red/history", "ticks"))

	set, _, err := mods.Load(iron)
	require.NoError(t, err)
	w, err := sim.New(set, sim.Options{Seed: 1<<64 - 1, Players: []string{"blue"}})
	require.NoError(t, err)
	defer w.Close()
	c.advance(3)
	assert.Equal(t, w.Checksum().String(), c.checksum("?tick=0"))
	assert.Equal(t, after.Seed, get[status](c, `POST /v1/new {"seed": 18446744073709551615}`).Seed)
	assert.Equal(t, after.Seed, get[status](c, `POST /v1/new {}`).Seed)
	require.NoError(t, c.stop())
	assert.FileExists(t, filepath.Join(filepath.Dir(config.Record), "game-2.replay"))
}

func TestAFailedNewGameLeavesTheRunningOne(t *testing.T) {
	c := start(t, withExpansions(t))
	before, sum := c.advance(5), c.checksum("")
	for body, want := range map[string]string{
		`{"seed": "-1"}`:                        "a seed is a whole number",
		`{"seed": "18446744073709551616"}`:      "a seed is a whole number",
		`{"seed": true}`:                        "seed",
		`{"with": ["all"], "players": ["rde"]}`: "rde",
		`{"with": ["extras"]}`:                  `no expansion "extras"; there are envoys, wars`,
		`{"mods": ["../x"]}`:                    `no mod "../x"`,
		`{"mods": ["faulty"]}`:                  "glod",
	} {
		assert.Contains(t, c.refused(http.StatusUnprocessableEntity, "POST /v1/new "+body).Detail, want)
	}
	assert.Equal(t, before.Game, c.advance(0).Game)
	assert.Equal(t, sum, c.checksum(""))
	assert.Equal(t, []string{"iron", "extras"}, c.loadedMods())
}

func TestGamesAndSavesChooseTheirMods(t *testing.T) {
	c := start(t, withExpansions(t))
	assert.Equal(t, "Gifts.", get[modList](c, "GET /v1/mods").Mods[1].Description)
	assert.NotContains(t, c.ok("GET /v1/map"), `"front"`)
	for body, want := range map[string][]string{
		`{"with": ["wars"]}`:            {"iron", "envoys", "wars", "extras"},
		`{"with": ["envoys"]}`:          {"iron", "envoys", "extras"},
		`{"with": ["all"], "mods": []}`: {"iron", "envoys", "wars"},
		`{}`:                            {"iron", "extras"},
	} {
		c.ok("POST /v1/new " + body)
		assert.Equal(t, want, c.loadedMods(), body)
	}
	c.ok(`POST /v1/new {"with": ["wars"], "mods": []}`)
	assert.Contains(t, c.ok("GET /v1/map"), `"front"`)
	sum := c.checksum("")
	c.ok(`POST /v1/saves {"name": "war"}`)
	c.ok(`POST /v1/new {}`)
	assert.Equal(t, []string{`the save "war" was loaded`}, get[status](c, `POST /v1/load {"name": "war"}`).Notes)
	assert.Equal(t, []string{"iron", "envoys", "wars"}, c.loadedMods())
	assert.Equal(t, sum, c.checksum(""))
	assert.Contains(t, fmt.Sprint(get[status](c, `POST /v1/load {"name": "war", "with": []}`).Notes), "wars")

	fresh := withExpansions(t)
	fresh.Saves = c.saves
	c = start(t, fresh)
	c.ok(`POST /v1/load {"name": "war"}`)
	assert.Equal(t, []string{"iron", "envoys", "wars", "extras"}, c.loadedMods(), "the server's own mod joins the campaign")
}

func TestAnEditReloadsOnlyTheChosenMods(t *testing.T) {
	t.Parallel()
	c, edit := watched(t, fmt.Sprintf(well, "Well", 1))
	c.ok(`POST /v1/new {"mods": ["wells"]}`)
	edit("[building.well]\nproduces = { glod = 5 }\n", func(s status) bool { return len(s.Diagnostics) > 0 })
	c.ok(`POST /v1/new {"mods": []}`)
	assert.Equal(t, 2, edit(fmt.Sprintf(well, "Spring", 2), func(s status) bool { return len(s.Diagnostics) == 0 }).Epoch)
	assert.Equal(t, []string{"iron"}, c.loadedMods())
}

func TestSavesAreDescribedGuardedAndDeleted(t *testing.T) {
	c := serve(t, iron)
	c.ok(`POST /v1/saves {"name": "a", "replace": false}`)
	require.NoError(t, os.WriteFile(filepath.Join(c.saves, "b.save"), []byte("no save"), 0o600))
	c.advance(3)
	assert.Equal(t, codeExists, c.refused(http.StatusConflict, `POST /v1/saves {"name": "a", "replace": false}`).Code)
	list := get[saveList](c, "GET /v1/saves").Saves
	assert.Zero(t, list[0].Tick)
	assert.Equal(t, "1", list[0].SeedText)
	assert.NotEmpty(t, list[1].Error)

	c.ok(`POST /v1/saves {"name": "a"}`)
	c.ok("DELETE /v1/saves/b")
	c.refused(http.StatusNotFound, "DELETE /v1/saves/b")
	c.refused(http.StatusUnprocessableEntity, "DELETE /v1/saves/..%2Fa")
	list = get[saveList](c, "GET /v1/saves").Saves
	require.Len(t, list, 1)
	assert.EqualValues(t, 3, list[0].Tick)
}
