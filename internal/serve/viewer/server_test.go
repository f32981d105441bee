package viewer_test

import (
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/front/cli"
)

// asCommand, in the environment, makes the test binary the cadastre command.
const asCommand = "VIEWER_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr))
	}
	m.Run()
}

// server is a process that runs "cadastre serve".
type server struct {
	url  string
	kill func()
}

func serve(t testing.TB, args ...string) server {
	t.Helper()
	binary, err := os.Executable()
	require.NoError(t, err)
	if !slices.Contains(args, "--saves") {
		args = append(args, "--saves", t.TempDir())
	}
	cmd := exec.Command(binary, append([]string{"serve", "--json", "--listen", "127.0.0.1:0"}, args...)...)
	cmd.Env, cmd.Stderr = append(os.Environ(), asCommand+"=1"), t.Output()
	out, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	kill := sync.OnceFunc(func() {
		_ = cmd.Process.Kill() // It may have ended already.
		_ = cmd.Wait()
	})
	t.Cleanup(kill)
	var announced struct{ URL string }
	require.NoError(t, json.NewDecoder(out).Decode(&announced))
	return server{announced.URL, kill}
}

// vale returns a copy of the small game, which the test may edit.
func vale(t testing.TB) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "vale")
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/vale")))
	return dir
}

func edit(t testing.TB, file, from, to string) {
	t.Helper()
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	require.Contains(t, string(text), from)
	require.NoError(t, os.WriteFile(file, []byte(strings.Replace(string(text), from, to, 1)), 0o600))
}

// ask is another client of the API. With a body, it posts.
func ask[T any](t testing.TB, s server, path, body string) (answer T) {
	t.Helper()
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(t.Context(), method, s.url+"v1/"+path, strings.NewReader(body))
	require.NoError(t, err)
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close() //nolint:errcheck // nothing was written
	require.Equal(t, http.StatusOK, response.StatusCode)
	require.NoError(t, json.NewDecoder(response.Body).Decode(&answer))
	return answer
}

type status struct {
	Tick   int
	Date   string
	Paused bool
}
