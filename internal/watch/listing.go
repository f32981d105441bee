package watch

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// listing is the watched files at one moment, with symbolic links resolved.
type listing struct {
	files map[string]fs.FileInfo
	// folders are those whose whole content matters.
	folders map[string]bool
	// names matter although their neighbours may not: roots, the targets of links,
	// and the folders that lead to them.
	names map[string]bool
}

// list calls watch on each folder before reading it, so that nothing slips between.
func list(roots []string, watch func(folder string) error) (listing, error) {
	l := listing{files: map[string]fs.FileInfo{}, folders: map[string]bool{}, names: map[string]bool{}}
	for _, root := range roots {
		if err := l.follow(root, watch); err != nil {
			return l, err
		}
	}
	return l, nil
}

// follow lists a root or a link, and watches for it or its target being replaced.
func (l listing) follow(path string, watch func(string) error) error {
	if err := l.watchName(path, watch); err != nil {
		return err
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil //nolint:nilerr // what is missing is not listed
	}
	if err := l.watchName(target, watch); err != nil {
		return err
	}
	return l.visit(target, watch)
}

// watchName watches the nearest folder above path that exists.
func (l listing) watchName(path string, watch func(string) error) error {
	for {
		parent := filepath.Dir(path)
		l.names[path], l.names[parent] = true, true
		if folder, err := filepath.EvalSymlinks(parent); err == nil {
			l.names[filepath.Join(folder, filepath.Base(path))], l.names[folder] = true, true
			return watch(folder)
		}
		if parent == path {
			return nil
		}
		path = parent
	}
}

func (l listing) visit(path string, watch func(string) error) error {
	info, err := os.Lstat(path)
	switch {
	case err != nil || l.folders[path]:
		return nil //nolint:nilerr // what is missing is not listed
	case info.Mode()&fs.ModeSymlink != 0:
		return l.follow(path, watch)
	case !info.IsDir():
		l.files[path] = info
		return nil
	}
	l.folders[path] = true
	if err := watch(path); err != nil {
		return err
	}
	entries, _ := os.ReadDir(path) // The loader reports a folder that cannot be read.
	for _, entry := range entries {
		if isLitter(entry.Name()) {
			continue
		}
		if err := l.visit(filepath.Join(path, entry.Name()), watch); err != nil {
			return err
		}
	}
	return nil
}

// concerns reports whether a notice about path could mean a change.
func (l listing) concerns(path string) bool {
	return l.names[path] || l.folders[filepath.Dir(path)] && !isLitter(filepath.Base(path))
}

func (l listing) same(other listing) bool {
	return maps.EqualFunc(l.files, other.files, func(a, b fs.FileInfo) bool {
		return a.Size() == b.Size() && a.Mode() == b.Mode() && a.ModTime().Equal(b.ModTime()) && os.SameFile(a, b)
	})
}

var litterEndings = []string{
	"~", "#", ".swp", ".swo", ".swx", ".tmp", ".bak", ".orig", ".crswap", "___jb_tmp___", "___jb_old___",
	"thumbs.db", "desktop.ini",
}

// isLitter reports whether name is hidden, or is what editors and file browsers leave about.
func isLitter(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, ".") || name == "__macosx" ||
		slices.ContainsFunc(litterEndings, func(ending string) bool { return strings.HasSuffix(name, ending) })
}
