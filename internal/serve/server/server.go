// Package server serves one game over HTTP. docs/api.md is its manual.
//
// One goroutine, the loop, owns the world. A handler hands it a function and waits;
// the loop runs those that wait between two ticks. What is slow happens elsewhere:
// the past is read from the timeline, and mods are loaded, saves are packed and the
// map is laid out from copies.
//
// An [Embedded] game has the same handlers, and a lock in place of that goroutine.
package server

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	stdlog "log"
	"net"
	"net/http"
	"sync"

	"github.com/rs/zerolog"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/front/orders"
	"github.com/cadastre-sim/cadastre/internal/serve/stream"
	"github.com/cadastre-sim/cadastre/internal/serve/timeline"
	"github.com/cadastre-sim/cadastre/internal/serve/viewer"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

// What a game has unless its user says otherwise.
const (
	DefaultSaves      = "cadastre-saves"
	DefaultTimelineMB = 256
)

// Config says what to serve, and to whom. Start and Saves are required.
type Config struct {
	// Start makes the first world with the options given, to which it may add a seed and
	// players.
	Start func(sim.Options) (Opening, error)
	// Catalog opens the mods afresh for a later game. If it is nil, they are those of the first.
	Catalog func() (Catalog, error)
	// Language is that of later games' text.
	Language string
	Workers  int
	// Days are played before the first request. Progress, if set, follows each.
	Days     int
	Progress func(days int, date defs.Date)
	// Ready, if set, is called when requests are about to be served. If it fails,
	// the game is saved and Run returns its error.
	Ready func() error

	// Saves is the folder of the saves, and Record is "" or the file of a recording.
	Saves, Record string
	// NoStopSave leaves the game unsaved at the stop.
	NoStopSave bool
	// Autosave, if set, follows each whole tick and the Commands of its end. The first
	// failure goes in the status's notes, and is an error of Run.
	Autosave func(*sim.World) error
	// TimelineBytes is the timeline's budget.
	TimelineBytes int64
	// Watch is nil unless mods are reloaded when their files change.
	Watch *Watch

	Tokens  Tokens
	Origins []Origin
	// Log is written from several goroutines.
	Log zerolog.Logger
}

// Opening is a game as it starts.
type Opening struct {
	World *sim.World
	// Mods are those of the world's definitions, for their geometry.
	Mods []fs.FS
	// Save is "" or the name of the save that it came from, with its Differences from the mods.
	Save        string
	Differences sim.Report
	// Warnings are the first diagnostics of the status.
	Warnings []mods.Diagnostic
	// Commands apply at their ticks, by which they are sorted.
	Commands []orders.Timed
}

// server is what handlers share.
type server struct {
	log      zerolog.Logger
	loop     *loop
	hub      *stream.Hub
	timeline *timeline.Timeline
	budget   int64
	saves    saveStore
	keyring  keyring
	atlas    atlas
	maker    maker
	shelf    shelf
}

func newServer(c Config) *server {
	return &server{
		log: c.Log, hub: stream.NewHub(maxStreams), timeline: timeline.New(c.TimelineBytes),
		budget: c.TimelineBytes, saves: saveFolder(c.Saves), keyring: c.Tokens.keyring(),
		maker: maker{catalog: c.Catalog, language: c.Language},
	}
}

// Run serves on listener until ctx ends, and then saves the game. It closes listener,
// and refuses one that is not on loopback unless there are tokens.
func Run(ctx context.Context, listener net.Listener, c Config) error {
	defer listener.Close() //nolint:errcheck // Serving has closed it already.
	if err := c.Tokens.Permit(listener.Addr().String()); err != nil {
		return err
	}
	s := newServer(c)
	defer s.timeline.Close()
	defer s.hub.Close()
	var background sync.WaitGroup
	defer background.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	// Watching starts first, so that an edit made while the world is made is seen.
	var edits <-chan error
	if c.Watch != nil {
		edits = c.Watch.start(ctx, &background)
	}
	g, err := openGame(c, s.hub, s.timeline)
	if err != nil {
		return err
	}
	defer func() { g.world.Close() }()
	for day := 1; day <= c.Days && g.halt == nil && ctx.Err() == nil; day++ {
		if g.tick(); c.Progress != nil {
			c.Progress(day, g.world.Date())
		}
	}
	if c.Ready != nil && ctx.Err() == nil {
		if err = c.Ready(); err != nil {
			stop()
		}
	}
	s.loop = newLoop(g)
	s.maker.start(g.world.Set(), g.mods)
	if c.Watch != nil {
		background.Go(func() { s.followEdits(ctx, edits) })
	}
	return errors.Join(err, s.serve(ctx, listener, c))
}

// serve runs the loop on the caller's goroutine. The game is saved before clients
// are waited for, so that none can delay it.
func (s *server) serve(ctx context.Context, listener net.Listener, c Config) error {
	mux, page := routes(s.keyring.require), viewer.Handler()
	mux.Handle("GET /{$}", page)
	mux.Handle("GET /viewer/", page)
	base := context.WithValue(context.Background(), serverKey{}, s)
	web := &http.Server{
		Handler:           gate{next: mux, origins: c.Origins, local: isLoopback(listener.Addr().String())},
		BaseContext:       func(net.Listener) context.Context { return base },
		ReadHeaderTimeout: headerTimeout, ReadTimeout: requestTimeout, IdleTimeout: idleTimeout,
		MaxHeaderBytes: maxHeaderBytes, ErrorLog: stdlog.New(s.log.With().Str("level", "warn").Logger(), "", 0),
	}
	ctx, stop := context.WithCancel(ctx)
	served := make(chan error, 1)
	go func() {
		defer stop()
		served <- web.Serve(listener)
	}()
	s.loop.run(ctx)
	var err error
	g := s.loop.game
	if !c.NoStopSave {
		err = s.saveAtStop(saveFolder(c.Saves), g.world)
	}
	err = errors.Join(err, g.recording.finish(), g.autosaver.failure)

	s.hub.Close()
	s.timeline.Close()
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTimeout)
	defer cancel()
	if web.Shutdown(grace) != nil {
		_ = web.Close() // It can fail only on the listener, which is closed.
	}
	if failure := <-served; !errors.Is(failure, http.ErrServerClosed) {
		err = errors.Join(err, fmt.Errorf("cannot go on serving: %w", failure))
	}
	return err
}
