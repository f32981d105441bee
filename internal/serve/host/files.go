package host

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/cadastre-sim/cadastre/internal/load/source"
	"github.com/cadastre-sim/cadastre/mods"
)

// Files stands in for a disk. A game keeps the bytes, which must not change, and never
// writes to the maps.
type Files struct {
	// Mods has the zips that the options "base" and "mods" name.
	Mods map[string][]byte
	// Saves has those that "load" and the routes can name.
	Saves map[string][]byte
}

func (f *Files) clone() *Files {
	if f == nil {
		return nil
	}
	return &Files{maps.Clone(f.Mods), maps.Clone(f.Saves)}
}

func pick(files map[string][]byte, what, name string) ([]byte, error) {
	data, found := files[name]
	if !found {
		return nil, fmt.Errorf("there is no %s %q among those given, which are %q", what, name, slices.Sorted(maps.Keys(files)))
	}
	return data, nil
}

// openMods opens the base and the user's own mods. As on the command line, one that is
// named and also lies in a folder of mods comes once, where it is named.
func (s setup) openMods() (base fs.FS, own []fs.FS, err error) {
	named := s.mods
	if base = mods.Base(); s.base != "" {
		base, err = s.openMod(s.base)
		named = append([]string{s.base}, named...)
	}
	faults := []error{err}
	for _, path := range s.mods {
		mod, err := s.openMod(path)
		opened := []fs.FS{mod}
		if err != nil && s.files == nil {
			if all, _ := mods.OpenAll(path); len(all) > 0 {
				opened, err = mods.OpenAll(path, named...)
			}
		}
		own, faults = append(own, opened...), append(faults, err)
	}
	return base, own, errors.Join(faults...)
}

func (s setup) openMod(name string) (fs.FS, error) {
	if s.files == nil {
		return mods.Open(name)
	}
	data, err := pick(s.files.Mods, "mod", name)
	if err != nil {
		return nil, err
	}
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // Unzip names such a path.
		return nil, fmt.Errorf("cannot open the mod %q: it is not a zip, or is damaged or cut short", name)
	}
	mod, err := source.Unzip(reader)
	if err != nil {
		return nil, fmt.Errorf("cannot open the mod %q: %w", name, err)
	}
	return mod, nil
}
