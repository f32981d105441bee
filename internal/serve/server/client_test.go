package server

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

const (
	buildMine = `{"type": "build", "country": "red", "province": "p4", "building": "mine"}`
	// patience only ends a test that has failed.
	patience = 30 * time.Second
)

var (
	iron   = testgames.Game("iron")
	plague = testgames.Game("plague")
)

func newWorld(opts sim.Options, game ...fs.FS) (*sim.World, error) {
	set, _, err := mods.Load(game[0], game[1:]...)
	if err != nil {
		return nil, err
	}
	opts.Seed = 1
	return sim.New(set, opts)
}

func configOf(t testing.TB, game ...fs.FS) Config {
	return Config{
		Start: func(opts sim.Options) (Opening, error) {
			w, err := newWorld(opts, game...)
			return Opening{World: w, Mods: game}, err
		},
		Saves: t.TempDir(), TimelineBytes: 16 << 20,
	}
}

// client calls a server that lasts as long as its test.
type client struct {
	t       testing.TB
	url     string
	saves   string
	web     *http.Client
	headers []string
	// stop ends the server and returns the error of Run.
	stop func() error
}

func serve(t testing.TB, game ...fs.FS) client { return start(t, configOf(t, game...)) }

func listen(t testing.TB) net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	return listener
}

func start(t testing.TB, config Config) client {
	listener := listen(t)
	return startOn(t, listener, listener.Addr(), config)
}

func startOn(t testing.TB, listener net.Listener, address net.Addr, config Config) client {
	ctx, cancel := context.WithCancel(t.Context())
	ready, ended := make(chan struct{}), make(chan error, 1)
	config.Ready = func() error { close(ready); return nil }
	go func() { ended <- Run(ctx, listener, config) }()
	web := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64, DisableCompression: true}}
	c := client{t: t, url: "http://" + address.String(), saves: config.Saves, web: web}
	c.stop = sync.OnceValue(func() error {
		web.CloseIdleConnections()
		cancel()
		return <-ended
	})
	select {
	case <-ready:
	case err := <-ended:
		t.Fatal(err)
	}
	t.Cleanup(func() { require.NoError(t, c.stop()) })
	return c
}

// with returns a client that also sends headers, given as names and values.
func (c client) with(headers ...string) client {
	c.headers = append(headers, c.headers...)
	return c
}

func (c client) as(token string) client { return c.with("Authorization", "Bearer "+token) }

// open sends a request written as "GET /path" or "POST /path BODY".
func (c client) open(ctx context.Context, request string) (*http.Response, error) {
	method, rest, _ := strings.Cut(request, " ")
	path, body, _ := strings.Cut(rest, " ")
	r, err := http.NewRequestWithContext(ctx, method, c.url+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	for i := 0; i < len(c.headers); i += 2 {
		r.Header.Set(c.headers[i], c.headers[i+1])
	}
	r.Host = r.Header.Get("Host")
	return c.web.Do(r)
}

type answer struct {
	status int
	header http.Header
	body   string
}

func (c client) try(ctx context.Context, request string) (answer, error) {
	response, err := c.open(ctx, request)
	if err != nil {
		return answer{}, err
	}
	defer response.Body.Close() //nolint:errcheck // nothing was written
	body, err := io.ReadAll(response.Body)
	return answer{response.StatusCode, response.Header, string(body)}, err
}

func (c client) expect(status int, request string) answer {
	c.t.Helper()
	a, err := c.try(c.t.Context(), request)
	require.NoError(c.t, err)
	require.Equal(c.t, status, a.status, "%.200s: %s", request, a.body)
	return a
}

func (c client) ok(request string) string {
	c.t.Helper()
	return c.expect(http.StatusOK, request).body
}

func (c client) refused(status int, request string) problem {
	c.t.Helper()
	a := c.expect(status, request)
	require.Equal(c.t, problemType, a.header.Get("Content-Type"), request)
	p := decode[problem](c.t, a.body)
	require.Equal(c.t, status, p.Status)
	require.Equal(c.t, http.StatusText(status), p.Title)
	return p
}

func decode[T any](t testing.TB, text string) (value T) {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	require.NoError(t, decoder.Decode(&value), text)
	return value
}

func get[T any](c client, request string) T {
	c.t.Helper()
	return decode[T](c.t, c.ok(request))
}

// field returns one field of a reply, as JSON.
func (c client) field(request, name string) string {
	c.t.Helper()
	return string(get[map[string]json.RawMessage](c, request)[name])
}

func (c client) advance(days int) status {
	c.t.Helper()
	return get[status](c, fmt.Sprintf(`POST /v1/advance {"days": %d}`, days))
}

func (c client) checksum(query string) string {
	c.t.Helper()
	return strings.Trim(c.field("GET /v1/world"+query, "checksum"), `"`)
}

func (c client) await(condition func(status) bool) status {
	c.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(time.Millisecond) {
		s := get[status](c, "GET /v1/status")
		if condition(s) {
			return s
		}
		require.True(c.t, time.Now().Before(deadline), "still %+v", s)
	}
}

type event struct{ id, name, data string }

type listener struct {
	t     testing.TB
	lines *bufio.Reader
	close func()
}

func (c client) listen(query string) listener {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.t.Context(), 10*patience)
	c.t.Cleanup(cancel)
	response, err := c.open(ctx, "GET /v1/stream"+query) //nolint:bodyclose // cancel closes it
	require.NoError(c.t, err)
	require.Equal(c.t, "text/event-stream", response.Header.Get("Content-Type"))
	return listener{c.t, bufio.NewReader(response.Body), cancel}
}

func (l listener) read() (e event, err error) {
	for {
		line, err := l.lines.ReadString('\n')
		switch name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ": "); {
		case err != nil || line == "\n" && e.name != "":
			return e, err
		case name == "id":
			e.id = value
		case name == "event":
			e.name = value
		case name == "data":
			e.data = value
		}
	}
}

func (l listener) next() event {
	l.t.Helper()
	e, err := l.read()
	require.NoError(l.t, err)
	return e
}
