package paradox

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/text/textfile"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/pdx"
)

// maxTextBytes bounds each text file. A table of 100,000 provinces takes about 4 MiB.
const maxTextBytes = 32 << 20

// files are the paths of a map's parts, with "" for an optional one that is absent.
type files struct {
	definitions, picture, crossings, seas string
	unused                                []string
}

func findFiles(dir string) (files, error) {
	entries, err := list(dir)
	if err != nil {
		return files{}, err
	}
	for _, folder := range append([]string{dir}, named(entries, "map", "map_data")...) {
		if info, err := os.Stat(folder); err != nil || !info.IsDir() {
			continue
		}
		if entries, err = list(folder); err != nil {
			return files{}, err
		}
		var f files
		first := func(names ...string) string {
			paths := named(entries, names...)
			if len(paths) == 0 {
				return ""
			}
			f.unused = append(f.unused, paths[1:]...)
			return paths[0]
		}
		if f.definitions = first("definition.csv", "definitions.csv", "province_definitions.csv"); f.definitions == "" {
			continue
		}
		if f.picture = first("provinces.bmp", "provinces.png"); f.picture == "" {
			return files{}, fmt.Errorf("%s: no provinces.bmp or provinces.png; put the picture of the provinces beside %s (a mod that lacks one uses its game's)", folder, filepath.Base(f.definitions))
		}
		f.crossings = first("adjacencies.csv")
		f.seas = first("default.map")
		return f, nil
	}
	return files{}, fmt.Errorf("%s: no definition.csv, definitions.csv or province_definitions.csv here or in map or map_data; give the folder that holds one", dir)
}

func list(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("%w; give the folder that holds definition.csv", err)
	}
	paths := make([]string, len(entries))
	for i, e := range entries {
		paths[i] = filepath.Join(dir, e.Name())
	}
	return paths, nil
}

// named returns the paths that have one of the names in any case, in the order of names.
func named(paths []string, names ...string) []string {
	var found []string
	for _, name := range names {
		for _, path := range paths {
			if strings.EqualFold(filepath.Base(path), name) {
				found = append(found, path)
			}
		}
	}
	return found
}

// open opens a regular file, since a pipe or a device might never end.
func open(path string) (*os.File, int64, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, 0, err
	}
	if !info.Mode().IsRegular() {
		return nil, 0, fmt.Errorf("%s: not a regular file; put the file itself there", path)
	}
	file, err := os.Open(path)
	return file, info.Size(), err
}

func readText(path string, notes *pdx.Warnings) (string, error) {
	file, size, err := open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	if size > maxTextBytes {
		return "", fmt.Errorf("%s: larger than the limit of %d MiB; check that it is the right file", path, maxTextBytes>>20)
	}
	data, err := io.ReadAll(io.LimitReader(file, maxTextBytes))
	if err != nil {
		return "", err
	}
	text, flaw := textfile.Read(data)
	if flaw != nil {
		notes.Remark(fmt.Sprintf("%s:%s", filepath.Base(path), flaw))
	}
	return text, nil
}
