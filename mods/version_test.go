package mods_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
)

func requiring(versions, version string) ([]mods.Diagnostic, error) {
	base := fstest.MapFS{"mod.toml": {Data: fmt.Appendf(nil, "id = 'base'\nversion = %q", version)}}
	_, diagnostics, err := mods.Load(base, testgames.Mod("m", "", fmt.Sprintf("requires.base = %q", versions)))
	return diagnostics, err
}

func TestVersionRanges(t *testing.T) {
	for _, c := range []struct{ versions, within, outside string }{
		{">=1.2, <2", "1.2 1.5.0-rc 2.0.0-beta", "1.2.0-beta 2 2.0.1-beta 2.1.0-beta"},
		{"^1.2", "1.2 1.5.0-rc 2.0.0-beta", "1.2.0-beta 2 2.0.1-beta 2.1.0-beta"},
		{"^1.2, <2.0.0-0", "1.9 1.5.0-rc", "2.0.0-beta"},
		{"^0.2", "0.2.5 0.3.0-beta", "0.3"},
		{"1.2", "1.2.9 1.2.1-beta 1.3.0-beta", "1.2.0-beta 1.3"},
		{"1.2.3", "1.2.3", "1.2.3-beta 1.2.4-beta 1.3.0-beta"},
		{"1 || 3", "1.4 3", "2 1.0.0-beta"},
		{"1.2 - 2.0", "1.2 2.0.7", "1.1 2.1"},
		{">=2.0.0-beta", "2.0.0-beta 2.0.0-rc 2", "2.0.0-alpha"},
		{"<2.0.0-beta", "2.0.0-alpha", "2.0.0-rc"},
		{"1.2.0-3", "1.2.0-3", "1.2"},
		{"*", "0.0.0-dev 0 7.1.0-rc", ""},
	} {
		for version := range strings.FieldsSeq(c.within) {
			diagnostics, _ := requiring(c.versions, version)
			assert.Empty(t, diagnostics, "%s in %s", version, c.versions)
		}
		for version := range strings.FieldsSeq(c.outside) {
			_, err := requiring(c.versions, version)
			require.ErrorContains(t, err, "that is loaded has version", "%s in %s", version, c.versions)
		}
	}
}

func TestARangeWithNoSpacesWarns(t *testing.T) {
	for versions, want := range map[string]string{"1.2-2.0": `"1.2 - 2.0"`, "1-2": `"1 - 2"`, "1.2 || 3.0.0-4.0.0": `"3.0.0 - 4.0.0"`} {
		diagnostics, err := requiring(versions, "1.2")
		require.NoError(t, err)
		require.Len(t, diagnostics, 1, versions)
		assert.Contains(t, diagnostics[0].Message, want)
	}
}
