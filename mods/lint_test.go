package mods_test

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
)

const lintedWorld = `[terrain.plain]
[terrain.hill]
[terrain.ocean]
sea = true
[good.gold]
[good.gem]
[modifier.boom]
[country.red]
goods = { gold = 5 }
`

func TestWarningsOfDeadRules(t *testing.T) {
	when := func(condition string) string { return fmt.Sprintf("[building.a]\nwhen = %q\n", condition) }
	const held = "[kind.tech]\nscope = 'country'\ncommands = ['build']\n"
	for content, want := range map[string][]string{
		when("1 > 2"):                                     {"m:a can never be built: its condition is always false"},
		when("development > 1 and false"):                 {"false on every terrain"},
		when("terrain == hill and plain == terrain"):      {"false on every terrain"},
		when("not (terrain == hill or terrain == plain)"): {"rules out every terrain"},
		when("terrain == ocean and development > 1"):      {"needs sea"},
		when("development > 5 and 5 >= development"):      {"contradicts itself"},
		when("level(boom) > 1 and not has(boom)"):         {"contradicts itself"},
		when("has(a)"):                                                      {"needs one to stand already"},
		when("has(boom)"):                                                   {"needs g:boom, which nothing adds"},
		when("any(n in neighbors, n.has(gem))"):                             {"needs g:gem, which is no province's trade good"},
		when("development >= 5 and development <= 5"):                       nil,
		when("development != 5 and development > 5"):                        nil,
		when("terrain == ocean or development > 1"):                         nil,
		when("terrain == hill and any(n in neighbors, n.terrain == ocean)"): nil,
		when("not has(boom) and level(a) < 2"):                              nil,
		when("false") + "disabled = true":                                   nil,
		when("false") + "[province.p]\nbuildings = { a = 1 }":               nil,
		when("false") + "[action.x]\ndo = 'add_building(a)'":                nil,
		when("has(b)") + "[building.b]\nreplaces = 'a'":                     {"needs m:b, which can never stand", "replaces m:a"},
		when("has(b)") + "[building.b]\ndisabled = true":                    {"m:b, which is disabled"},

		"[building.a]\ncost = { gem = '2 * level' }":                                  {"costs g:gem"},
		"[building.a]\ncost = { gem = 1 }\nproduces = { gem = 2 }":                    {"costs g:gem"},
		"[building.a]\ncost = { gem = 'level - 1', gold = 1 }":                        nil,
		"[building.a]\ncost = { gem = 1 }\n[building.b]\nproduces = { gem = 1 }":      nil,
		"[building.a]\nconsumes = { gold = 1 }":                                       {"g:gold is consumed by m:a but never produced"},
		"[building.a]\nconsumes = { gem = 1 }\non_built = 'owner.gem -= 1'":           {"g:gem is consumed"},
		"[building.a]\nconsumes = { gem = 1 }\non_built = 'owner.gem += 1'":           nil,
		"[building.a]\nconsumes = { gem = 1 }\n[stat.s]\nbase = 1\npays = 'gem'":      nil,
		"[building.a]\nconsumes = { gem = 1 }\n[province.p]\ngoods = { gem = 1 }":     nil,
		"[action.x]\ncost = { gem = 1, gold = 1 }":                                    {"g:gem is consumed by m:x"},
		"[event.a]\ndo = 'fire(b)'\n[event.b]":                                        {"m:a is never fired", "such as m:a"},
		"[event.a]\ndo = 'fire(a, 1)'":                                                {"m:a is never fired"},
		"[event.c]\n[event.b]\ndo = 'fire(c)'\n[event.a]\non = 'day'\ndo = 'fire(b)'": nil,
		"[building.a]\nwhen = false\n[action.x]\ndo = 'let b = a; add_building(b)'":   nil,

		// A script that names a faulty definition has holes in it.
		when("1 < v and v < 0 and 0 < level(x) and terrain != v") + "on_built = 'v += 1; add_modifier(x)'\n[var.v]\nscope = 1\n[modifier.x]\nscope = 1": {"scope", "scope"},

		held + "[tech.a]\nwhen = 'has(b)'\n[tech.b]\nwhen = 'has(a)'":                                                      {"the tech m:a can never be built: its condition needs m:b, which nobody can have", "m:b can never"},
		held + "[tech.b]\n" + when("owner.has(b)"):                                                                         nil,
		held + "[tech.b]\nwhen = 'false'\n[country.red]\nhas.b = 1\n" + when("owner.has(b)"):                               nil,
		"[kind.gift]\nscope = 'province'\n[gift.b]\n" + when("has(b)"):                                                     {"needs m:b, which nobody can have"},
		"[kind.gift]\nscope = 'province'\n[gift.b]\n[action.x]\ndo = 'for g in world.gifts { add(g) }'\n" + when("has(b)"): nil,
		"[building.a]\ncost.gem = 1\n[action.x]\nparams = ['g: good']\ndo = 'owner.stock[g] += 1'":                         nil,
		"[event.a]\n[function.f]\nscope = 'province'\ndo = 'fire(a)'\n[action.x]\ndo = 'f()'":                              nil,
		"[action.x]\ndo = 'let g = owner.gold; g += 5'":                                                                    {"never read"},
		"[function.f]\ndo = 'let n = 2'\nvalue = 'n'":                                                                      nil,
		// An error hides the fire, but not a fault that stands by itself.
		"[event.a]\n[action.x]\ndo = 'fire(a); oops'": {"oops"},
		when("terrain == ocean") + "dayz = 1":         {"needs sea", "dayz"},
	} {
		found := mods.Check(testgames.Mod("g", lintedWorld), testgames.Mod("m", content)).Diagnostics
		if assert.Len(t, found, len(want), content) {
			for i, d := range found {
				assert.Contains(t, d.Message, want[i], content)
				assert.Positive(t, d.Line)
			}
		}
	}
}

func TestRealGamesCheckClean(t *testing.T) {
	games := [][]fs.FS{{mods.Base()}, {testgames.Game("iron")}, {testgames.Game("taxes")}, {testgames.Game("plague")}, {testgames.Game("crown")}, {testgames.Game("march")}}
	for _, name := range []string{"first", "plague", "overhaul"} {
		games = append(games, []fs.FS{mods.Base(), os.DirFS("examples/" + name)})
	}
	for _, game := range games {
		assert.Empty(t, mods.Check(game[0], game[1:]...).Diagnostics)
	}
}

func TestLongChainOfFire(t *testing.T) {
	var chain strings.Builder
	chain.WriteString("[event.e0]\n")
	for i := 1; i <= 20_000; i++ {
		fmt.Fprintf(&chain, "[event.e%d]\ndo = 'fire(e%d, 1)'\n", i, i-1)
	}
	assert.Empty(t, mods.Check(testgames.Mod("g", chain.String()+"on = 'start'")).Diagnostics)
	found := mods.Check(testgames.Mod("g", chain.String())).Diagnostics
	require.Len(t, found, 1001)
	assert.Contains(t, found[1000].Message, "over the limit")
}
