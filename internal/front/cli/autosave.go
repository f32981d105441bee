package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/save/savefile"
	"github.com/cadastre-sim/cadastre/saves"
	"github.com/cadastre-sim/cadastre/sim"
)

const autosavesKept = 3

// autosaveFlag is the years between autosaves.
func autosaveFlag() wholeFlag { return wholeFlag{min: 1, max: defs.MaxDays / defs.DaysPerYear} }

// autosaves are the dated saves beside a game's own. Nil is none.
type autosaves struct {
	// A path is prefix, a date and suffix.
	prefix, suffix string
	period         int64
	// kept has the paths, from the oldest.
	kept []string
	// err is the first failure.
	err error
}

// findAutosaves takes over the autosaves that earlier runs left beside save.
func findAutosaves(save string, years int64) (*autosaves, error) {
	suffix := filepath.Ext(save)
	a := &autosaves{prefix: strings.TrimSuffix(save, suffix) + ".autosave-", suffix: suffix, period: years * defs.DaysPerYear}
	folder, _ := filepath.Split(save)
	entries, err := os.ReadDir(folder + ".")
	if err != nil {
		return nil, fmt.Errorf("cannot look for autosaves: %w", err)
	}
	written := map[string]time.Time{}
	for _, entry := range entries {
		if path := folder + entry.Name(); strings.HasPrefix(path, a.prefix) && a.owns(path) {
			if info, err := entry.Info(); err == nil {
				a.kept, written[path] = append(a.kept, path), info.ModTime()
			}
		}
	}
	slices.SortFunc(a.kept, func(x, y string) int {
		return cmp.Or(written[x].Compare(written[y]), cmp.Compare(len(x), len(y)), cmp.Compare(x, y))
	})
	return a, nil
}

func (a *autosaves) path(date defs.Date) string { return a.prefix + date.String() + a.suffix }

// owns reports whether path is a plain, writable file that holds a whole save, and
// has the name that an autosave of that day would.
func (a *autosaves) owns(path string) bool {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Mode()&0o222 == 0 {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // nothing was written
	saved, err := savefile.Decode(file)
	return err == nil && path == a.path(saved.Date)
}

func (a *autosaves) due(tick int64) bool { return a != nil && tick%a.period == 0 }

// write saves w, and only then removes the oldest. A failure does not end the game.
func (a *autosaves) write(w *sim.World, log *log) {
	if err := a.rotate(w); err != nil {
		log.Warn().Str("problem", err.Error()).Msg("an autosave failed")
		a.err = cmp.Or(a.err, fmt.Errorf("an autosave failed: %w", err))
	}
}

func (a *autosaves) rotate(w *sim.World) (err error) {
	path := a.path(w.Date())
	if _, err := os.Lstat(path); err == nil && !a.owns(path) {
		return fmt.Errorf("%s is in the way, and is read-only or not an autosave", path)
	}
	if err := saves.WriteFile(path, w); err != nil {
		return err
	}
	a.kept = append(slices.DeleteFunc(a.kept, func(old string) bool { return old == path }), path)
	for ; len(a.kept) > autosavesKept; a.kept = a.kept[1:] {
		if a.owns(a.kept[0]) {
			err = errors.Join(err, os.Remove(a.kept[0]))
		}
	}
	return err
}

func (a *autosaves) failure() error {
	if a == nil {
		return nil
	}
	return a.err
}
