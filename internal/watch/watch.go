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

// Run calls changed, on its own goroutine, whenever files at or under paths have been
// written, added, removed or replaced. A path is a folder or a file, and may itself be
// replaced. Hidden files and editors' backups are ignored. What happens during a call
// of changed leads to another call.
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
}

func start(paths []string) (*watcher, error) {
	w := &watcher{}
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
	var err error
	if w.notices, err = fsnotify.NewWatcher(); err != nil {
		return nil, fmt.Errorf("watch files: %w", err)
	}
	if w.seen, err = list(w.roots, w.add); err != nil {
		return nil, errors.Join(err, w.notices.Close())
	}
	return w, nil
}

// add watches a folder, unless it has gone or cannot be read, which the loader reports.
func (w *watcher) add(folder string) error {
	err := w.notices.Add(folder)
	if err == nil || errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return nil
	}
	return fmt.Errorf("watch %s: %w", folder, err)
}

func (w *watcher) run(ctx context.Context, changed func()) (err error) {
	defer func() { err = errors.Join(err, w.notices.Close()) }()
	var rested, overdue <-chan time.Time
	for {
		look := false
		select {
		case <-ctx.Done():
			return nil
		case notice := <-w.notices.Events:
			if !w.seen.concerns(notice.Name) {
				continue
			}
		case <-w.notices.Errors: // Notices were lost; the listing will show what they said.
		case <-rested:
			look = true
		case <-overdue:
			look = true
		}
		if !look {
			if rested = time.After(quiet); overdue == nil {
				overdue = time.After(longestWait)
			}
			continue
		}
		rested, overdue = nil, nil
		before := w.seen
		if w.seen, err = list(w.roots, w.add); err != nil {
			return err
		}
		if !w.seen.same(before) {
			changed()
		}
	}
}
