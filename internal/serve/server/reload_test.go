package server

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
)

const well = "[building.well]\nname = %q\ndays = 1\nproduces = { gold = %d }\n"

// watched serves iron with a mod on disk, and returns a way to edit it and wait.
func watched(t *testing.T, content string) (c client, edit func(content string, seen func(status) bool) status) {
	folder := filepath.Join(t.TempDir(), "wells")
	require.NoError(t, os.CopyFS(folder, testgames.Mod("wells", content)))
	config := configOf(t, iron, os.DirFS(folder))
	config.Watch = &Watch{Paths: []string{folder}}
	config.Catalog = func() (Catalog, error) {
		mod, err := mods.Open(folder)
		return Catalog{{Files: iron}, {Files: mod, On: true}}, err
	}
	c = start(t, config)
	return c, func(content string, seen func(status) bool) status {
		// Nothing tells when the watch has begun, so a write that it missed is repeated.
		var written time.Time
		return c.await(func(s status) bool {
			if time.Since(written) > time.Second && !seen(s) {
				require.NoError(t, os.WriteFile(filepath.Join(folder, "content.toml"), []byte(content), 0o600))
				written = time.Now()
			}
			return seen(s)
		})
	}
}

func inEpoch(n int) func(status) bool { return func(s status) bool { return s.Epoch == n } }

func TestEditsReachTheRunningGame(t *testing.T) {
	t.Parallel()
	c, edit := watched(t, fmt.Sprintf(well, "Well", 1))
	gold := func() string {
		return c.field(`POST /v1/eval {"expression": "country(\"red\").gold"}`, "value")
	}
	c.ok(`POST /v1/commands {"type": "build", "country": "red", "province": "p4", "building": "well"}`)
	c.advance(31)
	assert.Equal(t, "301", gold())
	events := c.listen("")

	// The new good and building move the well's number.
	richer := "[good.amber]\n[building.altar]\n" + fmt.Sprintf(well, "Well", 10)
	assert.EqualValues(t, 31, edit(richer, inEpoch(1)).Tick)
	assert.JSONEq(t, `{"reason": "reload"}`, events.next().data)
	c.advance(28)
	assert.Equal(t, "311", gold())
	assert.NotContains(t, c.ok("GET /v1/defs/building?tick=30"), "altar", "the past keeps its rules")
	assert.Contains(t, c.ok("GET /v1/countries/red/history"), `"iron:gold":[300,301,311]`)

	broken := edit("[building.well]\nproduces = { glod = 5 }\n", func(s status) bool { return len(s.Diagnostics) > 0 })
	d := broken.Diagnostics[0]
	assert.Equal(t, `error content.toml:2:14 produces = { glod = 5 }`, fmt.Sprintf("%s %s:%d:%d %s", d.Severity, d.File, d.Line, d.Column, d.Source))
	c.advance(31)
	assert.Equal(t, "321", gold())

	mended := edit(richer+"# as it was\n", func(s status) bool { return len(s.Diagnostics) == 0 })
	assert.Equal(t, 1, mended.Epoch, "the rules are those in play")

	assert.Contains(t, fmt.Sprint(edit("", inEpoch(2)).Notes), "no loaded mod defines the building wells:well")
	edit(fmt.Sprintf(well, "Well", 1), inEpoch(3))
	assert.JSONEq(t, `{"wells:well": 1}`, c.field("GET /v1/provinces/p4", "buildings"))
	edit(fmt.Sprintf(well, "Spring", 1), inEpoch(4))
	assert.Contains(t, c.ok("GET /v1/defs/building"), "Spring")
}

func TestMendingARunawayRuleLiftsTheHalt(t *testing.T) {
	t.Parallel()
	c, edit := watched(t, runaway)
	c.refused(409, `POST /v1/advance {"days": 31}`)
	mended := edit("", inEpoch(1))
	assert.Empty(t, mended.Error)
	assert.Contains(t, mended.Notes[len(mended.Notes)-1], "the halt is lifted")
	assert.Equal(t, mended.Tick+60, c.advance(60).Tick)
	c.ok(`POST /v1/saves {"name": "after"}`)
	c.ok(`POST /v1/load {"name": "after"}`)
	assert.Equal(t, mended.Tick+61, c.advance(1).Tick)
}
