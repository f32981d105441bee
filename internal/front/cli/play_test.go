package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

// crowded is a game that logs one warning in its first tick, and none before.
const crowded = `
[game.capacity]
modifiers = 1
margin = 1
[terrain.plains]
[modifier.calm]
[province.p1]
[event.settle]
on = "day"
when = "not has(calm)"
do = "add_modifier(calm)"
`

// interrupter sends this process Ctrl-C if the first line logged is about a pool.
type interrupter struct {
	mu sync.Mutex
	bytes.Buffer
}

func (i *interrupter) Write(line []byte) (int, error) {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.Len() == 0 && strings.Contains(string(line), `"pool"`) {
		self, err := os.FindProcess(os.Getpid())
		if err == nil {
			err = self.Signal(os.Interrupt)
		}
		if err != nil {
			return 0, err
		}
	}
	return i.Buffer.Write(line)
}

func TestInterrupt(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot send itself Ctrl-C on Windows")
	}
	base, save := t.TempDir(), filepath.Join(t.TempDir(), "game.save")
	require.NoError(t, os.CopyFS(base, testgames.Mod("crowded", crowded)))
	run := func(args ...string) (result runResult) {
		var stdout bytes.Buffer
		var stderr interrupter
		status := Main(append([]string{"run", "--json", "--base", base}, args...), &stdout, &stderr)
		require.Zero(t, status, stderr.String())
		require.NoError(t, json.Unmarshal(stdout.Bytes(), &result))
		return result
	}
	cut := run("--years", "100000", "--save", save)
	assert.True(t, cut.Interrupted)
	assert.Positive(t, cut.Tick)

	var stdout, stderr bytes.Buffer
	require.Zero(t, Main([]string{"run", "--days", "0", "--base", base, "--load", save}, &stdout, &stderr))
	assert.Contains(t, stdout.String(), cut.Checksum)

	// An answer about some other day than the one asked for would be a wrong one.
	stdout.Reset()
	var logged interrupter
	assert.Equal(t, 1, Main([]string{"eval", "year", "--years", "100000", "--base", base}, &stdout, &logged))
	assert.Empty(t, stdout.String())
	assert.Contains(t, logged.String(), "interrupted on ")
}

func TestTerminalLogIsNotChargedToTicks(t *testing.T) {
	set, _, err := mods.Load(testgames.Mod("crowded", crowded))
	require.NoError(t, err)
	var screen bytes.Buffer
	log := logTo(&screen, true)
	w, err := sim.New(set, sim.Options{Logger: log.Logger})
	require.NoError(t, err)
	defer w.Close()
	require.Empty(t, screen.String())

	p, err := (&game{World: w, log: log, days: 30}).play(t.Context())
	require.NoError(t, err)
	assert.Equal(t, 30, p.days)
	assert.Contains(t, screen.String(), "WRN")
	assert.Less(t, p.allocations, uint64(30), "formatting one line takes about 60")
}

func TestProgressWaitsForATerminalAndASecond(t *testing.T) {
	for _, c := range []struct{ terminal, late, shown bool }{{true, true, true}, {true, false, false}, {false, true, false}} {
		t.Run(fmt.Sprintf("%+v", c), func(t *testing.T) {
			var screen bytes.Buffer
			bar := newProgress(logTo(&screen, c.terminal), 200)
			if bar.start = time.Now().Add(time.Hour); c.late {
				bar.start = time.Now().Add(-time.Minute)
			}
			bar.show(50, "1444-11-11")
			bar.erase()
			assert.Equal(t, c.shown, screen.Len() > 0)
			assert.Equal(t, c.shown, strings.Contains(screen.String(), "25%"))
			assert.Equal(t, c.shown, strings.Contains(screen.String(), "1444-11-11, 3m"))
		})
	}
}

func TestLogEscapesControls(t *testing.T) {
	for _, terminal := range []bool{false, true} {
		var screen bytes.Buffer
		logTo(&screen, terminal).Warn().Str("id", "a\x1b]0;x\a\u009b\u202e").Msg("dormant")
		assert.Contains(t, screen.String(), `\u009b\u202e`)
		assert.NotContains(t, screen.String(), "\x1b]")
	}
}
