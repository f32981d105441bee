package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/internal/load/manifest"
)

func TestTheCatalogOffersTheExpansionsThatFit(t *testing.T) {
	iron, own := filepath.Join(t.TempDir(), "iron"), filepath.Join(t.TempDir(), "own")
	require.NoError(t, os.CopyFS(iron, testgames.Game("iron")))
	require.NoError(t, os.CopyFS(own, testgames.Mod("science", "")))
	listed := func(base, mod string, with ...string) (told []string) {
		var f serveFlags
		if f.base, f.with = pathFlag(base), with; mod != "" {
			require.NoError(t, (&sourceFlag{sources: &f.sources}).Set(mod))
		}
		catalog, err := f.catalog()
		require.NoError(t, err)
		for _, m := range catalog[1:] {
			id := manifest.Summarize(m.Files).ID
			if !m.Expansion {
				id = "own " + id
			}
			if m.On {
				id += " on"
			}
			told = append(told, id)
		}
		return told
	}
	assert.Equal(t, []string{"diplomacy on", "warfare on", "science", "society", "dynasties"}, listed("", "", "warfare"))
	assert.Equal(t, []string{"diplomacy", "warfare", "society on", "dynasties", "own science on"}, listed("", own, "society"))
	assert.Empty(t, listed(iron, ""))
}
