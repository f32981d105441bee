package host

import (
	"bytes"
	"encoding/json"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/internal/front/cli"
)

const buildMine = `{"type": "build", "country": "red", "province": "p4", "building": "mine"}`

func inIronFolder(t testing.TB) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.CopyFS("iron", testgames.Game("iron")))
}

func open(t testing.TB, options string, files *Files) *Game {
	t.Helper()
	g, err := Open([]byte(options), files)
	require.NoError(t, err)
	t.Cleanup(func() { _ = g.Close() }) // The test may have closed it.
	return g
}

// call sends a request written as "GET /path" or "POST /path BODY".
func call(g *Game, request string) (int, string) {
	method, rest, _ := strings.Cut(request, " ")
	path, body, _ := strings.Cut(rest, " ")
	status, reply := g.Call(method, path, []byte(body))
	return status, string(reply)
}

func ok(t testing.TB, g *Game, request string) string {
	t.Helper()
	status, reply := call(g, request)
	require.Equal(t, http.StatusOK, status, reply)
	return reply
}

func checksumIn(t *testing.T, text string) string {
	t.Helper()
	var result struct{ Checksum string }
	require.NoError(t, json.Unmarshal([]byte(text), &result))
	require.NotEmpty(t, result.Checksum)
	return result.Checksum
}

func checksumOf(t *testing.T, g *Game) string { return checksumIn(t, ok(t, g, "GET /v1/world")) }

func checksumOfRun(t *testing.T, flags string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	require.Zero(t, cli.Main(strings.Fields("run --json "+flags), &stdout, &stderr), stderr.String())
	return checksumIn(t, stdout.String())
}

func TestAGameHasTheCommandsChecksum(t *testing.T) {
	inIronFolder(t)
	require.NoError(t, os.CopyFS("all/isles", testgames.Mod("isles", "[province.isle]")))
	require.NoError(t, os.WriteFile("orders", []byte(`{"tick": 0, `+buildMine[1:]), 0o600))
	checksumOfRun(t, "--base iron --seed 3 --days 0 --save old.save")
	for options, flags := range map[string]string{
		`"load": null`: "",
		`"seed": 7, "players": ["blue"], "workers": 2`: "--seed 7 --player blue",
		`"seed": "18446744073709551615"`:               "--seed 18446744073709551615",
		`"mods": ["all/isles"]`:                        "--mod all/isles",
		`"mods": "all"`:                                "--mods all",
		`"mods": ["all", "all/isles"]`:                 "--mods all --mod all/isles",
		`"load": "old.save", "seed": 3`:                "--load old.save",
	} {
		g := open(t, `{"base": "iron", `+options+`}`, nil)
		ok(t, g, "POST /v1/commands "+buildMine)
		ok(t, g, `POST /v1/advance {"days": 90}`)
		assert.Equal(t, checksumOfRun(t, "--base iron --days 90 --commands orders "+flags), checksumOf(t, g), options)
		require.NoError(t, g.Close())
	}
	assert.NoDirExists(t, "cadastre-saves")
}
