package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/text/term"
)

// OpenAll opens every mod in dir but those at the paths in except.
func OpenAll(dir string, except ...string) ([]fs.FS, error) {
	entries, err := os.ReadDir(dir)
	if info, statErr := os.Stat(dir); statErr == nil && !info.IsDir() {
		err = errors.New("it is not a folder")
	} else if _, absent := FindManifest(folder(dir)); absent == nil {
		err = fmt.Errorf("it has a %s, so it is one mod and not a folder of them", ManifestName)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the mods in %s: %w", term.Source(dir), cause(err))
	}
	var found []fs.FS
	var faults []error
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if hidden(entry.Name()) || !meantAsMod(path) || slices.ContainsFunc(except, func(other string) bool { return sameFile(path, other) }) {
			continue
		}
		if fsys, err := Open(path); err != nil {
			faults = append(faults, err)
		} else {
			found = append(found, fsys)
		}
	}
	if faults != nil {
		return nil, errors.Join(faults...)
	}
	return found, nil
}

// meantAsMod is true also for what only looks like a mod, such as one unpacked a
// folder too deep, so that it gets an error and is not passed over.
func meantAsMod(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() {
		return err != nil || isZipName(path)
	}
	found := false
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (hidden(entry.Name()) || strings.Contains(name, "/")):
			return fs.SkipDir
		case isTOML(name) || isTOMLAsText(name):
			found = true
			return fs.SkipAll
		}
		return nil
	})
	return found || err != nil
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
