package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/cadastre-sim/cadastre/internal/serve/host"
)

// argument is a copy of a C string.
type argument struct {
	text string
	null bool
}

// game is what the library needs of a [host.Game].
type game interface {
	Call(method, path string, body []byte) (status int, reply []byte)
	Close() error
}

// games gives handles to open games. Its methods are safe from any thread, and
// let no panic out, since one would end the program that loaded the library.
type games struct {
	last     atomic.Uint64
	byHandle sync.Map
}

func (all *games) open(options argument) (handle uint64, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error: %v", fault)
		}
	}()
	if options.null {
		return 0, errors.New("options is NULL; {} opens the base game")
	}
	g, err := host.Open([]byte(options.text), nil)
	if err != nil {
		return 0, err
	}
	return all.add(g), nil
}

func (all *games) add(g game) (handle uint64) {
	handle = all.last.Add(1)
	all.byHandle.Store(handle, g)
	return handle
}

func (all *games) call(handle uint64, method, path, body argument) (status int, reply []byte) {
	defer func() {
		if fault := recover(); fault != nil {
			status, reply = problem(http.StatusInternalServerError, fmt.Sprintf("internal error: %v", fault))
		}
	}()
	g, found := all.byHandle.Load(handle)
	switch {
	case !found:
		return http.StatusGone, host.Gone()
	case method.null:
		return problem(http.StatusBadRequest, "method is NULL")
	case path.null:
		return problem(http.StatusBadRequest, "path is NULL")
	}
	return g.(game).Call(method.text, path.text, []byte(body.text))
}

// close has no way to report a failure: the game is gone whatever happens.
func (all *games) close(handle uint64) {
	defer func() { _ = recover() }()
	if g, found := all.byHandle.LoadAndDelete(handle); found {
		_ = g.(game).Close()
	}
}

func problem(status int, detail string) (int, []byte) {
	reply, _ := json.Marshal(struct { // Strings and numbers always encode.
		Title  string `json:"title"`
		Status int    `json:"status"`
		Detail string `json:"detail"`
	}{http.StatusText(status), status, detail})
	return status, reply
}

// message words err as UTF-8 that C reads to its end, whatever file names it quotes.
func message(err error) string {
	return strings.ReplaceAll(strings.ToValidUTF8(err.Error(), "\uFFFD"), "\x00", `\x00`)
}
