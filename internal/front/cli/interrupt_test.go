//go:build unix

package cli

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/internal/tools/balance"
)

// ticking is a game that logs every day under "--trace tally".
const ticking = "[terrain.plains]\n[province.p1]\n[var.v]\n[event.tally]\non = \"day\"\ndo = \"v += 1\"\n"

// heedHangups keeps a test's children from inheriting nohup from whatever ran it.
func heedHangups(t *testing.T) {
	caught := make(chan os.Signal, 1)
	signal.Notify(caught, syscall.SIGHUP)
	t.Cleanup(func() { signal.Stop(caught) })
}

// startTicking starts a long run that saves, and returns its log once it plays.
// One day's log is more than a pipe holds, so the run cannot end while nothing reads it.
func startTicking(t *testing.T, wrapper string) (*exec.Cmd, io.Closer, *bufio.Reader) {
	heedHangups(t)
	t.Chdir(t.TempDir())
	var provinces strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&provinces, "[province.q%d]\n", i)
	}
	require.NoError(t, os.CopyFS("iron", testgames.Mod("ticking", ticking+provinces.String())))
	args := strings.Fields(wrapper + " cadastre run --base iron --years 100000 --trace tally --save a.save --record a.replay")
	process := exec.CommandContext(t.Context(), args[0], args[1:]...)
	stderr, err := process.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, process.Start())
	lines := bufio.NewReader(stderr)
	_, err = lines.ReadString('\n')
	require.NoError(t, err)
	return process, stderr, lines
}

func assertSavedAndRecorded(t *testing.T) {
	t.Helper()
	assert.Equal(t, checksumIn(t, printedBy(t, "replay a.replay")), checksumIn(t, printedBy(t, "run --days 0 --load a.save")))
}

// closedPipe is one that nothing reads any more.
func closedPipe(t *testing.T) *os.File {
	r, w, err := os.Pipe()
	require.NoError(t, err)
	require.NoError(t, r.Close())
	t.Cleanup(func() { _ = w.Close() })
	return w
}

func TestRunWritesOnEverySignal(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		process, _, lines := startTicking(t, "")
		require.NoError(t, process.Process.Signal(signal))
		logged, err := io.ReadAll(lines)
		require.NoError(t, err)
		require.NoError(t, process.Wait(), signal)
		assert.Equal(t, 1, strings.Count(string(logged), "waiting for the current day to end"), signal)
		assertSavedAndRecorded(t)
	}
}

func TestRunWritesWhenItsLogIsClosed(t *testing.T) {
	process, stderr, _ := startTicking(t, "")
	require.NoError(t, stderr.Close())
	require.NoError(t, process.Wait())
	assertSavedAndRecorded(t)
}

func TestNohupKeepsARunGoing(t *testing.T) {
	process, stderr, lines := startTicking(t, "nohup")
	require.NoError(t, process.Process.Signal(syscall.SIGHUP))
	// A run that has stopped has only its last batch to log.
	for until := time.Now().Add(3 * batchTime); time.Now().Before(until); {
		line, err := lines.ReadString('\n')
		require.NoError(t, err)
		require.NotContains(t, line, "stopping")
	}
	require.NoError(t, stderr.Close())
	require.NoError(t, process.Wait())
}

func TestASecondSignalExitsAtOnce(t *testing.T) {
	for signal, status := range map[os.Signal]int{os.Interrupt: 130, syscall.SIGTERM: 143} {
		// The run cannot finish, since nothing reads the rest of its log.
		process, _, _ := startTicking(t, "")
		ended := make(chan error, 1)
		go func() { ended <- process.Wait() }()
		require.Eventually(t, func() bool {
			_ = process.Process.Signal(signal) // It may have gone.
			return len(ended) > 0
		}, time.Minute, echo)
		require.EqualError(t, <-ended, fmt.Sprint("exit status ", status))
		assert.NoFileExists(t, "a.save")
	}
}

func TestEchoesAndHangupsAreNoSecondRequest(t *testing.T) {
	var asked requests
	start := time.Now()
	assert.False(t, asked.insists(syscall.SIGHUP, start.Add(-time.Hour)))
	assert.False(t, asked.insists(syscall.SIGTERM, start))
	assert.False(t, asked.insists(syscall.SIGTERM, start.Add(echo/2)))
	assert.False(t, asked.insists(syscall.SIGHUP, start.Add(time.Hour)))
	assert.True(t, asked.insists(os.Interrupt, start.Add(echo)))
}

func TestClosedOutputsLoseNothing(t *testing.T) {
	// The language is warned of before the first day.
	for args, written := range map[string]string{
		"run --save a.save --language sw":             "a.save",
		"serve --listen 127.0.0.1:0":                  "cadastre-saves/stopped-1000-01-06.save",
		"balance --seeds 1-2 --out out --language sw": "out/" + balance.DataFile,
	} {
		inIronFolder(t)
		process := exec.CommandContext(t.Context(), "cadastre", strings.Fields(args+" --base iron --days 5")...)
		process.Stdout, process.Stderr = closedPipe(t), closedPipe(t)
		require.EqualError(t, process.Run(), "exit status 1", args)
		assert.FileExists(t, written)
	}
}

func TestServeOutlivesAClientThatHasGone(t *testing.T) {
	inIronFolder(t)
	s := startServing(t, "")
	for range 20 {
		client, err := net.Dial("tcp", strings.Trim(strings.TrimPrefix(s.url, "http:"), "/"))
		require.NoError(t, err)
		fmt.Fprint(client, strings.Repeat("GET /openapi.json HTTP/1.1\r\nHost: localhost\r\n\r\n", 5))
		require.NoError(t, client.Close())
	}
	s.post("v1/advance", `{"days": 1}`)
	s.stop(syscall.SIGHUP)
	assert.FileExists(t, "cadastre-saves/stopped-1000-01-02.save")
}
