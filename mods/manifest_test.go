package mods_test

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
)

func ExampleReadManifest() {
	manifest, _, err := mods.ReadManifest(fstest.MapFS{
		"mod.toml": {Data: []byte("id = 'lights'\nversion = '1.0.3'\nrequires = { harbours = '>=1.2' }")},
	})
	fmt.Println(manifest.ID, manifest.Version, manifest.Requires, manifest.Ranges["harbours"], err)
	// Output: lights 1.0.3 [harbours] >=1.2 <nil>
}

func TestAManifestIsReadWithoutItsContent(t *testing.T) {
	got, diagnostics, err := mods.ReadManifest(testgames.Mod("a", "[[[ not TOML",
		`name = "Aye"`, `description = "First."`, `requires = ["B"]`, `after = ["c"]`, `conflicts = ["d"]`))
	require.NoError(t, err)
	assert.Empty(t, diagnostics)
	assert.Equal(t, mods.Manifest{
		ID: "a", Name: "Aye", Version: "1.0.0", Description: "First.",
		Requires: []string{"b"}, After: []string{"c"}, Conflicts: []string{"d"}, Ranges: map[string]string{},
	}, got)
}

func TestAManifestsFaultsSayWhere(t *testing.T) {
	got, _, err := mods.ReadManifest(testgames.Mod("a", "", `requires = { b = "soon" }`))
	require.ErrorContains(t, err, "a/mod.toml:3:")
	assert.Equal(t, "a", got.ID)
	_, _, err = mods.ReadManifest(fstest.MapFS{})
	require.ErrorContains(t, err, "mod.toml")
	_, _, err = mods.ReadManifest(nil)
	require.ErrorContains(t, err, "nil")
}
