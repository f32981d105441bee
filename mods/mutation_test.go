package mods_test

import (
	"io/fs"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
)

// overBoth uses, over crown and march, what those games do not.
const overBoth = `
[kind.base]
abstract = true
scope = "army"
[kind.drill]
extends = "base"
single = true
[drill.plan]
abstract = true
on_built = "add(definition)"
[drill.square]
extends = "plan"
description = "{owner} drills"
if_mod = "march"
[field.religion.gifts]
key = "good"
type = "country"
[religion.star]
extends = "sun"
fields = { gifts = { "crown:rifle" = "red" } }
[var.template]
abstract = true
key = "province"
default = 1
[function.both]
params = ["n: number"]
do = "let twice = n * 2"
value = "twice"
[[patch]]
kind = "religion"
id = "star"
set = { fields.gifts."crown:rifle" = "blue", description = "a" }
add = { fields.tithe = 1 }
remove = { fields = ["gifts"] }
[[patch]]
kind = "entity"
id = "army"
set = { move.when = "true", expected.province = 1, list = "armies" }
[[patch]]
kind = "var"
tag = "none"
set = { type = "number", default = 2, inverse = "x" }
[[patch]]
kind = "government"
tag = "none"
append = { bonuses = [{ stat = "tax", add = 1, on = "capital", where = "true" }] }
[[patch]]
kind = "action"
id = "gift"
set = { params = ["target: country", "amount: number"], hint = "no" }
`

// Swapping words keeps a file valid TOML, so that it reaches the steps after parsing.
func TestSwappedWordsNeverPanic(t *testing.T) {
	var texts []string
	for _, game := range []string{"crown", "march"} {
		rules, err := fs.ReadFile(testgames.Game(game), "rules.toml")
		require.NoError(t, err)
		world, err := fs.ReadFile(testgames.Game(game), "world.toml")
		require.NoError(t, err)
		texts = append(texts, string(rules)+string(world))
	}
	texts = append(texts, overBoth)
	check := func(texts []string) mods.Findings {
		return mods.Check(testgames.Mod("crown", texts[0]), testgames.Mod("march", texts[1]), testgames.Mod("m", texts[2], `requires = ["march"]`))
	}
	require.NotEmpty(t, check(texts).Hash, "%v", check(texts).Diagnostics)

	word, luck := regexp.MustCompile(`\w+`), rand.New(rand.NewPCG(1, 2))
	words, failed := word.FindAllString(strings.Join(texts, "\n"), -1), 0
	const rounds = 200
	for range rounds {
		changed := slices.Clone(texts)
		for range 1 + luck.IntN(3) {
			text := &changed[luck.IntN(len(changed))]
			places := word.FindAllStringIndex(*text, -1)
			at := places[luck.IntN(len(places))]
			*text = (*text)[:at[0]] + words[luck.IntN(len(words))] + (*text)[at[1]:]
		}
		found := check(changed)
		if found.Hash == "" {
			failed++
			require.NotEmpty(t, found.Diagnostics)
		}
		for _, d := range found.Diagnostics {
			require.Positive(t, d.Line, d.Message)
			require.NotContains(t, d.Message, "%!")
		}
	}
	assert.Greater(t, failed, rounds/2)
	assert.Less(t, failed, rounds)
}
