//go:build unix

package saves_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/saves"
	"github.com/cadastre-sim/cadastre/sim"
)

// childPath tells a test that it is the child process, and where to save.
const childPath = "CADASTRE_TEST_SAVE"

func child(t *testing.T, path string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), childPath+"="+path)
	return cmd
}

func TestAKillAtAnyMomentLeavesAWholeSave(t *testing.T) {
	set := game(t)
	worlds := []*sim.World{started(t, set), play(t, started(t, set), 1)}
	if path := os.Getenv(childPath); path != "" {
		for i := range 10_000 {
			require.NoError(t, saves.WriteFile(path, worlds[i%2]))
			fmt.Println("saved")
		}
		return
	}
	path := filepath.Join(t.TempDir(), "game.save")
	for i := range 40 {
		cmd := child(t, path)
		out, err := cmd.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, cmd.Start())
		line, err := bufio.NewReader(out).ReadString('\n')
		require.NoError(t, err)
		require.Equal(t, "saved\n", line)
		time.Sleep(time.Duration(i) * 170 * time.Microsecond)
		require.NoError(t, cmd.Process.Kill())
		require.ErrorContains(t, cmd.Wait(), "killed")

		loaded, _, err := saves.ReadFile(path, set, sim.Options{})
		require.NoError(t, err)
		sum := loaded.Checksum()
		loaded.Close()
		require.True(t, sum == worlds[0].Checksum() || sum == worlds[1].Checksum())
	}
}

func TestAFileSizeLimitKeepsTheOldSave(t *testing.T) {
	if path := os.Getenv(childPath); path != "" {
		w := started(t, game(t))
		var old syscall.Rlimit
		require.NoError(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &old))
		require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 100, Max: old.Max}))
		err := saves.WriteFile(path, w)
		require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &old))
		require.ErrorIs(t, err, syscall.EFBIG)
		return
	}
	path := filepath.Join(t.TempDir(), "game.save")
	require.NoError(t, os.WriteFile(path, []byte("old"), 0o600))
	out, err := child(t, path).CombinedOutput()
	require.NoError(t, err, string(out))
	kept, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, "old", string(kept))
	files, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	require.Len(t, files, 1)
}
