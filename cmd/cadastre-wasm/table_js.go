package main

import (
	"net/http"
	"sync"
	"syscall/js"

	"github.com/cadastre-sim/cadastre/internal/serve/host"
)

// table has the open games, each under a number that is never used again.
type table struct {
	mu    sync.Mutex
	games map[int]*host.Game
	last  int
}

func newTable() *table { return &table{games: map[int]*host.Game{}} }

// closed is for the operations that throw. The others reply as the API does.
var closed = outcome{status: http.StatusGone, body: "the game is closed"}

func (t *table) find(request js.Value) *host.Game {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.games[request.Get("game").Int()]
}

func (t *table) open(request js.Value) outcome {
	files := &host.Files{Mods: filesOf(request.Get("mods")), Saves: filesOf(request.Get("saves"))}
	game, err := host.Open([]byte(request.Get("options").String()), files)
	if err != nil {
		return outcome{status: http.StatusBadRequest, body: err.Error()}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.last++
	t.games[t.last] = game
	return outcome{status: http.StatusOK, game: t.last}
}

func reply(status int, body []byte) outcome { return outcome{status: status, body: string(body)} }

func (t *table) call(request js.Value) outcome {
	game := t.find(request)
	if game == nil {
		return reply(http.StatusGone, host.Gone())
	}
	body := request.Get("body").String()
	if nestsTooDeep(body) {
		return tooDeep
	}
	return reply(game.Call(request.Get("method").String(), request.Get("path").String(), []byte(body)))
}

func (t *table) load(request js.Value) outcome {
	game := t.find(request)
	if game == nil {
		return reply(http.StatusGone, host.Gone())
	}
	return reply(game.Load(bytesOf(request.Get("bytes"))))
}

func (t *table) save(request js.Value) outcome {
	game := t.find(request)
	if game == nil {
		return closed
	}
	bytes, err := game.Save()
	if err != nil {
		return outcome{status: http.StatusInternalServerError, body: err.Error()}
	}
	return outcome{status: http.StatusOK, bytes: bytes}
}

func (t *table) close(request js.Value) outcome {
	id := request.Get("game").Int()
	t.mu.Lock()
	game := t.games[id]
	delete(t.games, id)
	t.mu.Unlock()
	if game == nil {
		return closed
	}
	if err := game.Close(); err != nil {
		return outcome{status: http.StatusInternalServerError, body: err.Error()}
	}
	return outcome{status: http.StatusOK}
}
