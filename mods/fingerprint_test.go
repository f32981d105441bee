package mods_test

import (
	"fmt"
	"io/fs"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
)

func ExampleFingerprint() {
	of := func(game string) string {
		set, _, err := mods.Load(fstest.MapFS{
			"mod.toml":  {Data: []byte("id = 'tiny'\nversion = '1'")},
			"game.toml": {Data: []byte("country.red = {}\nprovince.home = {}\n" + game)},
		})
		if err != nil {
			panic(err)
		}
		return mods.Fingerprint(set)
	}
	ours := of(`building.mint = { days = 10 }`)
	fmt.Println(ours == of(`building.mint = { days = 10, name = "Münze" }`))
	fmt.Println(ours == of(`building.mint = { days = 11 }`))
	// Output:
	// true
	// false
}

const fingerprinted = `
# WORD
game.capacity.buildings = 3
terrain.hills = { name = "WORD", weight = 11 }
good.gold = { name = "WORD", description = "WORD", price = 12 }
stat.tax = { base = 13 }
var.mood = { default = 14 }
building.first = { hint = "WORD", when = "mood > 15", data = { size = 16 } }
building.second = {}
modifier.awe = { days = 17 }
action.dig = { hint = "WORD", when = "mood > 0", do = 'mood += 18; set_name("WORD"); log("WORD")' }
kind.tech = { scope = "country" }
tech.wheel = { name = "WORD", days = 19 }
field.good.attack = { default = 20 }
function.twice = { value = "day * 21" }
entity.army = { names = ["WORD"], bonuses = [{ stat = "tax", on = "location", add = 22 }] }
country.red = { name = "WORD", color = "#aaaaaa", goods = { gold = 23 } }
province.home = { name = "WORD", owner = "red", development = 24 }
[event.omen]
description = "WORD"
timeout = 25
option = [{ id = "a", name = "WORD", hint = "WORD", when = "mood > 26" }]
`

func TestTheFingerprintCountsRulesAndIgnoresText(t *testing.T) {
	of := func(base fs.FS, more ...fs.FS) string {
		t.Helper()
		set, _, err := mods.Load(base, more...)
		require.NoError(t, err)
		return mods.Fingerprint(set)
	}
	with := func(pairs ...string) fstest.MapFS {
		return testgames.Mod("m", strings.NewReplacer(pairs...).Replace(fingerprinted))
	}
	want := of(with())
	assert.Equal(t, want, of(with("WORD", "Wort", "#aaaaaa", "#bbbbbb", "buildings = 3", "buildings = 4", "mood > ", "mood>")))
	assert.Equal(t, want, of(with(`name = "WORD", `, "", `hint = "WORD", `, "", `description = "WORD"`+"\n", "", `log("WORD")`, `log("a {mood} b")`)))

	moved := with("modifier.awe = { days = 17 }", "")
	moved["more.toml"] = &fstest.MapFile{Data: []byte("[modifier.awe]\ndays = 17")}
	assert.Equal(t, want, of(moved))
	translation := testgames.Mod("german", "", `requires = ["m"]`)
	translation["locale/de.toml"] = &fstest.MapFile{Data: []byte(`good.gold = "Gold"`)}
	assert.Equal(t, want, of(with(), translation))

	for n := 11; n <= 26; n++ {
		assert.NotEqual(t, want, of(with(fmt.Sprint(" ", n), " 99")), "the number %d", n)
	}
	assert.NotEqual(t, want, of(with("building.second = {}\n", "", "building.first", "building.second = {}\nbuilding.first")))
	assert.Equal(t, 22, reflect.TypeFor[defs.Set]().NumField(), "decide whether the fingerprint counts the new field")
}
