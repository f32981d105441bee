package cli

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/saves"
	"github.com/cadastre-sim/cadastre/sim"
)

func TestAnInterruptedRunReplays(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot send itself Ctrl-C on Windows")
	}
	base, path := t.TempDir(), filepath.Join(t.TempDir(), "game.replay")
	require.NoError(t, os.CopyFS(base, testgames.Mod("crowded", crowded)))
	var stdout, stderr bytes.Buffer
	require.Zero(t, Main([]string{"run", "--json", "--base", base, "--years", "100000", "--record", path}, &stdout, new(interrupter)))
	var cut runResult
	require.NoError(t, json.Unmarshal(stdout.Bytes(), &cut))
	require.True(t, cut.Interrupted)

	stdout.Reset()
	require.Zero(t, Main([]string{"replay", path, "--base", base}, &stdout, &stderr), stderr.String())
	assert.Contains(t, stdout.String(), cut.Checksum)
}

func TestAnotherReleaseWarnsAndReplays(t *testing.T) {
	base, path := t.TempDir(), filepath.Join(t.TempDir(), "game.replay")
	require.NoError(t, os.CopyFS(base, testgames.Game("iron")))
	set, _, err := mods.Load(os.DirFS(base))
	require.NoError(t, err)
	w, err := sim.New(set, sim.Options{})
	require.NoError(t, err)
	defer w.Close()
	recorder, err := saves.NewRecorder(w, "v0.0.1 engine 0")
	require.NoError(t, err)
	require.NoError(t, recorder.WriteFile(path))

	var stdout, stderr bytes.Buffer
	require.Zero(t, Main([]string{"replay", path, "--base", base}, &stdout, &stderr))
	assert.Contains(t, stderr.String(), "another release")
}
