package mods_test

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
)

// manifests makes an empty mod of each "id" or "id: a line of its manifest".
func manifests(lines ...string) (list []fs.FS) {
	for _, line := range lines {
		id, rest, _ := strings.Cut(line, ": ")
		list = append(list, testgames.Mod(id, "", rest))
	}
	return list
}

func TestLoadOrder(t *testing.T) {
	for want, lines := range map[string][]string{
		"z a m":   {"z", "a", "m"},
		"a b c":   {`c: requires = { B = ">=1.0, <2" }`, `b: requires = ["a", "base"]`, "a"},
		"x a b y": {`b: after = ["absent", "a"]`, "x", "a", `y: conflicts = ["absent"]`},
	} {
		var order []string
		for _, mod := range load(t, testgames.Mod("base", ""), manifests(lines...)...).Mods {
			order = append(order, mod.ID)
		}
		assert.Equal(t, "base "+want, strings.Join(order, " "))
	}
}

func TestRelationErrors(t *testing.T) {
	for want, lines := range map[string][]string{
		"a/mod.toml:3:13: error: a requires the mod roads, which is not loaded": {"base", `a: requires = ["roads"]`},
		`did you mean "roads"?`: {"base", "roads", `a: requires = ["raods"]`},
		"a requires base >=2, but the base that is loaded has version 1.0.0": {"base", `a: requires = { base = ">=2" }`},
		"a comma between digits": {"base", `a: requires = { base = ">=1,0" }`},
		"a conflicts with b":     {"base", `a: conflicts = ["B"]`, "b"},
		"cycle: a requires a;":   {"base", `a: requires = ["a"]`},
		"cycle: a requires b, which loads after c, which requires a;": {
			"base", `tail: after = ["a"]`, `a: requires = ["b"]`, `b: after = ["c"]`, `c: requires = ["a"]`,
		},
		"base requires a, but is the base": {`base: requires = ["a"]`, "a"},
	} {
		list := manifests(lines...)
		_, diagnostics, err := mods.Load(list[0], list[1:]...)
		require.ErrorContains(t, err, want)
		assert.Len(t, diagnostics, 1, want)
	}
}

func TestAMissingModHidesOnlyItsEchoes(t *testing.T) {
	needy := testgames.Mod("needy", "[building.inn]\ncost = { tar = 1 }\ndasy = 2", `requires = ["roads"]`)
	_, diagnostics, err := mods.Load(testgames.Mod("base", ""), needy)
	require.ErrorContains(t, err, "roads")
	require.ErrorContains(t, err, "dasy")
	assert.Len(t, diagnostics, 2)
}
