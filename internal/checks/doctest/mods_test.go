package doctest

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/mods"
)

// unnamed is the mod that a page's blocks with no path make.
const unnamed = "example"

var pathComment = regexp.MustCompile(`\A# (\w+(?:/\w+)+\.toml)\n`)

func TestModsAndCommandsWork(t *testing.T) {
	byPage := map[string][]block{}
	for _, b := range blocks(t) {
		if b.is("toml") || b.is("console") {
			byPage[b.page] = append(byPage[b.page], b)
		}
	}
	require.Contains(t, byPage, "modding.md")
	for page, steps := range byPage {
		t.Run(page, func(t *testing.T) {
			t.Chdir(t.TempDir())
			for _, b := range steps {
				if b.is("toml") {
					writeBlock(t, b)
				} else {
					runConsole(t, b)
				}
			}
			entries, err := os.ReadDir(".")
			require.NoError(t, err)
			for _, entry := range entries {
				if entry.IsDir() {
					checkMod(t, entry.Name())
				}
			}
		})
	}
}

func writeBlock(t *testing.T, b block) {
	t.Helper()
	if match := pathComment.FindStringSubmatch(b.text); match != nil {
		writeFile(t, match[1], b.text)
		return
	}
	folder := unnamed
	if strings.Contains(b.text, "[[test]]") {
		folder += "/tests"
	}
	writeFile(t, unnamed+"/mod.toml", fmt.Sprintf("id = %q\nversion = \"1\"\n", unnamed))
	writeFile(t, fmt.Sprintf("%s/line%04d.toml", folder, b.line), b.text)
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
}

func checkMod(t *testing.T, folder string) {
	t.Helper()
	_, diagnostics, err := mods.Load(mods.Base(), os.DirFS(folder))
	require.NoError(t, err)
	assert.Empty(t, diagnostics)
	output, status := cadastre("run", "--days", "60", "--mod", folder)
	assert.Zero(t, status, output)
	tests, diagnostics, err := mods.ReadTests(os.DirFS(folder))
	require.NoError(t, err)
	assert.Empty(t, diagnostics)
	content, err := filepath.Glob(filepath.Join(folder, "line*.toml"))
	require.NoError(t, err)
	if len(tests) > 0 && (folder != unnamed || len(content) > 0) {
		output, status = cadastre("test", "--mod", folder)
		assert.Zero(t, status, output)
	}
}
