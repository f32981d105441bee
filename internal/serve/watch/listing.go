package watch

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/geometry"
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
		return l.awaitTarget(path, watch)
	}
	if err := l.watchName(target, watch); err != nil {
		return err
	}
	return l.visit(target, watch)
}

// awaitTarget watches for the target of path to come back, if it is a broken link.
func (l listing) awaitTarget(path string, watch func(string) error) error {
	target, err := os.Readlink(path)
	if err != nil {
		return nil //nolint:nilerr // what is missing is not listed
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(filepath.Dir(path), target)
	}
	return l.watchName(target, watch)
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
		if !matters(entry) {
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
	if l.names[path] || l.folders[path] {
		return true
	}
	if !l.folders[filepath.Dir(path)] {
		return false
	}
	if info, err := os.Lstat(path); err == nil {
		return matters(fs.FileInfoToDirEntry(info))
	}
	return l.files[path] != nil
}

func (l listing) same(other listing) bool {
	return maps.EqualFunc(l.files, other.files, func(a, b fs.FileInfo) bool {
		return a.Size() == b.Size() && a.Mode() == b.Mode() && a.ModTime().Equal(b.ModTime()) && os.SameFile(a, b)
	})
}

// endings are those of the files that the loader reads, or warns about.
var endings = []string{".toml", ".toml.txt", ".zip"}

// matters reports whether an entry of a folder can be part of a mod. Editors' backups
// cannot, nor can the saves and logs that a running game may write beside it.
func matters(entry fs.DirEntry) bool {
	name := strings.ToLower(entry.Name())
	if strings.HasPrefix(name, ".") || name == "__macosx" {
		return false
	}
	return !entry.Type().IsRegular() || name == geometry.FileName ||
		slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) })
}
