package cli

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/internal/tools/balance"
)

// balanceIron plays seeds 2 and 3 of the iron game with a command. It returns the
// study, and the flags of that game.
func balanceIron(t *testing.T) (*balance.Study, []string) {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, os.CopyFS("iron", testgames.Game("iron")))
	order := `{"tick": 100, "type": "build", "country": "red", "province": "p4", "building": "mine"}`
	require.NoError(t, os.WriteFile("orders.jsonl", []byte(order), 0o600))
	game := []string{"--base", "iron", "--days", "100", "--commands", "orders.jsonl"}
	require.Zero(t, Main(append([]string{"balance", "--seeds", "2-3", "--out", "out"}, game...), io.Discard, io.Discard))
	study, err := balance.Read("out")
	require.NoError(t, err)
	return study, game
}

func TestBalanceHasTheChecksumOfRun(t *testing.T) {
	study, game := balanceIron(t)
	var stdout bytes.Buffer
	require.Zero(t, Main(append([]string{"run", "--seed", "3", "--json"}, game...), &stdout, io.Discard))
	var result runResult
	require.NoError(t, json.Unmarshal(stdout.Bytes(), &result))
	assert.Equal(t, result.Checksum, study.Rows[1].Outcomes[0].Checksum)
}

func TestAnInterruptedBalanceSaysWhatIsLeft(t *testing.T) {
	study, _ := balanceIron(t)
	var stdout bytes.Buffer
	cmd := newBalanceCommand()
	cmd.SetOut(&stdout)
	cmd.SetErr(io.Discard)
	require.NoError(t, finishBalance(cmd, study, balance.Seeds{1, 2, 3, 4, 5}, balanceFolder{path: "."}))
	assert.Contains(t, stdout.String(), "Interrupted. Play the rest into another folder with --seeds 1,4-5,")
	assert.FileExists(t, balance.ReportFile)
}

func TestTwoBalanceRunsIntoOneFolderLoseNothing(t *testing.T) {
	study, _ := balanceIron(t)
	study.Rows = study.Rows[1:]
	folder, err := balanceFolder{path: "out"}.write(study)
	require.ErrorContains(t, err, "another run wrote to out meanwhile")
	assert.Equal(t, "out", filepath.Dir(folder))
	for path, want := range map[string]balance.Seeds{"out": {2, 3}, folder: {3}} {
		kept, err := balance.Read(path)
		require.NoError(t, err)
		assert.Equal(t, want, kept.Seeds())
	}
}
