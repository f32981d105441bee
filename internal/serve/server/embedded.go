package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"
	"unicode/utf8"
)

var errGone = problemf(http.StatusGone, "the game is closed, or was never opened")

// Gone returns the reply to a call on a game that is closed.
func Gone() []byte {
	_, reply := errGone.reply()
	return reply
}

// embeddedRoutes serves every embedded game of the process.
var embeddedRoutes = sync.OnceValue(func() *http.ServeMux { return routes(nil) })

// Embedded is a game whose routes are called as a function, with the admin's rights.
// Its methods are safe from several goroutines, and do not panic.
type Embedded struct {
	// open ends when Close starts, which cuts advances and reads of the past short.
	open   context.Context
	cancel context.CancelFunc
	// blank is the request that each call starts from.
	blank *http.Request

	// calls is shared by the calls under way. It guards server, which is nil after Close.
	calls  sync.RWMutex
	server *server
}

// Embed starts a game that has no listener and no clock. Of c it takes Start, Catalog,
// Language, Workers, Saves, TimelineBytes and Log. If c.Saves is "", the saves are kept
// in memory, and start as those given.
func Embed(c Config, saves map[string][]byte) (e *Embedded, err error) {
	s := newServer(c)
	defer func() {
		if fault := recover(); fault != nil {
			err = internalError(c.Log, fault)
		}
		if err != nil {
			s.timeline.Close()
		}
	}()
	if c.Saves == "" {
		s.saves = newMemorySaves(saves)
	}
	g, err := openGame(c, s.hub, s.timeline)
	if err != nil {
		return nil, err
	}
	s.hub.KeepFromHere()
	s.loop = &loop{game: g}
	s.maker.start(g.world.Set(), g.mods)
	ctx := context.WithValue(context.WithValue(context.Background(), serverKey{}, s), callerKey{}, caller{admin: true})
	e = &Embedded{server: s}
	e.open, e.cancel = context.WithCancel(ctx)
	e.blank = (&http.Request{Header: http.Header{"Content-Type": {"application/json"}}, Body: http.NoBody}).WithContext(e.open)
	return e, nil
}

// use runs call unless the game is closed, and keeps it open meanwhile.
func (e *Embedded) use(call func(*server) error) (err error) {
	e.calls.RLock()
	defer e.calls.RUnlock()
	if e.server == nil {
		return errGone
	}
	defer func() {
		if fault := recover(); fault != nil {
			err = internalError(e.server.log, fault)
		}
	}()
	if err = call(e.server); errors.Is(err, context.Canceled) {
		return errGone
	}
	return err
}

// Call answers a request as the server would. The path has any query.
func (e *Embedded) Call(method, path string, body []byte) (status int, reply []byte) {
	x := exchanges.Get().(*exchange)
	defer x.release()
	if err := e.use(func(*server) error { return x.run(e.blank, method, path, body) }); err != nil {
		return problemOf(err).reply()
	}
	return x.status, x.reply
}

// Save returns the running game as the bytes of a save file.
func (e *Embedded) Save() (save []byte, err error) {
	err = e.use(func(s *server) (err error) {
		save, _, err = s.encode(e.open)
		return err
	})
	return save, err
}

// Load is POST /v1/load for the bytes of a save file.
func (e *Embedded) Load(save []byte) (status int, reply []byte) {
	err := e.use(func(s *server) error {
		loaded, err := s.restore(e.open, "(bytes)", bytes.NewReader(save), Selection{})
		if err == nil {
			reply, err = json.Marshal(loaded)
		}
		return err
	})
	if err != nil {
		return problemOf(err).reply()
	}
	return http.StatusOK, reply
}

// Close waits for the calls under way, of which an advance ends after its present day,
// and then ends every goroutine. It saves nothing. A second Close is an error.
func (e *Embedded) Close() error {
	e.cancel()
	e.calls.Lock()
	defer e.calls.Unlock()
	s := e.server
	if s == nil {
		return errGone
	}
	e.server = nil
	s.hub.Close()
	s.timeline.Close()
	s.loop.game.world.Close()
	*s = server{} // The contexts lead here, and a caller may keep e.
	return nil
}

// exchange is one call's request, and the writer of its reply.
type exchange struct {
	request http.Request
	body    requestBody
	header  http.Header
	status  int
	reply   []byte
}

var exchanges = sync.Pool{New: func() any { return &exchange{header: http.Header{}} }}

type requestBody struct{ bytes.Reader }

func (*requestBody) Close() error { return nil }

func (x *exchange) Header() http.Header    { return x.header }
func (x *exchange) WriteHeader(status int) { x.status = status }

func (x *exchange) Write(data []byte) (int, error) {
	x.reply = append(x.reply, data...)
	return len(data), nil
}

// SetReadDeadline spares huma the making of an error for each body.
func (*exchange) SetReadDeadline(time.Time) error { return nil }

func (x *exchange) release() {
	clear(x.header)
	*x = exchange{header: x.header}
	exchanges.Put(x)
}

// run returns an error in place of a reply that is not the handlers'.
func (x *exchange) run(blank *http.Request, method, path string, body []byte) error {
	target, err := url.ParseRequestURI(path)
	switch {
	case !utf8.ValidString(method):
		return problemf(http.StatusBadRequest, "the method is not UTF-8: %.40q", method)
	case !utf8.ValidString(path):
		return problemf(http.StatusBadRequest, "the path is not UTF-8: %.200q", path)
	case !utf8.Valid(body):
		return problemf(http.StatusBadRequest, "the body is not UTF-8")
	case !strings.HasPrefix(path, "/"):
		return problemf(http.StatusBadRequest, `a path starts with "/", as /v1/status does, but this is %.200q`, path)
	case err != nil:
		return problemf(http.StatusBadRequest, "the path cannot be read: %v; percent-encode its IDs and values", errors.Unwrap(err))
	}
	if refusal := unreadable(target); refusal != nil {
		return refusal
	}
	x.body.Reset(body)
	x.request, x.status = *blank, http.StatusOK
	r := &x.request
	r.Method, r.URL, r.Body, r.ContentLength = method, target, &x.body, int64(len(body))
	switch embeddedRoutes().ServeHTTP(x, r); {
	case x.status == http.StatusServiceUnavailable:
		return errGone
	case x.status >= http.StatusMultipleChoices && x.header.Get("Content-Type") != problemType:
		// A redirect is to a tidier path, and has nobody to follow it.
		return unrouted(max(x.status, http.StatusNotFound), r, x.header)
	}
	return nil
}

func (p *problem) reply() (status int, body []byte) {
	body, _ = json.Marshal(p) // A problem always encodes.
	return p.Status, body
}
