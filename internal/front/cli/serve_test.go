//go:build unix

package cli

import (
	"bytes"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
)

// served is a "cadastre serve" process of the iron game, in the current folder.
type served struct {
	t          *testing.T
	process    *exec.Cmd
	stderr     bytes.Buffer
	stdin      io.Closer
	url, token string
}

func inIronFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.CopyFS("iron", testgames.Game("iron")))
}

func startServing(t *testing.T, flags string) *served {
	heedHangups(t)
	s := &served{t: t, process: exec.CommandContext(t.Context(), "cadastre", strings.Fields("serve --json --base iron --listen 127.0.0.1:0 "+flags)...)}
	s.process.Stderr = &s.stderr
	stdout, err := s.process.StdoutPipe()
	require.NoError(t, err)
	s.stdin, err = s.process.StdinPipe()
	require.NoError(t, err)
	require.NoError(t, s.process.Start())
	var started struct{ URL string }
	if json.NewDecoder(stdout).Decode(&started) != nil {
		t.Fatal(s.process.Wait(), s.stderr.String())
	}
	s.url = started.URL
	return s
}

func (s *served) call(method, path, body string, status int) string {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body))
	require.NoError(s.t, err)
	request.Header.Set("Authorization", "Bearer "+s.token)
	response, err := http.DefaultClient.Do(request)
	require.NoError(s.t, err)
	defer response.Body.Close() //nolint:errcheck // nothing was written
	reply, err := io.ReadAll(response.Body)
	require.NoError(s.t, err)
	require.Equal(s.t, status, response.StatusCode, string(reply))
	return string(reply)
}

func (s *served) get(path string) string { return s.call("GET", path, "", http.StatusOK) }
func (s *served) post(path, body string) { s.call("POST", path, body, http.StatusOK) }

func (s *served) stop(signal os.Signal) {
	require.NoError(s.t, s.process.Process.Signal(signal))
	err := s.process.Wait()
	require.NoError(s.t, err, s.stderr.String())
}

func printedBy(t *testing.T, args string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	require.Zero(t, Main(strings.Fields(args+" --json --base iron"), &stdout, &stderr), stderr.String())
	return stdout.String()
}

func checksumIn(t *testing.T, text string) string {
	var result struct{ Checksum string }
	require.NoError(t, json.Unmarshal([]byte(text), &result))
	require.NotEmpty(t, result.Checksum)
	return result.Checksum
}

func TestServeTakesTheWorldFlagsAndSavesOnASignal(t *testing.T) {
	for _, signal := range []os.Signal{syscall.SIGTERM, os.Interrupt, syscall.SIGHUP} {
		inIronFolder(t)
		require.NoError(t, os.WriteFile("orders", []byte(`{"tick": 12, "type": "act", "country": "red", "province": "p1", "action": "develop"}
			{"tick": 30, "type": "build", "country": "red", "province": "p4", "building": "mine"}`), 0o600))
		printedBy(t, "run --seed 5 --days 10 --save ten.save")
		s := startServing(t, "--load ten.save --days 5 --commands orders --timeline-mb 2")
		assert.Regexp(t, `"tick":15,.*"paused":true,.*"first_tick":10,.*"timeline_budget":2097152`, s.get("v1/status"))
		s.post("v1/advance", `{"days": 25}`)
		want := checksumIn(t, printedBy(t, "run --seed 5 --days 40 --commands orders"))
		assert.Equal(t, want, checksumIn(t, s.get("v1/world")))
		s.stop(signal)
		assert.Equal(t, want, checksumIn(t, printedBy(t, "run --days 0 --load cadastre-saves/stopped-1000-02-10.save")))
	}
}

func savesIn(t *testing.T, folder string) (names []string) {
	entries, err := os.ReadDir(folder)
	require.NoError(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestServeEndsWithItsInputOnlyIfAsked(t *testing.T) {
	inIronFolder(t)
	s := startServing(t, "--exit-with-stdin --saves kept")
	s.post("v1/advance", `{"days": 3}`)
	require.NoError(t, s.stdin.Close())
	require.NoError(t, s.process.Wait(), s.stderr.String())
	assert.Equal(t, []string{"stopped-1000-01-04.save"}, savesIn(t, "kept"))

	s = startServing(t, "--no-stop-save")
	require.NoError(t, s.stdin.Close())
	s.post("v1/advance", `{"days": 365}`)
	s.stop(syscall.SIGTERM)
	assert.NoDirExists(t, "cadastre-saves")
}

func TestServeKeepsTheLastThreeAutosaves(t *testing.T) {
	inIronFolder(t)
	s := startServing(t, "--autosave 2 --years 4 --no-stop-save")
	s.stop(syscall.SIGTERM)
	s = startServing(t, "--autosave 2 --load cadastre-saves/game.autosave-1004-01-01.save --no-stop-save")
	s.post("v1/advance", `{"days": 1500}`)
	s.post("v1/load", `{"name": "game.autosave-1008-01-01"}`)
	assert.Equal(t, checksumIn(t, printedBy(t, "run --years 8")), checksumIn(t, s.get("v1/world")))
	s.stop(syscall.SIGTERM)
	assert.Equal(t, []string{"game.autosave-1004-01-01.save", "game.autosave-1006-01-01.save", "game.autosave-1008-01-01.save"},
		savesIn(t, "cadastre-saves"))
}

func TestServeGoesOnAfterAFailedAutosave(t *testing.T) {
	inIronFolder(t)
	require.NoError(t, os.MkdirAll("cadastre-saves/game.autosave-1001-01-01.save", 0o700))
	s := startServing(t, "--autosave 1")
	s.post("v1/advance", `{"days": 730}`)
	assert.Regexp(t, `"tick":730,.*"notes":\["an autosave failed: .* is in the way`, s.get("v1/status"))
	require.NoError(t, s.process.Process.Signal(syscall.SIGTERM))
	require.EqualError(t, s.process.Wait(), "exit status 1")
	assert.Equal(t, []string{"game.autosave-1001-01-01.save", "game.autosave-1002-01-01.save", "stopped-1002-01-01.save"},
		savesIn(t, "cadastre-saves"))
}

func TestServeRecordsAPartForEachWorld(t *testing.T) {
	inIronFolder(t)
	require.NoError(t, os.WriteFile("game-2.replay", []byte("older"), 0o600))
	// The saves lie in the watched folder, where writing one must not count as an edit.
	s := startServing(t, "--record game.replay --days 3 --watch --saves iron/saves")
	ends := map[string]string{}
	play := func(file string) {
		s.post("v1/commands", `{"type": "act", "country": "red", "province": "p2", "action": "develop"}`)
		s.post("v1/advance", `{"days": 50}`)
		ends[file] = checksumIn(t, s.get("v1/world"))
	}
	s.post("v1/saves", `{"name": "early"}`)
	play("game.replay")
	s.post("v1/load", `{"name": "early"}`)
	s.post("v1/load", `{"name": "early"}`)
	play("game-3.replay")

	require.NoError(t, os.WriteFile("iron/more.toml", []byte("[good.amber]"), 0o600))
	for deadline := time.Now().Add(time.Minute); !strings.Contains(s.get("v1/status"), `"epoch":3`); time.Sleep(time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "the edit was not seen")
	}
	play("game-4.replay")
	s.stop(syscall.SIGTERM)

	for file, want := range ends {
		assert.Equal(t, want, checksumIn(t, printedBy(t, "replay "+file)), file)
	}
	files, err := filepath.Glob("*.replay")
	require.NoError(t, err)
	assert.Equal(t, []string{"game-2.replay", "game-3.replay", "game-4.replay", "game.replay"}, files)
}

func TestServeTakesTokensFromAFileAndTheEnvironment(t *testing.T) {
	inIronFolder(t)
	t.Setenv(adminTokenName, "SECRET-admin-0123456789")
	require.NoError(t, os.WriteFile("tokens.json", []byte(`{"countries": {"red": "SECRET-red-0123456789"}}`), 0o600))
	s := startServing(t, "--tokens tokens.json")
	for token, status := range map[string]int{"SECRET-wrong": 401, "SECRET-red-0123456789": 403, "SECRET-admin-0123456789": 200} {
		s.token = token
		s.call("POST", "v1/advance", `{"days": 1}`, status)
	}
	s.stop(syscall.SIGTERM)
	assert.NotContains(t, s.stderr.String(), "SECRET")
}

func TestServeTellsWhatItsSaveLacks(t *testing.T) {
	inIronFolder(t)
	require.NoError(t, os.CopyFS("isles", testgames.Mod("isles", "[province.isle]")))
	printedBy(t, "run --days 0 --mod isles --save isles.save")
	s := startServing(t, "--load isles.save")
	assert.Regexp(t, `"notes":\["the game was started from the save [^,]*,"isles `, s.get("v1/status"))
	s.post("v1/new", `{"seed": 7, "players": ["blue"]}`)
	assert.Equal(t, checksumIn(t, printedBy(t, "run --days 0 --seed 7 --player blue")), checksumIn(t, s.get("v1/world")))
	s.stop(syscall.SIGTERM)
}

func TestServeSaysThatAPortIsTaken(t *testing.T) {
	inIronFolder(t)
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	var stderr bytes.Buffer
	assert.Equal(t, exitBadInput, Main([]string{"serve", "--listen", taken.Addr().String()}, io.Discard, &stderr))
	assert.Contains(t, stderr.String(), "cannot listen on "+taken.Addr().String()+": bind: address already in use")
	assert.NoDirExists(t, "cadastre-saves")
	require.NoError(t, taken.Close())
}
