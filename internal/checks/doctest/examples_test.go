package doctest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/cadastre-sim/cadastre"

func TestProgramsRunFromAnotherModule(t *testing.T) {
	all, found := blocks(t), 0
	for i, b := range all {
		if b.is("go") && strings.HasPrefix(b.text, "package main") {
			found++
			t.Run(b.String(), func(t *testing.T) {
				require.True(t, i+1 < len(all) && all[i+1].is("text"), "its output must follow it")
				assert.Equal(t, all[i+1].text, runProgram(t, b.text))
			})
		}
	}
	assert.Positive(t, found)
}

// runProgram starts from this module's own requirements, so that it needs no network.
func runProgram(t *testing.T, source string) string {
	t.Helper()
	dir := t.TempDir()
	clone, err := filepath.Abs(root)
	require.NoError(t, err)
	for _, name := range []string{"go.mod", "go.sum"} {
		data, err := os.ReadFile(filepath.Join(clone, name))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), data, 0o600))
	}
	require.NoError(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte(source), 0o600))
	goTool := func(args ...string) string {
		var stderr strings.Builder
		command := exec.CommandContext(t.Context(), "go", args...)
		command.Dir, command.Stderr = dir, &stderr
		output, err := command.Output()
		require.NoError(t, err, stderr.String())
		return string(output)
	}
	goTool("mod", "edit", "-module=example", "-require="+module+"@v0.0.0", "-replace="+module+"="+clone)
	return goTool("run", ".")
}
