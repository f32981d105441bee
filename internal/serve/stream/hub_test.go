package stream

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

func ironWorld(t testing.TB, h *Hub) *sim.World {
	set, _, err := mods.Load(testgames.Game("iron"))
	require.NoError(t, err)
	var w *sim.World
	w, err = sim.New(set, sim.Options{OnChange: func(c sim.Change) { h.Observe(w, c) }})
	require.NoError(t, err)
	t.Cleanup(w.Close)
	return w
}

func serve(t *testing.T, h *Hub) string {
	server := httptest.NewServer(h.Handler("", View{}))
	t.Cleanup(server.Close)
	t.Cleanup(h.Close)
	return server.URL
}

type event struct{ id, name, data, comment string }

type reader struct {
	t      *testing.T
	status int
	header http.Header
	body   io.Closer
	lines  *bufio.Reader
}

func connect(t *testing.T, url, lastID string) reader {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	require.NoError(t, err)
	request.Header.Set("Last-Event-ID", lastID)
	response, err := (&http.Client{Timeout: time.Minute}).Do(request)
	require.NoError(t, err)
	t.Cleanup(func() { _ = response.Body.Close() })
	return reader{t, response.StatusCode, response.Header, response.Body, bufio.NewReader(response.Body)}
}

// block reads up to a blank line.
func (r reader) block() (e event) {
	for {
		line, err := r.lines.ReadString('\n')
		if err != nil {
			r.t.Error(err)
			return event{name: "broken"}
		}
		if line == "\n" {
			return e
		}
		field, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ": ")
		*map[string]*string{"id": &e.id, "event": &e.name, "data": &e.data, "": &e.comment}[field] = value
	}
}

func (r reader) next() event {
	for {
		if e := r.block(); e.name != "" {
			return e
		}
	}
}

func awaitNoClient(t *testing.T, h *Hub) {
	require.Eventually(t, func() bool {
		h.ring.mu.Lock()
		defer h.ring.mu.Unlock()
		return len(h.ring.clients) == 0
	}, time.Minute, time.Millisecond)
}

func TestEventsNameWhatChanged(t *testing.T) {
	h := NewHub(1)
	w := ironWorld(t, h)
	// The client arrives between a change and its flush, and must still get it.
	require.NoError(t, w.Apply(sim.Order{Type: "build", Country: "red", Province: "p4", Building: "mine"}))
	r := connect(t, serve(t, h), "")
	assert.Equal(t, "text/event-stream", r.header.Get("Content-Type"))
	h.Flush(w)
	assert.Contains(t, r.next().data, `{"kind":"construction","province":"p4","country":"red","id":"iron:mine","old":0,"new":90}`)

	require.NoError(t, w.Tick())
	h.Observe(w, sim.Change{Kind: sim.OwnerChanged, Province: 1, Country: 2, Previous: 1, Rule: "iron:war"})
	h.Observe(w, sim.Change{Kind: sim.VarChanged, ID: "iron:x", Old: -fixed.One / 2})
	h.Observe(w, sim.Change{Kind: sim.ChoiceMade, Country: 1, ID: "iron:e", Option: "yes"})
	h.Flush(w)
	assert.JSONEq(t, `{"tick":1,"date":"1000-01-02","changes":[
		{"kind":"owner","province":"p1","country":"blue","previous":"red","rule":"iron:war"},
		{"kind":"var","id":"iron:x","old":-0.5,"new":0},
		{"kind":"chosen","country":"red","id":"iron:e","option":"yes"}]}`, r.next().data)

	h.Observe(w, sim.Change{Kind: sim.RuleRan})
	h.Resync("load")
	h.Notify()
	h.Flush(w)
	assert.Equal(t, []event{
		{id: h.run + "-3", name: "resync", data: `{"reason":"load"}`},
		{id: h.run + "-4", name: "status", data: `{}`},
		{id: h.run + "-5", name: "tick", data: `{"tick":1,"date":"1000-01-02","changes":[]}`},
	}, []event{r.next(), r.next(), r.next()})
}

func TestTextStaysOnOneLine(t *testing.T) {
	for _, text := range []string{"", "plain", "a\n\nevent: x", "\r", `"\`, "Łódź\u2028", "\x7f"} {
		encoded := appendString(nil, text)
		assert.NotRegexp(t, "[\r\n]", string(encoded))
		var decoded string
		require.NoError(t, json.Unmarshal(encoded, &decoded))
		assert.Equal(t, text, decoded)
	}
}

func TestResuming(t *testing.T) {
	h := NewHub(20)
	h.ring.budget = 1000
	url := serve(t, h)
	first := connect(t, url, "")
	start := first.block().id
	require.NoError(t, first.body.Close())
	awaitNoClient(t, h)
	h.Resync("one")
	h.Resync("two")

	r := connect(t, url, start)
	one := r.next()
	assert.JSONEq(t, `{"reason":"one"}`, one.data)
	assert.JSONEq(t, `{"reason":"two"}`, r.next().data)
	assert.JSONEq(t, `{"reason":"two"}`, connect(t, url+"?last_event_id="+one.id, "").next().data)
	// A browser repeats the URL when it reconnects, so the header is the newer of the two.
	assert.JSONEq(t, `{"reason":"two"}`, connect(t, url+"?last_event_id="+start, one.id).next().data)

	for range 100 {
		h.Notify()
	}
	for id, reason := range map[string]string{
		start: "expired", NewHub(1).run + "-101": "unknown_id", h.run + "-103": "unknown_id",
		h.run + "--1": "unknown_id", "101": "unknown_id",
	} {
		want := event{id: h.run + "-102", name: "resync", data: `{"reason":"` + reason + `"}`}
		assert.Equal(t, want, connect(t, url, id).next(), id)
	}
	assert.LessOrEqual(t, h.ring.bytes, h.ring.budget)
}

func TestNobodyListening(t *testing.T) {
	h := NewHub(1)
	h.ring.budget = 1000
	w, url := ironWorld(t, h), serve(t, h)
	ticks := func() {
		for range 365 {
			h.Observe(w, sim.Change{Kind: sim.StockChanged, Country: 1, ID: "iron:gold"})
			h.Flush(w)
		}
	}
	assert.Zero(t, testing.AllocsPerRun(1, ticks))

	r := connect(t, url, "")
	id := r.block().id
	require.NoError(t, r.body.Close())
	awaitNoClient(t, h)
	ticks()
	assert.Empty(t, h.ring.events, "recording stops once the last client could not resume")
	assert.JSONEq(t, `{"reason":"expired"}`, connect(t, url, id).next().data)
}

func TestTooManyChangesBecomeAResync(t *testing.T) {
	h := NewHub(1)
	w, r := ironWorld(t, h), connect(t, serve(t, h), "")
	for range maxChanges + 1 {
		h.Observe(w, sim.Change{Kind: sim.RuleRan})
	}
	h.Flush(w)
	h.Flush(w)
	assert.JSONEq(t, `{"reason":"overflow"}`, r.next().data)
	assert.Contains(t, r.next().data, `"changes":[]`)
}

func TestEveryClientGetsEveryEventInOrder(t *testing.T) {
	const clients, ticks = 8, 1000
	h := NewHub(clients)
	w, url := ironWorld(t, h), serve(t, h)
	var all sync.WaitGroup
	for range clients {
		r := connect(t, url, "")
		all.Go(func() {
			for tick := 1; tick <= ticks; tick++ {
				if !assert.Contains(t, r.next().data, fmt.Sprintf(`{"tick":%d,`, tick)) {
					return
				}
			}
		})
	}
	for range ticks {
		require.NoError(t, w.Tick())
		h.Flush(w)
	}
	all.Wait()
}

// flood publishes far more than the ring and a socket's buffers hold.
func flood(h *Hub) {
	filler := strings.Repeat("x", 1<<20)
	for range 40 {
		h.publishFiller(filler)
	}
}

func (h *Hub) publishFiller(data string) {
	if seq, wanted := h.ring.reserve(); wanted {
		h.publish(append(h.begin(seq, "filler"), data...))
	}
}

// unbuffered is a response that waits for its reader at every write.
type unbuffered struct {
	*httptest.ResponseRecorder
	pipe io.Writer
}

func (u unbuffered) WriteString(s string) (int, error) { return io.WriteString(u.pipe, s) }

// The bubble fails the test if the publisher ever waits for the client.
func TestASlowClientIsToldToResync(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := NewHub(1)
		defer h.Close()
		out, in := io.Pipe()
		go h.Handler("", View{}).ServeHTTP(unbuffered{httptest.NewRecorder(), in}, httptest.NewRequest(http.MethodGet, "/", nil))
		r := reader{t: t, lines: bufio.NewReader(out)}
		r.block()
		h.Notify()
		synctest.Wait()
		flood(h)
		assert.LessOrEqual(t, h.ring.bytes, ringBytes)
		assert.Equal(t, h.run+"-1", r.next().id)
		assert.Equal(t, event{id: h.run + "-41", name: "resync", data: `{"reason":"slow"}`}, r.next())
		h.Notify()
		assert.Equal(t, event{id: h.run + "-42", name: "status", data: "{}"}, r.next())
	})
}

func TestAStuckClientIsDropped(t *testing.T) {
	for name, patience := range map[string]time.Duration{"by its deadline": 200 * time.Millisecond, "by Close": time.Hour} {
		t.Run(name, func(t *testing.T) {
			h := NewHub(1)
			h.ring.budget, h.patience = 64<<20, patience
			connect(t, serve(t, h), "")
			flood(h)
			if patience == time.Hour {
				h.Close()
			}
			awaitNoClient(t, h)
		})
	}
}

func TestHeartbeats(t *testing.T) {
	h := NewHub(1)
	h.heartbeat = time.Millisecond
	r := connect(t, serve(t, h), "")
	assert.Equal(t, []event{{id: h.run + "-0"}, {comment: "alive"}}, []event{r.block(), r.block()})
}

func TestLimitAndClose(t *testing.T) {
	h := NewHub(1)
	url := serve(t, h)
	first, second := connect(t, url, ""), connect(t, url, "")
	assert.Equal(t, http.StatusTooManyRequests, second.status)
	assert.Equal(t, "application/problem+json", second.header.Get("Content-Type"))
	require.NoError(t, first.body.Close())
	awaitNoClient(t, h)

	third := connect(t, url, "")
	h.Notify()
	h.Close()
	rest, err := io.ReadAll(third.lines)
	require.NoError(t, err)
	assert.Contains(t, string(rest), "event: status")
	assert.Equal(t, http.StatusServiceUnavailable, connect(t, url, "").status)
}

func TestHeadTakesNoPlace(t *testing.T) {
	h, w := NewHub(1), httptest.NewRecorder()
	h.Handler("", View{}).ServeHTTP(w, httptest.NewRequest(http.MethodHead, "/", nil))
	assert.Equal(t, "text/event-stream", w.Header().Get("Content-Type"))
	assert.Empty(t, w.Body.String())
	assert.Empty(t, h.ring.clients)
}

// BenchmarkYear compares a year of the base game with no hub, an unheard one and a heard one.
func BenchmarkYear(b *testing.B) {
	set, _, err := mods.Load(mods.Base())
	require.NoError(b, err)
	for _, mode := range []string{"none", "unheard", "heard"} {
		b.Run(mode, func(b *testing.B) {
			h, opts := NewHub(1), sim.Options{Seed: 1}
			var w *sim.World
			if mode != "none" {
				opts.OnChange = func(c sim.Change) {
					if w != nil {
						h.Observe(w, c)
					}
				}
			}
			if mode == "heard" {
				h.ring.join("")
			}
			w, err = sim.New(set, opts)
			require.NoError(b, err)
			defer w.Close()
			for b.Loop() {
				for range 365 {
					if err := w.Tick(); err != nil {
						b.Fatal(err)
					}
					h.Flush(w)
				}
			}
			b.ReportMetric(float64(len(h.ring.events)), "events-kept")
		})
	}
}
