// Package watch reports when the files of a mod are saved.
//
// Notices from the operating system only say when to look. What counts as a change is
// a difference between two listings, so it does not matter by which steps an editor
// saves, nor whether notices are lost to an overflow.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// quiet is how long files must rest before they are looked at, which makes one
	// change of a save in several steps or of several files.
	quiet = 150 * time.Millisecond
	// longestWait keeps a file that never rests from hiding changes to the others.
	longestWait = 2 * time.Second
)

// Run calls changed, one call at a time, whenever files at or under paths have been
// written, added, removed or replaced. A path is a folder or a file, and may itself be
// replaced. In a folder, only TOML files, zips and geometry count, unless they are
// hidden. What happens during a call of changed leads to another call.
//
// It returns nil when ctx ends, and an error if a path is missing at the start or the
// system refuses a watch.
func Run(ctx context.Context, paths []string, changed func()) error {
	w, err := start(paths)
	if err != nil {
		return err
	}
	return w.run(ctx, changed)
}

type watcher struct {
	notices *fsnotify.Watcher
	roots   []string
	seen    listing

	quiet, longestWait time.Duration
}

func start(paths []string) (*watcher, error) {
	w := &watcher{quiet: quiet, longestWait: longestWait}
	for _, path := range paths {
		root, err := filepath.Abs(path)
		if err == nil {
			_, err = os.Stat(root)
		}
		if err != nil {
			return nil, fmt.Errorf("watch %s: %w", path, err)
		}
		w.roots = append(w.roots, root)
	}
	return w, w.look()
}

// look lists the files under new watches. Old ones would not do: a watch keeps the
// path that it was made with, even when a folder above it is renamed. After an error,
// nothing is watched.
func (w *watcher) look() (err error) {
	if w.notices, err = fsnotify.NewWatcher(); err != nil {
		return fmt.Errorf("watch files: %w", err)
	}
	if w.seen, err = list(w.roots, w.add); err != nil {
		return errors.Join(err, w.notices.Close())
	}
	return nil
}

// add watches a folder, unless it has gone or cannot be read, which the loader reports.
func (w *watcher) add(folder string) error {
	err := w.notices.Add(folder)
	if err == nil || errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return nil
	}
	return fmt.Errorf("watch %s: %w", folder, err)
}

func (w *watcher) run(ctx context.Context, changed func()) error {
	for {
		w.await(ctx)
		if err := w.notices.Close(); err != nil || ctx.Err() != nil {
			return err
		}
		before := w.seen
		if err := w.look(); err != nil {
			return err
		}
		if !w.seen.same(before) {
			changed()
		}
	}
}

// await returns when files have been touched and have come to rest, or ctx ends.
func (w *watcher) await(ctx context.Context) {
	var rested, overdue <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-rested:
			return
		case <-overdue:
			return
		case notice := <-w.notices.Events:
			if !w.seen.concerns(notice.Name) {
				continue
			}
		case <-w.notices.Errors: //nolint:errcheck // notices were lost, and the listing will show what they said
		}
		if rested = time.After(w.quiet); overdue == nil {
			overdue = time.After(w.longestWait)
		}
	}
}
