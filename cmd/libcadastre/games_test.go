package main

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const iron = "../../internal/checks/testgames/games/iron"

var null = argument{null: true}

func text(s string) argument { return argument{text: s} }

func ironOptions(tb testing.TB) string {
	tb.Helper()
	return fmt.Sprintf(`{"base": %q, "saves": %q}`, iron, tb.TempDir())
}

func openIron(t *testing.T, all *games) uint64 {
	t.Helper()
	handle, err := all.open(text(ironOptions(t)))
	require.NoError(t, err)
	t.Cleanup(func() { all.close(handle) })
	return handle
}

func statusOf(all *games, handle uint64) int {
	status, _ := all.call(handle, text("GET"), text("/v1/status"), null)
	return status
}

func TestBadOptionsOpenNothing(t *testing.T) {
	var all games
	for want, options := range map[string]argument{
		"NULL":    null,
		"options": text(`{"seed": `),
		"UTF-8":   text("{\"base\": \"\xff\"}"),
		"nowhere": text(`{"base": "nowhere"}`),
	} {
		handle, err := all.open(options)
		require.ErrorContains(t, err, want)
		assert.Zero(t, handle)
	}
}

func TestBadCallsAreRefused(t *testing.T) {
	var all games
	handle := openIron(t, &all)
	for _, c := range []struct {
		method, path, body argument
		want               string
	}{
		{null, text("/v1/status"), null, "method is NULL"},
		{text("GET"), null, null, "path is NULL"},
		{text("POST"), text("/v1/eval"), text("{\"expression\": \"\xff\"}"), "UTF-8"},
	} {
		status, reply := all.call(handle, c.method, c.path, c.body)
		assert.Equal(t, http.StatusBadRequest, status, c.want)
		assert.Contains(t, string(reply), c.want)
	}
	assert.Equal(t, http.StatusOK, statusOf(&all, handle))
}

func TestAClosedHandleNeverNamesAnotherGame(t *testing.T) {
	var all games
	first := openIron(t, &all)
	all.close(first)
	second := openIron(t, &all)
	all.close(first)
	all.close(0)
	for _, handle := range []uint64{0, first, second + 1} {
		assert.Equal(t, http.StatusGone, statusOf(&all, handle))
	}
	assert.Equal(t, http.StatusOK, statusOf(&all, second))
}

func TestThreadsShareAGame(t *testing.T) {
	var all games
	var threads sync.WaitGroup
	handle := openIron(t, &all)
	for range 4 {
		threads.Go(func() {
			for range 10 {
				all.call(handle, text("POST"), text("/v1/advance"), text(`{"days": 1}`))
			}
		})
	}
	threads.Wait()
	_, reply := all.call(handle, text("GET"), text("/v1/status"), null)
	assert.Regexp(t, `"tick": ?40\b`, string(reply))
}

type brokenGame struct{}

func (brokenGame) Call(string, string, []byte) (int, []byte) { panic(`a "fault"`) }
func (brokenGame) Close() error                              { panic("another") }

func TestNoPanicGetsOut(t *testing.T) {
	var all games
	handle := all.add(brokenGame{})
	status, reply := all.call(handle, text("GET"), text("/"), null)
	assert.Equal(t, http.StatusInternalServerError, status)
	assert.JSONEq(t, `{"title": "Internal Server Error", "status": 500, "detail": "internal error: a \"fault\""}`, string(reply))
	all.close(handle)
	assert.Equal(t, http.StatusGone, statusOf(&all, handle))
}

func TestMessagesAreWholeCStrings(t *testing.T) {
	assert.Equal(t, "a\\x00b\uFFFDc", message(errors.New("a\x00b\xffc")))
}

// The C compiler compares the types, but misses a function that only one side has.
func TestHeaderDeclaresTheExports(t *testing.T) {
	names := func(file, pattern string) (found []string) {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(source, -1) {
			found = append(found, string(match[1]))
		}
		return found
	}
	exports := names("exports.go", `(?m)^//export (\w+)`)
	require.NotEmpty(t, exports)
	assert.ElementsMatch(t, exports, names("cadastre.h", `(?m)^\w[^(\n]*\b(\w+)\(`))
}
