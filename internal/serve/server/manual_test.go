package server

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/mods"
)

func manual(t *testing.T) string {
	page, err := os.ReadFile("../../../docs/api.md")
	require.NoError(t, err)
	return strings.ReplaceAll(string(page), "\r\n", "\n")
}

func TestTheManualsClientRuns(t *testing.T) {
	t.Parallel()
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```.*?```text\n(.*?)```").FindStringSubmatch(manual(t))
	require.NotNil(t, blocks)
	source := filepath.Join(t.TempDir(), "client.go")
	require.NoError(t, os.WriteFile(source, []byte(blocks[1]), 0o600))
	output, err := exec.CommandContext(t.Context(), "go", "run", source, serve(t, mods.Base()).url).CombinedOutput()
	require.NoError(t, err, string(output))
	assert.Equal(t, blocks[2], string(output))
}

func TestTheManualListsEveryRoute(t *testing.T) {
	page := manual(t)
	for _, stop := range tour {
		assert.Contains(t, page, "`"+strings.Fields(stop.request)[0]+" "+stop.route+"`")
	}
}
