package server

import (
	"context"
	"fmt"
	"io/fs"
	"reflect"
	"strings"
	"sync"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/serve/watch"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/geometry"
	"github.com/cadastre-sim/cadastre/mods"
)

// Watch says which files to watch.
type Watch struct {
	Paths []string
}

// finding is a diagnostic with the line that it is about.
type finding struct {
	mods.Diagnostic
	Source string `json:"source,omitempty" doc:"The line, abridged if it is long."`
}

// start returns a channel that has nil after an edit, or the error that ended the watch.
func (w *Watch) start(ctx context.Context, running *sync.WaitGroup) <-chan error {
	edits := make(chan error, 2)
	running.Go(func() {
		err := watch.Run(ctx, w.Paths, func() {
			if len(edits) == 0 {
				edits <- nil
			}
		})
		if err != nil {
			edits <- err
		}
	})
	return edits
}

func (s *server) followEdits(ctx context.Context, edits <-chan error) {
	for {
		select {
		case <-ctx.Done():
			return
		case err := <-edits:
			s.followEdit(ctx, err)
		}
	}
}

// followEdit loads the game's mods, and hands the loop those that differ from the ones in play.
func (s *server) followEdit(ctx context.Context, watchErr error) {
	s.maker.mu.Lock()
	defer s.maker.mu.Unlock()
	var next edition
	var found []finding
	if watchErr != nil {
		found = findingsOf(fmt.Errorf("the mods are no longer watched: %w", watchErr))
	} else {
		next, found = s.maker.reload()
	}
	// This fails only when the server stops.
	_ = s.loop.do(ctx, func(g *game) error {
		if next.set != nil && !next.same(s.maker.playing) {
			if err := g.reload(next.set, next.mods); err != nil {
				found = append(found, findingsOf(fmt.Errorf("the game cannot go on under these mods: %w", err))...)
			} else {
				s.maker.playing = next
			}
		}
		g.diagnose(found)
		return nil
	})
}

func (g *game) diagnose(found []finding) {
	g.diagnostics = found
	for _, f := range found {
		event, message := g.log.Warn(), "a mod loaded with a warning"
		if f.Severity == mods.SeverityError {
			event, message = g.log.Error(), "the game goes on under the old rules"
		}
		event.Str("mod", f.Mod).Str("file", f.File).Int("line", f.Line).Str("problem", f.Message).Msg(message)
	}
	g.hub.Notify()
}

// reload returns an edition with no set if the mods have an error.
func (m *maker) reload() (e edition, found []finding) {
	files, err := m.open(m.playing.selection)
	if err != nil {
		return e, findingsOf(err)
	}
	e, diagnostics, _ := m.load(m.playing.selection, files) // The error repeats the diagnostics.
	for _, d := range diagnostics {
		found = append(found, finding{d, d.Source()})
	}
	return e, found
}

func findingsOf(err error) (found []finding) {
	for line := range strings.Lines(err.Error()) {
		found = append(found, finding{Diagnostic: mods.Diagnostic{Severity: mods.SeverityError, Message: strings.TrimSpace(line)}})
	}
	return found
}

// edition is the mods at one moment.
type edition struct {
	set       *defs.Set
	mods      []fs.FS
	selection Selection
	// geometry has the size and time of each geometry file.
	geometry string
}

func editionOf(set *defs.Set, mods []fs.FS) edition {
	e := edition{set: set, mods: mods}
	for _, mod := range mods {
		if info, err := fs.Stat(mod, geometry.FileName); err == nil {
			e.geometry += fmt.Sprintln(info.Size(), info.ModTime())
		}
	}
	return e
}

// same is true after an edit that the game cannot see, such as a save or a recording
// that was written into a mod's folder.
func (e edition) same(other edition) bool {
	return e.set.Hash == other.set.Hash && e.geometry == other.geometry && reflect.DeepEqual(e.set.Mods, other.set.Mods)
}
